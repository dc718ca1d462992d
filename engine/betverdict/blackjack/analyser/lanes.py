"""The hands that one analysis must price: every unsplit hand, and every hand that a split can grow into.

Each is a *lane* of the kernels. A *bank* of lanes shares one pair card and one set of split coefficients.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.splits import MOST_REMOVED, split_coefficients
from betverdict.runtime.arrays import Floats, Indexes, Integers


class Lanes(NamedTuple):
    first_of_bank: Indexes  # (banks + 1,); bank 0 is the unsplit hands
    pair_card: Integers  # (banks,)
    coefficients: Floats  # (banks, MOST_REMOVED + 1)
    hand: Indexes  # (lanes,); within a bank, lanes rise by total
    counts: Integers  # (values, lanes)
    sizes: Integers
    totals: Integers
    after_a_hit: Indexes  # (lanes, values): a lane, or BUST
    longest_first: Indexes  # the lanes, with each bank's hands before those that they grow from
    lane_of: Indexes  # (banks, hands), BUST where the bank lacks the hand


@cache
def lanes_for(max_hands: int, resplit_aces: bool) -> Lanes:
    banks = [(0, np.eye(MOST_REMOVED + 1)[0], np.ones(len(hands.HANDS), bool))]
    for card in hands.VALUES if max_hands > 1 else ():
        may_draw = card != hands.ACE
        most = max_hands if may_draw or resplit_aces else 2
        for held, coefficients in enumerate(split_coefficients(most), start=1):
            if coefficients.any():
                banks.append(
                    (card, coefficients, (hands.COUNTS[:, card] >= held) & (may_draw | (hands.SIZES == 2)))
                )

    by_total = np.argsort(hands.TOTALS, kind="stable")
    of_bank = [by_total[is_held[by_total]] for *_, is_held in banks]
    hand, bank = np.concatenate(of_bank), np.repeat(np.arange(len(banks)), [len(each) for each in of_bank])
    lane_of = np.full((len(banks), len(hands.HANDS) + 1), hands.BUST)  # the last column is for BUST itself
    lane_of[bank, hand] = np.arange(len(hand))
    return Lanes(
        first_of_bank=np.searchsorted(bank, np.arange(len(banks) + 1)),
        pair_card=np.array([card for card, *_ in banks]),
        coefficients=np.array([coefficients for _, coefficients, _ in banks]),
        hand=hand,
        counts=np.ascontiguousarray(hands.COUNTS[hand].T, np.uint32),
        sizes=hands.SIZES[hand].astype(np.uint32),
        totals=hands.TOTALS[hand],
        after_a_hit=lane_of[bank[:, None], hands.AFTER_A_HIT[hand]],
        longest_first=np.lexsort((-hand, bank)),
        lane_of=lane_of[:, :-1],
    )
