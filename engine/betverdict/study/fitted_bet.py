"""One bet, taken through the stages that come before the replay."""

from dataclasses import dataclass

import numpy as np

from betverdict.counts.play import bets
from betverdict.counts.sample import Sample
from betverdict.model.bet import Offer
from betverdict.model.count_cards import CountCard
from betverdict.model.findings import PayChances
from betverdict.model.strategy import count_of
from betverdict.model.table import Table
from betverdict.oracle.protocol import Oracle
from betverdict.simulate.surveyed import Survey
from betverdict.study.fit import Fit, classes_to_fit, fit
from betverdict.study.offers import Details, prepare
from betverdict.study.stages import Stages
from betverdict.study.survey import survey


@dataclass(frozen=True)
class FittedBet:
    oracle: Oracle
    survey: Survey
    sample: Sample  # the survey, with the pays applied
    fit: Fit
    details: Details

    def pay_chances(self, bet: int, card: CountCard | None) -> PayChances | None:
        """On the rounds that the card bets or, with none, that perfect play does."""
        count = count_of(card) if card else None
        made = bets(count, self.sample.states) if count else self.sample.evs > 0
        if not made.any():
            return None
        pays, chances = self.details.endings(count, made)
        return PayChances(
            bet=bet,
            bets_per_shoe=self.sample.weights[made].sum(),
            pays=pays.tolist(),
            chances=chances.tolist(),
        )


def fitted_bet(table: Table, offer: Offer, seed: int, stages: Stages) -> FittedBet:
    compiled, oracle, details = prepare(table, offer, stages)
    shoe = table.shoe.cards
    key, surveyed = survey(table, compiled, oracle, classes_to_fit(oracle, shoe), seed, stages)
    sample = Sample(shoe, surveyed.states, oracle.evs(surveyed.chances), np.asarray(surveyed.weights, float))
    return FittedBet(
        oracle, surveyed, sample, fit(offer, oracle, key, surveyed, sample, stages), details(surveyed, sample)
    )
