"""A strategy chart in letters and words."""

from collections.abc import Iterator

from betverdict.blackjack.model.chart import ACTIONS, Action, Chart, ChartCell, ChartRow

_LETTERS = {"stand": "S", "hit": "H", "double": "D", "split": "P", "surrender": "R"}
_LOWEST_UP_CARD = 2


def letters(cell: ChartCell) -> str:
    """A small letter says what to do where the play is not allowed, unless that is to hit."""
    otherwise = _LETTERS[cell.otherwise].lower() if cell.otherwise and cell.otherwise != "hit" else ""
    return _LETTERS[cell.action] + otherwise


def printed_rows(chart: Chart) -> Iterator[ChartRow]:
    """With hard 20, which two cards make only as a pair. Of three or more it always stands."""
    stands = (ChartCell(action="stand", otherwise=None, evs={}),) * 10
    for row in chart.rows:
        yield row
        if (row.kind, row.number, row.cards) == ("hard", 19, None):
            yield ChartRow(kind="hard", number=20, cells=stands)


def actions_in(row: ChartRow) -> list[Action]:
    return [action for action in ACTIONS if any(action in cell.evs for cell in row.cells)]


def hard_cell(chart: Chart, total: int, up: int) -> ChartCell:
    """An ace up is 11."""
    row = next(row for row in chart.rows if (row.kind, row.number, row.cards) == ("hard", total, None))
    return row.cells[up - _LOWEST_UP_CARD]


def hit_stand_gap(cell: ChartCell) -> float:
    return abs(cell.evs["hit"] - cell.evs["stand"])
