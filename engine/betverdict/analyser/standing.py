"""What standing returns, for many hands under every up card. Nearly all of an analysis is spent here."""

from typing import NamedTuple

import numpy as np

from betverdict.analyser.dealer import ANY, ENDINGS, LONGEST, NATURAL, DealerHands
from betverdict.analyser.lanes import Lanes
from betverdict.games.game import Array
from betverdict.kernel import kernel

_WIDTH = 144  # lanes that meet the dealer's hands side by side; a power of two would clash in the cache
_MOST_CARDS = 21 + LONGEST  # in one player hand and the dealer's
_SIDE = LONGEST + 1


class Weights(NamedTuple):
    """Each is (lanes, up cards). Of split hands, only those with two cards get the first two."""

    dealt: Array  # the chance itself
    natural: Array  # the part of it in which the dealer has a natural
    returned: Array  # what one unit that stands gets back: 2 for a win, 1 for a push


class Standing:
    """Fills in the weights of lanes as they are asked for."""

    def __init__(self, left: Array, lanes: Lanes, dealer: DealerHands) -> None:
        """`left` counts the cards of each value."""
        self.left, self.lanes, self.dealer = left.astype(np.float64), lanes, dealer
        self.weights = Weights(*np.zeros((3, len(lanes.hand), 10)))
        self.known = np.zeros(len(lanes.hand), bool)
        taken = np.arange(_MOST_CARDS + lanes.coefficients.shape[1])
        factors = np.maximum(0, np.append(left, left.sum())[:, None] - taken + 1)
        *by_value, whole = np.cumprod(np.where(taken == 0, 1.0, factors), axis=1)
        self.falling = np.array(by_value)
        self.per_order = np.divide(1, whole, out=np.zeros(len(taken)), where=whole > 0)

    def work_out(self, wanted: Array) -> None:
        """`wanted` is a mask of lanes."""
        new = np.flatnonzero(wanted & ~self.known).astype(np.uint32)
        _stand(self.left, self.falling, self.per_order, self.lanes, new, self.dealer, self.weights)
        self.known[new] = True


@kernel
def _stand(
    left: Array,
    falling: Array,
    per_order: Array,
    lanes: Lanes,
    wanted: Array,
    dealer: DealerHands,
    out: Weights,
) -> None:
    """A hand and a dealer's hand together weigh prod(falling(left, cards)) / falling(N, all their cards).

    Only the pair card's factor and the divisor depend on how many pair cards lie in other hands. So those two
    are summed over the split coefficients first, in `tail`, and a resplit costs no more than a split.
    """
    factors, tails = np.empty((10 * LONGEST, _WIDTH)), np.empty((_SIDE * _SIDE, _WIDTH))
    products, sums = np.ones((LONGEST + 1, _WIDTH)), np.empty((10, _WIDTH))
    first_wanted = np.searchsorted(wanted, lanes.first_of_bank)
    for bank, card in enumerate(lanes.pair_card):
        tail = _tail(falling[card], per_order, lanes.coefficients[bank])
        tail_of = dealer.counts[:, card] * _SIDE + dealer.sizes
        for first in range(first_wanted[bank], first_wanted[bank + 1], _WIDTH):
            some = wanted[first : min(first + _WIDTH, first_wanted[bank + 1])]
            held, sizes, totals = lanes.counts[:, some], lanes.sizes[some], lanes.totals[some]
            for row in np.flatnonzero(np.bincount(tail_of)):
                shifted = tail[row // _SIDE :, row % _SIDE :]
                for lane in range(len(some)):
                    tails[row, lane] = shifted[held[card, lane], sizes[lane]]
            for row in dealer.factors_used:
                value, taken = divmod(row, LONGEST)
                for lane in range(len(some)):
                    factors[row, lane] = 1 if value == card else left[value] - taken - held[value, lane]
            products[0] = 1
            for value in range(10):
                for lane in range(len(some) if value != card else 0):
                    products[0, lane] *= falling[value, held[value, lane]]

            for index, ending in enumerate(ENDINGS):
                # A dealer's total that the hand beats takes nothing from it.
                beaten = (
                    len(some) if ending <= NATURAL else int(np.searchsorted(totals, ending, side="right"))
                )
                if beaten:
                    _sum_ending(dealer, index, tail_of, factors, tails, products, sums, beaten)
                    _record(ending, some[:beaten], totals, (sizes == 2) | (bank == 0), sums, out)


@kernel
def _tail(falling: Array, per_order: Array, coefficients: Array) -> Array:
    """By the pair cards in both hands, and by all their cards."""
    tail = np.zeros((_MOST_CARDS + 1, _MOST_CARDS + 1))
    for removed, coefficient in enumerate(coefficients):
        for held in range(_MOST_CARDS + 1):
            for cards in range(held, _MOST_CARDS + 1):
                tail[held, cards] += coefficient * falling[held + removed] * per_order[cards + removed]
    return tail


@kernel
def _record(ending: int, lanes: Array, totals: Array, in_full: Array, sums: Array, out: Weights) -> None:
    for place, lane in enumerate(lanes):
        share = 2 if ending == ANY else -1 if totals[place] == ending else -2
        for up in range(10):
            out.returned[lane, up] += share * sums[up, place]
    if ending <= NATURAL:
        whole = out.dealt if ending == ANY else out.natural
        for place, lane in enumerate(lanes):
            for up in range(10 if in_full[place] else 0):
                whole[lane, up] = sums[up, place]


@kernel
def _sum_ending(
    dealer: DealerHands,
    ending: int,
    tail_of: Array,
    factors: Array,
    tails: Array,
    products: Array,
    sums: Array,
    width: int,
) -> None:
    """Fill `sums[up, lane]`. One product serves a dealer's hand under all of its up cards."""
    sums[:] = 0
    for hand in range(dealer.first_of_ending[ending], dealer.first_of_ending[ending + 1]):
        last = dealer.sizes[hand] - np.uint32(1)
        for depth in range(dealer.shared[hand], last):
            factor = dealer.factors[hand, depth]
            for lane in range(width):
                products[depth + 1, lane] = products[depth, lane] * factors[factor, lane]
        factor, tail = dealer.factors[hand, last], tail_of[hand]
        # Two up cards to a pass over the lanes, as memory is slower than multiplying again.
        for entry in range(dealer.first_up[hand], dealer.first_up[hand + 1], 2):
            up, orders = dealer.ups[entry], dealer.orders[entry]
            if entry + 1 < dealer.first_up[hand + 1]:
                other_up, other_orders = dealer.ups[entry + 1], dealer.orders[entry + 1]
                for lane in range(width):
                    weight = products[last, lane] * factors[factor, lane] * tails[tail, lane]
                    sums[up, lane] += orders * weight
                    sums[other_up, lane] += other_orders * weight
            else:
                for lane in range(width):
                    sums[up, lane] += (
                        orders * products[last, lane] * factors[factor, lane] * tails[tail, lane]
                    )
