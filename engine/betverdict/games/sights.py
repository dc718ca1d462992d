"""What a person reads off the cards shown: a hand's total, or a single card. All of them are a situation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from betverdict.model.cards import (
    BY_RANK,
    BY_VALUE,
    DECK,
    ONE_CLASS,
    RANKS,
    Card,
    Partition,
    baccarat_value,
    blackjack_value,
    rank_of,
    refine,
    suit_of,
)
from betverdict.model.table import GameName
from betverdict.runtime.arrays import Cards, Indexes, Integers

_JOINER = "; "
_HANDS: dict[GameName, dict[str, tuple[str, str]]] = {
    "draw": {},
    "baccarat": {"Player": ("player1", "player2"), "Banker": ("banker1", "banker2")},
    "blackjack": {"your": ("player1", "player2"), "dealer’s": ("up", "hole")},
}
_CARD_WORDS = {"up": "up card", "hole": "hole card", "player3": "Player’s third", "banker3": "Banker’s third"}


@dataclass(frozen=True)
class Sight:
    places: tuple[int, ...]  # one or two, among the cards shown
    names: tuple[str, ...]  # such as "up card 6"
    readings: tuple[int, ...]  # into `names`, by card or by 52 * first + second; the last is for no card

    @classmethod
    def of(cls, places: tuple[int, ...], title: str, read: Callable[..., str]) -> "Sight":
        names = [f"{title} {read(*cards)}" for cards in product(DECK, repeat=len(places))] + [
            f"{title} not drawn"
        ]
        distinct = tuple(dict.fromkeys(names))
        return cls(places, distinct, tuple(map(distinct.index, names)))

    def read(self, shown: Cards) -> Indexes:
        first, *second = shown[list(self.places)].astype(np.int64)
        return np.asarray(np.take(self.readings, 52 * first + second[0] if second else first))


@dataclass(frozen=True)
class Shows:
    """The cards shown in many rounds."""

    cards: Cards  # (cards shown, rounds), with NO_CARD for one that the rules do not draw
    sights: tuple[Sight, ...]

    def take(self, which: Indexes) -> "Shows":
        return replace(self, cards=self.cards.take(which, axis=1))

    @cached_property
    def situations(self) -> tuple[list[str], Indexes]:
        """The names of those that occur, and each round's."""
        codes: Integers = np.zeros(self.cards.shape[1], np.int64)
        for sight in self.sights:
            codes = codes * len(sight.names) + sight.read(self.cards)
        _, firsts, situation_of = np.unique(codes, return_index=True, return_inverse=True)
        parts = [[sight.names[each] for each in sight.read(self.cards[:, firsts])] for sight in self.sights]
        return [_JOINER.join(part[each] for part in parts) for each in range(len(firsts))], situation_of


def sights_of(game: GameName, shown: Sequence[str], needed: Sequence[Partition]) -> Iterator[Sight]:
    """`needed` is how finely the bet reads each card shown. One that it ignores only moves the count."""
    read = {card: classes for card, classes in zip(shown, needed, strict=True) if classes != ONE_CLASS}
    for title, cards in _HANDS[game].items():
        if all(card in read for card in cards):
            classes = refine(*(read.pop(card) for card in cards))
            yield Sight.of(tuple(map(shown.index, cards)), title, _hand_reader(game, classes))
    for card, classes in read.items():
        yield Sight.of((shown.index(card),), _CARD_WORDS.get(card, card), _card_reader(classes))


def _tells_ranks(classes: Partition) -> bool:
    return len({classes[card : card + 4] for card in range(36, 52, 4)}) > 1


def _card_reader(classes: Partition) -> Callable[[Card], str]:
    if _tells_ranks(classes):
        return lambda card: RANKS[BY_RANK[card]].replace("T", "10")  # a count card's T takes in the faces
    if refine(classes, BY_RANK) == BY_RANK or len(set(classes[::4])) > 1:
        return lambda card: RANKS[BY_VALUE[card]]
    return lambda card: ("a club", "a diamond", "a heart", "a spade")[suit_of(card)]  # only its suit matters


def _hand_reader(game: GameName, classes: Partition) -> Callable[[Card, Card], str]:
    tells_ranks, tells_suits = _tells_ranks(classes), refine(classes, BY_RANK) != BY_RANK

    def read(one: Card, other: Card) -> str:
        values = blackjack_value(one), blackjack_value(other)
        total = f"soft {sum(values) + 10}" if 1 in values else f"hard {sum(values)}"
        if game == "baccarat":
            total = str((baccarat_value(one) + baccarat_value(other)) % 10)
        is_pair, is_suited = (
            tells_ranks and rank_of(one) == rank_of(other),
            tells_suits and suit_of(one) == suit_of(other),
        )
        return total + ", a pair" * is_pair + ", suited" * is_suited

    return read
