"""What drawing returns, worked back from the longest hands."""

from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.hands import BUST
from betverdict.blackjack.analyser.lanes import Lanes
from betverdict.blackjack.model.strategy import HIT
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask
from betverdict.runtime.kernel import kernel
from betverdict.runtime.vectors import filled, load, store

_UP_CARDS = 10
_EVERY_UP_CARD = (1 << _UP_CARDS) - 1


class Returns(NamedTuple):
    """Weights of what one unit gets back, each (lanes, up cards). A bust returns nothing."""

    stand: Floats
    hit: Floats
    one_card: Floats  # and then stand; for two-card hands alone
    played: Floats  # whichever of stand and hit the flags say


@kernel
def draw(returns: Returns, lanes: Lanes, longest_first: Indexes, flags: Integers, choose: bool) -> None:
    """Fill in these lanes. With `choose`, set HIT wherever it beats standing."""
    stand, hit, one_card, played = returns
    for lane in longest_first:
        for pair_of_ups in range(_UP_CARDS // 2):
            store(hit, lane * (_UP_CARDS // 2) + pair_of_ups, filled(0, 2))
        for value in range(10):
            longer = lanes.after_a_hit[lane, value]
            if longer == BUST:
                break
            for pair_of_ups in range(_UP_CARDS // 2):
                own, other = lane * (_UP_CARDS // 2) + pair_of_ups, longer * (_UP_CARDS // 2) + pair_of_ups
                store(hit, own, load(hit, own, 2) + load(played, other, 2))
        for up in range(_UP_CARDS if lanes.sizes[lane] == 2 else 0):
            one_card[lane, up] = 0
            for longer in lanes.after_a_hit[lane]:
                one_card[lane, up] += 0 if longer == BUST else stand[longer, up]
        hand, own = np.uint64(lanes.hand[lane]), np.uint64(lane)
        for up in range(_UP_CARDS if choose and lanes.may_hit[lane] else 0):
            flags[hand, up] = HIT * (hit[own, up] > stand[own, up])
        for up in range(_UP_CARDS):
            hits = flags[hand, up] & HIT
            played[own, up] = hits * hit[own, up] + (1 - hits) * stand[own, up]


def split_lanes_reached(lanes: Lanes, flags: Integers) -> tuple[Mask, Mask]:
    """Masks of the split hands that these flags can reach, and of those that they can end on."""
    reached_under = np.zeros(len(lanes.hand), np.int64)  # a bit for each up card
    stood_on = np.zeros(len(lanes.hand), np.bool_)
    _reach(lanes, flags, reached_under, stood_on)
    return reached_under != 0, stood_on


@kernel
def _reach(lanes: Lanes, flags: Integers, reached_under: Integers, stood_on: Mask) -> None:
    for place in range(len(lanes.hand) - 1, lanes.first_of_bank[1] - 1, -1):
        lane = lanes.longest_first[place]
        if lanes.sizes[lane] == 2:
            reached_under[lane] = _EVERY_UP_CARD
        hits = 0
        for up in range(10):
            hits |= (flags[lanes.hand[lane], up] & HIT > 0) << up
        # A double can end on any three cards.
        stood_on[lane] = lanes.sizes[lane] <= 3 or reached_under[lane] & ~hits != 0
        for value in range(10):
            longer = lanes.after_a_hit[lane, value]
            if longer != BUST:
                reached_under[longer] |= reached_under[lane] & hits
