"""Plays strategies on one batch of shoes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add

from betverdict.model.cards import Partition, refine
from betverdict.oracle.protocol import Calibration, Oracle, Picked
from betverdict.runtime.sampling import pick
from betverdict.simulate.batches import Batches
from betverdict.simulate.cuts import CutTotals
from betverdict.simulate.measuring import PricedRounds, add_up
from betverdict.simulate.payouts import PayoutTotals
from betverdict.simulate.screening import Screen
from betverdict.simulate.staking import Staking
from betverdict.simulate.totals import (
    Totals,
)
from betverdict.simulate.workers import Workers


@dataclass(frozen=True)
class Replayed:
    totals: Totals
    by_cut: CutTotals
    payouts: tuple[PayoutTotals, ...] = ()  # for each bet on offer; none when enumerated
    corrections: int = 0  # rounds whose estimate was corrected by an exact price

    def __add__(self, other: "Replayed") -> "Replayed":
        return Replayed(
            self.totals + other.totals,
            self.by_cut + other.by_cut,
            tuple(map(add, self.payouts, other.payouts)),
            self.corrections + other.corrections,
        )


@dataclass(frozen=True)
class BatchReplay:
    oracles: Sequence[Oracle]
    calibrations: Sequence[Calibration]
    staking: Staking
    screen: Screen
    followed: tuple[str, ...] = ()  # the strategies that are added up at every cut
    exact_per_shoe: float = 0

    @cached_property
    def classes(self) -> Partition:
        return refine(self.staking.classes, *(oracle.classes for oracle in self.oracles))

    def run(self, stage: str, batches: Batches, workers: Workers) -> Replayed:
        return reduce(add, workers.map(stage, lambda index: self.batch(batches, index), batches.indexes))

    def batch(self, batches: Batches, index: int) -> Replayed:
        dealt = batches.deal(index)
        estimates, chances = self.screen(dealt)
        picked = pick(chances, dealt.rounds.shoe, batches.random(index, "priced rounds"))
        states = dealt.states(self.classes, picked)
        views = self.staking.views(dealt, picked, states, batches.random(index, "missed cards"))
        rows, random, checks = (
            PricedRounds(picked, 1 / chances[picked], views),
            batches.random(index, "exact sample"),
            [],
        )
        for oracle, calibration in zip(self.oracles, self.calibrations, strict=True):
            rounds = dealt.rounds.take(rows.round_of)
            given = Picked(rows.views[None], rounds.shoe, rows.weights, dealt.played[rows.round_of])
            priced, payouts = (
                oracle.price(given, calibration, self.exact_per_shoe, random),
                oracle.settle(rounds),
            )
            checks.append(PayoutTotals.of(payouts, priced))
            rows = rows.with_a_bet(priced, payouts)
        totals, by_cut = add_up(dealt, estimates, rows, self.staking, self.followed)
        return Replayed(totals, by_cut, tuple(checks), corrections=len(rows.round_of) - len(picked))
