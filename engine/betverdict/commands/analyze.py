"""`analyze`: the steps of a bet's page, in short."""

from typing import Annotated

import typer

from betverdict.betfile.counts import with_counts
from betverdict.betfile.load import load_bet
from betverdict.betfile.site_file import SiteFile
from betverdict.commands.console import plain_console, print_heading, table
from betverdict.commands.count_tables import print_counts
from betverdict.commands.options import (
    AsJson,
    BetPath,
    DeckCount,
    Jobs,
    Overrides,
    PayTableName,
    Precision,
    Scheduler,
    Seed,
    Shoes,
    precision_of,
)
from betverdict.commands.plan_tables import print_plans
from betverdict.commands.price import wager_price_line
from betverdict.commands.price_tables import print_listing, print_price
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.studying import studied
from betverdict.errors import located
from betverdict.model.bet import Bet, BetFile, Combination
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine
from betverdict.text import (
    answer_text,
    figures,
    limits_tables,
    limits_text,
    offer_text,
    plan_text,
    seated_text,
    sentences,
    step_text,
    trigger_text,
)
from betverdict.verdict.study import BetStudy, Study, WagerStudy


def analyze(
    file: BetPath,
    precision: Precision = None,
    shoes: Shoes = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    overrides: Overrides = None,
    pay_table: PayTableName = None,
    decks: DeckCount = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="Fit on fewer shoes, as a build does for a file's other verdicts.")
    ] = False,
    counts: Annotated[
        list[str] | None,
        typer.Option(
            "--count",
            metavar="SYSTEM",
            help="Also try a system such as hi-lo, or ten tags from ace to ten, at its best trigger.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run the eight steps for one bet, from its rules to its verdict."""
    bet = load_bet(file, overrides or (), pay_table, decks)
    with located("--count"):
        bet = with_counts(bet, counts or ())
    request = SiteFile(seed=seed).request(shoes, precision_of(precision))
    with TerminalReporter() as reporter, Engine(Cache(user_cache_folder()), jobs, scheduler) as engine:
        study = studied(file, bet, request.briefly() if brief else request, engine, reporter)
    if as_json:
        print(study.as_published().model_dump_json(ensure_ascii=True))
    else:
        print_study(bet, study)


def print_study(bet: BetFile, study: Study) -> None:
    console = plain_console()

    def heading(text: str) -> None:
        print_heading(console, text)

    which = f" ({sentences.which_verdict(bet)})" if bet.variant.address else ""
    console.print(f"{bet.name}{which}: {plan_text.labels_in_short(study)}", style="bold")
    if study.plans:
        console.print(plan_text.reason(bet, study))
    console.print(answer_text.flat_reason(bet, study), *limits_text.better_stake(study))
    if seated := seated_text.with_hi_lo(bet, study):
        console.print(seated)

    heading("Rules and price")
    console.print(sentences.shoe_in_words(bet.table), *offer_text.rounds_offered(study))
    if isinstance(bet, Bet) and isinstance(study, BetStudy):
        print_price(console, bet, study.price)
    elif isinstance(study, WagerStudy):
        console.print(wager_price_line(study.price), *limits_text.limits_in_words(bet))
    else:
        ev = f"EV {figures.signed(study.ev, 6)}, for one unit on each bet."
        console.print(ev, *limits_text.limits_in_words(bet))
    if isinstance(bet, Combination):
        for member in bet.bets:
            if limits := limits_text.limits_of_member(bet, member):
                console.print(f"{member.name}:", *limits)
    checks = [
        (sentences.what_is_checked(check), *sentences.published_and_ours(check), check.status)
        for check in study.checks
    ]
    console.print(
        table(("Figure", "Published", "Ours", ""), checks) if checks else "No published figure to check."
    )
    for check in study.checks:
        if notes := [
            *filter(None, [sentences.conditions(check), check.longer_look and sentences.longer_look(check)])
        ]:
            console.print(f"{sentences.what_is_checked(check)}:", *notes)

    if study.plans:
        print_plans(console, bet, study)

    heading("Effects of removal, in millionths")
    console.print(
        "  ".join(f"{rank}: {figures.signed(1e6 * ev, 0)}" for rank, ev in study.removal_effects.items())
    )

    heading(f"{'Back-counting' if study.plans else 'Replay'} on {sentences.replayed_on(study)}")
    print_counts(console, bet, study)

    heading("Dollars, back-counting" if study.plans else "Dollars")
    console.print(sentences.scenario_in_words(study.dollars))
    *counting, perfect = trigger_text.columns(study)
    rows = [
        (
            f"{name}: {threshold}" if threshold else name,
            figures.dollars(result.gross_per_hour),
            figures.dollars(result.net_per_hour),
            figures.estimate(result.long_run.n0 if result.long_run else None),
        )
        for name, threshold, result in (perfect, *counting)
    ]
    console.print(table(("Strategy", "Gross an hour", "Net an hour", "N0, rounds"), rows))
    if study.steadier:
        console.print(trigger_text.two_triggers(study))
    risks = [] if study.plans else sentences.risks(bet.scenario, study.verdict.ruin, study.verdict.trip)
    console.print(*step_text.caveats(study), *risks)
    if isinstance(study, BetStudy) and (by_stake := limits_tables.win_by_stake(study)):
        print_listing(console, by_stake)
        console.print(limits_text.best_stake(study))
