"""The walk from a bet's rules to its findings."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from threadpoolctl import threadpool_limits

from betverdict.model.bet import Question
from betverdict.model.count_cards import TagCard
from betverdict.model.findings import BetFindings, Findings, Settings
from betverdict.model.table import Table
from betverdict.model.tags import tags_for
from betverdict.oracle.bet_oracle import Oracle
from betverdict.oracle.tables import game_at
from betverdict.study.batches import Batches, Workers
from betverdict.study.field import field_of
from betverdict.study.fitting import Fit, fit_counts
from betverdict.study.main_game import price_main_game
from betverdict.study.oracle_summary import summarize
from betverdict.study.oracle_table import tabulate
from betverdict.study.removal import effects_by_rank, exact_effects_by_rank
from betverdict.study.results import replay_counts


def investigate(question: Question, settings: Settings, workers: Workers) -> Findings:
    # BLAS threads would fight the workers, and could change the order of sums.
    with threadpool_limits(1, "blas"):
        return _investigate(question, settings, workers)


def _investigate(question: Question, settings: Settings, workers: Workers) -> Findings:
    table, shoe = question.table, question.table.shoe
    oracles = [Oracle.compile(table, pay_table) for pay_table in question.pay_tables]
    ev = sum(oracle.price(shoe.cards).ev for oracle in oracles)
    fits = [fit_counts(shoe, oracle, settings.seed, workers) for oracle in oracles]

    game = game_at(table, [condition for each in question.pay_tables for condition in each.conditions])
    batches = Batches(shoe, game, settings.seed, "replay", settings.shoes)
    main_game = price_main_game(table, settings.seed, workers)
    replayed = replay_counts(fits, field_of(fits, question.given), main_game, batches, workers)
    effects = effects_by_rank(np.sum([fit.effects for fit in fits], axis=0), shoe.cards)
    findings = Findings(**dict(replayed), ev=float(ev), removal_effects=effects)
    return _with_details(findings, fits[0], question) if len(fits) == 1 else findings


def _with_details(findings: Findings, fit: Fit, question: Question) -> BetFindings:
    oracle, shoe = fit.oracle, question.table.shoe
    balanced = (fit.simplest_near_best(lambda card: card.kind == "true-count") or fit.ladder[0]).card
    assert isinstance(balanced, TagCard)
    return BetFindings(
        **dict(findings),
        price=oracle.price(shoe.cards),
        ev_by_decks=dict(_evs_by_decks(question, oracle)),
        card_effects=tags_for(fit.effects.round(11).tolist(), shoe.cards),
        exact_removal_effects=None if fit.survey.shoes else exact_effects_by_rank(oracle, shoe.cards),
        polynomial=summarize(oracle, shoe.cards),
        table=tabulate(fit.survey, oracle, fit.explained, balanced),
        explained=fit.explained,
        fitting_shoes=fit.survey.shoes,
    )


def _evs_by_decks(question: Question, oracle: Oracle) -> Iterator[tuple[int, Fraction]]:
    shoe = question.table.shoe
    if question.deck_counts and not all(shoe.cards):
        oracle = Oracle.compile(Table(shoe.with_decks(1), question.table.rules), oracle.pay_table)
    for decks in question.deck_counts:
        yield decks, oracle.price_unchecked(shoe.with_decks(decks).cards).ev
