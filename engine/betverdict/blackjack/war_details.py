"""What is particular to War Blackjack: its tie leg, its option, and what Hi-Lo gets of each."""

from dataclasses import dataclass

import numpy as np

from betverdict.blackjack.main_details import hi_lo_true_count
from betverdict.blackjack.wager_oracle import WagerOracle, ranks_left, tie_legs
from betverdict.counts.thresholds import best_threshold
from betverdict.games.game import Array
from betverdict.games.states import class_counts
from betverdict.model.blackjack import WarDetails, WarLegs
from betverdict.model.cards import BY_RANK
from betverdict.model.record import Estimate
from betverdict.simulate.totals import BETS, UNITS, Entries, Totals
from betverdict.study.lineup import ORACLE
from betverdict.study.sampled_replay import Estimated
from betverdict.study.survey import Survey


@dataclass(frozen=True)
class WarExtras:
    hi_lo_trigger: int

    @classmethod
    def fit(cls, survey: Survey) -> "WarExtras":
        return cls(best_threshold(hi_lo_true_count(survey.sample.states), survey.sample.gains).value)

    def __call__(self, estimated: Estimated) -> list[Entries]:
        """The tie leg and the option on perfect play's rounds; the same on Hi-Lo's; and Hi-Lo itself."""
        ties, good = tie_legs(ranks_left(estimated.states)), estimated.rough[0] > 0
        hi_lo = hi_lo_true_count(estimated.states) >= self.hi_lo_trigger
        return [
            estimated.entries(good, estimated.unbiased(lambda best, basic: ties * (best > 0))),
            estimated.entries(good, estimated.unbiased(lambda best, basic: (best - ties) * (best > 0))),
            estimated.entries(hi_lo, hi_lo * ties),
            estimated.entries(hi_lo, hi_lo * estimated.unbiased(lambda best, basic: basic - ties)),
            estimated.entries(hi_lo),
        ]

    def details(self, totals: Totals, first: int, survey: Survey, oracle: WagerOracle) -> WarDetails:
        def legs(tie_leg: int, bettor: int) -> WarLegs | None:
            ties, option = (totals.ratio((leg, UNITS), (bettor, BETS)) for leg in (tie_leg, tie_leg + 1))
            return WarLegs(tie_leg=ties, option=option) if ties and option else None

        shoe, sample = oracle.table.shoe.cards, survey.sample
        fresh_ties, ties = float(tie_legs(class_counts(shoe, BY_RANK))), tie_legs(ranks_left(sample.states))
        true_counts = hi_lo_true_count(sample.states)

        def explained_by_hi_lo(leg: Array) -> Estimate:
            moves = leg - leg.mean()
            slope = true_counts @ moves / (true_counts @ true_counts or 1)
            return (
                survey.ratio((slope * true_counts) ** 2, moves**2)
                if moves.any()
                else Estimate(value=0, error=0)
            )

        return WarDetails(
            adds=oracle.adds.tolist(),
            fresh=WarLegs(
                tie_leg=Estimate(value=fresh_ties, error=0),
                option=Estimate(value=oracle.exact(shoe)[0] - fresh_ties, error=0),
            ),
            perfect=legs(first, ORACLE),
            hi_lo=legs(first + 2, first + 4),
            hi_lo_trigger=self.hi_lo_trigger,
            hi_lo_capture=totals.ratio((first + 4, UNITS), (ORACLE, UNITS)),
            hi_lo_explains_tie_leg=explained_by_hi_lo(ties),
            hi_lo_explains_option=explained_by_hi_lo(np.asarray(sample.evs - ties)),
        )
