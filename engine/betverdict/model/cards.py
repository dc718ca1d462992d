"""Cards as the numbers 0 to 51, and as people type them."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from betverdict.errors import InputError

Card = int  # 4 * (rank - 1) + suit
Composition = tuple[int, ...]  # how many there are of each of the 52 cards
Partition = tuple[int, ...]  # each card's class; classes are numbered in order of their first card

DECK = range(52)
RANKS = "A23456789TJQK"
SUITS = ("clubs", "diamonds", "hearts", "spades")
COLORS = ("red", "black")
SUIT_LETTERS = "cdhs"

_CARD = re.compile(r"(10|[a2-9tjqk])([cdhs])?")
_SUITED_CARD = re.compile(r"(?:10|[a2-9tjqk])[cdhs]")
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUIT_LETTERS * 2, "\N{VARIATION SELECTOR-16}")


def rank_of(card: Card) -> int:
    """Returns the rank, from ace 1 to king 13.

    >>> rank_of(0), rank_of(51)
    (1, 13)
    """
    return card // 4 + 1


def suit_of(card: Card) -> int:
    return card % 4


def color_of(card: Card) -> int:
    return 0 if SUITS[suit_of(card)] in ("diamonds", "hearts") else 1


def blackjack_value(card: Card) -> int:
    return min(rank_of(card), 10)


def value_name(value: int) -> str:
    """Returns a blackjack value as charts print it.

    >>> [value_name(value) for value in (1, 9, 10)]
    ['A', '9', 'T']
    """
    return {1: "A", 10: "T"}.get(value, str(value))


def best_total(hard_total: Any, has_ace: Any) -> Any:
    """Returns a blackjack hand's total, with an ace as 11 where that fits. Arrays work too.

    >>> best_total(7, has_ace=True), best_total(12, has_ace=True)
    (17, 12)
    """
    return hard_total + 10 * (has_ace & (hard_total <= 11))


def baccarat_value(card: Card) -> int:
    return blackjack_value(card) % 10


def cards_of_rank(rank: int) -> range:
    return range(4 * rank - 4, 4 * rank)


def card_name(card: Card) -> str:
    return RANKS[rank_of(card) - 1] + SUIT_LETTERS[suit_of(card)]


class TypedCard(NamedTuple):
    """This is a card as someone named it, perhaps with no suit."""

    rank: int
    suit: int | None

    @property
    def candidates(self) -> Sequence[Card]:
        of_rank = cards_of_rank(self.rank)
        return of_rank if self.suit is None else [of_rank[self.suit]]

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + ("" if self.suit is None else SUIT_LETTERS[self.suit])


def parse_card(text: str) -> TypedCard:
    match = _CARD.fullmatch(text.lower().translate(_SUIT_SYMBOLS))
    if not match:
        if "joker" in text.lower():
            raise InputError(f"{text!r} is not a card here; jokers are not supported")
        raise InputError(
            f"{text!r} is not a card; write a rank (A, 2 to 10, T, J, Q, K) "
            "and perhaps a suit (c, d, h, s), as in 7h"
        )
    rank, suit = match.groups()
    return TypedCard(
        rank=10 if rank == "10" else RANKS.index(rank.upper()) + 1,
        suit=None if suit is None else SUIT_LETTERS.index(suit),
    )


def parse_cards(text: str) -> list[TypedCard]:
    return [parse_card(card) for word in re.findall(r"[^\s,;]+", text) for card in _cards_run_together(word)]


def _cards_run_together(word: str) -> list[str]:
    """AsKh is two cards. Each needs its suit, or "jack" would be J Ac K, and "52" a five and a two."""
    plain = word.lower().translate(_SUIT_SYMBOLS)
    cards = _SUITED_CARD.findall(plain)
    return cards if cards and "".join(cards) == plain else [word]


def partition_by(labels: Iterable[Hashable]) -> Partition:
    """Returns cards with equal labels share a class.

    >>> partition_by("abac")
    (0, 1, 0, 2)
    """
    numbers: dict[Hashable, int] = {}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)


def refine(*partitions: Sequence[Hashable]) -> Partition:
    """Returns the coarsest classes that tell apart whatever any of `partitions` does."""
    return partition_by(tuple(partition[card] for partition in partitions) for card in DECK)


@lru_cache(maxsize=256)
def members(partition: Partition) -> tuple[tuple[Card, ...], ...]:
    classes = range(max(partition) + 1)
    return tuple(tuple(card for card in DECK if partition[card] == each) for each in classes)


ONE_CLASS = partition_by(0 for _ in DECK)
BY_RANK = partition_by(map(rank_of, DECK))
BY_SUIT = partition_by(map(suit_of, DECK))
BY_VALUE = partition_by(map(blackjack_value, DECK))
