"""The walk for a wager in which the player chooses. Counts are fitted and paid under basic strategy."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from betverdict.blackjack.analyser.alternatives import alternatives_to
from betverdict.blackjack.main_details import MainExtras
from betverdict.blackjack.wager_oracle import WagerOracle
from betverdict.blackjack.war_details import WarExtras
from betverdict.counts.sample import Sample
from betverdict.games.game import Array
from betverdict.model.bet import Question
from betverdict.model.findings import Request, WagerFindings
from betverdict.model.table import Table
from betverdict.oracle.expansion import Expansion
from betverdict.simulate.batches import Batches
from betverdict.simulate.totals import merged
from betverdict.simulate.workers import Workers
from betverdict.study.field import field_of
from betverdict.study.fitting import fit_counts
from betverdict.study.main_game import price_main_game
from betverdict.study.oracle_table import tabulate
from betverdict.study.pay_chances import pay_chances
from betverdict.study.planning import plan
from betverdict.study.removal import card_effects, effects_as_tags, effects_by_rank, explain
from betverdict.study.results import Contest, by_cut
from betverdict.study.sampled_replay import Estimator, SampledReplay
from betverdict.study.survey import Survey

_EXACT_FITTING_ROUNDS = 200
_SHOES_PER_EXACT_ROUND = 40
_FEWEST_EXACT_ROUNDS = 200


def investigate_wager(question: Question, request: Request, workers: Workers) -> WagerFindings:
    assert question.wager
    table, shoe = question.table, question.table.shoe
    oracle = WagerOracle(question.wager, table)
    price = oracle.price(shoe.cards)
    # Best play has a kink wherever a play changes, so its own second differences say nothing of a deep shoe.
    best_play = replace(
        Expansion.of(lambda states: oracle.exact_evs(states)[0], shoe.cards, oracle.classes, order=1),
        together=oracle.expansion(shoe.cards).together,
    )
    fit = fit_counts(shoe, oracle, request.seed, workers)

    estimator = Estimator(oracle, alternatives_to(oracle.basic, oracle.rules, oracle.fresh_values))
    exact_survey, basic_evs = _priced_exactly(fit.survey, oracle, workers)
    estimated_gain = np.subtract(*estimator(exact_survey.sample.states)).sum()
    estimator = replace(estimator, gain_scale=(exact_survey.evs - basic_evs).sum() / (estimated_gain or 1))

    extras = MainExtras.fit(fit.survey) if oracle.kind == "main" else WarExtras.fit(fit.survey)
    contest = Contest([fit], field_of([fit], question.given))
    settings = plan(request, [fit], contest.field.best)
    exact_rounds = max(_FEWEST_EXACT_ROUNDS, settings.shoes // _SHOES_PER_EXACT_ROUND)
    batches = Batches(shoe, oracle.game, settings.seed, "replay", settings.shoes)
    replay_batch = partial(
        SampledReplay(estimator, exact_rounds / settings.shoes, extras), contest.lineup, batches
    )
    totals = merged(workers.map("replaying", replay_batch, batches.indexes))
    first_extra, main, war = contest.first_extra, None, None
    if isinstance(extras, MainExtras):
        main = extras.details(totals, first_extra, fit.survey, estimator.alternatives, oracle.fresh_values)
    else:
        war = extras.details(totals, first_extra, fit.survey, oracle)

    main_game = price_main_game(table, settings.seed, workers)
    effects = card_effects(best_play, shoe.cards)
    return WagerFindings(
        **dict(contest.results(totals, settings, main_game, effects)),
        ev=price.ev,
        price=price,
        ev_by_decks=dict(_evs_by_decks(oracle, question.deck_counts)),
        removal_effects=effects_by_rank(effects, shoe.cards),
        pay_chances=pay_chances([fit], contest.field.best, settings.seed),
        card_effects=effects_as_tags(effects, shoe.cards),
        table=tabulate(fit),
        explained=explain(exact_survey, best_play),
        fitting_shoes=fit.survey.shoes,
        exact_rounds=exact_rounds,
        chart=oracle.basic.chart(),
        main=main,
        war=war,
        spread=by_cut(totals, first_extra) if main else (),
    )


def _priced_exactly(survey: Survey, oracle: WagerOracle, workers: Workers) -> tuple[Survey, Array]:
    """A few of the fitting rounds, under best play; and their EVs under basic strategy."""
    kept = np.zeros(len(survey.evs), bool)
    kept[np.random.default_rng(0).permutation(len(kept))[:_EXACT_FITTING_ROUNDS]] = True
    states, weights = survey.sample.states.subset(kept), survey.weights[kept]
    compositions = [states.composition(state) for state in range(len(states))]
    best, basic = np.array(list(workers.nearby.map("analysing", oracle.exact, compositions))).T
    return Survey(
        best, weights, survey.shoes, survey.shoe_of[kept], Sample(survey.sample.shoe, states, best, weights)
    ), basic


def _evs_by_decks(oracle: WagerOracle, deck_counts: tuple[int, ...]) -> Iterator[tuple[int, float]]:
    for decks in deck_counts:
        shoe = oracle.table.shoe.with_decks(decks)
        yield decks, WagerOracle(oracle.kind, Table(shoe, oracle.rules)).exact(shoe.cards)[0]
