"""A strategy chart in letters and words."""

from collections.abc import Iterable, Iterator

from betverdict.blackjack.model.chart import Chart, ChartCell, ChartRow, Row, Stake
from betverdict.blackjack.model.plays import FLAGS, Action

_LETTERS = {"stand": "S", "hit": "H", "double": "D", "split": "P", "surrender": "R"}


def letters(cell: ChartCell) -> str:
    """A small letter says what to do where the play is not allowed, unless that is to hit."""
    otherwise = _LETTERS[cell.otherwise].lower() if cell.otherwise and cell.otherwise != "hit" else ""
    return "F" * bool(cell.is_free) + _LETTERS[cell.action] + otherwise


def printed_rows(chart: Chart, stake: Stake | None = None) -> Iterator[ChartRow]:
    """Yields the rows for one kind of stake, with hard 20, which always stands."""
    stands = (ChartCell(action="stand", otherwise=None, evs={}),) * len(chart.columns)
    for row in chart.rows:
        if row.stake == stake:
            yield row
        if row.row == Row("hard", 19, stake=stake):
            yield ChartRow(kind="hard", number=20, stake=stake, cells=stands)


def unlike_the_first_bets(chart: Chart, rows: Iterable[ChartRow]) -> list[ChartRow]:
    usual = {each.row: [*map(letters, each.cells)] for each in printed_rows(chart)}
    return [each for each in rows if usual.get(each.row._replace(stake=None)) != [*map(letters, each.cells)]]


def actions_in(row: ChartRow) -> list[Action]:
    return [action for action in FLAGS if any(action in cell.evs for cell in row.cells)]


def hard_cell(chart: Chart, total: int, up: str) -> ChartCell:
    return next(each for each in chart.rows if each.row == Row("hard", total)).cells[chart.columns.index(up)]


def hit_stand_gap(cell: ChartCell) -> float:
    return abs(cell.evs["hit"] - cell.evs["stand"])
