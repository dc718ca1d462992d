"""The third stage: applies the pays to the survey, and fits the counts. It never sees a file's own counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from betverdict.counts.play import bets
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.search import CountSearch
from betverdict.counts.tag_space import TagSpace
from betverdict.counts.tallies import rank_tallies, suit_tallies
from betverdict.counts.waiting import steadiness
from betverdict.model.bet import Offer
from betverdict.model.cards import Composition, Partition, refine
from betverdict.model.count_cards import CountCard, Scorecard, TagCard, keeper
from betverdict.model.effort import LEVELS
from betverdict.model.findings import Explained, OracleTable
from betverdict.model.record import Record
from betverdict.model.strategy import count_of
from betverdict.model.tags import partition_of_keys
from betverdict.oracle.protocol import Calibration, Oracle, SpotCheck
from betverdict.runtime.arrays import Floats
from betverdict.simulate.surveyed import Survey, WeightedRounds
from betverdict.study.oracle_table import tabulate
from betverdict.study.ranking import Ranking
from betverdict.study.removal import card_effects, explain
from betverdict.study.stages import Key, Stages

SecondMoments = Callable[[], Floats]  # of one unit, in each state of the sample


class Noise(NamedTuple):
    """This is the variance that sampling would add to a shoe's mean win, with one round priced exactly."""

    of_ceiling: float
    of_count: float


class Fit(Record):
    ranking: Ranking
    explained: Explained | None
    table: OracleTable
    calibration: Calibration
    noise: Noise


def classes_to_fit(oracle: Oracle, shoe: Composition) -> Partition:
    """Returns all the cards that the oracle or any count of ours may tell apart."""
    tagged = TagSpace.for_effects(card_effects(oracle.expansion, shoe), shoe).classes
    tallied = (partition_of_keys(tallies(oracle.classes, shoe)) for tallies in (suit_tallies, rank_tallies))
    return refine(oracle.classes, tagged, *tallied)


def fit(
    offer: Offer,
    oracle: Oracle,
    surveyed: Key,
    survey: Survey,
    sample: Sample,
    squares: SecondMoments,
    stages: Stages,
    brief: bool,
) -> Fit:
    key = Key.of(__name__, surveyed, offer)
    return stages.run(key, Fit, lambda: _fit(oracle, survey, sample, squares, stages, brief))


def with_steadiness(ranking: Ranking, sample: Sample, squares: SecondMoments) -> Ranking:
    if not (contenders := ranking.contenders):
        return ranking
    second_moments = squares()

    def tried(count: Fitted) -> Fitted:
        return count._replace(steadiness=steadiness(count.card, sample, second_moments))

    counts = tuple(tried(count) if count in contenders else count for count in ranking.counts)
    return ranking.model_copy(update={"counts": counts})


def explained_by(oracle: Oracle, survey: Survey, sample: Sample, checked: SpotCheck) -> Explained | None:
    states = sample.states.take(checked.which)
    return explain(
        WeightedRounds(checked.weights, survey.shoe_of[checked.which], survey.shoes),
        Sample(sample.shoe, states, checked.exact.best, checked.weights),
        oracle.best_expansion,
        oracle.fresh_evs(states.shown),
    )


def ranked(
    oracle: Oracle,
    sample: Sample,
    explained: Explained | None,
    stages: Stages,
    brief: bool,
    levels: Sequence[int],
) -> Ranking:
    search = CountSearch(
        card_effects(oracle.expansion, sample.shoe),
        oracle.classes,
        explained,
        oracle.expansion.ev,
        stages.workers.nearby.each("fitting"),
        brief,
        on_paper_too=not brief or oracle.game.name == "baccarat",
        levels=levels,
    )
    return Ranking(game=oracle.game.name, ceiling=sample.ceiling, counts=tuple(search.counts(sample)))


def _fit(
    oracle: Oracle, survey: Survey, sample: Sample, squares: SecondMoments, stages: Stages, brief: bool
) -> Fit:
    checked = oracle.spot_check(
        sample.states, sample.weights, sample.evs, stages.workers.nearby.each("analysing")
    )
    explained = explained_by(oracle, survey, sample, checked)
    ranking = ranked(oracle, sample, explained, stages, brief, LEVELS)
    ranking = with_steadiness(ranking, sample, squares)
    evs = sample.evs if survey.shoes else oracle.exact(sample.states).basic
    return Fit(
        ranking=ranking,
        explained=explained,
        table=tabulate(survey, sample.shoe, evs, oracle, explained, _to_tabulate(ranking)),
        calibration=checked.calibration,
        noise=_noise(checked, sample, ranking.recommended),
    )


def _to_tabulate(ranking: Ranking) -> CountCard:
    """Returns the page's own card, so that a reader meets one set of tags."""
    best = ranking.recommended
    if best and isinstance(best.card, TagCard | Scorecard):
        return best.card
    balanced = ranking.simplest_near_best(lambda card: card.kind == "true-count" and keeper(card) == "head")
    return (balanced or ranking.counts[0]).card


def _noise(checked: SpotCheck, sample: Sample, count: Fitted | None) -> Noise:
    of_ceiling = checked.exact.best.clip(0) - checked.quick.best.clip(0)
    of_count = checked.exact.basic - checked.quick.basic
    if count and of_count.any():
        of_count = of_count * bets(count_of(count.card), sample.states.take(checked.which))
    return Noise(
        *(len(each) * float(np.square(checked.weights * each).sum()) for each in (of_ceiling, of_count))
    )
