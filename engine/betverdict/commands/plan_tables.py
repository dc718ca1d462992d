"""What `analyze` prints of a main game's plans."""

from rich.console import Console

from betverdict.commands.console import print_heading, table
from betverdict.model.bet import BetFile
from betverdict.text import figures, plan_text, sentences
from betverdict.verdict.plans import PlanResult
from betverdict.verdict.study import Study


def print_plans(console: Console, file: BetFile, study: Study) -> None:
    print_heading(console, "Plans")
    headings = ("Plan", "Units per 100", "Deviation", "Mean bet", "SCORE", "N0, rounds")
    console.print(table(headings, map(_row, study.plans)))
    for plan, named in enumerate(file.plans):
        if not named.is_brief:
            _print_plan(console, file, study, plan)


def _row(result: PlanResult) -> tuple[str, ...]:
    sizes = figures.fixed(result.deviation, 2), figures.fixed(result.mean_bet, 2)
    return (
        result.name,
        figures.estimate(result.win_per_100),
        *sizes,
        *map(figures.estimate, (result.score, result.n0)),
    )


def _print_plan(console: Console, file: BetFile, study: Study, plan: int) -> None:
    named, result = file.plans[plan], study.plans[plan]
    print_heading(console, f"{result.name}: {result.label}, on {result.shoes:,} fresh shoes")
    console.print(
        plan_text.reason(file, study, plan), *sentences.risks(file.scenario, result.ruin, result.trip)
    )
    if result.leaving:
        console.print(plan_text.best_to_leave(named, result))
    console.print(plan_text.in_full(file, named, result))
    if result.plays:
        rows = (
            (*plan_text.index_row(each, result), figures.signed(each.gain_per_100, 3))
            for each in result.plays
        )
        console.print(table(("Hand", "Play", "Count", "Otherwise", "Units per 100"), rows))
    for bet, found in zip(named.side_bets, result.side_bets, strict=True):
        console.print(f"{bet.name} adds {figures.estimate(found.adds_per_100)} units per 100 rounds.")
    if result.side_bets:
        console.print(f"Without side bets, the SCORE is {figures.estimate(result.score_alone)}.")
