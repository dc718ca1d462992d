"""A strategy chart in letters and words."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from betverdict.blackjack.model.chart import Chart, ChartCell, ChartRow, Row, Stake
from betverdict.blackjack.model.plays import FLAGS, RAISES, RESCUE, Action
from betverdict.text import figures

_LETTERS = dict(zip(FLAGS, "SHRDTQPR", strict=True))
_STANDS = ChartCell(action="stand", otherwise=None, evs={"stand": 0})


class PrintedRow(NamedTuple):
    rows: list[Row]  # totals that are played alike after a double share a line
    cells: list[tuple[str, Action]]  # the letters, and the play that colours them

    @property
    def row(self) -> Row:
        return self.rows[0]

    @property
    def name(self) -> str:
        last = f"–{self.rows[-1].number}" if self.rows[1:] else ""
        return f"{self.row._replace(stake=None, cards=None)}{last}"


def letters(cell: ChartCell) -> str:
    """A small letter says what to do where the play is not allowed, unless that is to hit."""
    otherwise = _LETTERS[cell.otherwise].lower() if cell.otherwise and cell.otherwise != "hit" else ""
    return "F" * bool(cell.is_free) + _LETTERS[cell.action] + otherwise


def columns(chart: Chart) -> dict[int, str]:
    """Returns the heading of each column that the shoe can deal, by its place."""
    dealt = (place for place in range(len(chart.columns)) if any(row.cells[place].evs for row in chart.rows))
    return {place: chart.columns[place].replace("hard ", "").replace("soft ", "s ") for place in dealt}


def printed_rows(chart: Chart, stake: Stake | None = None) -> list[PrintedRow]:
    """Returns the rows for one kind of stake. An exception becomes a digit or a star wherever it can."""
    rows = {
        each.row: each.cells
        for each in chart.rows
        if each.stake == stake and any(cell.evs for cell in each.cells)
    }
    printed, places = [], columns(chart)
    for row, cells in rows.items():
        if row.draw or (row.cards and row.usual in rows):
            continue
        longer = {
            each.cards: rows[each] for each in rows if each.cards and not each.draw and each.usual == row
        }
        digits = [
            _hits_from(cell, {cards: each[place] for cards, each in longer.items()})
            for place, cell in enumerate(cells)
        ]
        starred = {place for each, place, _ in _bonus_draws(chart) if each.usual.usual == row}
        marks = [f"{digit or ''}{'*' * (place in starred)}" for place, digit in enumerate(digits)]
        printed.append(_printed(row, cells, marks, places))
        for cards, own in longer.items():
            said = (
                "hit" if digit and cards >= digit else _made(*both)
                for digit, *both in zip(digits, cells, own, strict=True)
            )
            if any(cell.evs and cell.action != play for cell, play in zip(own, said, strict=True)):
                printed.append(_printed(row._replace(cards=cards), own, [""] * len(own), places))
        if row == Row("hard", 19, stake=stake) and row._replace(number=20) not in rows and stake != "doubled":
            printed.append(
                _printed(row._replace(number=20), [_STANDS] * len(cells), [""] * len(cells), places)
            )
    if stake != "doubled":
        return printed
    alike = groupby(
        enumerate(printed), lambda each: (each[1].row.kind, each[1].row.number - each[0], each[1].cells)
    )
    return [PrintedRow([each.row for _, each in same], cells) for (*_, cells), same in alike]


def _printed(
    row: Row, cells: Sequence[ChartCell], marks: Sequence[str], places: dict[int, str]
) -> PrintedRow:
    def text(cell: ChartCell) -> str:
        """A doubled hand that may not double again stands, unless it is rescued."""
        return letters(cell).removesuffix("s") if row.stake == "doubled" else letters(cell)

    return PrintedRow([row], [(text(cells[place]) + marks[place], cells[place].action) for place in places])


def _made(usual: ChartCell, own: ChartCell) -> Action:
    """Returns what the usual cell tells a hand to do, where that hand has only the plays of its own cell."""
    return usual.action if usual.action in own.evs else usual.otherwise or "stand"


def _hits_from(usual: ChartCell, longer: dict[int, ChartCell]) -> int | None:
    """Returns the fewest cards from which every hand hits, where that changes the usual play."""
    met = {cards: cell for cards, cell in sorted(longer.items()) if cell.evs}
    for cards, cell in met.items():
        if _made(usual, cell) != "hit" and all(met[more].action == "hit" for more in met if more >= cards):
            return cards
    return None


def _bonus_draws(chart: Chart) -> Iterator[tuple[Row, int, Action]]:
    """Yields the row, the column and the play of each cell that a bonus draw changes."""
    rows = {each.row: each.cells for each in chart.rows}
    for row in (each for each in rows if each.draw):
        usual = rows.get(row.usual) or rows.get(row.usual.usual) or [_STANDS] * len(chart.columns)
        for place, cell in enumerate(rows[row]):
            if cell.evs and cell.action != _made(usual[place], cell):
                yield row, place, cell.action


def bonus_notes(chart: Chart) -> list[str]:
    """Returns a sentence for each starred hand, such as "With 6-8 in one suit, hit against 4 and 5."."""
    against: dict[tuple[str, Action], list[str]] = {}
    for row, place, action in _bonus_draws(chart):
        hand = str(row.draw) if "-" in str(row.draw) and not row.stake else str(row).lower()
        against.setdefault((hand, action), []).append(chart.columns[place])

    def of_a_wider_hand(hand: str, action: Action) -> list[str] | None:
        """A suited hand needs no sentence where the nearest one that covers it says the same."""
        wider = (re.sub(r" in [a-z ]+$", suit, hand) for suit in (" in one suit", ""))
        return next(
            (against[each, action] for each in wider if each != hand and (each, action) in against), None
        )

    return [
        f"With {hand}, {action} against {figures.listed(shown)}."
        for (hand, action), shown in against.items()
        if shown != of_a_wider_hand(hand, action)
    ]


def after_a_double(chart: Chart) -> str:
    used = "".join(text for row in printed_rows(chart, "doubled") for text, _ in row.cells).upper()
    plays = [
        f"{_LETTERS[each]} is to {each}"
        for each in FLAGS
        if FLAGS[each] & (RESCUE | RAISES) and _LETTERS[each] in used
    ]
    otherwise = " A hand that may not raise again stands, or is rescued where there is a small r." * bool(
        {*used} - {*"SR"}
    )
    return f"After a double, {figures.listed(plays)}.{otherwise} Any other total stands."


def legend(chart: Chart) -> str:
    printed = printed_rows(chart)
    used = "".join(text for row in printed for text, _ in row.cells)
    plays = ", ".join(
        f"{_LETTERS[each]} {each}" for each in FLAGS if each != "rescue" and _LETTERS[each] in used
    )
    limited = " or ".join(letter for letter in "DTQR" if letter in used)
    shows = "total runs across, and s marks a soft one" if " " in chart.columns[0] else "up card runs across"
    sentences = {
        f"The dealer’s {shows}. {plays}.": True,
        f"Where {limited} is not allowed, hit, or do as the small letter says.": limited,
        "F marks a play that the house pays for.": "F" in used,
        "A digit means to hit with that many cards or more.": any(map(str.isdigit, used)),
        "A hand with just the number of cards that a row names follows that row.": any(
            each.row.cards for each in printed
        ),
        f"A star marks a bonus draw. {' '.join(bonus_notes(chart))}": bonus_notes(chart),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def unlike_the_first_bets(chart: Chart, rows: Sequence[PrintedRow]) -> list[PrintedRow]:
    usual = {each.row: each.cells for each in printed_rows(chart)}
    return [each for each in rows if usual.get(each.row._replace(stake=None)) != each.cells]


def actions_in(row: ChartRow) -> list[Action]:
    return [action for action in FLAGS if any(action in cell.evs for cell in row.cells)]


def sixteen_against_a_ten(chart: Chart) -> ChartCell | None:
    """Returns None where the game has no such choice."""
    cells = dict(
        zip(
            chart.columns, next(each for each in chart.rows if each.row == Row("hard", 16)).cells, strict=True
        )
    )
    return cells["T"] if "T" in cells and "hit" in cells["T"].evs else None


def hit_stand_gap(cell: ChartCell) -> float:
    return abs(cell.evs["hit"] - cell.evs["stand"])
