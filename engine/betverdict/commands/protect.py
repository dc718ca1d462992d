"""`protect`: the mildest setting of each lever that holds a counter to a target."""

import shlex
from functools import partial

from betverdict.betfile.load import load_bet
from betverdict.commands.console import plain_console, table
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
from betverdict.model.bet import BetFile
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine
from betverdict.text import house_text
from betverdict.verdict.protection import Measure, Protection
from betverdict.verdict.study import Study


def protect(
    file: BetPath,
    target: Target = None,
    pay_table: PayTableName = None,
    decks: DeckCount = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Find the cheapest ways to hold a counter to so many dollars an hour."""
    from betverdict.house.protect import protect as find_defences

    dollars, bet = target_of(target), load_bet(file, overrides or (), pay_table, decks)
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs) as engine:
        study = studied(file, bet, Request(seed=seed), engine, reporter)
        protected = find_defences(bet, study, dollars, engine, partial(reporter.progress, bet.key)).found
    if as_json:
        print(protected.model_dump_json(ensure_ascii=True))
    else:
        print_protection(bet, study, protected)


def print_protection(bet: BetFile, study: Study, protected: Protection) -> None:
    console = plain_console()
    console.print(bet.name, style="bold")
    console.print(house_text.standing(protected, bet, study))
    if protected.measures:
        rows = (_row(bet, study, each) for each in protected.measures)
        console.print(table(("Defence", "Counter, an hour", "Cost"), rows))
        console.print(house_text.cost_model(bet, study, protected), house_text.levers_left_out(protected))


def _row(bet: BetFile, study: Study, measure: Measure) -> tuple[str, str, str]:
    flags = (f"  --set {shlex.quote(change)}" for change in measure.set)
    words = "\n".join([house_text.what_to_do(measure, bet), *flags])
    return words, house_text.hourly(measure.counter_per_hour), house_text.cost(measure, study)
