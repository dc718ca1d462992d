"""A table: a shoe, the way it is dealt, and the rules of the game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Literal

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.errors import InputError
from betverdict.model.cards import BY_VALUE, DECK, Card, Composition, TypedCard, members

GameName = Literal["draw", "baccarat", "blackjack"]
BaccaratVariant = Literal["EZ Baccarat"]


@dataclass(frozen=True)
class Shoe:
    cards: Composition
    cards_behind_cut: int
    extra_round: bool
    burn: int | Literal["baccarat"]
    # False when the shoe was typed without suits: the ones in `cards` are then arbitrary.
    suited: bool = True
    removed: tuple[Card, ...] = ()  # from every deck, as a Spanish deck lacks its ten-spots
    rounds: int | None = None  # after which it is shuffled. It then has no cards behind a cut

    @property
    def size(self) -> int:
        return sum(self.cards)

    @property
    def share_dealt(self) -> float:
        return 1 - self.cards_behind_cut / self.size

    @property
    def decks(self) -> int | None:
        """None unless the shoe is a number of like decks."""
        counts = {count for card, count in enumerate(self.cards) if card not in self.removed}
        return counts.pop() if len(counts) == 1 and self.suited else None

    @property
    def has_usual_values(self) -> bool:
        """Returns whether its blackjack values are in a whole deck's proportions."""
        return self.values == (self.values[0],) * 9 + (4 * self.values[0],)

    @property
    def values(self) -> tuple[int, ...]:
        """Returns how many cards there are of each blackjack value, from ace to ten."""
        return tuple(sum(self.cards[card] for card in cards) for cards in members(BY_VALUE))

    @property
    def suits(self) -> tuple[int, ...]:
        """Returns how many cards there are of each blackjack value in clubs, then in diamonds, and so on."""
        return tuple(
            sum(self.cards[card] for card in cards[suit::4])
            for suit in range(4)
            for cards in members(BY_VALUE)
        )

    def with_decks(self, decks: int) -> "Shoe":
        return replace(self, cards=tuple(decks * (card not in self.removed) for card in DECK), suited=True)

    def without(self, seen: Sequence[TypedCard]) -> Composition:
        """Returns what is left once `seen` has gone.

        A card with no suit takes whichever is most plentiful.
        """
        left = list(self.cards)
        wanted = Counter(card if self.suited else TypedCard(card.rank, None) for card in seen)
        for card in sorted(wanted, key=lambda card: card.suit is None):
            available = sum(left[candidate] for candidate in card.candidates)
            if wanted[card] > available:
                raise InputError(
                    f"{card} is listed {wanted[card]} times, but the shoe has {available} to give"
                )
            for _ in range(wanted[card]):
                left[max(card.candidates, key=left.__getitem__)] -= 1
        return tuple(left)


def stack_of(cards: Sequence[TypedCard]) -> Composition:
    """Returns the composition of a shoe given card by card. Cards with no suit are spread over the four."""
    counts = [0] * 52
    for card in cards:
        counts[min(card.candidates, key=counts.__getitem__)] += 1
    return tuple(counts)


@dataclass(frozen=True)
class DrawRules:
    game: ClassVar[GameName] = "draw"
    cards_per_round: int
    burn_per_round: int = 0


@dataclass(frozen=True)
class BaccaratRules:
    game: ClassVar[GameName] = "baccarat"
    variant: BaccaratVariant | None = None

    def banker_pays(self, is_three_card_7: bool) -> Fraction:
        """Returns what Banker pays on a win.

        EZ Baccarat takes no commission, and pushes a win with a three-card 7 instead.
        """
        return Fraction(not is_three_card_7) if self.variant else Fraction(19, 20)


Rules = DrawRules | BaccaratRules | BlackjackRules


def usual_cut(game: GameName, cards: int) -> int:
    """Returns the cards behind it. Only baccarat usually deals one more round.

    >>> usual_cut("blackjack", 312), usual_cut("baccarat", 416)
    (78, 14)
    """
    return 14 if game == "baccarat" else cards // 4


@dataclass(frozen=True)
class Table:
    shoe: Shoe
    rules: Rules
    last_round: int | None = None  # the bet is offered on this many rounds of each shoe

    @property
    def game(self) -> GameName:
        return self.rules.game
