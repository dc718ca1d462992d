"""What standing is worth, for many hands under every sight. Nearly all of an analysis is spent here."""

from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.dealer import LONGEST, DealerHands
from betverdict.blackjack.analyser.graph import Graph, Lanes
from betverdict.blackjack.model.rule_tables import NATURAL
from betverdict.runtime.arrays import Floats, Indexes, Mask, aligned_zeros
from betverdict.runtime.kernel import inlined, kernel
from betverdict.runtime.vectors import filled, load, store

_WIDTH = 32  # lanes that meet the dealer's hands side by side
_MOST_CARDS = 21 + LONGEST  # in one player hand and the dealer's


class Weights(NamedTuple):
    """Each ends with the sights."""

    dealt: Floats  # by lane: the chance itself
    natural: Floats  # the part of it in which the dealer has a natural
    standing: Floats  # by node


class _Scratch(NamedTuple):
    """Each ends with the lanes that are worked on together."""

    factors: Floats
    tails: Floats
    products: Floats
    sums: Floats
    paid: Floats
    rest: Floats
    first_pays: Floats
    place: Indexes


class Standing:
    """Fills in the weights of lanes as they are asked for."""

    def __init__(self, left: Floats, graph: Graph, dealer: DealerHands, weights: Weights) -> None:
        """`left` counts the cards of each value."""
        self.left, self.graph, self.dealer, self.weights = left.astype(np.float64), graph, dealer, weights
        lanes = graph.lanes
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
            lanes, by_node = self.graph.lanes, (self.graph.nodes.state, self.graph.pays.standing)
            rows = (10 * LONGEST, LONGEST * LONGEST, LONGEST + 1, *[len(self.dealer.columns)] * 2, 10)
            floats = (aligned_zeros(each, _WIDTH) for each in rows)
            scratch = _Scratch._make([*floats, np.zeros(_WIDTH), np.zeros(_WIDTH, np.uint32)])
            shoe, first = (self.left, self.falling, self.tails), np.searchsorted(new, lanes.first_of_bank)
            _stand(*shoe, lanes, new, first, *by_node, self.dealer, scratch, self.weights)
        self.known[new] = True


@kernel
def _stand(
    left: Floats,
    falling: Floats,
    tail: Floats,
    lanes: Lanes,
    wanted: Indexes,
    first_wanted: Indexes,
    states: Indexes,
    pays: Floats,
    dealer: DealerHands,
    scratch: _Scratch,
    out: Weights,
) -> None:
    """A hand and a dealer's hand together weigh prod(falling(left, cards)) / falling(N, all their cards).

    Only the pair card's factor and the divisor depend on how many pair cards lie in other hands. So those two
    are summed over the split coefficients first, in `tail`, and a resplit costs no more than a split.
    """
    factors, tails, products, sums, paid, rest, first_pays, place = scratch
    counts, sizes, every_round = lanes.counts, lanes.sizes, pays.shape[1] - 1
    one = np.uint32(1)
    for bank, card in enumerate(lanes.pair_card):
        tail_of = dealer.tail_of[card]
        for first in range(first_wanted[bank], first_wanted[bank + 1], _WIDTH):
            some = wanted[first : min(first + _WIDTH, first_wanted[bank + 1])]
            endings = 0
            for index, lane in enumerate(some):
                ways = 1.0
                endings |= lanes.endings[lane]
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

            for ending in range(every_round + 1):
                if not endings >> ending & 1:
                    continue
                _sum_ending(dealer, ending, tail_of, factors, tails, products, sums)
                # Most lanes have one node, so each lane's first is paid side by side with the others'.
                for index, lane in enumerate(some):
                    first_pays[index] = pays[states[lanes.first_node[lane]], ending]
                    for node in range(lanes.first_node[lane] + one, lanes.first_node[lane + one]):
                        _add(out.standing, node, pays[states[node], ending], sums, index)
                for sight in range(len(sums)):
                    so_far = load(paid, sight, _WIDTH) + load(first_pays, 0, _WIDTH) * load(
                        sums, sight, _WIDTH
                    )
                    store(paid, sight, so_far)
                if ending in (NATURAL, every_round):
                    for index, lane in enumerate(some):
                        _add(out.natural if ending == NATURAL else out.dealt, lane, 1.0, sums, index)
            for index, lane in enumerate(some):
                _add(out.standing, lanes.first_node[lane], 1.0, paid, index)
            for sight in range(len(sums)):
                store(paid, sight, filled(0, _WIDTH))


@inlined
def _add(weights: Floats, row: int, times: float, sums: Floats, place: int) -> None:
    for sight in range(np.uint64(len(sums))):
        weights[row, sight] += times * sums[sight, np.uint64(place)]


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
    """Fills `sums[sight, lane]`. One product serves a dealer's hand under all of its sights."""
    for sight in range(len(sums)):
        store(sums, sight, filled(0, _WIDTH))
    for hand in range(dealer.first_of_ending[ending], dealer.first_of_ending[ending + 1]):
        last = dealer.sizes[hand] - np.uint32(1)
        weight = load(products, dealer.shared[hand], _WIDTH)
        for depth in range(dealer.shared[hand], last):
            weight *= load(factors, dealer.factors[hand, depth], _WIDTH)
            store(products, depth + 1, weight)
        weight = (
            weight * load(factors, dealer.factors[hand, last], _WIDTH) * load(tails, tail_of[hand], _WIDTH)
        )
        for entry in range(dealer.first_sight[hand], dealer.first_sight[hand + np.uint32(1)]):
            row = dealer.sights[entry]
            store(sums, row, load(sums, row, _WIDTH) + weight * filled(dealer.orders[entry], _WIDTH))
