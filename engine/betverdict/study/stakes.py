"""What a capped bet wins at other stakes, where the cap cuts its pays more or less."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

import numpy as np

from betverdict.counts.play import bets
from betverdict.counts.retuning import retuned
from betverdict.games.states import States
from betverdict.model.count_cards import CountCard
from betverdict.model.findings import StakeResult
from betverdict.model.record import Estimate
from betverdict.model.strategy import Count, Favourable, Step, Strategy, count_of
from betverdict.oracle.protocol import Oracle
from betverdict.runtime.arrays import Floats
from betverdict.simulate.staking import Legs
from betverdict.simulate.totals import Totals
from betverdict.study.fitted_bet import FittedBet


@dataclass(frozen=True)
class Stakes:
    stakes: tuple[float, ...]
    counts: tuple[Count | None, ...]  # with none, perfect play
    legs: Legs
    best: float | None

    @classmethod
    def fit(
        cls, pays_by_stake: Sequence[tuple[float, Sequence[Fraction]]], bet: FittedBet, card: CountCard | None
    ) -> "Stakes":
        chances, sample, count = bet.survey.chances, bet.sample, count_of(card) if card else None
        stakes = tuple(stake for stake, _ in pays_by_stake)
        returns = np.array([pays for _, pays in pays_by_stake], float).reshape(len(stakes), len(chances)) + 1
        counts, dollars = [], {}
        for stake, own_returns in zip(stakes, returns, strict=True):
            at_stake = replace(sample, evs=own_returns @ chances - 1)
            counts.append(count and retuned(count, at_stake))
            made = bets(counts[-1], sample.states) if counts[-1] else at_stake.evs > 0
            dollars[stake] = stake * at_stake.gains[made].sum()
        best = max((stake for stake in stakes if dollars[stake] > 0), key=dollars.__getitem__, default=None)
        return cls(
            stakes, tuple(counts), Legs(tuple(map(_name, stakes)), partial(_evs, bet.oracle, returns)), best
        )

    @property
    def strategies(self) -> dict[str, Strategy]:
        return {
            name: Strategy(((Step(count or Favourable(name)),),), leg=name)
            for name, count in zip(self.legs.names, self.counts, strict=True)
        }

    def results(self, totals: Totals) -> tuple[StakeResult, ...]:
        def result(stake: float, count: Count | None) -> StakeResult:
            won = totals[_name(stake)].units.per_100()
            has_one = (
                count and count.statistic != "always" and len(count.thresholds) == 1 and not count.situations
            )
            return StakeResult(
                stake=stake,
                units_per_100=Estimate(value=won.value, error=won.error),
                threshold=count.thresholds[0].threshold if count and has_one else None,
            )

        return tuple(map(result, self.stakes, self.counts))


def _name(stake: float) -> str:
    return f"at a stake of {stake}"


def _evs(oracle: Oracle, returns: Floats, states: States) -> Floats:
    return np.asarray(returns @ oracle.chances(states) - 1)
