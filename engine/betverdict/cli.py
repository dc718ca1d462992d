"""The command line. It exits 0 on success, 2 on a fault in the user's input, and 1 otherwise."""

import gc
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from betverdict import __version__, pipeline
from betverdict.betfile.json_schema import bet_schema
from betverdict.betfile.load import load_bet
from betverdict.betfile.values import parse_precision
from betverdict.cache import Cache
from betverdict.engine import Engine
from betverdict.errors import InputError, located
from betverdict.locations import user_cache_folder
from betverdict.model.bet import Wager
from betverdict.model.findings import DEFAULT_PRECISION, FEWEST_SHOES, MOST_SHOES
from betverdict.new_site import start_site
from betverdict.project import Project
from betverdict.site.sentences import impossible_outcomes
from betverdict.site_file import SiteFile
from betverdict.terminal.price import print_prices, print_wager_price
from betverdict.terminal.progress import TerminalReporter
from betverdict.terminal.study import print_study

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

SiteFolder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The folder that holds bets/.")]
BetPath = Annotated[Path, typer.Argument(metavar="FILE", help="A bet file.")]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Try a change, such as shoe.decks=2. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        min=1, max=1024, help="Worker threads. They do not change any figure.", show_default="all cores"
    ),
]
Shoes = Annotated[
    int | None,
    typer.Option(min=FEWEST_SHOES, max=MOST_SHOES, help="Replay this many shoes, whatever the precision."),
]
Precision = Annotated[
    str | None,
    typer.Option(
        metavar="PERCENT",
        help="How well a win is to be known, at 95%.",
        show_default=f"{DEFAULT_PRECISION:.0%}",
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Deal the shoes on this Dask cluster.")
]


def _precision(typed: str | None) -> float | None:
    with located("--precision"):
        return None if typed is None else parse_precision(typed)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"betverdict {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Can this casino bet be beaten by counting cards, with which count, and for how much?"""


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that is new or empty.")],
) -> None:
    """Start a site of your own."""
    start_site(folder)
    print(f"Bets go in {folder / 'bets'}. Next: betverdict serve {shlex.quote(str(folder))}")


@app.command()
def build(
    folder: SiteFolder = Path(),
    out: Annotated[
        str | None, typer.Option(metavar="DIR", help="Where the site goes.", show_default="DIR/public")
    ] = None,
    precision: Precision = None,
    shoes: Shoes = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on a dead link, or a published figure that is not matched.")
    ] = False,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="In place of site.toml's base_url.")
    ] = None,
) -> None:
    """Build a site of verdict pages from a folder of bet files."""
    options = pipeline.Options(out, shoes, _precision(precision), jobs, scheduler, strict, base_url)
    with TerminalReporter() as reporter:
        pipeline.build(Project(folder), options, reporter)


@app.command()
def serve(
    folder: SiteFolder = Path(),
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    precision: Precision = None,
    shoes: Shoes = None,
    jobs: Jobs = None,
) -> None:
    """Build and preview a site, and do so again whenever a source changes."""
    from betverdict import serving

    options = pipeline.Options(shoes=shoes, precision=_precision(precision), jobs=jobs)
    with TerminalReporter() as reporter, suppress(KeyboardInterrupt):
        serving.serve(Project(folder), options, port, reporter)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a bet file, for your editor."""
    print(bet_schema(), end="")


@app.command()
def price(
    file: BetPath,
    seen: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help='Cards that have gone: "7h 7h K 10".')
    ] = None,
    overrides: Overrides = None,
    hand: Annotated[
        str | None, typer.Option(metavar="CARDS", help="With --up: price each play of this hand.")
    ] = None,
    up: Annotated[str | None, typer.Option(metavar="CARD", help="The dealer's up card.")] = None,
    as_json: AsJson = False,
) -> None:
    """Price a bet exactly, for the fresh shoe or with some cards gone."""
    from betverdict.pricing import price_bets, price_wager, quote

    bet_file, gone = load_bet(file, overrides or ()), " ".join(seen or ())
    if isinstance(bet_file, Wager):
        result, plays = price_wager(file, bet_file, gone, hand, up)
        print_wager_price(bet_file, result, plays, as_json)
    elif hand is not None or up is not None:
        raise InputError('--hand and --up need a file with wager = "main"')
    else:
        prices = price_bets(file, bet_file.bets, gone)
        for bet, fresh in () if gone else prices:
            for warning in impossible_outcomes(bet, fresh):
                TerminalReporter().warn(f"{file.with_stem(bet.slug)}: {warning}")
        if as_json:
            print(quote(prices).model_dump_json(ensure_ascii=True))
        else:
            print_prices(prices)


@app.command()
def analyze(
    file: BetPath,
    precision: Precision = None,
    shoes: Shoes = None,
    seed: Annotated[int, typer.Option(min=0, help="Picks the shoes.")] = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Run the eight steps for one bet, from its rules to its verdict."""
    bet = load_bet(file, overrides or ())
    request = SiteFile(seed=seed).request(shoes, _precision(precision))
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs, scheduler) as engine:
        study = pipeline.analyze(file, bet, request, engine, reporter)
    if as_json:
        print(study.model_dump_json(ensure_ascii=True))
    else:
        print_study(bet, study)


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe may have no minus sign
    gc.set_threshold(200_000)  # a build makes many small records and no cycles to speak of
    try:
        app(arguments, prog_name="betverdict")
    except (InputError, OSError) as error:
        for line in str(error).splitlines():
            print(f"error: {line}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
