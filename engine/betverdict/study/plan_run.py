"""Plays a plan, as far as it has been chosen, on a set of shoes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import numpy as np

from betverdict.blackjack.model.plan import COUNTS, LARGEST_COUNT
from betverdict.blackjack.plans.leaving import lowest_so_far
from betverdict.blackjack.plans.ledger import AtOneCut, Ledger, Sums
from betverdict.blackjack.plans.plan_dealer import PlanDealer
from betverdict.blackjack.plans.side_bets import SideBet
from betverdict.runtime.arrays import Floats
from betverdict.simulate.batches import Batches
from betverdict.study.stages import Stages
from betverdict.verdict.grounds import LEAST_WIN_PER_100

FEWEST_GROUPS, _MOST_SHOES_IN_A_GROUP = 400, 64


@dataclass(frozen=True)
class PlanRun:
    dealer: PlanDealer
    ledger: Ledger
    own_cut: int  # its place in the ledger
    batches: Batches
    stages: Stages

    def replayed(self, stage: str) -> AtOneCut:
        work = partial(_sums_of_batch, self.dealer, self.ledger, self.batches)
        sums = reduce(Sums.plus, self.stages.workers.map(stage, work, self.batches.indexes))
        return AtOneCut(self.ledger, sums, self.own_cut)

    def with_ledger(self, **changes: Any) -> "PlanRun":
        return replace(self, ledger=replace(self.ledger, **changes))

    def with_spots(self, by_row: Sequence[int]) -> "PlanRun":
        by_count = np.take(by_row, self.ledger.row_of(np.arange(COUNTS) - LARGEST_COUNT))
        return replace(self, dealer=replace(self.dealer, spots=by_count.tolist()))

    def with_side_bets(self, side_bets: Sequence[SideBet]) -> "PlanRun":
        """Gives each its best trigger."""
        if not side_bets:
            return self
        work = partial(
            _side_wins_of_batch, self.dealer, replace(self.ledger, side_bets=side_bets), self.batches
        )
        batches = list(self.stages.workers.map("fitting side bets", work, self.batches.indexes))
        least_win = LEAST_WIN_PER_100 / 100 * sum(rounds for rounds, _ in batches)
        wins = zip(side_bets, np.sum([won for _, won in batches], axis=0), strict=True)
        return self.with_ledger(side_bets=[each.with_best_trigger(won, least_win) for each, won in wins])


def _sums_of_batch(dealer: PlanDealer, ledger: Ledger, batches: Batches, index: int) -> Sums:
    in_a_group = min(max(1, batches.shoes // FEWEST_GROUPS), _MOST_SHOES_IN_A_GROUP)
    return ledger.sums(dealer.deal(batches.stacks(index)), in_a_group)


def _side_wins_of_batch(
    dealer: PlanDealer, ledger: Ledger, batches: Batches, index: int
) -> tuple[int, Floats]:
    """Returns the rounds at the table, and each side bet's win at each count."""
    dealt = dealer.deal(batches.stacks(index))
    is_there = dealt.deal.played & ledger.leaver.stays(lowest_so_far(dealt))
    seated = is_there & dealt.deal.offered & (np.take(ledger.bets, ledger.row_of(dealt.counts)) > 0)
    return int(is_there.sum()), np.array([each.wins_by_count(dealt, seated) for each in ledger.side_bets])
