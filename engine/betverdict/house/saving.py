"""Writes what the house's commands make. A write that fails leaves the file as it was."""

import os
import shutil
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from betverdict.betfile.load import at_deck_counts, parse_bet, slug_of, variants_of
from betverdict.errors import InputError, located
from betverdict.model.bet import Bet, BetFile
from betverdict.model.pays import Pay
from betverdict.text import figures
from betverdict.text.limits_text import typed_pays

_USUAL_NAME = "Designed"


def replace_file(path: Path, content: bytes) -> None:
    """A link is followed, and a file keeps its permissions."""
    target = path.resolve()
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{path}: is read-only")
        with TemporaryDirectory(dir=target.parent, prefix=".betverdict-") as aside:
            (unfinished := Path(aside, "file")).write_bytes(content)
            if target.exists():
                shutil.copymode(target, unfinished)
            unfinished.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def add_pay_table(path: Path, designed: Bet, name: str | None, decks: Sequence[int | None]) -> str:
    """It goes at the end, so every other byte stays. Returns what to tell the user.

    Unless the table was designed for the deck counts of the shoe, it is limited to its own.
    """
    content, pays = path.read_bytes(), [outcome.written for outcome in designed.outcomes]
    with located(path):
        tables = _tables_in(content, path)
        if same := next(
            (each for each, (own, its_decks) in tables.items() if own == pays and its_decks >= {*decks}), None
        ):
            return f"{path} has these pays already, as {same!r}."
        taken = {each.casefold() for each in tables}
        usual = (_USUAL_NAME + f" {number}" * (number > 1) for number in count(1))
        name = next(each for each in usual if each.casefold() not in taken) if name is None else name
        named, listed = tomli_w.dumps({"name": name}), f"pays = {pays_in_toml(pays, designed)}"
        if {*decks} != {each.table.shoe.decks for each in at_deck_counts(_bet_in(content, path))}:
            listed += f"\ndecks = {[*decks]}"
        changed = f"designed with --set {' --set '.join(map(ascii, designed.changes))}"
        section = f"\n[[pay_table]]{f'  # {changed}' * bool(designed.changes)}\n{named}{listed}\n"
        ending = "\r\n" if b"\r\n" in content else "\n"
        added = "\n" * (not content.endswith(b"\n")) + section
        content += added.replace("\n", ending).encode()
        by_hand = f"to add it by hand, write {{ {named.strip()}, {', '.join(listed.splitlines())} }}"
        with located(f"--write would leave it unreadable, so nothing was written ({by_hand})"):
            _tables_in(content, path)
    replace_file(path, content)
    caution = f" It was {changed}, which the file does not keep." * bool(designed.changes)
    return f"Added the pay table {name!r} to {path}.{caution}"


def _bet_in(content: bytes, path: Path) -> BetFile:
    return parse_bet(content.decode("utf-8-sig"), slug_of(path))


def _tables_in(content: bytes, path: Path) -> dict[str, tuple[list[Pay], set[int | None]]]:
    """Returns each table's pays and deck counts."""
    tables: dict[str, tuple[list[Pay], set[int | None]]] = {}
    for bet in (each for each in variants_of(_bet_in(content, path)) if isinstance(each, Bet)):
        pays = [each.written for each in bet.outcomes]
        tables.setdefault(bet.variant.pay_table, (pays, set()))[1].add(bet.table.shoe.decks)
    return tables


def pays_in_toml(pays: Sequence[Pay], bet: Bet) -> str:
    return f"[{', '.join(pay_in_toml(pay, bet) for pay in pays)}]"


def pay_in_toml(pay: Pay, bet: Bet) -> str:
    """Beside a jackpot a bare number could be dollars, so odds are written out."""
    if isinstance(pay, Fraction) and pay > 0 and 100 % pay.denominator == 0 and not bet.jackpot:
        return figures.in_full(pay)
    return f'"{typed_pays(pay)}"'
