"""The sentences that lead the steps of a bet's page."""

from collections import Counter

from betverdict.text import figures
from betverdict.text.answer_text import play_with_no_count, who_wins
from betverdict.text.figures import counted
from betverdict.text.sentences import why_not_known, with_a_team
from betverdict.text.trigger_text import at_triggers
from betverdict.verdict.grounds import LEAST_WIN_PER_100
from betverdict.verdict.labels import LONGEST_N0
from betverdict.verdict.study import BetStudy, Study

_RESULTS = {"matches": "matched", "exceeds": "exceeded", "disputed": "disputed", "differs": "not matched"}


def edge(study: BetStudy) -> str:
    ev, side = study.price.ev, "player’s" if study.ev > 0 else "house"
    exactly = f", or exactly {figures.fraction(abs(ev))}" if ev and figures.is_short(ev) else ""
    returned = f"The return to player (RTP) is {figures.percent(1 + ev, 4)}."
    return f"The {side} edge is {figures.percent(abs(ev), 4)}{exactly}. {returned}"


def checks(study: Study) -> str:
    results = Counter(_RESULTS[check.status] for check in study.checks)
    return f"Published figures: {figures.listed([f'{times} {each}' for each, times in results.items()])}"


def hourly(study: Study) -> str:
    """Returns the dollars an hour of the best count and of perfect play."""
    dollars, at = study.dollars, at_triggers(study).most_money
    count, oracle = (figures.wins_or_loses(each.net_per_hour) for each in (dollars.count, dollars.oracle))
    net = ", after paying for the main bet" if dollars.main_bet else ""
    stake = f"{'Back-counting at' if study.plans else 'At'} {figures.money(dollars.stake)} a bet{net}"
    if not study.best_count:
        return f"{stake}, perfect play {oracle} an hour."
    return f"{stake}, {who_wins(study)} {count} an hour{at}, and perfect play {oracle}."


def why_the_label(study: Study) -> str:
    """Returns which of the rules for the labels it meets."""
    label, run = study.verdict.of_flat_bets, study.dollars.headline.long_run
    least = f"{figures.plain(LEAST_WIN_PER_100)} units per 100 rounds"
    if study.verdict.needs_no_count:
        return "Yes: the bet, or some offer of it, favours the player with no count."
    if label == "not known":
        return f"We cannot say. {why_not_known(study)}"
    if label == "unbeatable":
        return f"No. Even perfect play does not win {least}, after paying for any main bet."
    if label == "computer-only":
        return (
            f"Not by a person. Perfect play wins {least} or more after paying for any main bet, "
            "but none of our counts is sure to win that much."
        )
    if run is None:
        return "Yes: the count wins, and cannot lose." if label == "beatable" else "Barely: the count wins."
    answer, side = ("Yes", "within") if label == "beatable" else ("Barely", "past")
    n0 = f"{figures.estimate(run.n0)} rounds"
    return (
        f"{answer}: the count wins. Its N0, the play needed before the expected profit outgrows a "
        f"normal swing of luck, is {n0}, which is {side} our limit of {LONGEST_N0:,}."
    )


def _winner(study: Study) -> str:
    best = study.count_named(study.verdict.count)
    if best is None:
        return "Perfect play"
    return play_with_no_count(best, study).capitalize() if best.kind == "always" else "The count"


def caveats(study: Study, name_the_trigger: bool = True) -> list[str]:
    """Returns the cut at which the win stops, what it does not cover, and whether it is a close call."""
    verdict, words = study.verdict, []
    if (verdict.count or verdict.of_flat_bets == "computer-only") and not study.shuffled_after:
        winner = _winner(study) + (at_triggers(study).most_money if name_the_trigger else "")
        if verdict.dies_at is None:
            words.append(f"{winner} wins wherever the cut card goes.")
        else:
            last, own = verdict.dies_at, study.cards_behind_cut
            words.append(
                f"{winner} stops winning at {figures.dealt(last, study.shoe_size)}, with "
                f"{counted(last, 'card')} behind the cut; this table is "
                f"{figures.dealt(own, study.shoe_size)}, with {own}."
            )
    if verdict.blind_spot and verdict.of_flat_bets != "not known":
        words.append(f"A counter may win more than we show. {why_not_known(study)}")
    words += filter(None, [with_a_team(study)])
    if verdict.close_to and not study.plans:
        words.append(f"This is a close call: within sampling error, the label could be {verdict.close_to}.")
    return words
