"""A blackjack side bet's edge at each Hi-Lo true count."""

from itertools import pairwise

import numpy as np

from betverdict.counts.thresholds import ON_THE_STEP
from betverdict.model.findings import HiLoRow
from betverdict.model.strategy import count_of
from betverdict.model.systems import SYSTEMS
from betverdict.model.table import Shoe
from betverdict.simulate.surveyed import WeightedRounds
from betverdict.study.fitted_bet import FittedBet

_FLOORS = range(-7, 11)  # with an open row at each end
_FEWEST_SHOES_IN_A_ROW = 30


def edge_by_hi_lo(bet: FittedBet, shoe: Shoe) -> tuple[HiLoRow, ...]:
    hi_lo = count_of(SYSTEMS["Hi-Lo"].card(shoe))
    survey, sample = bet.surveyed_by(hi_lo.classes)
    true_counts = (hi_lo.start + sample.states.running_count(hi_lo.tags)) * 52 / sample.states.cards_left
    row_of = np.searchsorted(_FLOORS, true_counts + ON_THE_STEP, side="right")
    rounds = WeightedRounds(sample.weights, survey.shoe_of, survey.shoes)
    rows = []
    for row, (low, above) in enumerate(pairwise([None, *_FLOORS, None])):
        part = rounds.take(states := np.flatnonzero(row_of == row))
        if len(states) and (survey.shoes is None or len(part.firsts) >= _FEWEST_SHOES_IN_A_ROW):
            high = None if above is None else above - 1
            share, ev = rounds.share(row_of == row), part.ratio(sample.evs[states], 1)
            rows.append(HiLoRow(low=low, high=high, share=share, ev=ev))
    return tuple(rows)
