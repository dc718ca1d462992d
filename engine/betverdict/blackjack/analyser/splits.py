"""Resplits, as a sum of single hands played from shoes that lack some pair cards.

Each hand of a split is played by its own cards alone, so the order of the cards makes no difference. The
other hands matter to one hand only through their second cards: each was a pair card or was not. Writing "was
not" as "any card, less a pair card" leaves only pair cards to remove.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from betverdict.runtime.arrays import Floats

_MOST_REMOVED = 5
NO_SPLIT = np.eye(_MOST_REMOVED + 1)[0]
_PAIR_CARD = Polynomial([0, 1])


@cache
def split_coefficients(max_hands: int) -> tuple[Floats, Floats]:
    """Returns how often to count the first hand of a split, and how often the later ones.

    Each has a row for a hand with any second card, and a row for one whose second card is a pair card. A row
    is indexed by the pair cards that lie in other hands, including the one that was dealt at the start.

    >>> [each[0, :3].tolist() for each in split_coefficients(2)]
    [[0.0, 1.0, 0.0], [0.0, 1.0, 0.0]]
    """
    every = np.zeros((2, len(NO_SPLIT)))
    for resplits, refused, unchecked in _ways_to_finish(max_hands, hands=2, waiting=2):
        every[0] += unchecked * _row(1 + resplits, refused)
        if refused:
            every += np.outer([refused, -refused], _row(1 + resplits, refused - 1))
    first = np.array([sum(_row(removed, 0) for removed in range(1, max_hands))] * 2)
    first[1] = _row(max_hands - 1, 0) - first[1]
    return first, every - first


def _row(pair_cards: int, other_cards: int) -> Floats:
    coefficients = (_PAIR_CARD**pair_cards * (1 - _PAIR_CARD) ** other_cards).coef
    return np.pad(coefficients, (0, len(NO_SPLIT) - len(coefficients)))


def _ways_to_finish(
    max_hands: int, hands: int, waiting: int, refused: int = 0
) -> Iterator[tuple[int, int, int]]:
    """Yields how many second cards were split off, were not pair cards, and came with no split left."""
    if hands == max_hands or not waiting:
        yield hands - 2, refused, waiting
    else:
        yield from _ways_to_finish(max_hands, hands + 1, waiting + 1, refused)
        yield from _ways_to_finish(max_hands, hands, waiting - 1, refused + 1)
