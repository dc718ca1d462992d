"""Reads a replay's totals into the records of a Study."""

from collections.abc import Sequence
from typing import get_args

from betverdict.errors import InputError
from betverdict.model.cards import DECK
from betverdict.model.findings import (
    Comparison,
    CountResult,
    Cut,
    HumanError,
    MainGame,
    Moments,
    Play,
    Replay,
    Settings,
)
from betverdict.model.record import Estimate
from betverdict.study.batches import Batches, Workers
from betverdict.study.field import Field
from betverdict.study.fitting import Fit
from betverdict.study.replay import BLIND, FIRST_COUNT, ORACLE, Flaw, Lineup, Strategy, replay
from betverdict.study.totals import BETS, MAIN_PRODUCT, PAYOUTS_MINUS_EV, SECOND_MOMENT, STAKES, UNITS, Totals

_ROUNDS = (BLIND, BETS)


def replay_counts(
    fits: Sequence[Fit], field: Field, main_game: MainGame, batches: Batches, workers: Workers
) -> Replay:
    strategies = [Strategy(entrant.cards) for entrant in field.entrants]
    flawed: dict[Flaw, int] = {}
    alone: list[int] = []

    def enter(strategy: Strategy) -> int:
        strategies.append(strategy)
        return FIRST_COUNT + len(strategies) - 1

    if best := field.best:
        if batches.shoe.size >= len(DECK) and all(fit.survey.shoes for fit in fits):
            flawed = {flaw: enter(Strategy(best.cards, flaw)) for flaw in get_args(Flaw)}
        for bet in range(len(fits)) if len(fits) > 1 else ():
            alone.append(
                enter(Strategy(tuple(card if each == bet else None for each, card in enumerate(best.cards))))
            )

    totals = replay(Lineup(tuple(fit.oracle for fit in fits), tuple(strategies)), batches, workers)
    if not totals.mean(_ROUNDS):
        raise InputError(f"shoe: no round was finished in {batches.shoes} shoes; replay more shoes")
    captures = {flaw: capture for flaw, strategy in flawed.items() if (capture := _capture(totals, strategy))}
    best_strategy = FIRST_COUNT + field.entrants.index(best) if best else None
    cuts = [cards for cards, means in enumerate(totals.by_cut[BLIND]) if means[BETS]]
    return Replay(
        settings=Settings(seed=batches.seed, shoes=batches.shoes),
        enumerated=totals.products is None,
        cards_behind_cut=totals.cards_behind_cut,
        rounds_per_shoe=float(totals.mean(_ROUNDS)),
        blind_units_per_shoe=totals.per_shoe((BLIND, UNITS)),
        blind_payouts_minus_ev=totals.per_shoe((BLIND, PAYOUTS_MINUS_EV)),
        oracle=_play(totals, ORACLE),
        counts=tuple(_count_result(totals, field, index) for index in range(len(field.entrants))),
        best_count=best.name if best else None,
        human_error=HumanError.model_validate(captures) if captures else None,
        bet_by_bet=tuple(_play(totals, strategy) for strategy in alone),
        penetration=tuple(_cut(totals, cards, best_strategy) for cards in cuts),
        main_game=main_game,
    )


def _capture(totals: Totals, strategy: int) -> Estimate | None:
    return totals.ratio((strategy, UNITS), (ORACLE, UNITS))


def _play(totals: Totals, strategy: int) -> Play:
    def per_round(measure: int) -> Estimate:
        ratio = totals.ratio((strategy, measure), _ROUNDS)
        assert ratio is not None
        return ratio

    return Play(
        units_per_shoe=totals.per_shoe((strategy, UNITS)),
        units_per_100=per_round(UNITS).times(100),
        bets_per_shoe=totals.per_shoe((strategy, BETS)),
        bet_frequency=per_round(BETS),
        mean_edge=totals.ratio((strategy, UNITS), (strategy, STAKES)),
        second_moment=float(totals.mean((strategy, SECOND_MOMENT)) / totals.mean(_ROUNDS)),
        payouts_minus_ev=totals.per_shoe((strategy, PAYOUTS_MINUS_EV)),
    )


def _count_result(totals: Totals, field: Field, index: int) -> CountResult:
    entrant, ours = field.entrants[index], (FIRST_COUNT + index, UNITS)

    def against_best(kind: str) -> Comparison | None:
        other = field.best_fitted(kind, entrant.level)
        if other is None:
            return None
        theirs = (FIRST_COUNT + other, UNITS)
        difference = totals.combination((1, ours), (-1, theirs)).times(100 / totals.mean(_ROUNDS))
        return Comparison(other=other, difference=difference, ratio=totals.ratio(ours, theirs))

    return CountResult(
        **dict(_play(totals, FIRST_COUNT + index)),
        name=entrant.name,
        kind=entrant.kind,
        origin=entrant.origin,
        level=entrant.level,
        cards=entrant.cards,
        capture=_capture(totals, FIRST_COUNT + index),
        against_divided=against_best("true-count") if entrant.kind == "running-count" else None,
        against_fitted=against_best(entrant.kind) if entrant.origin == "given" else None,
    )


def _cut(totals: Totals, cards: int, count: int | None) -> Cut:
    rounds = totals.by_cut[BLIND, cards, BETS]

    def moments(strategy: int | None) -> Moments:
        bets, second, product = (
            0.0 if strategy is None else float(totals.by_cut[strategy, cards, measure] / rounds)
            for measure in (BETS, SECOND_MOMENT, MAIN_PRODUCT)
        )
        return Moments(bet_frequency=bets, second_moment=second, main_product=product)

    return Cut(
        cards_behind_cut=cards,
        rounds_per_shoe=float(rounds),
        oracle_units_per_shoe=totals.units_at(ORACLE, cards),
        count_units_per_shoe=Estimate(value=0, error=0) if count is None else totals.units_at(count, cards),
        oracle=moments(ORACLE),
        count=moments(count),
    )
