"""What a person reads off the cards shown: a hand's total, or a single card. All of them are a situation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement, product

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
_CARD_WORDS: dict[GameName, dict[str, str]] = {
    "draw": {f"card{number}": f"card {number} is" for number in range(1, 7)},
    "baccarat": {
        f"{hand.lower()}{number}": f"{hand}’s {place}"
        for hand in _HANDS["baccarat"]
        for number, place in enumerate(("first", "second", "third"), start=1)
    },
    "blackjack": {
        "player1": "your first card",
        "player2": "your second card",
        "up": "up card",
        "hole": "hole card",
        "dealer3": "dealer’s third",
        "dealer4": "dealer’s fourth",
    },
}


@dataclass(frozen=True)
class Sight:
    places: tuple[int, ...]  # among the cards shown
    weights: tuple[tuple[int, ...], ...]  # for each place, by card; the last is for no card
    codes: tuple[int, ...]  # the sums that the weights can have, ascending
    readings: tuple[int, ...]  # for each code, into `names`
    names: tuple[str, ...]  # such as "up card 6"

    @classmethod
    def of(cls, places: tuple[int, ...], title: str, read: Callable[..., str]) -> "Sight":
        """Returns the situation of cards in their order."""
        weights = [(*(52**power * card for card in DECK), -1) for power in reversed(range(len(places)))]
        names = (f"{title} {read(*cards)}" for cards in product(DECK, repeat=len(places)))
        return cls._named(places, weights, dict(enumerate(names)) | {-len(places): f"{title} not drawn"})

    @classmethod
    def of_any_order(cls, places: tuple[int, ...], kinds: Partition, read: Callable[..., str]) -> "Sight":
        """`read` takes the cards' kinds, ascending."""
        base, hands = len(places) + 1, combinations_with_replacement(sorted(set(kinds)), len(places))
        names = {sum(base**kind for kind in hand): read(*hand) for hand in hands}
        return cls._named(places, [(*(base**kind for kind in kinds), 0)] * len(places), names)

    @classmethod
    def _named(
        cls, places: tuple[int, ...], weights: Sequence[tuple[int, ...]], names: dict[int, str]
    ) -> "Sight":
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names.values()))}
        codes = tuple(sorted(names))
        return cls(places, tuple(weights), codes, tuple(numbers[names[code]] for code in codes), (*numbers,))

    def read(self, shown: Cards) -> Indexes:
        codes = np.take_along_axis(np.array(self.weights), shown[list(self.places)], axis=1).sum(axis=0)
        return np.asarray(np.take(self.readings, np.searchsorted(self.codes, codes)))


@dataclass(frozen=True)
class Shows:
    """These are the cards shown in many rounds."""

    cards: Cards  # (cards shown, rounds), with NO_CARD for one that the rules do not draw
    sights: tuple[Sight, ...]

    def take(self, which: Indexes) -> "Shows":
        return replace(self, cards=self.cards.take(which, axis=1))

    @cached_property
    def situations(self) -> tuple[list[str], Indexes]:
        """Returns the names of those that occur, and each round's."""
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
        yield Sight.of((shown.index(card),), _CARD_WORDS[game][card], _card_reader(classes))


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
