"""Plays strategies on one batch of shoes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import add
from typing import NamedTuple

import numpy as np

from betverdict.games.dealing import Deal
from betverdict.games.states import States
from betverdict.model.cards import Partition, refine
from betverdict.oracle.protocol import Calibration, Oracle, Picked, Prices
from betverdict.runtime.arrays import Floats, Indexes, Mask
from betverdict.runtime.kernel import lean_kernel
from betverdict.runtime.sampling import pick
from betverdict.simulate.batches import Batches
from betverdict.simulate.cuts import CutTotals
from betverdict.simulate.payouts import PayoutTotals
from betverdict.simulate.screening import Screen
from betverdict.simulate.staking import Staking
from betverdict.simulate.totals import BETS, MAIN_PRODUCT, MEASURES, SECOND_MOMENT, STAKES, UNITS, Totals
from betverdict.simulate.workers import Workers

Legs = Mapping[str, Callable[[States], Floats]]  # parts of the EV that a strategy may be paid alone


@dataclass(frozen=True)
class Replayed:
    totals: Totals
    by_cut: CutTotals
    payouts: tuple[PayoutTotals, ...] = ()  # for each bet on offer; none when enumerated
    corrections: int = 0  # rounds whose estimate was corrected by an exact price

    def __add__(self, other: "Replayed") -> "Replayed":
        payouts, corrections = (
            tuple(map(add, self.payouts, other.payouts)),
            self.corrections + other.corrections,
        )
        return Replayed(self.totals + other.totals, self.by_cut + other.by_cut, payouts, corrections)


class _Rows(NamedTuple):
    """Priced rounds, in the order dealt. The first three are (bets on offer, rows, ...)."""

    earnings: Floats  # the basic EV, the best, and then each leg
    second_moments: Floats
    payouts: Floats
    main_result: Floats
    weights: Floats
    shoe_of: Indexes
    played: Mask


@dataclass(frozen=True)
class BatchReplay:
    oracles: Sequence[Oracle]
    calibrations: Sequence[Calibration]
    staking: Staking
    screen: Screen
    followed: tuple[str, ...] = ()  # the strategies that are added up at every cut
    exact_per_shoe: float = 0
    legs: Legs = field(default_factory=dict)

    @cached_property
    def classes(self) -> Partition:
        return refine(self.staking.classes, *(oracle.classes for oracle in self.oracles))

    def run(self, stage: str, batches: Batches, workers: Workers) -> Replayed:
        return reduce(add, workers.map(stage, lambda index: self.batch(batches, index), batches.indexes))

    def batch(self, batches: Batches, index: int) -> Replayed:
        dealt = batches.deal(index)
        estimates, chances = self.screen(dealt)
        round_of = pick(chances, dealt.rounds.shoe, batches.random(index, "priced rounds"))
        picked, states, weights = len(round_of), dealt.states(self.classes, round_of), 1 / chances[round_of]
        views = self.staking.views(dealt, round_of, states, batches.random(index, "missed cards"))
        random, prices, payouts, checks = (
            batches.random(index, "exact sample"),
            list[Prices](),
            list[Floats](),
            [],
        )
        for oracle, calibration in zip(self.oracles, self.calibrations, strict=True):
            rounds = dealt.rounds.take(round_of)
            given = Picked(views[None], rounds.shoe, weights, dealt.played[round_of])
            priced = oracle.price(given, calibration, self.exact_per_shoe, random)
            payouts.append(oracle.settle(rounds))
            checks.append(PayoutTotals.of(payouts[-1], priced))
            if len(rows := priced.round_of) > len(round_of):
                round_of, weights = round_of[rows], weights[rows] * priced.weights
                views = {flaw: states.take(rows) for flaw, states in views.items()}
                prices, payouts = [each.take(rows) for each in prices], [each[rows] for each in payouts]
            prices.append(priced.prices)

        by_shoe, followed = self._measure(
            dealt, round_of, weights, self.staking.stakes(views, prices), prices, payouts, views[None]
        )
        shoe_of, shoes = dealt.rounds.shoe, len(dealt.stacks)
        by_shoe[:, 0] = np.bincount(shoe_of, dealt.played, shoes)
        # The blind bettor is in every round, so the estimates, which every round has, are a control variate.
        surprises = (
            (sum(each.basic for each in prices) - estimates[round_of]) * weights * dealt.played[round_of]
        )
        by_shoe[:, 1] = np.bincount(shoe_of, estimates * dealt.played, shoes)
        by_shoe[:, 1] += np.bincount(shoe_of[round_of], surprises, shoes)
        return Replayed(
            Totals.of_shoes(self.staking.names, by_shoe),
            CutTotals.of_rows(self.followed, dealt, round_of, followed),
            tuple(checks),
            len(round_of) - picked,
        )

    def _measure(
        self,
        dealt: Deal,
        round_of: Indexes,
        weights: Floats,
        stakes: Floats,
        prices: Sequence[Prices],
        payouts: Sequence[Floats],
        states: States,
    ) -> tuple[Floats, Floats]:
        """Each shoe's columns of `Totals`, and each row's measures for the strategies that are followed."""
        legs, names = [leg(states) for leg in self.legs.values()], self.staking.names
        rows = _Rows(
            np.array([np.column_stack([each.basic, each.best, *legs]) for each in prices]),
            np.array(
                [
                    paid**2 if each.second_moments is None else each.second_moments
                    for each, paid in zip(prices, payouts, strict=True)
                ]
            ),
            np.array(payouts),
            dealt.rounds.main_result[round_of],
            weights,
            dealt.rounds.shoe[round_of],
            dealt.played[round_of],
        )
        earnings = ["basic", "best", *self.legs]
        earns = np.array(
            [earnings.index(each.leg or each.plays) for each in self.staking.strategies], np.uint64
        )
        by_shoe = np.zeros((len(dealt.stacks), Totals.column(MAIN_PRODUCT, 0, len(names))))
        followed = np.empty((len(self.followed), len(weights), len(MEASURES)))
        which = np.array([names.index(name) for name in self.followed])
        _measure(stakes, earns, rows, np.empty((len(MEASURES), len(names))), by_shoe, which, followed)
        return by_shoe, followed


@lean_kernel
def _measure(
    stakes: Floats,
    earns: Indexes,
    rows: _Rows,
    of_row: Floats,
    by_shoe: Floats,
    which: Indexes,
    followed: Floats,
) -> None:
    strategies = len(earns)
    units, bets, staked = of_row[UNITS], of_row[BETS], of_row[STAKES]
    second_moment, paid = of_row[SECOND_MOMENT], of_row[MAIN_PRODUCT]
    for row in range(len(rows.weights)):
        of_row[:] = 0
        for bet in range(len(stakes)):
            stake, earnings = stakes[bet, row], rows.earnings[bet, row]
            square, payout = rows.second_moments[bet, row], rows.payouts[bet, row]
            for each in range(strategies):
                units[each] += stake[each] * earnings[earns[each]]
            for each in range(strategies):
                # The oracle gives each bet's own second moment; only real payouts give their products.
                second_moment[each] += stake[each] * (stake[each] * square + 2 * paid[each] * payout)
            for each in range(strategies):
                paid[each] += stake[each] * payout
                staked[each] += stake[each]
        for each in range(strategies):
            bets[each] = staked[each] > 0
        weight = rows.weights[row]
        for measure in range(MAIN_PRODUCT if rows.played[row] else 0):
            sums, values = by_shoe[rows.shoe_of[row], 2 + measure * strategies :], of_row[measure]
            for each in range(strategies):
                sums[each] += weight * values[each]
        for place, each in enumerate(which):
            for measure in range(len(of_row)):
                followed[place, row, measure] = weight * of_row[measure, each]
            followed[place, row, MAIN_PRODUCT] *= rows.main_result[row]
