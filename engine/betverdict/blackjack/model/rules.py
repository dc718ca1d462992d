"""A game's rules, as a bet file gives them. `rulebook.py` says what they mean."""

from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

from betverdict.blackjack.model.bonus import Bonus

EarlySurrender = Literal["ten", "any"]
NoPeekLoses = Literal["all", "original", "original and busted"]

MOST_HANDS = 7  # that a table deals to its players
CARDS_FOR_A_HAND = 4  # of a shoe's reserve
USUAL_CARDS_IN_A_HAND = 2.7


class Totals(NamedTuple):
    low: int
    high: int
    is_soft: bool = False

    def __str__(self) -> str:
        """Names them as a rule does.

        >>> str(Totals(9, 11)), str(Totals(19, 19, is_soft=True))
        ('hard 9 to 11', 'soft 19')
        """
        return f"{'soft' if self.is_soft else 'hard'} {self.low}" + f" to {self.high}" * (
            self.high > self.low
        )


@dataclass(frozen=True)
class BlackjackRules:
    game: ClassVar[Literal["blackjack"]] = "blackjack"
    seats: int = 1
    hit_soft_17: bool = False
    double_on: tuple[Totals, ...] = ()  # with none, any total may double
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    late_surrender: bool = False
    early_surrender: EarlySurrender | None = None
    charlie: int | None = None  # a hand of this many cards wins, split or not
    peek: bool = True
    no_peek_loses: NoPeekLoses = "all"
    blackjack_pays: Fraction = Fraction(3, 2)
    # Each rule from here on makes another game than ordinary blackjack.
    free_bet: bool = False
    free_split_fives: bool = False
    push_22: bool = False
    ties: Literal["push", "lose"] = "push"
    blackjack_tie: Literal["push", "wins"] = "push"
    twenty_one_wins: bool = False
    double_any_cards: bool = False
    doubles: int = 1
    double_up_to: int = 2
    double_ace_as_one: bool = False
    rescue: bool = False
    dealer_exposed: bool = False
    bonuses: tuple[Bonus, ...] = ()
    # These two are no rules. A side bet that counts free bets is priced for a player who takes every one.
    takes_free_bets: bool = False
    variant: str | None = field(default=None, compare=False)  # it only names the game

    @property
    def usual_cards_per_round(self) -> float:
        return USUAL_CARDS_IN_A_HAND * (self.seats + 1)

    @property
    def has_surrender(self) -> bool:
        return self.late_surrender or self.early_surrender is not None

    @property
    def is_another_game(self) -> bool:
        keys = [each.name for each in fields(self)]
        return any(key in keys[keys.index("free_bet") :] for key in self.unusual())

    def unusual(self) -> dict[str, Any]:
        """Returns the default of each rule that is not at its default.

        >>> BlackjackRules(seats=3, rescue=True).unusual()
        {'rescue': False}
        """
        rules = (each for each in fields(self) if each.name not in ("seats", "takes_free_bets", "variant"))
        return {each.name: each.default for each in rules if getattr(self, each.name) != each.default}

    def without_each(self) -> dict[str, "BlackjackRules"]:
        """Returns the game without each unusual rule in turn, by its key, and then without each bonus."""
        games = {key: replace(self, **{key: usual}) for key, usual in self.unusual().items()}
        for number, bonus in enumerate(self.bonuses, start=1):
            games[f"bonus.{number}"] = replace(
                self, bonuses=tuple(each for each in self.bonuses if each is not bonus)
            )
        return games
