"""What drawing returns, worked back from the longest hands."""

from typing import NamedTuple

import numpy as np

from betverdict.analyser.hands import BUST
from betverdict.analyser.lanes import Lanes
from betverdict.games.blackjack_strategy import HIT
from betverdict.games.game import Array
from betverdict.kernel import kernel

_EVERY_UP_CARD = (1 << 10) - 1


class Returns(NamedTuple):
    """Weights of what one unit gets back, each (lanes, up cards). A bust returns nothing."""

    stand: Array
    hit: Array
    one_card: Array  # and then stand; for two-card hands alone
    played: Array  # whichever of stand and hit the flags say


@kernel
def draw(returns: Returns, lanes: Lanes, longest_first: Array, flags: Array, choose: bool) -> None:
    """Fill in these lanes. With `choose`, set HIT wherever it beats standing."""
    stand, hit, one_card, played = returns
    for lane in longest_first:
        for longer in lanes.after_a_hit[lane]:
            for up in range(10 if longer != BUST else 0):
                hit[lane, up] += played[longer, up]
                if lanes.sizes[lane] == 2:
                    one_card[lane, up] += stand[longer, up]
        hand = lanes.hand[lane]
        for up in range(10):
            if choose and lanes.totals[lane] < 21 and hit[lane, up] > stand[lane, up]:
                flags[hand, up] = HIT
            played[lane, up] = hit[lane, up] if flags[hand, up] & HIT else stand[lane, up]


@kernel
def split_lanes_reached(lanes: Lanes, flags: Array) -> tuple[Array, Array]:
    """Masks of the split hands that these flags can reach, and of those that they can end on."""
    reached_under = np.zeros(len(lanes.hand), np.int64)  # a bit for each up card
    stood_on = np.zeros(len(lanes.hand), np.bool_)
    for lane in lanes.longest_first[: lanes.first_of_bank[1] - 1 : -1]:
        if lanes.sizes[lane] == 2:
            reached_under[lane] = _EVERY_UP_CARD
        hits = 0
        for up in range(10):
            hits |= (flags[lanes.hand[lane], up] & HIT > 0) << up
        # A double can end on any three cards.
        stood_on[lane] = lanes.sizes[lane] <= 3 or reached_under[lane] & ~hits != 0
        for longer in lanes.after_a_hit[lane]:
            if longer != BUST:
                reached_under[longer] |= reached_under[lane] & hits
    return reached_under != 0, stood_on
