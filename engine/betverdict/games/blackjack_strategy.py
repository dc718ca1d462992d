"""A blackjack strategy is an array of flags: `strategy[kind of hand, total or pair card, up card]`."""

import numpy as np

from betverdict.games.game import Array
from betverdict.model.table import BlackjackRules

HARD, SOFT, PAIR = range(3)

# The first of SURRENDER, SPLIT and DOUBLE that is set and allowed is taken. Failing those, HIT or stand.
HIT, DOUBLE, SPLIT, SURRENDER = 1, 2, 4, 8

ACE, TEN = 1, 10


def basic_strategy(rules: BlackjackRules) -> Array:
    """Michael Shackleford's chart for four to eight decks (Wizard of Odds), with its changes by rule."""
    chart = np.zeros((3, 22, 11), np.uint8)
    chart[HARD, :17] = chart[SOFT, :18] = chart[SOFT, 18, [9, TEN, ACE]] = HIT
    chart[HARD, 12, 4:7] = chart[HARD, 13:17, 2:7] = 0

    chart[HARD, 9, 3:7] |= DOUBLE
    chart[HARD, 10, 2:10] |= DOUBLE
    chart[HARD, 11, 2:11] |= DOUBLE
    chart[SOFT, 13:15, 5:7] |= DOUBLE
    chart[SOFT, 15:17, 4:7] |= DOUBLE
    chart[SOFT, 17:19, 3:7] |= DOUBLE

    chart[PAIR, [ACE, 8]] = chart[PAIR, 9, [2, 3, 4, 5, 6, 8, 9]] = SPLIT
    chart[PAIR, 7, 2:8] = chart[PAIR, 2:4, 4:8] = chart[PAIR, 6, 3:7] = SPLIT
    if rules.double_after_split:
        chart[PAIR, 2:4, 2:4] = chart[PAIR, 4, 5:7] = chart[PAIR, 6, 2] = SPLIT

    chart[HARD, 16, [9, TEN, ACE]] |= SURRENDER
    chart[HARD, 15, TEN] |= SURRENDER
    if rules.hit_soft_17:
        chart[[HARD, SOFT, SOFT], [11, 18, 19], [ACE, 2, 6]] |= DOUBLE
        chart[[HARD, HARD, PAIR], [15, 17, 8], ACE] |= SURRENDER
    if not rules.peek:
        chart[HARD, 11, [TEN, ACE]] = HIT
        chart[PAIR, 8, [TEN, ACE]] = chart[PAIR, ACE, ACE] = 0
    return chart
