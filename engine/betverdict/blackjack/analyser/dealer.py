"""The dealer's hands as multisets, each with the number of orders in which it is dealt under each up card."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.hands import ACE, TEN, VALUES, best_total
from betverdict.runtime.arrays import Floats, Indexes, Integers

LONGEST = 13

# Endings. 17 to 21 stand for themselves. Busts are not listed: they are all that is left over.
ANY, NATURAL = 0, 1
ENDINGS = (ANY, NATURAL, 17, 18, 19, 20, 21)


class DealerHands(NamedTuple):
    """Sorted by ending and then by cards, so that neighbours share the first factors of their products."""

    first_of_ending: Indexes  # (endings + 1,)
    factors: Indexes  # (hands, LONGEST): value * LONGEST + how many of that value came before
    factors_used: Indexes
    sizes: Integers
    shared: Integers  # how many factors a hand has in common with the one before, short of its last
    tails: (
        Integers  # for each value in turn, the distinct pairs of (cards of that value, all cards) in a hand
    )
    first_tail: Indexes  # (values + 1,) into `tails`
    tail_of: Indexes  # (values, hands), from that value's first tail
    first_up: Indexes  # (hands + 1,) into `ups` and `orders`
    ups: Indexes
    orders: Floats


@cache
def dealer_hands(hit_soft_17: bool) -> DealerHands:
    listed = sorted(_orders_by_hand(hit_soft_17).items())
    factors = [
        [value * LONGEST + hand[:place].count(value) for place, value in enumerate(hand)]
        for (_, hand), _ in listed
    ]
    endings = [ending for (ending, _), _ in listed]
    stems = [[ending, *row[:-1]] for ending, row in zip(endings, factors, strict=True)]
    shared = [0, *(max(0, _in_common(*neighbours) - 1) for neighbours in pairwise(stems))]
    by_value = ([(hand.count(value), len(hand)) for (_, hand), _ in listed] for value in VALUES)
    tails, tail_of = zip(*(np.unique(each, axis=0, return_inverse=True) for each in by_value), strict=True)
    return DealerHands(
        first_of_ending=np.searchsorted(endings, [*ENDINGS, 22]).astype(np.uint32),
        factors=np.array([row + [0] * (LONGEST - len(row)) for row in factors], np.uint32),
        factors_used=np.unique(np.concatenate(factors)),
        sizes=np.array([len(row) for row in factors], np.uint32),
        shared=np.array(shared, np.uint32),
        tails=np.vstack(tails),
        first_tail=np.cumsum([0, *map(len, tails)]),
        tail_of=np.array(tail_of, np.uint32),
        first_up=np.cumsum([0, *(len(orders) for _, orders in listed)]).astype(np.uint32),
        ups=np.array([up for _, orders in listed for up in orders], np.uint32),
        orders=np.array([times for _, orders in listed for times in orders.values()], np.float64),
    )


def _in_common(one: list[int], other: list[int]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _orders_by_hand(hit_soft_17: bool) -> dict[tuple[int, tuple[int, ...]], Counter[int]]:
    ended: dict[tuple[int, tuple[int, ...]], Counter[int]] = {(ANY, (up,)): Counter([up]) for up in VALUES}
    drawing = {hand: orders for (_, hand), orders in ended.items()}
    while drawing:
        longer: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        for hand, orders in drawing.items():
            for value in VALUES:
                longer[tuple(sorted((*hand, value)))].update(orders)
        drawing = {}
        for hand, orders in longer.items():
            hard_total = sum(hand) + len(hand)
            total = best_total(hard_total, ACE in hand)
            if total < 17 or (hit_soft_17 and total == 17 != hard_total):
                drawing[hand] = orders
            elif total <= 21:
                ended[NATURAL if hand == (ACE, TEN) else total, hand] = orders
    return ended
