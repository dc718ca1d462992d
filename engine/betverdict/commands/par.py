"""`par`: a par sheet of every pay table at every deck count."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

from betverdict.betfile.load import load_variants
from betverdict.betfile.variants import parse_deck_counts
from betverdict.commands.console import plain_console, table
from betverdict.commands.options import AsJson, BetPath, Jobs, Overrides, Seed
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.studying import studied_briefly
from betverdict.errors import InputError, located
from betverdict.model.bet import Bet
from betverdict.model.par import JudgedRow, ParRow, ParSheet
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine
from betverdict.text import figures, limits_text, sentences
from betverdict.text.par_csv import par_csv


def par(
    file: BetPath,
    decks: Annotated[
        str | None, typer.Option(metavar="1,2,6,8", help="These deck counts, in place of the file's.")
    ] = None,
    verdicts: Annotated[
        bool, typer.Option("--verdicts", help="Also judge each row against counting.")
    ] = False,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a table for a spreadsheet.")] = False,
) -> None:
    """Price every pay table of a bet at every deck count."""
    from betverdict.house.par import par_sheet

    if as_json and as_csv:
        raise InputError("--json and --csv: choose one")
    with located("--decks"):
        deck_counts = () if decks is None else parse_deck_counts(decks)
    variants = load_variants(file, overrides or (), deck_counts)
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs) as engine, located(file):
        sheet = par_sheet(variants, partial(studied_briefly, seed, engine, reporter) if verdicts else None)
    if as_json:
        print(sheet.model_dump_json(ensure_ascii=True))
    elif as_csv:
        sys.stdout.buffer.write(par_csv(sheet))
    else:
        print_sheet(sheet, [bet for bet in variants if isinstance(bet, Bet)])


def print_sheet(sheet: ParSheet, bets: Sequence[Bet]) -> None:
    console, first = plain_console(), sheet.rows[0]
    console.print(sheet.name, style="bold")
    headings = ["Pay table", "Decks", "House edge", "Hit frequency", "Deviation"]
    console.print(table(headings, map(_prices, sheet.rows)))
    if isinstance(first, JudgedRow):
        judged = (_verdict(row) for row in sheet.rows if isinstance(row, JudgedRow))
        console.print(table(["Pay table", "Decks", "Behind the cut", "Ceiling", "Count", "Verdict"], judged))
        console.print("The ceiling and the count’s win are gross units per 100 rounds.\n")

    names = [f"{number}. {outcome.name}" for number, outcome in enumerate(first.outcomes, start=1)]
    chances = {
        sentences.shoe_in_short(bet.table.shoe): [figures.significant(each.exact) for each in row.outcomes]
        for bet, row in zip(bets, sheet.rows, strict=True)
    }
    console.print(table(["Probability", *chances], zip(names, *chances.values(), strict=True)))
    for name, bet in {bet.variant.pay_table: bet for bet in bets}.items():
        pays = (limits_text.written_pays(outcome.written) for outcome in bet.outcomes)
        console.print(f"{name}: {' · '.join(pays)}")
    if limits := limits_text.limits_in_words(bets[0]):
        console.print(*limits)


def _which(row: ParRow) -> tuple[str, str]:
    return row.pay_table, str(row.decks or figures.NO_FIGURE)


def _prices(row: ParRow) -> tuple[str, ...]:
    hits = figures.chance_in_percent(row.hit_frequency)
    return *_which(row), figures.house_edge(row.ev, 4), hits, figures.fixed(row.deviation, 3)


def _verdict(row: JudgedRow) -> tuple[str, ...]:
    wins = figures.ceiling(row.ceiling_per_100), figures.estimate(row.count_per_100)
    return *_which(row), str(row.cards_behind_cut), *wins, row.label
