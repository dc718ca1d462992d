"""One HTML file, with all that an analyst hands over about a bet."""

import shlex
from dataclasses import replace
from datetime import date
from pathlib import Path

from betverdict.betfile.load import parse_bet, variants_of
from betverdict.errors import InputError
from betverdict.house import volatility
from betverdict.house.lab import dealt_outcomes, first_of_each_shoe, tested
from betverdict.house.protect import protect
from betverdict.house.saving import replace_file
from betverdict.model.bet import Bet, BetFile
from betverdict.model.findings import Request
from betverdict.runtime.locations import starter_folder
from betverdict.site.assets import Look
from betverdict.site.entry import Entry, Site
from betverdict.site.page_cache import Inputs
from betverdict.site.rendering import Renderer
from betverdict.site.sources import Sources
from betverdict.study.engine import Engine
from betverdict.verdict.protection import Protection

# The game that every casino already lives with.
_BLACKJACK = """format = 1
name = "Six-deck blackjack"
game = "blackjack"
wager = "main"
[shoe]
decks = 6
[[plan]]
name = "Hi-Lo"
spread = 12
indices = 18
"""
_MARKS_OF_A_REPORT = (
    b": a report for the house</title>",
    b'<main class="report">',
    b"<code>betverdict report ",
)


def require_a_place(out: Path) -> None:
    """Checks the place, so that a slip of the fingers replaces nothing but an earlier report."""
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise InputError(f"--out: {out} is not the name of an HTML file, such as report.html")
    if not out.parent.is_dir():
        raise InputError(f"--out: there is no folder {out.parent}")
    if (
        out.exists()
        and out.stat().st_size
        and not all(mark in out.read_bytes() for mark in _MARKS_OF_A_REPORT)
    ):
        raise InputError(
            f"--out: {out} is not a betverdict report, so it is left as it is; move it, or name another file"
        )


def _variants(bet: BetFile) -> list[BetFile]:
    """Returns the bet, and then its file's other pay tables and deck counts."""
    own = bet.variant.pay_table, bet.table.shoe.decks
    return [
        bet,
        *(each for each in variants_of(bet) if (each.variant.pay_table, each.table.shoe.decks) != own),
    ]


def write_report(bet: BetFile, out: Path, target: float, request: Request, engine: Engine) -> Protection:
    blackjack = parse_bet(_BLACKJACK, "blackjack")
    ours, theirs = engine.each(
        lambda each: engine.packed_study(*each), [(bet, request), (blackjack, request.briefly())]
    )
    entry = Entry(bet, ours)
    defended = protect(bet, entry.study, target, engine)
    file = f"{'./' * bet.slug.startswith('-')}{bet.slug}.toml"
    flags = [
        *(f"--set={each}" for each in bet.changes),
        *([f"--pay-table={bet.variant.pay_table}"] if bet.variant.address else []),
        *([f"--decks={bet.table.shoe.decks}"] if bet.variant.address and bet.table.shoe.decks else []),
        "--target",
        f"{target:g}",
        "--seed",
        str(request.seed),
    ]
    stages, variants = engine.stages(), _variants(bet)
    tables = [each for file in variants for each in file.bets if isinstance(each, Bet)]
    others = [replace(each, published=()) for each in variants if each is not bet]
    # A report is the same for every site, so it takes the packaged templates alone.
    inputs = Inputs(Sources((starter_folder(),)), example_digest="")
    renderer = Renderer(Site([], {}, bet.name, None, request), Look(), inputs, engine.cache)
    page = renderer.page(
        "report.html",
        "report.html",
        entry=entry,
        defended=defended,
        exposure=engine.defending(bet, request.seed).exposure(),
        blackjack=Entry(blackjack, theirs),
        today=date.today().isoformat(),
        tested=[tested(each, stages) for each in tables],
        dealt=[(each, dealt_outcomes(each, request.seed, stages)) for each in first_of_each_shoe(tables)],
        others=[*zip(others, engine.studies(others, request.briefly()), strict=True)],
        volatility=volatility,
        command=shlex.join(["betverdict", "report", file, *flags, "--out", "report.html"]),
    )
    replace_file(out, renderer.typeset("report.html", page, None).encode())
    return defended.found
