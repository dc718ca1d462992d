"""Consoles and tables that show users' text as it is."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table


def plain_console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_heading(console: Console, text: str) -> None:
    console.print(f"\n{text}", style="bold")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """The first column is text, and the rest are figures."""
    result = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for number, heading in enumerate(headings):
        result.add_column(heading, justify="right" if number else "left", overflow="fold")
    for row in rows:
        result.add_row(*row)
    return result
