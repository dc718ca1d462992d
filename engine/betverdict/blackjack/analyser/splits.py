"""Resplits, as a sum of single hands played from shoes that lack some pair cards.

Every hand of a split is played by one strategy, so the order of the cards makes no difference, and the other
hands matter to one hand only through their second cards: each was a pair card or was not. Writing "was not"
as "any card, less a pair card" leaves only pair cards to remove.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from betverdict.runtime.arrays import Floats

MOST_REMOVED = 5


@cache
def split_coefficients(max_hands: int) -> tuple[Floats, Floats]:
    """How often to count a hand with any second card, and one whose second card is a pair card.

    Each is indexed by the pair cards that lie in other hands, including the one dealt at the start.
    """
    pair, zero = Polynomial([0, 1]), Polynomial([0])
    any_second, pair_second = zero, zero
    for resplits, refused, unchecked in _ways_to_finish(max_hands, hands=2, waiting=2):
        any_second += unchecked * pair ** (1 + resplits) * (1 - pair) ** refused
        if refused:
            own = refused * pair ** (1 + resplits) * (1 - pair) ** (refused - 1)
            any_second, pair_second = any_second + own, pair_second - own
    first, second = (
        np.pad(each.coef, (0, MOST_REMOVED + 1 - len(each.coef))) for each in (any_second, pair_second)
    )
    return first, second


def _ways_to_finish(
    max_hands: int, hands: int, waiting: int, refused: int = 0
) -> Iterator[tuple[int, int, int]]:
    """How many second cards were split off, were not pair cards, and came with no split left."""
    if hands == max_hands or not waiting:
        yield hands - 2, refused, waiting
    else:
        yield from _ways_to_finish(max_hands, hands + 1, waiting + 1, refused)
        yield from _ways_to_finish(max_hands, hands, waiting - 1, refused + 1)
