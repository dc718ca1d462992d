"""Reads a replay's totals into the records of a Study."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from betverdict.errors import InputError
from betverdict.model.count_cards import CountCard, level_of
from betverdict.model.findings import CountResult, Cut, MainGame, Moments, Play, Replay, Settings
from betverdict.model.record import Estimate
from betverdict.oracle.bet_oracle import Oracle
from betverdict.study.batches import Batches, Workers
from betverdict.study.replay import BLIND, FIRST_COUNT, ORACLE, Lineup, Strategy, replay
from betverdict.study.totals import BETS, MAIN_PRODUCT, PAYOUTS_MINUS_EV, SECOND_MOMENT, STAKES, UNITS, Totals

_ROUNDS = (BLIND, BETS)


@dataclass(frozen=True)
class Entrant:
    name: str  # a given count's is only its number here: names are prose, and are applied later
    origin: Literal["fitted", "given"]
    cards: tuple[CountCard, ...]


def replay_counts(
    oracles: Sequence[Oracle],
    entrants: Sequence[Entrant],
    best: Entrant | None,
    main_game: MainGame,
    batches: Batches,
    workers: Workers,
) -> Replay:
    totals = replay(
        Lineup(tuple(oracles), tuple(Strategy(entrant.cards) for entrant in entrants)), batches, workers
    )
    if not totals.mean(_ROUNDS):
        raise InputError(f"shoe: no round was finished in {batches.shoes} shoes; replay more shoes")
    strategies = dict(enumerate(entrants, start=FIRST_COUNT))
    best_strategy = FIRST_COUNT + entrants.index(best) if best else None
    return Replay(
        settings=Settings(seed=batches.seed, shoes=batches.shoes),
        enumerated=totals.products is None,
        cards_behind_cut=totals.cards_behind_cut,
        rounds_per_shoe=float(totals.mean(_ROUNDS)),
        blind_units_per_shoe=totals.per_shoe((BLIND, UNITS)),
        blind_payouts_minus_ev=totals.per_shoe((BLIND, PAYOUTS_MINUS_EV)),
        oracle=_play(totals, ORACLE),
        counts=tuple(_count_result(totals, strategy, entrant) for strategy, entrant in strategies.items()),
        best_count=best.name if best else None,
        penetration=tuple(
            _cut(totals, cards, best_strategy)
            for cards, means in enumerate(totals.by_cut[BLIND])
            if means[BETS]
        ),
        main_game=main_game,
    )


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


def _count_result(totals: Totals, strategy: int, entrant: Entrant) -> CountResult:
    levels = [level_of(card) for card in entrant.cards]
    return CountResult(
        **dict(_play(totals, strategy)),
        name=entrant.name,
        kind=entrant.cards[0].kind,
        origin=entrant.origin,
        level=None if None in levels else max(filter(None, levels)),
        cards=entrant.cards,
        capture=totals.ratio((strategy, UNITS), (ORACLE, UNITS)),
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
