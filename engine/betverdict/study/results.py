"""Reads a replay's totals into the records of a Study."""

from collections.abc import Sequence
from typing import get_args

from betverdict.errors import InputError
from betverdict.games.game import Array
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
from betverdict.simulate.totals import (
    BETS,
    MAIN_PRODUCT,
    PAYOUTS_MINUS_EV,
    SECOND_MOMENT,
    STAKES,
    UNITS,
    Totals,
)
from betverdict.study.field import Field
from betverdict.study.fitting import Fit
from betverdict.study.lineup import BLIND, FIRST_COUNT, ORACLE, ROUNDS, Flaw, Lineup, Strategy
from betverdict.study.removal import betting_correlation


class Contest:
    """The field of counts, and the best one again: kept imperfectly, and on each of its bets alone."""

    def __init__(self, fits: Sequence[Fit], field: Field) -> None:
        self.fits, self.field, best = fits, field, field.best
        strategies = [Strategy(entrant.cards) for entrant in field.entrants]

        def enter(strategy: Strategy) -> int:
            strategies.append(strategy)
            return FIRST_COUNT + len(strategies) - 1

        self.flawed: dict[Flaw, int] = {}
        self.alone: list[int] = []
        if best and all(fit.survey.shoes and sum(fit.survey.sample.shoe) >= len(DECK) for fit in fits):
            self.flawed = {flaw: enter(Strategy(best.cards, flaw)) for flaw in get_args(Flaw)}
        if best and len(fits) > 1:
            for bet, card in enumerate(best.cards):
                self.alone.append(
                    enter(Strategy(tuple(card if each == bet else None for each in range(len(fits)))))
                )
        self.lineup = Lineup.of(
            strategies, [fit.oracle.classes for fit in fits], sum(fits[0].survey.sample.shoe)
        )
        self.first_extra = FIRST_COUNT + len(strategies)

    def results(self, totals: Totals, settings: Settings, main_game: MainGame, effects: Array) -> Replay:
        """`effects` are by card, for the counts' correlations."""
        if not totals.mean(ROUNDS):
            raise InputError(f"shoe: no round was finished in {settings.shoes} shoes; replay more shoes")
        field, best, shoe = self.field, self.field.best, self.fits[0].survey.sample.shoe
        captures = {
            flaw: capture for flaw, each in self.flawed.items() if (capture := _capture(totals, each))
        }
        return Replay(
            settings=settings,
            enumerated=totals.products is None,
            cards_behind_cut=totals.cards_behind_cut,
            rounds_per_shoe=float(totals.mean(ROUNDS)),
            blind_units_per_shoe=totals.per_shoe((BLIND, UNITS)),
            blind_payouts_minus_ev=totals.per_shoe((BLIND, PAYOUTS_MINUS_EV)),
            oracle=_play(totals, ORACLE),
            counts=tuple(
                _count_result(
                    totals, field, index, betting_correlation(field.entrants[index].cards, effects, shoe)
                )
                for index in range(len(field.entrants))
            ),
            best_count=best.name if best else None,
            human_error=HumanError.model_validate(captures) if captures else None,
            bet_by_bet=tuple(_play(totals, strategy) for strategy in self.alone),
            penetration=by_cut(totals, FIRST_COUNT + field.entrants.index(best) if best else None),
            main_game=main_game,
        )


def by_cut(totals: Totals, count: int | None) -> tuple[Cut, ...]:
    """At every cut that leaves a round, with this strategy as the count."""
    return tuple(
        _cut(totals, cards, count) for cards, means in enumerate(totals.by_cut[BLIND]) if means[BETS]
    )


def _capture(totals: Totals, strategy: int) -> Estimate | None:
    return totals.ratio((strategy, UNITS), (ORACLE, UNITS))


def _play(totals: Totals, strategy: int) -> Play:
    def per_round(measure: int) -> Estimate:
        ratio = totals.ratio((strategy, measure), ROUNDS)
        assert ratio is not None
        return ratio

    return Play(
        units_per_shoe=totals.per_shoe((strategy, UNITS)),
        units_per_100=per_round(UNITS).times(100),
        bets_per_shoe=totals.per_shoe((strategy, BETS)),
        bet_frequency=per_round(BETS),
        mean_edge=totals.ratio((strategy, UNITS), (strategy, STAKES)),
        second_moment=float(totals.mean((strategy, SECOND_MOMENT)) / totals.mean(ROUNDS)),
        payouts_minus_ev=totals.per_shoe((strategy, PAYOUTS_MINUS_EV)),
    )


def _count_result(totals: Totals, field: Field, index: int, correlation: float | None) -> CountResult:
    entrant, ours = field.entrants[index], (FIRST_COUNT + index, UNITS)
    undivided = entrant.kind == "running-count"

    def against(other: int | None) -> Comparison | None:
        if other is None:
            return None
        theirs = (FIRST_COUNT + other, UNITS)
        difference = totals.combination((1, ours), (-1, theirs)).times(100 / totals.mean(ROUNDS))
        return Comparison(other=other, difference=difference, ratio=totals.ratio(ours, theirs))

    return CountResult(
        **dict(_play(totals, FIRST_COUNT + index)),
        name=entrant.name,
        kind=entrant.kind,
        origin=entrant.origin,
        level=entrant.level,
        cards=entrant.cards,
        capture=_capture(totals, FIRST_COUNT + index),
        correlation=correlation,
        against_divided=against(field.best_fitted("true-count", entrant.level_in_whole_tags))
        if undivided
        else None,
        against_given=against(field.first_given("true-count")) if undivided else None,
        against_fitted=against(
            field.best_fitted(entrant.kind, entrant.level_in_whole_tags, entrant.is_unbalanced_true_count)
        )
        if entrant.origin == "given"
        else None,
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
