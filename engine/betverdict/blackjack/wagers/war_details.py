"""What is particular to War Blackjack: its tie leg, its option, and what Hi-Lo gets of each."""

from dataclasses import replace

import numpy as np

from betverdict.blackjack.model.findings import WarDetails, WarLegs
from betverdict.blackjack.wagers.details import WagerDetails
from betverdict.blackjack.wagers.war import WarWager, tie_legs, tie_legs_of
from betverdict.counts.sample import Sample
from betverdict.counts.thresholds import best_threshold
from betverdict.games.states import class_counts
from betverdict.model.cards import BY_RANK
from betverdict.model.record import Estimate
from betverdict.model.strategy import PERFECT_PLAY, Step, Strategy, true_count_from
from betverdict.runtime.arrays import Floats
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.staking import Legs
from betverdict.simulate.surveyed import Survey
from betverdict.simulate.totals import Totals


class WarWagerDetails(WagerDetails):
    wager: WarWager

    def __init__(self, wager: WarWager, survey: Survey, sample: Sample) -> None:
        super().__init__(wager, survey, sample)
        self.trigger = best_threshold(self.true_counts, sample.gains).value
        hi_lo = Strategy(((Step(true_count_from(self.hi_lo, self.trigger)),),))
        self.legs = (Legs(("tie leg",), lambda states: tie_legs_of(states)[None]),)
        self.strategies = {
            "hi-lo": hi_lo,
            "hi-lo tie leg": replace(hi_lo, leg="tie leg"),
            f"{PERFECT_PLAY} tie leg": replace(Strategy.perfect(1), leg="tie leg"),
        }

    def described(self, replayed: Replayed, deck_counts: tuple[int, ...]) -> dict[str, object]:
        totals, ties = replayed.totals, tie_legs_of(self.sample.states)
        fresh_ties = float(tie_legs(class_counts(self.sample.shoe, BY_RANK)))
        war = WarDetails(
            adds=self.wager.adds.tolist(),
            fresh=WarLegs(
                tie_leg=Estimate(value=fresh_ties, error=0),
                option=Estimate(value=self.ev - fresh_ties, error=0),
            ),
            perfect=_legs(totals, PERFECT_PLAY),
            hi_lo=_legs(totals, "hi-lo"),
            hi_lo_trigger=self.trigger,
            hi_lo_capture=totals["hi-lo"].units.over(totals[PERFECT_PLAY].units),
            hi_lo_explains_tie_leg=self._explained_by_hi_lo(ties),
            hi_lo_explains_option=self._explained_by_hi_lo(self.sample.evs - ties),
        )
        return super().described(replayed, deck_counts) | {"war": war}

    def _explained_by_hi_lo(self, leg: Floats) -> Estimate:
        if not np.ptp(leg):
            return Estimate(value=0, error=0)
        moves = self.survey.centred(leg)
        return self.survey.ratio(self.survey.explained_by(self.true_counts, moves), moves**2)


def _legs(totals: Totals, name: str) -> WarLegs | None:
    whole, tie_leg = totals[name], totals[f"{name} tie leg"].units
    ties, option = tie_leg.over(whole.bets), (whole.units - tie_leg).over(whole.bets)
    return WarLegs(tie_leg=ties, option=option) if ties and option else None
