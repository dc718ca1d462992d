"""Every player hand of two or more cards that has not bust, as a multiset of values."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from betverdict.runtime.arrays import Indexes, Integers

VALUES = range(10)
BUST = -1


def _hands() -> Iterator[tuple[int, ...]]:
    """Yields the shortest first, so a hand comes before all that it can become."""
    hands: list[tuple[int, ...]] = [(value,) for value in VALUES]
    for size in count(2):
        hands = [
            (*hand, value) for hand in hands for value in VALUES[hand[-1] :] if sum(hand) + value + size <= 21
        ]
        if not hands:
            return
        yield from hands


HANDS = list(_hands())
_INDEX = {hand: index for index, hand in enumerate(HANDS)}


def index_of(*values: int) -> int:
    """Returns the hand's place in HANDS, or BUST.

    >>> HANDS[index_of(9, 0)], index_of(9, 9, 9)
    ((0, 9), -1)
    """
    return _INDEX.get(tuple(sorted(values)), BUST)


def _after_a_hit(counts: Integers) -> Indexes:
    """Returns (hands, values). A hand's key has a digit for each value."""
    digits = 23 ** np.arange(10)
    keys, order = counts @ digits, np.argsort(counts @ digits)
    longer = keys[:, None] + digits
    found = order.take(np.searchsorted(keys[order], longer), mode="clip")
    return np.where(keys[found] == longer, found, BUST)


COUNTS = np.array([list(map(hand.count, VALUES)) for hand in HANDS])  # (hands, values)
SIZES = COUNTS.sum(axis=1)
AFTER_A_HIT = _after_a_hit(COUNTS)
