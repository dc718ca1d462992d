"""A count that is fitted to one of the house's settings, and what it wins.

One survey of the fitting shoes and one of fresh shoes serve every setting, since a cut or a last round only
leaves rounds out, and a pay is a dot product.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt

import numpy as np

from betverdict.counts.play import any_bets
from betverdict.counts.sample import Sample
from betverdict.errors import InputError
from betverdict.model.bet import Offer, Question
from betverdict.model.effort import LEVELS
from betverdict.model.exposure import Refit
from betverdict.model.record import Estimate
from betverdict.model.strategy import Count, count_of
from betverdict.model.table import Table
from betverdict.runtime.arrays import Floats, Indexes
from betverdict.simulate.surveyed import Survey
from betverdict.study.candidates import candidates_of
from betverdict.study.fit import explained_by, ranked, with_steadiness
from betverdict.study.fitted_bet import FittedBet, fitted_bet
from betverdict.study.offers import Prepared, prepare
from betverdict.study.ranking import Ranking
from betverdict.study.stages import Stages
from betverdict.study.survey import longer_survey, survey_again

Evs = Callable[[Floats], Floats]  # from the chances


@dataclass(frozen=True)
class Surveyed:
    """These are the bets on offer as the table stands, on both sets of shoes."""

    question: Question
    seed: int
    stages: Stages
    bets: Sequence[FittedBet]
    fresh: Sequence[Survey]

    @classmethod
    def of(cls, question: Question, seed: int, stages: Stages) -> "Surveyed":
        fitted = [fitted_bet(question.table, offer, seed, stages) for offer in question.offers]
        fresh = [survey_again(bet.survey, question.table.shoe, bet.oracle, seed, stages) for bet in fitted]
        return cls(question, seed, stages, fitted, fresh)

    @property
    def counts(self) -> list[list[Count]]:
        return _counters_counts([bet.fit.ranking for bet in self.bets])

    def refit(self, table: Table, offers: tuple[Offer, ...], longer: int = 0) -> Refit:
        """With `longer`, that many times as many other shoes stand in for the fitting shoes."""
        prepared = [
            bet.prepared if offer == own else prepare(table, offer, self.stages)
            for bet, offer, own in zip(self.bets, offers, self.question.offers, strict=True)
        ]
        surveys, counts = [bet.survey.at(table) for bet in self.bets], self.counts
        if (table, offers) != (self.question.table, self.question.offers):
            counts = _counters_counts(list(map(self._ranking, self.bets, prepared, surveys)))
        fitted, fresh = [], []
        oracles = (each.oracle for each in prepared)
        for oracle, survey, others, own_counts in zip(oracles, surveys, self.fresh, counts, strict=True):
            if own_counts and longer:
                only = partial(any_bets, own_counts)
                survey = longer_survey(survey, table.shoe, oracle, self.seed, self.stages, longer, only)
            fitted.append(win_of(own_counts, survey, oracle.evs))
            fresh.append(win_of(own_counts, others.at(table), oracle.evs))
        return Refit(fitted=sum_of(fitted), fresh=sum_of(fresh))

    def _ranking(self, bet: FittedBet, prepared: Prepared, survey: Survey) -> Ranking:
        """Ranks the counts with few tags and the top level, which wins about as much as any below it."""
        if not len(survey.states):
            raise InputError("shoe: no round of this bet is left")
        oracle, weights, explained = prepared.oracle, np.asarray(survey.weights, float), bet.fit.explained
        sample = Sample(bet.sample.shoe, survey.states, oracle.evs(survey.chances), weights)
        if oracle is not bet.oracle:  # other pays may call for another kind of count
            checked = oracle.spot_check(survey.states, weights, sample.evs, map)
            explained = explained_by(oracle, survey, sample, checked)
        ranking = ranked(oracle, sample, explained, self.stages, brief=True, levels=LEVELS[-1:])
        return with_steadiness(ranking, sample, lambda: prepared.details(survey, sample).second_moments)


def _counters_counts(rankings: Sequence[Ranking]) -> list[list[Count]]:
    """Returns, for each bet: the recommended count or, where they win more, a team's."""
    candidates = candidates_of(rankings, ())
    if candidates.team:
        return [[*map(count_of, candidates.team)]]
    cards = candidates.best.cards if candidates.best else (None,) * len(rankings)
    return [[count_of(card)] if card else [] for card in cards]


def win_of(counts: Sequence[Count], survey: Survey, evs: Evs) -> Estimate:
    made = np.flatnonzero(any_bets(counts, survey.states))
    gains = np.asarray(survey.weights[made], float) * evs(survey.chances.take(made, axis=1))
    return win_of_a_shoe(survey.shoe_of[made], survey.shoes, gains)


def win_of_a_shoe(shoe_of: Indexes, shoes: int | None, gains: Floats) -> Estimate:
    totals = np.bincount(shoe_of, gains)
    spread = (shoes * (totals @ totals) - totals.sum() ** 2) / max(1, shoes - 1) if shoes else 0
    return Estimate(value=totals.sum(), error=sqrt(max(0, spread)))


def sum_of(wins: Sequence[Estimate]) -> Estimate:
    """Several bets are dealt the same shoes, so their errors are taken to add up."""
    return Estimate(value=sum(each.value for each in wins), error=sum(each.error for each in wins))
