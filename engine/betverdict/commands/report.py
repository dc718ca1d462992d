"""`report`: one HTML file for the house."""

from pathlib import Path
from typing import Annotated

import typer

from betverdict.betfile.load import load_bet
from betverdict.commands.options import (
    AsJson,
    BetPath,
    DeckCount,
    Jobs,
    Overrides,
    PayTableName,
    Seed,
    Target,
    target_of,
)
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.studying import studied
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine


def report(
    file: BetPath,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")] = Path("report.html"),
    target: Target = None,
    pay_table: PayTableName = None,
    decks: DeckCount = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Write one self-contained page: a bet's rules, par sheet, exposure and defences."""
    from betverdict.house.report import require_a_place, write_report

    dollars, bet, request = (
        target_of(target),
        load_bet(file, overrides or (), pay_table, decks),
        Request(seed=seed),
    )
    require_a_place(out)
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs) as engine:
        studied(file, bet, request, engine, reporter)
        protected = write_report(bet, out, dollars, request, engine)
        reporter.say(f"Wrote {out}")
    if as_json:
        print(protected.model_dump_json(ensure_ascii=True))
