"""A par sheet for a spreadsheet: one row for each pay table and deck count."""

import csv
import re
from io import StringIO
from unicodedata import normalize

from betverdict.model.par import JudgedRow, ParRow, ParSheet

# A spreadsheet would take these for a formula, or for a number or a date, such as 25/12/6.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_LEFT_AS_TEXT = re.compile(
    rf"[=+\-@].*|true|false|[$€£(]?\.?\d+([ /.,:-]\d+){{0,2}}(e[+-]?\d+)?[%)]?"
    rf"|(\d+[ -])?{_MONTH}[ -]\d+|\d+[ -]{_MONTH}",
    re.DOTALL | re.IGNORECASE,
)


def par_csv(sheet: ParSheet) -> bytes:
    """Excel reads UTF-8 as such only behind a byte order mark, which plain ASCII is spared."""
    rows, text = [_cells(row) for row in sheet.rows], StringIO()
    lines: list[list[object]] = [
        [heading for heading, _ in rows[0]],
        *([cell for _, cell in row] for row in rows),
    ]
    csv.writer(text).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _cells(row: ParRow) -> list[tuple[str, object]]:
    cells: dict[str, object] = {key: getattr(row, key) for key in ParRow.model_fields if key != "outcomes"}
    if isinstance(row, JudgedRow):
        cells |= {"cards_behind_cut": row.cards_behind_cut, "label": row.label}
        for key, win in (("ceiling_per_100", row.ceiling_per_100), ("count_per_100", row.count_per_100)):
            cells |= {key: win and win.value, f"{key}_error": win and win.error}
    by_outcome = (
        (f"{key}: {each.name}", getattr(each, key))
        for key in ("pays", "probability")
        for each in row.outcomes
    )
    return [*cells.items(), *by_outcome]


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_LEFT_AS_TEXT.fullmatch(normalize("NFKC", cell)) else cell
