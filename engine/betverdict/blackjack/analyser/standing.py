"""What standing returns, for many hands under every up card. Nearly all of an analysis is spent here."""

from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.dealer import ANY, ENDINGS, LONGEST, NATURAL, DealerHands
from betverdict.blackjack.analyser.lanes import Lanes
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask
from betverdict.runtime.kernel import inlined, kernel
from betverdict.runtime.vectors import filled, load, store

_WIDTH = 32  # lanes that meet the dealer's hands side by side
_MOST_CARDS = 21 + LONGEST  # in one player hand and the dealer's


class Weights(NamedTuple):
    """Each is (lanes, up cards). Of split hands, only those with two cards get the first two."""

    dealt: Floats  # the chance itself
    natural: Floats  # the part of it in which the dealer has a natural
    returned: Floats  # what one unit that stands gets back: 2 for a win, 1 for a push


class _Scratch(NamedTuple):
    """Each ends with the lanes that are worked on together."""

    factors: Floats
    tails: Floats
    products: Floats
    sums: Floats
    returned: Floats
    rest: Floats
    shares: Floats
    place: Indexes


class Standing:
    """Fills in the weights of lanes as they are asked for."""

    def __init__(self, left: Floats, lanes: Lanes, dealer: DealerHands, weights: Weights) -> None:
        """`left` counts the cards of each value."""
        self.left, self.lanes, self.dealer = left.astype(np.float64), lanes, dealer
        self.weights = weights
        taken = np.arange(_MOST_CARDS + lanes.coefficients.shape[1])
        factors = np.maximum(0, np.append(left, left.sum())[:, None] - taken + 1)
        *by_value, whole = np.cumprod(np.where(taken == 0, 1.0, factors), axis=1)
        self.falling = np.array(by_value)
        # A hand that the shoe cannot deal weighs nothing, and a short shoe lacks most hands.
        self.known: Mask = np.any(lanes.counts > np.ceil(left).astype(np.uint32)[:, None], axis=0)
        per_order = np.divide(1, whole, out=np.zeros(len(taken)), where=whole > 0)
        # For each bank, by the pair cards in both hands and by all their cards.
        shifted = np.arange(_MOST_CARDS + 1)[:, None] + np.arange(lanes.coefficients.shape[1])
        of_pair_cards = self.falling[lanes.pair_card][:, shifted] * lanes.coefficients[:, None]
        self.tails = (of_pair_cards @ per_order[shifted].T).reshape(len(lanes.pair_card), -1)

    def work_out(self, wanted: Mask) -> None:
        """`wanted` is a mask of lanes."""
        new = np.flatnonzero(wanted & ~self.known).astype(np.uint32)
        if len(new):
            first_of_bank = np.searchsorted(new, self.lanes.first_of_bank)
            rows = (10 * LONGEST, LONGEST * LONGEST, LONGEST + 1, 10, 10, 10)
            floats = [*(np.zeros((each, _WIDTH)) for each in rows), np.zeros(_WIDTH)]
            scratch = _Scratch._make([*floats, np.zeros(_WIDTH, np.uint32)])
            shoe = self.left, self.falling, self.tails
            _stand(*shoe, self.lanes, new, first_of_bank, self.dealer, scratch, self.weights)
        self.known[new] = True


@kernel
def _stand(
    left: Floats,
    falling: Floats,
    tail: Floats,
    lanes: Lanes,
    wanted: Indexes,
    first_wanted: Indexes,
    dealer: DealerHands,
    scratch: _Scratch,
    out: Weights,
) -> None:
    """A hand and a dealer's hand together weigh prod(falling(left, cards)) / falling(N, all their cards).

    Only the pair card's factor and the divisor depend on how many pair cards lie in other hands. So those two
    are summed over the split coefficients first, in `tail`, and a resplit costs no more than a split.
    """
    factors, tails, products, sums, returned, rest, shares, place = scratch
    counts, sizes, totals = lanes.counts, lanes.sizes, lanes.totals
    for bank, card in enumerate(lanes.pair_card):
        tail_of = dealer.tail_of[card]
        for first in range(first_wanted[bank], first_wanted[bank + 1], _WIDTH):
            some = wanted[first : min(first + _WIDTH, first_wanted[bank + 1])]
            for index, lane in enumerate(some):
                ways = 1.0
                for value in range(10):
                    rest[value, index] = left[value] - counts[value, lane]
                    ways *= 1 if value == card else falling[value, counts[value, lane]]
                products[0, index] = ways
                place[index] = counts[card, lane] * (_MOST_CARDS + 1) + sizes[lane]
            for row in range(dealer.first_tail[card + 1] - dealer.first_tail[card]):
                held, cards = dealer.tails[dealer.first_tail[card] + row]
                shift = np.uint32(held * (_MOST_CARDS + 1) + cards)
                for index in range(_WIDTH):
                    tails[row, index] = tail[bank, shift + place[index]]
            for row in dealer.factors_used:
                value, taken = divmod(row, LONGEST)
                remaining = load(rest, value, _WIDTH) + filled(-taken, _WIDTH)
                store(factors, row, filled(1, _WIDTH) if value == card else remaining)

            for index, ending in enumerate(ENDINGS):
                # Lanes rise by total, and a dealer's total that a hand beats takes nothing from it.
                if ending > NATURAL and ending < totals[some[0]]:
                    continue
                _sum_ending(dealer, index, tail_of, factors, tails, products, sums)
                for each, lane in enumerate(some):
                    shares[each] = (
                        2
                        if ending == ANY
                        else -1 - np.sign(ending - totals[lane])
                        if ending > NATURAL
                        else -2
                    )
                for up in range(10):
                    before = filled(0, _WIDTH) if ending == ANY else load(returned, up, _WIDTH)
                    store(returned, up, before + load(shares, 0, _WIDTH) * load(sums, up, _WIDTH))
                if ending <= NATURAL:
                    _record(
                        sums,
                        some,
                        sizes,
                        2 if bank else _MOST_CARDS,
                        out.dealt if ending == ANY else out.natural,
                    )
            _record(returned, some, sizes, _MOST_CARDS, out.returned)


@inlined
def _record(sums: Floats, lanes: Indexes, sizes: Integers, most_cards: int, weights: Floats) -> None:
    for place, lane in enumerate(lanes):
        if sizes[lane] <= most_cards:
            for up in range(10):
                weights[lane, up] = sums[up, place]


@inlined
def _sum_ending(
    dealer: DealerHands,
    ending: int,
    tail_of: Indexes,
    factors: Floats,
    tails: Floats,
    products: Floats,
    sums: Floats,
) -> None:
    """Fill `sums[up, lane]`. One product serves a dealer's hand under all of its up cards."""
    for up in range(10):
        store(sums, up, filled(0, _WIDTH))
    for hand in range(dealer.first_of_ending[ending], dealer.first_of_ending[ending + 1]):
        last = dealer.sizes[hand] - np.uint32(1)
        weight = load(products, dealer.shared[hand], _WIDTH)
        for depth in range(dealer.shared[hand], last):
            weight *= load(factors, dealer.factors[hand, depth], _WIDTH)
            store(products, depth + 1, weight)
        weight = (
            weight * load(factors, dealer.factors[hand, last], _WIDTH) * load(tails, tail_of[hand], _WIDTH)
        )
        for entry in range(dealer.first_up[hand], dealer.first_up[hand + np.uint32(1)]):
            row = dealer.ups[entry]
            store(sums, row, load(sums, row, _WIDTH) + weight * filled(dealer.orders[entry], _WIDTH))
