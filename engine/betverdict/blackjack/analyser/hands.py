"""Every player hand of two or more cards that has not bust, as a multiset of values."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from betverdict.runtime.arrays import Indexes, Integers, Mask

ACE, TEN = 0, 9
VALUES = range(10)
BUST = -1


def best_total(hard_total: int, has_ace: bool) -> int:
    return hard_total + 10 if has_ace and hard_total <= 11 else hard_total


def _hands() -> Iterator[tuple[int, ...]]:
    """Shortest first, so a hand comes before all that it can become."""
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
    return _INDEX.get(tuple(sorted(values)), BUST)


def _after_a_hit(counts: Integers) -> Indexes:
    """(hands, values). A hand's key has a digit for each value."""
    digits = 23 ** np.arange(10)
    keys, order = counts @ digits, np.argsort(counts @ digits)
    longer = keys[:, None] + digits
    found = order.take(np.searchsorted(keys[order], longer), mode="clip")
    return np.where(keys[found] == longer, found, BUST)


COUNTS = np.array([list(map(hand.count, VALUES)) for hand in HANDS])  # (hands, values)
SIZES = COUNTS.sum(axis=1)
HARD_TOTALS = COUNTS @ np.arange(1, 11)
IS_SOFT = (COUNTS[:, ACE] > 0) & (HARD_TOTALS <= 11)
TOTALS = HARD_TOTALS + 10 * IS_SOFT
AFTER_A_HIT = _after_a_hit(COUNTS)

# The two-card hands come first.
STARTS = int((SIZES == 2).sum())
START_OF = np.array([[index_of(first, second) for second in VALUES] for first in VALUES])
START_ORDERS = np.bincount(START_OF.ravel())
PAIRS = START_OF.diagonal()
NATURAL = index_of(ACE, TEN)


def are_charlies(charlie: int | None) -> Mask:
    return np.zeros(len(HANDS), bool) if charlie is None else np.asarray(charlie <= SIZES)
