"""`design`: the pay tables that give a counter least."""

from typing import Annotated

import typer

from betverdict.betfile.load import load_bet
from betverdict.betfile.variants import parse_deck_counts
from betverdict.commands.console import plain_console, print_heading, table
from betverdict.commands.options import AsJson, BetPath, Jobs, Overrides, PayTableName, Seed
from betverdict.commands.progress import TerminalReporter
from betverdict.errors import InputError, located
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
    decks: Annotated[
        str | None,
        typer.Option(
            metavar="6,8", help="The table must suit each of these deck counts.", show_default="the file's"
        ),
    ] = None,
    pay_table: PayTableName = None,
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Keep apart any two pays that differ in the file.")
    ] = False,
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
    from betverdict.house.design import Wishes
    from betverdict.house.design import design as search
    from betverdict.house.saving import add_pay_table

    if not write and (pick or name is not None):
        raise InputError("--pick and --name: go with --write")
    with located("--decks"):
        deck_counts = () if decks is None else parse_deck_counts(decks)
    bet, wishes = (
        load_bet(file, overrides or (), pay_table),
        Wishes(edge, vary or (), keep or (), deck_counts, distinct),
    )
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs) as engine:
        found, bets = search(bet, wishes, Request(seed=seed), engine)
    if as_json:
        print(found.model_dump_json(ensure_ascii=True))
    else:
        print_design(found, is_changed=bool(overrides))
    if write:
        if (pick or 1) > len(bets):
            raise InputError(f"--write: {figures.counted(len(bets), 'table')} found, so {file} is as it was")
        reporter.say(
            add_pay_table(file, bets[(pick or 1) - 1], name, [each.decks for each in found.own.by_decks])
        )


def print_design(found: Design, is_changed: bool) -> None:
    console = plain_console()
    console.print(found.name, style="bold")
    console.print(house_text.design_found(found))
    tables = {str(number): each for number, each in enumerate(found.tables, start=1)}
    tables |= {"Closest": found.closest} if found.closest else {}
    tables["As set" if is_changed else "The file’s"] = found.own
    columns = [_column(each) for each in tables.values()]
    console.print(
        table(["Table", *tables], ([name, *(each[name] for each in columns)] for name in columns[0]))
    )
    console.print("The ceiling is in units per 100 rounds. It and the verdict come from fresh shoes.")
    if found.exposure[1:]:
        print_heading(console, "Which lines expose the file’s table")
        shares = ((f"{line.outcome}. {line.name}", figures.percent(line.share, 0)) for line in found.exposure)
        console.print(table(("Outcome", "Share of the rise in return, on the good rounds"), shares))


def _column(each: DesignedTable) -> dict[str, str]:
    cells = {
        f"Outcome {number} pays": figures.plain(round(pays, 4)) for number, pays in enumerate(each.pays, 1)
    }
    cells["Top pay"] = figures.plain(round(each.top_pay, 4))
    for shoe in each.by_decks:
        own = {"House edge": figures.house_edge(shoe.ev)}
        if shoe is each.by_decks[0]:
            own |= {
                "Hit frequency": figures.percent(each.hit_frequency, 2),
                "Deviation": figures.fixed(each.deviation, 2),
            }
        own |= {
            "Ceiling": figures.ceiling(shoe.ceiling_per_100),
            "A count, an hour": figures.dollars(shoe.count_per_hour),
            "Verdict": shoe.label,
        }
        which = f", {figures.counted(shoe.decks or 0, 'deck')}" * (len(each.by_decks) > 1)
        cells |= {name + which: cell for name, cell in own.items()}
    return cells
