"""The replay of a wager whose exact price is too dear for every round.

Every round gets a cheap estimate. A stratified sample is also priced exactly, and each sampled round adds its
own surprise, divided by its chance of being picked. That leaves every sum unbiased, and since the corrections
land in the totals of their shoes, the errors include the sampling.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.alternatives import Alternatives
from betverdict.blackjack.wager_oracle import WagerOracle
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import BY_VALUE, members
from betverdict.simulate.batches import Batches
from betverdict.simulate.totals import BETS, MEASURES_OF_A_ROUND, Entries, Totals, add_up
from betverdict.study.lineup import Lineup

_NEARLY_GOOD = -0.005
_POOR_ROUND_INTEREST = 0.2
_PAST_THE_CUT_INTEREST = 0.3
_DEEPEST_INTEREST = 6


@dataclass(frozen=True)
class Estimator:
    oracle: WagerOracle
    alternatives: Alternatives
    gain_scale: float = 1  # the real gain of best play, over the alternatives' estimate of it

    def __call__(self, states: States) -> Array:
        """(2, states): under best play, and under basic strategy."""
        basic = self.oracle.evs(states)
        seen = self.oracle.fresh_values[:, None] - states.left_in(members(BY_VALUE))
        return np.array(
            [
                basic + self.gain_scale * self.alternatives.likely_gain(seen, self.oracle.table.shoe.size),
                basic,
            ]
        )


class Estimated(NamedTuple):
    """The rounds of a batch that have a price."""

    states: States
    rough: Array  # (2, rounds): best and basic
    exact: Array  # the same, but exact where a round was sampled
    boost: Array  # 1 over the chance of being sampled, where it was; else 0
    payouts: Array
    main_result: Array

    def unbiased(self, function: Callable[[Array, Array], Array]) -> Array:
        """For any function of the best and the basic EV."""
        rough = 1.0 * function(*self.rough)
        return np.asarray(rough + self.boost * (function(*self.exact) - rough))

    def entries(self, stakes: Array, units: Array | None = None, bets: Array | None = None) -> Entries:
        """A player who stakes this on each round, with basic strategy unless given `units` and `bets`."""
        basic, payouts = stakes * self.unbiased(lambda best, basic: basic), stakes * self.payouts
        values = np.array(
            [
                basic if units is None else units,
                stakes > 0 if bets is None else bets,
                stakes if bets is None else bets,
                payouts - basic,
                payouts**2,
                payouts * self.main_result,
            ]
        )
        rounds = np.flatnonzero(values.any(axis=0))
        return Entries(rounds, values.take(rounds, axis=1))

    def perfect(self) -> Entries:
        """Its variance is that of basic strategy on about the same rounds, since only that is dealt."""
        units, bets = (
            self.unbiased(lambda best, basic: best.clip(0)),
            self.unbiased(lambda best, basic: best > 0),
        )
        return self.entries(self.rough[0] > 0, units, bets)


@dataclass(frozen=True)
class SampledReplay:
    estimator: Estimator
    exact_per_shoe: float
    extras: Callable[[Estimated], list[Entries]]  # more strategies, which come after the lineup's

    def __call__(self, lineup: Lineup, batches: Batches, index: int) -> Totals:
        dealt = batches.deal(index)
        offered, every_state = dealt.offered, dealt.states(lineup.classes)
        states, reach = every_state.subset(offered), dealt.reach[offered]
        rough = self.estimator(states)

        # The estimate errs most where the shoe is deep, and its errors matter most where the bet may be good.
        interest = np.minimum(_DEEPEST_INTEREST, dealt.shoe.size / states.cards_left - 0.9)
        interest *= np.where(rough[0] > _NEARLY_GOOD, 1, _POOR_ROUND_INTEREST)
        interest *= np.where(reach > dealt.shoe.cards_behind_cut, 1, _PAST_THE_CUT_INTEREST)
        chances = np.minimum(1, interest * self.exact_per_shoe * len(dealt.stacks) / interest.sum())
        strata = np.lexsort((rough[0], states.cards_left // 26))
        start = batches.random(index, "exact sample").random()
        sampled = np.empty(len(states), bool)
        sampled[strata] = np.diff(np.floor(start + np.cumsum(chances[strata])), prepend=0) > 0

        exact = rough.copy()
        exact[:, sampled] = self.estimator.oracle.exact_evs(states.subset(sampled))
        payouts = self.estimator.oracle.settle(dealt.rounds)[offered]
        estimated = Estimated(
            states, rough, exact, sampled / chances, payouts, dealt.rounds.main_result[offered]
        )

        counts = lineup.count_bets(dealt, every_state, batches.random(index, "missed cards"))
        priced = [
            estimated.perfect(),
            *(estimated.entries(bets[0, offered]) for bets in counts),
            *self.extras(estimated),
        ]
        blind = np.zeros((MEASURES_OF_A_ROUND, len(offered)))
        blind[:, offered], blind[BETS] = estimated.entries(np.ones(len(states))).values, 1
        places = np.flatnonzero(offered)
        entries = [
            Entries(np.arange(len(offered)), blind),
            *(Entries(places[each.rounds], each.values) for each in priced),
        ]
        return add_up(entries, dealt.rounds.shoe, dealt.reach, len(dealt.stacks), dealt.shoe)
