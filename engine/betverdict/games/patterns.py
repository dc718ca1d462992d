"""What a person reads off several cards of a draw taken together: a pair, a sum, a spread."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from betverdict.games.sights import Sight
from betverdict.model.cards import (
    BY_RANK,
    BY_SUIT,
    BY_VALUE,
    DECK,
    RANKS,
    Partition,
    color_of,
)
from betverdict.runtime.arrays import Cards, Floats

_ALIKE = 1e-9
_RED = 0
_SETS = {(): "no pair", (2,): "a pair", (2, 2): "two pair"}


def _sets(*ranks: int) -> str:
    sizes = tuple(size for _, size in Counter(ranks).most_common() if size > 1)
    return _SETS.get(sizes) or " and ".join(f"{size} of a rank" for size in sizes)


def _spread_with_ace_high(*ranks: int) -> str:
    highs = [rank or 13 for rank in ranks]
    return f"ranks {max(highs) - min(highs)} apart, ace high"


_PATTERNS: tuple[tuple[Partition, Callable[..., str]], ...] = (
    (BY_RANK, _sets),
    (tuple(map(color_of, DECK)), lambda *colors: f"{colors.count(_RED)} red"),
    (BY_SUIT, lambda *suits: f"longest suit {max(Counter(suits).values())}"),
    (BY_RANK, _spread_with_ace_high),
    (BY_RANK, lambda *ranks: f"ranks {ranks[-1] - ranks[0]} apart, ace low"),
    (BY_VALUE, lambda *values: f"values adding to {sum(values) + len(values)}, ace 1"),
    (BY_RANK, lambda *ranks: f"ranks adding to {sum(ranks) + len(ranks)}, ace 1"),
    (BY_RANK, lambda *ranks: f"ranks adding to {sum(rank or 13 for rank in ranks) + len(ranks)}, ace 14"),
    (BY_VALUE, lambda *values: " ".join(RANKS[value] for value in values) + " in any order"),
    (BY_RANK, lambda *ranks: " ".join(RANKS[rank] for rank in ranks).replace("T", "10") + " in any order"),
)


def pattern_that_decides(places: tuple[int, ...], shown: Cards, chances: Floats) -> Sight | None:
    """Returns the first pattern under which showings that read the same leave the same chances."""
    for kinds, read in _PATTERNS:
        sight = Sight.of_any_order(places, kinds, read)
        _, firsts, reading_of = np.unique(sight.read(shown), return_index=True, return_inverse=True)
        if np.allclose(chances, chances[firsts[reading_of]], rtol=_ALIKE, atol=0):
            return sight
    return None
