"""Rows as CSV, in which text stays text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from unicodedata import normalize

# A spreadsheet would take these for a formula, or for a number or a date, such as 25/12/6.
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_LEFT_AS_TEXT = re.compile(
    rf"[=+\-@].*|true|false|[$€£(]?\.?\d+([ /.,:-]\d+){{0,2}}(e[+-]?\d+)?[%)]?"
    rf"|(\d+[ -])?{_MONTH}[ -]\d+|\d+[ -]{_MONTH}",
    re.DOTALL | re.IGNORECASE,
)


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Excel reads UTF-8 as such only behind a byte order mark, which plain ASCII is spared."""
    text = StringIO()
    csv.writer(text).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_LEFT_AS_TEXT.fullmatch(normalize("NFKC", cell)) else cell
