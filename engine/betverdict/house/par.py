"""Prices every pay table of a bet at every deck count, and may judge each."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from betverdict.house.kinds import with_outcomes
from betverdict.model.bet import BetFile
from betverdict.model.par import JudgedRow, ParRow, ParSheet
from betverdict.study.misreadings import require_as_meant
from betverdict.study.pricing import oracle_of, quote
from betverdict.verdict.study import Study


def par_sheet(
    variants: Sequence[BetFile], studies: Callable[[Sequence[BetFile]], Sequence[Study]] | None = None
) -> ParSheet:
    """No published figure is checked."""
    bets = [replace(with_outcomes(each, "a par sheet"), published=()) for each in variants]
    oracle = oracle_of(bets[0])  # one polynomial serves every pay table and deck count
    by_shoe = {cards: oracle.price_of(cards) for cards in dict.fromkeys(bet.table.shoe.cards for bet in bets)}
    rows = []
    for bet in bets:
        price = by_shoe[bet.table.shoe.cards].model_copy(update={"pays": bet.pay_table.pays})
        require_as_meant(bet, price)
        figures = {key: value for key, value in quote([(bet, price)]) if key in ParRow.model_fields}
        rows.append(ParRow(pay_table=bet.variant.pay_table, decks=bet.table.shoe.decks, **figures))
    return ParSheet(name=bets[0].name, rows=tuple(map(_judged, rows, studies(bets)) if studies else rows))


def _judged(row: ParRow, study: Study) -> JudgedRow:
    best = study.count_named(study.best_count)
    return JudgedRow(
        **dict(row),
        cards_behind_cut=study.cards_behind_cut,
        ceiling_per_100=study.oracle.units_per_100,
        count_per_100=best.units_per_100 if best else None,
        label=study.verdict.label,
    )
