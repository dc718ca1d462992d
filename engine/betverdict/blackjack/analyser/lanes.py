"""The hands that one analysis must price: every unsplit hand, and every hand that a split can grow into.

Each is a *lane* of the kernels. A *bank* of lanes shares one pair card and one set of split coefficients.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.splits import MOST_REMOVED, split_coefficients
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask

CHARLIE = 22  # stands for the total of a hand that beats all but a natural


class Lanes(NamedTuple):
    first_of_bank: Indexes  # (banks + 1,); bank 0 is the unsplit hands
    pair_card: Integers  # (banks,)
    coefficients: Floats  # (banks, MOST_REMOVED + 1)
    hand: Indexes  # (lanes,); within a bank, lanes rise by total
    counts: Integers  # (values, lanes)
    sizes: Integers
    totals: Integers  # or CHARLIE
    may_hit: Mask
    after_a_hit: Indexes  # (lanes, values): a lane, or BUST
    longest_first: Indexes  # the lanes, with each bank's hands before those that they grow from
    lane_of: Indexes  # (banks, hands), BUST where the bank lacks the hand


@cache
def lanes_for(max_hands: int, resplit_aces: bool, hit_split_aces: bool, charlie: int | None) -> Lanes:
    banks = [(0, np.eye(MOST_REMOVED + 1)[0], np.ones(len(hands.HANDS), bool))]
    for card in hands.VALUES if max_hands > 1 else ():
        may_draw = card != hands.ACE or hit_split_aces
        most = max_hands if card != hands.ACE or resplit_aces else 2
        for held, coefficients in enumerate(split_coefficients(most), start=1):
            if coefficients.any():
                banks.append(
                    (card, coefficients, (hands.COUNTS[:, card] >= held) & (may_draw | (hands.SIZES == 2)))
                )

    has_won = hands.are_charlies(charlie)
    totals = np.where(has_won, CHARLIE, hands.TOTALS)
    # A soft 21 cannot bust, so it may be worth drawing to for a Charlie.
    may_hit = (totals < 21) | ((totals == 21) & hands.IS_SOFT & (hands.SIZES > 2) & (charlie is not None))
    after_a_hit = np.where(has_won[:, None], hands.BUST, hands.AFTER_A_HIT)
    by_total = np.argsort(totals, kind="stable")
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
        totals=totals[hand],
        may_hit=may_hit[hand],
        after_a_hit=lane_of[bank[:, None], after_a_hit[hand]],
        longest_first=np.lexsort((-hand, bank)),
        lane_of=lane_of[:, :-1],
    )
