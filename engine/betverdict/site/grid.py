"""One file's verdicts, as pay tables by deck counts."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.model.bet import Bet, BetFile
from betverdict.model.pays import Pay, Prize
from betverdict.model.table import Shoe
from betverdict.site.entry import Entry
from betverdict.text import figures
from betverdict.text.limits_text import written_pays


class Row(NamedTuple):
    pay_table: str
    pays: str
    cells: list[Entry | None]


class Grid(NamedTuple):
    shoes: list[Shoe]
    rows: list[Row]


def grid_of(verdicts: Sequence[Entry]) -> Grid:
    shoes = sorted({each.bet.table.shoe for each in verdicts}, key=lambda shoe: shoe.size)
    cells = {(each.bet.variant.pay_table, each.bet.table.shoe): each for each in verdicts}
    tables = {each.bet.variant.pay_table: each.bet for each in verdicts}
    return Grid(
        shoes,
        [Row(name, _pays(bet), [cells.get((name, shoe)) for shoe in shoes]) for name, bet in tables.items()],
    )


def _pays(bet: BetFile) -> str:
    outcomes = bet.outcomes if isinstance(bet, Bet) else ()
    return "\N{NO-BREAK SPACE}/ ".join(_pay(outcome.written) for outcome in outcomes)


def _pay(pay: Pay) -> str:
    return written_pays(pay) if isinstance(pay, Prize) or pay <= 0 else figures.decimal_or_fraction(pay)
