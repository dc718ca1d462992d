"""`design`: the pay tables that give a counter least."""

from typing import Annotated

import typer

from betverdict.betfile.load import load_bet
from betverdict.commands.console import plain_console, print_heading, table
from betverdict.commands.options import AsJson, BetPath, Jobs, Overrides, Seed
from betverdict.commands.progress import TerminalReporter
from betverdict.errors import InputError
from betverdict.model.design import Design, DesignedTable
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine
from betverdict.text import figures, house_text


def design(
    file: BetPath,
    edge: Annotated[str, typer.Option(metavar="5%..8%", help="The range of house edges that will do.")],
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="1=25..200", help="An outcome's number, and its range of pays. May be repeated."
        ),
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="N", help="An outcome that keeps its pay. May be repeated.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Add a table to the file, as a pay_table.")] = False,
    pick: Annotated[int | None, typer.Option(min=1, help="Which table to write.", show_default="1")] = None,
    name: Annotated[
        str | None, typer.Option(help="The written table's name.", show_default="Designed")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Search round pays for the tables that resist counting best."""
    from betverdict.house.design import design as search
    from betverdict.house.saving import add_pay_table

    if not write and (pick or name is not None):
        raise InputError("--pick and --name: go with --write")
    bet = load_bet(file, overrides or ())
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs) as engine:
        found, bets = search(bet, edge, vary or (), keep or (), Request(seed=seed), engine)
    if as_json:
        print(found.model_dump_json(ensure_ascii=True))
    else:
        print_design(found, is_changed=bool(overrides))
    if write:
        if (pick or 1) > len(bets):
            raise InputError(f"--write: {figures.counted(len(bets), 'table')} found, so {file} is as it was")
        reporter.say(add_pay_table(file, bets[(pick or 1) - 1], name))


def print_design(found: Design, is_changed: bool) -> None:
    console = plain_console()
    console.print(found.name, style="bold")
    console.print(house_text.design_found(found))
    tables = {str(number): each for number, each in enumerate(found.tables, start=1)}
    tables |= {"Closest": found.closest} if found.closest else {}
    tables["As set" if is_changed else "The file’s"] = found.own
    rows = zip(*(_column(name, each) for name, each in tables.items()), strict=True)
    lines = (f"Outcome {number} pays" for number in range(1, len(found.own.pays) + 1))
    names = (
        "Table",
        *lines,
        "House edge",
        "Hit frequency",
        "Deviation",
        "Top pay",
        "Ceiling",
        "A count, an hour",
        "Verdict",
    )
    headings, *cells = ([name, *row] for name, row in zip(names, rows, strict=True))
    console.print(table(headings, cells))
    console.print("The ceiling is in units per 100 rounds. It and the verdict come from fresh shoes.")
    if found.exposure[1:]:
        print_heading(console, "Which lines expose the file’s table")
        shares = ((f"{line.outcome}. {line.name}", figures.percent(line.share, 0)) for line in found.exposure)
        console.print(table(("Outcome", "Share of the rise in return, on the good rounds"), shares))


def _column(name: str, each: DesignedTable) -> list[str]:
    prices = (
        figures.house_edge(each.ev),
        figures.percent(each.hit_frequency, 2),
        figures.fixed(each.deviation, 2),
    )
    wins = figures.ceiling(each.ceiling_per_100), figures.dollars(each.count_per_hour)
    pays = (figures.plain(round(pays, 4)) for pays in (*each.pays, each.top_pay))
    *lines, top = pays
    return [name, *lines, *prices, top, *wins, each.label]
