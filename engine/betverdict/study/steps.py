"""The walk from a bet's rules to its findings."""

from collections.abc import Iterator

import numpy as np

from betverdict.model.bet import Question
from betverdict.model.findings import BetFindings, Findings, Request
from betverdict.model.table import Table
from betverdict.oracle.bet_oracle import Oracle
from betverdict.simulate.batches import Batches
from betverdict.simulate.workers import Workers
from betverdict.study.field import field_of
from betverdict.study.fitting import Fit, fit_counts
from betverdict.study.main_game import price_main_game
from betverdict.study.oracle_summary import summarize
from betverdict.study.oracle_table import tabulate
from betverdict.study.pay_chances import pay_chances
from betverdict.study.planning import plan
from betverdict.study.removal import effects_as_tags, effects_by_rank, exact_effects_by_rank
from betverdict.study.replay import replay
from betverdict.study.results import Contest
from betverdict.study.tables import game_at
from betverdict.study.wager_steps import investigate_wager


def investigate(question: Question, request: Request, workers: Workers) -> Findings:
    return (investigate_wager if question.wager else _investigate_bets)(question, request, workers)


def _investigate_bets(question: Question, request: Request, workers: Workers) -> Findings:
    table, shoe = question.table, question.table.shoe
    oracles = [Oracle.compile(table, pay_table) for pay_table in question.pay_tables]
    ev = sum(oracle.price(shoe.cards).ev for oracle in oracles)
    fits = [fit_counts(shoe, oracle, request.seed, workers) for oracle in oracles]

    game = game_at(table, [condition for each in question.pay_tables for condition in each.conditions])
    contest = Contest(fits, field_of(fits, question.given))
    settings = plan(request, fits, contest.field.best)
    totals = replay(
        oracles, contest.lineup, Batches(shoe, game, settings.seed, "replay", settings.shoes), workers
    )
    effects = np.sum([fit.effects for fit in fits], axis=0)
    replayed = contest.results(totals, settings, price_main_game(table, settings.seed, workers), effects)
    findings = Findings(
        **dict(replayed),
        ev=float(ev),
        removal_effects=effects_by_rank(effects, shoe.cards),
        pay_chances=pay_chances(fits, contest.field.best, settings.seed),
    )
    return _with_details(findings, oracles[0], fits[0], question) if len(fits) == 1 else findings


def _with_details(findings: Findings, oracle: Oracle, fit: Fit, question: Question) -> BetFindings:
    shoe = question.table.shoe
    return BetFindings(
        **dict(findings),
        price=oracle.price(shoe.cards),
        ev_by_decks=dict(_evs_by_decks(question, oracle)),
        card_effects=effects_as_tags(fit.effects, shoe.cards),
        exact_removal_effects=None if fit.survey.shoes else exact_effects_by_rank(oracle, shoe.cards),
        polynomial=summarize(oracle, shoe.cards),
        table=tabulate(fit),
        explained=fit.explained,
        fitting_shoes=fit.survey.shoes,
    )


def _evs_by_decks(question: Question, oracle: Oracle) -> Iterator[tuple[int, float]]:
    shoe = question.table.shoe
    if question.deck_counts and not all(shoe.cards):
        oracle = Oracle.compile(Table(shoe.with_decks(1), question.table.rules), oracle.pay_table)
    for decks in question.deck_counts:
        yield decks, float(oracle.price_unchecked(shoe.with_decks(decks).cards).ev)
