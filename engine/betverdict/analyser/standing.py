"""What standing returns, for every lane under every up card. Nearly all of an analysis is spent here."""

from typing import NamedTuple

import numpy as np

from betverdict.analyser.dealer import ANY, ENDINGS, LONGEST, NATURAL, DealerHands
from betverdict.analyser.lanes import Lanes
from betverdict.games.game import Array
from betverdict.kernel import kernel

_WIDTH = 256  # lanes that meet the dealer's hands side by side
_MOST_CARDS = 21 + LONGEST  # in one player hand and the dealer's
_SIDE = LONGEST + 1


class Standing(NamedTuple):
    """Weights, each (lanes, up cards)."""

    dealt: Array  # the chance itself
    natural: Array  # the part of it in which the dealer has a natural
    returned: Array  # what one unit that stands gets back: 2 for a win, 1 for a push


def stand_on_everything(left: Array, lanes: Lanes, dealer: DealerHands) -> Standing:
    """`left` counts the cards of each value."""
    standing = Standing(*np.zeros((3, len(lanes.hand), 10)))
    room = np.arange(_MOST_CARDS + lanes.coefficients.shape[1])
    counts = np.append(left, left.sum())[:, None]
    falling = np.cumprod(np.where(room == 0, 1.0, np.maximum(0, counts - room + 1)), axis=1)
    per_order = np.divide(1, falling[-1], out=np.zeros(len(room)), where=falling[-1] > 0)
    _stand(left.astype(np.float64), falling, per_order, lanes, dealer, standing)
    return standing


@kernel
def _stand(
    left: Array, falling: Array, per_order: Array, lanes: Lanes, dealer: DealerHands, out: Standing
) -> None:
    """A hand and a dealer's hand together weigh prod(falling(left, cards)) / falling(N, all their cards).

    Only the pair card's factor and the divisor depend on how many pair cards lie in other hands. So those two
    are summed over the split coefficients first, in `tails`, and a resplit costs no more than a split.
    """
    factors, tails = np.empty((10 * LONGEST, _WIDTH)), np.empty((_SIDE * _SIDE, _WIDTH))
    base, sums = np.empty(_WIDTH), np.empty((10, _WIDTH))
    products = np.ones((LONGEST + 1, _WIDTH))
    tail = np.empty((_MOST_CARDS + 1, _MOST_CARDS + 1))
    for bank in range(len(lanes.pair_card)):
        card = lanes.pair_card[bank]
        tail[:] = 0
        for removed, coefficient in enumerate(lanes.coefficients[bank]):
            for cards in range(_MOST_CARDS + 1):
                for held in range(cards + 1):
                    tail[held, cards] += (
                        coefficient * falling[card, held + removed] * per_order[cards + removed]
                    )
        tail_of = dealer.counts[:, card] * _SIDE + dealer.sizes
        tails_used = np.flatnonzero(np.bincount(tail_of))

        for first in range(lanes.first_of_bank[bank], lanes.first_of_bank[bank + 1], _WIDTH):
            width = min(_WIDTH, lanes.first_of_bank[bank + 1] - first)
            held_of_card, sizes = lanes.counts[card, first:], lanes.sizes[first:]
            for row in tails_used:
                shifted = tail[row // _SIDE :, row % _SIDE :]
                for lane in range(width):
                    tails[row, lane] = shifted[held_of_card[lane], sizes[lane]]
            for row in dealer.factors_used:
                value, taken = divmod(row, LONGEST)
                held_of_value = lanes.counts[value, first:]
                for lane in range(width):
                    factors[row, lane] = 1 if value == card else left[value] - taken - held_of_value[lane]
            base[:] = 1
            for value in range(10):
                for lane in range(width if value != card else 0):
                    base[lane] *= falling[value, lanes.counts[value, first + lane]]

            totals = lanes.totals[first : first + width]
            for index, ending in enumerate(ENDINGS):
                # A dealer's total that the hand beats takes nothing from it.
                beaten = width if ending <= NATURAL else int(np.searchsorted(totals, ending, side="right"))
                if beaten:
                    _sum_ending(dealer, index, tail_of, factors, tails, products, sums, beaten)
                for lane in range(beaten):
                    share = 2 if ending == ANY else -1 if totals[lane] == ending else -2
                    for up in range(10):
                        weight = base[lane] * sums[up, lane]
                        out.returned[first + lane, up] += share * weight
                        if ending <= NATURAL:
                            (out.dealt if ending == ANY else out.natural)[first + lane, up] = weight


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
    whole = products[LONGEST]
    for hand in range(dealer.first_of_ending[ending], dealer.first_of_ending[ending + 1]):
        last = dealer.sizes[hand] - np.uint32(1)
        for depth in range(dealer.shared[hand], last):
            factor = dealer.factors[hand, depth]
            for lane in range(width):
                products[depth + 1, lane] = products[depth, lane] * factors[factor, lane]
        factor, tail = dealer.factors[hand, last], tail_of[hand]
        for lane in range(width):
            whole[lane] = products[last, lane] * factors[factor, lane] * tails[tail, lane]
        for entry in range(dealer.first_up[hand], dealer.first_up[hand + 1]):
            up, orders = dealer.ups[entry], dealer.orders[entry]
            for lane in range(width):
                sums[up, lane] += orders * whole[lane]
