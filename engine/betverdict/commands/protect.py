"""`protect`: the mildest setting of each lever that holds a counter to a target."""

from betverdict.betfile.load import load_bet
from betverdict.commands.console import plain_console, table
from betverdict.commands.options import AsJson, BetPath, Jobs, Overrides, Seed, Target, target_of
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.studying import studied
from betverdict.model.bet import BetFile
from betverdict.model.exposure import Exposure
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine
from betverdict.text import figures, house_text
from betverdict.verdict.protection import Measure, Protection, protection


def protect(
    file: BetPath,
    target: Target = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Find the cheapest ways to hold a counter to so many dollars an hour."""
    dollars, bet = target_of(target), load_bet(file, overrides or ())
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs) as engine:
        study = studied(file, bet, Request(seed=seed), engine, reporter)
        exposure = Exposure.model_validate_json(engine.exposure_json(bet, seed))
    protected = protection(bet, study, exposure, dollars)
    if as_json:
        print(protected.model_dump_json(ensure_ascii=True))
    else:
        print_protection(bet, protected)


def print_protection(bet: BetFile, protected: Protection) -> None:
    console = plain_console()
    console.print(bet.name, style="bold")
    console.print(house_text.standing(protected, bet))
    if protected.measures:
        rows = (_row(bet, each) for each in protected.measures)
        console.print(table(("Defence", "Counter, an hour", "Cost"), rows))
        console.print(house_text.cost_model(bet, protected), house_text.levers_left_out(protected))


def _row(bet: BetFile, measure: Measure) -> tuple[str, str, str]:
    flags = (f"  --set {change}" for change in measure.set)
    words = "\n".join([house_text.what_to_do(measure, bet), *flags])
    return words, house_text.hourly(measure.counter_per_hour), figures.percent(measure.house_cost, 0)
