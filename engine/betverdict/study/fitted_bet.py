"""One bet, taken through the stages that come before the replay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from betverdict.counts.play import bets
from betverdict.counts.sample import Sample
from betverdict.counts.waiting import Counted
from betverdict.model.bet import Offer
from betverdict.model.cards import Partition, refine
from betverdict.model.count_cards import CountCard
from betverdict.model.findings import PayChances
from betverdict.model.strategy import count_of
from betverdict.model.table import Table
from betverdict.oracle.protocol import Oracle
from betverdict.simulate.surveyed import Survey
from betverdict.study.fit import Fit, classes_to_fit, fit
from betverdict.study.offers import Details, Prepared, prepare
from betverdict.study.stages import Key, Stages
from betverdict.study.survey import survey


@dataclass(frozen=True)
class FittedBet:
    prepared: Prepared
    survey: Survey
    sample: Sample  # the survey, with the pays applied
    fit: Fit
    details: Details
    resurvey: Callable[[Partition], tuple[Survey, Sample]]

    @property
    def oracle(self) -> Oracle:
        return self.prepared.oracle

    def surveyed_by(self, classes: Partition) -> tuple[Survey, Sample]:
        """Returns the same rounds, dealt again if the survey does not tell these classes apart."""
        own = self.sample.states.classes
        finer = refine(own, classes)
        return (self.survey, self.sample) if finer == own else self.resurvey(finer)

    def counted(self, card: CountCard | None) -> Counted | None:
        return Counted.of(card, self.sample, self.details.second_moments) if card else None

    def pay_chances(self, bet: int, card: CountCard | None) -> PayChances | None:
        """Returns the chances on the rounds that the card bets or, with none, that perfect play does."""
        count = count_of(card) if card else None
        made = bets(count, self.sample.states) if count else self.sample.evs > 0
        if not made.any():
            return None
        pays, chances = self.details.endings(count, made)
        return PayChances(
            bet=bet,
            bets_per_shoe=self.sample.weights @ made,
            pays=pays.tolist(),
            chances=chances.tolist(),
        )


def fitted_bet(table: Table, offer: Offer, seed: int, stages: Stages, brief: bool = False) -> FittedBet:
    compiled, oracle, details = prepared = prepare(table, offer, stages)
    shoe = table.shoe.cards

    def surveyed_by(classes: Partition) -> tuple[Key, Survey, Sample]:
        key, found = survey(table, compiled, oracle, classes, seed, stages, brief)
        return (
            key,
            found,
            Sample(shoe, found.states, oracle.evs(found.chances), np.asarray(found.weights, float)),
        )

    key, surveyed, sample = surveyed_by(classes_to_fit(oracle, shoe))
    its_details = details(surveyed, sample)
    return FittedBet(
        prepared,
        surveyed,
        sample,
        fit(offer, oracle, key, surveyed, sample, lambda: its_details.second_moments, stages, brief),
        its_details,
        cache(lambda classes: surveyed_by(classes)[1:]),
    )


def pay_chances_of(
    bets: Sequence[FittedBet], cards: Sequence[CountCard | None] | None
) -> tuple[PayChances, ...]:
    """Returns the chances of a count's cards or, with none, of perfect play."""
    made = [(place, cards and cards[place]) for place in range(len(bets)) if not cards or cards[place]]
    return tuple(filter(None, (bets[place].pay_chances(place, card or None) for place, card in made)))
