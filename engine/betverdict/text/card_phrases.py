"""Playing cards as a person would say them: "the queen of hearts", "fours to sevens"."""

from collections.abc import Collection
from itertools import groupby

from betverdict.model.cards import RANKS, SUITS, Card, rank_of, suit_of
from betverdict.text.figures import listed

_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king"),
)


def one_card(card: Card) -> str:
    return f"{_NAMES[rank_of(card) - 1]} of {SUITS[suit_of(card)]}"


def plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{_NAMES[rank - 1]}s"


def ranks_in_words(ranks: Collection[int]) -> str:
    return listed([" to ".join(map(plural, ends)) for ends in _runs(ranks)])


def ranks_in_short(ranks: Collection[int]) -> str:
    """Returns the ranks in a form such as "A, 4–7"."""
    return ", ".join("–".join(RANKS[rank - 1] for rank in ends) for ends in _runs(ranks))


def _runs(ranks: Collection[int]) -> list[tuple[int, ...]]:
    """Returns the ends of each run of three or more, and every other rank by itself."""
    ends: list[tuple[int, ...]] = []
    for _, pairs in groupby(enumerate(sorted(ranks)), lambda pair: pair[1] - pair[0]):
        run = [rank for _, rank in pairs]
        ends += [(run[0], run[-1])] if len(run) > 2 else [(rank,) for rank in run]
    return ends
