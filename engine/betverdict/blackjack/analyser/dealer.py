"""The dealer's hands as multisets, each with the number of orders in which it is dealt under each sight.

A *sight* is the cards that the dealer shows.
"""

from collections import Counter, defaultdict
from functools import cache, reduce
from itertools import combinations_with_replacement, pairwise, takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.hands import VALUES
from betverdict.blackjack.model.rule_tables import EMPTY, DealerTables
from betverdict.runtime.arrays import Floats, Indexes, Integers

LONGEST = 13

Multiset = tuple[int, ...]


class DealerHands(NamedTuple):
    """They are sorted by ending and then by cards, so that neighbours share the first factors of a product.

    Busts are not listed, since they are all that is left over. The sights themselves take their place.
    """

    columns: Indexes  # (sights,), rising
    shown: Integers  # (sights, values): how many of each
    first_of_ending: Indexes  # (endings + 1,)
    factors: Indexes  # (hands, LONGEST): value * LONGEST + how many of that value came before
    factors_used: Indexes
    sizes: Integers
    shared: Integers  # how many factors a hand has in common with the one before, short of its last
    tails: Integers  # for each value in turn, the distinct pairs of its cards and all cards in a hand
    first_tail: Indexes  # (values + 1,) into `tails`
    tail_of: Indexes  # (values, hands), from that value's first tail
    first_sight: Indexes  # (hands + 1,) into `sights` and `orders`
    sights: Indexes
    orders: Floats


@cache
def dealer_hands(dealer: DealerTables) -> DealerHands:
    shown = combinations_with_replacement(VALUES, dealer.shows)
    sights = sorted((dealer.column[_state_of(dealer, cards)], cards) for cards in shown)
    listed = sorted(_orders_by_hand(dealer, [cards for _, cards in sights]).items())
    sights += [(sights[-1][0], ())] * (len(sights) % 2)  # the kernels take them two at a time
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
        columns=np.array([column for column, _ in sights]),
        shown=np.array([[*map(cards.count, VALUES)] for _, cards in sights]),
        first_of_ending=np.searchsorted(endings, range(max(dealer.ending) + 2)).astype(np.uint32),
        factors=np.array([row + [0] * (LONGEST - len(row)) for row in factors], np.uint32),
        factors_used=np.unique(np.concatenate(factors)),
        sizes=np.array([len(row) for row in factors], np.uint32),
        shared=np.array(shared, np.uint32),
        tails=np.vstack(tails),
        first_tail=np.cumsum([0, *map(len, tails)]),
        tail_of=np.array(tail_of, np.uint32),
        first_sight=np.cumsum([0, *(len(orders) for _, orders in listed)]).astype(np.uint32),
        sights=np.array([sight for _, orders in listed for sight in orders], np.uint32),
        orders=np.array([times for _, orders in listed for times in orders.values()], np.float64),
    )


def _state_of(dealer: DealerTables, cards: Multiset) -> int:
    return reduce(lambda state, value: dealer.next[state][value], cards, EMPTY)


def _in_common(one: list[int], other: list[int]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _orders_by_hand(dealer: DealerTables, sights: list[Multiset]) -> dict[tuple[int, Multiset], Counter[int]]:
    busts = max(dealer.ending)
    drawing = {cards: Counter({sight: len(set(cards))}) for sight, cards in enumerate(sights)}
    ended = {(busts, cards): orders for cards, orders in drawing.items()}
    state = {cards: _state_of(dealer, cards) for cards in sights}
    while drawing:
        longer: dict[Multiset, Counter[int]] = defaultdict(Counter)
        for cards, orders in drawing.items():
            if dealer.draws[state[cards]]:
                for value in VALUES:
                    longer[more := tuple(sorted((*cards, value)))].update(orders)
                    state[more] = dealer.next[state[cards]][value]
            elif (ending := dealer.ending[state[cards]]) != busts:
                ended[ending, cards] = orders
        drawing = longer
    return ended
