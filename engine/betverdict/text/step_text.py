"""The sentences that lead the steps of a bet's page."""

from collections import Counter

from betverdict.text import figures
from betverdict.text.sentences import who_wins, why_not_known
from betverdict.text.trigger_text import at_triggers
from betverdict.verdict.grounds import LEAST_WIN_PER_100
from betverdict.verdict.labels import LONGEST_N0
from betverdict.verdict.study import BetStudy, Study

_RESULTS = {"matches": "matched", "exceeds": "exceeded", "disputed": "disputed", "differs": "not matched"}


def edge(study: BetStudy) -> str:
    ev, side = study.price.ev, "player’s" if study.ev > 0 else "house"
    exactly = f", or exactly {figures.fraction(abs(ev))}" if ev and figures.is_short(ev) else ""
    return f"The {side} edge is {figures.percent(abs(ev), 4)}{exactly}."


def checks(study: Study) -> str:
    results = Counter(_RESULTS[check.status] for check in study.checks)
    return f"Published figures: {figures.listed([f'{times} {each}' for each, times in results.items()])}"


def hourly(study: Study) -> str:
    """Of the best count and of perfect play."""
    dollars, at = study.dollars, at_triggers(study).most_money
    count, oracle = (figures.wins_or_loses(each.net_per_hour) for each in (dollars.count, dollars.oracle))
    net = ", after paying for the main bet" if dollars.main_bet else ""
    stake = f"{'Back-counting at' if study.plans else 'At'} {figures.money(dollars.stake)} a bet{net}"
    if not study.best_count:
        return f"{stake}, perfect play {oracle} an hour."
    return f"{stake}, {who_wins(study)} {count} an hour{at}, and perfect play {oracle}."


def why_the_label(study: Study) -> str:
    """Which of the rules for the labels it meets."""
    label, run = study.verdict.label, study.dollars.headline.long_run
    least = f"{figures.plain(LEAST_WIN_PER_100)} units per 100 rounds"
    if study.verdict.needs_no_count:
        return "Yes: the bet, or some offer of it, favours the player with no count."
    if label == "not known":
        return f"We cannot say. {why_not_known(study)}"
    if label == "unbeatable":
        return f"No: not even perfect play is sure to win {least}, net."
    if label == "computer-only":
        return f"Not by a person: perfect play wins {least} or more, net, but no count of ours is sure to."
    if run is None:
        return "Yes: the count wins, and cannot lose." if label == "beatable" else "Barely: the count wins."
    answer, side = ("Yes", "within") if label == "beatable" else ("Barely", "past")
    n0 = f"{figures.estimate(run.n0)} rounds"
    return f"{answer}: the count wins, and its N0 of {n0} is {side} our limit of {LONGEST_N0:,}."
