"""Plays flat bets on every state of a small shoe."""

from fractions import Fraction

import numpy as np

from betverdict.model.table import Shoe
from betverdict.oracle.protocol import Oracle
from betverdict.simulate.cuts import CUT_MEASURES, ROUNDS, CutTotals
from betverdict.simulate.enumeration import Enumeration
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.staking import Staking
from betverdict.simulate.totals import BETS, MAIN_PRODUCT, SECOND_MOMENT, STAKES, UNITS, Totals


def replay_exactly(every: Enumeration, oracle: Oracle, staking: Staking, shoe: Shoe) -> Replayed:
    states, chances, reach = (
        every.states.subset(every.offered),
        every.chances[every.offered],
        every.reach[every.offered],
    )
    prices = oracle.exact(states)
    earnings = staking.earnings(states, [prices])
    (stakes,), units = staking.stakes({None: states}, earnings), earnings[0].T * chances
    squares = chances * prices.second_moments
    by_reach = np.full((len(staking.names), shoe.size + 1, CUT_MEASURES), Fraction())
    for sums, is_bet, earns in zip(by_reach, stakes.T > 0, staking.earns, strict=True):
        for measure, values in {UNITS: units[earns], BETS: chances, SECOND_MOMENT: squares}.items():
            np.add.at(sums[:, measure], reach[is_bet], values[is_bet])
    np.add.at(by_reach[0, :, ROUNDS], every.reach, every.chances)
    by_reach[..., STAKES], by_reach[..., ROUNDS] = by_reach[..., BETS], by_reach[0, :, ROUNDS]

    before_the_cut = by_reach[:, shoe.cards_behind_cut + 1 :].sum(axis=1)
    played = every.reach > shoe.cards_behind_cut
    rounds, offers, left_out = (
        sum(every.chances[played & each], Fraction()) for each in (True, every.offered, every.left_out)
    )
    blind = units[0, played[every.offered]].sum()
    columns = np.array([rounds, blind, offers, left_out, *before_the_cut[:, :MAIN_PRODUCT].T.flat])
    return Replayed(Totals(staking.names, 1, columns, None), CutTotals(staking.names, None, by_reach))
