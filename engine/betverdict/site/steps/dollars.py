"""The figures of the step that turns units into dollars."""

from typing import NamedTuple

from betverdict.model.bet import Scenario
from betverdict.model.record import Estimate
from betverdict.site.charts import tabled_cuts
from betverdict.text.trigger_text import columns
from betverdict.verdict.money import Winnings, round_of, winnings_from
from betverdict.verdict.plans import PlanResult, winnings_of
from betverdict.verdict.streams import bets_of
from betverdict.verdict.study import Dollars, Study


class Outlook(NamedTuple):
    """This is an hour, and the long run. Only a winner has the last three."""

    net_per_hour: Estimate
    n0: Estimate | None = None
    score: Estimate | None = None
    bankroll: Estimate | None = None


def outlook(result: Winnings) -> Outlook:
    if run := result.long_run:
        return Outlook(result.net_per_hour, run.n0, run.score, run.bankroll)
    return Outlook(result.net_per_hour)


def players(study: Study) -> list[Winnings]:
    return [column.winnings for column in columns(study)]


def outlooks(study: Study) -> list[Outlook]:
    return [outlook(result) for result in players(study)]


def count_by_cut(study: Study, scenario: Scenario) -> dict[int, Outlook]:
    """Returns the count's results at the trigger that the verdict goes by."""
    results = study.steadier.by_cut if study.steadier else [cut.of("count") for cut in study.penetration]
    bets = bets_of(study, study.steadier or "count")
    return {
        cards: outlook(winnings_from(round_of(results[cards], scenario, study.main_game), scenario, bets))
        for cards in (cut.cards_behind_cut for cut in tabled_cuts(study))
    }


def plan_by_cut(plan: PlanResult, scenario: Scenario) -> dict[int, Outlook]:
    return {cut.cards_behind_cut: outlook(winnings_of(cut.whole, plan.unit, scenario)) for cut in plan.by_cut}


def plan_by_leaving(plan: PlanResult, scenario: Scenario) -> dict[int | None, Outlook]:
    return {each.below: outlook(winnings_of(each.whole, plan.unit, scenario)) for each in plan.leaving}


def without_sign(figure: Estimate) -> Estimate:
    return figure.times(-1 if figure.value < 0 else 1)


def raised_main_bet(dollars: Dollars) -> float:
    """Returns the result at a table that caps the side bet at the main bet."""
    return max(dollars.stake, dollars.main_bet)
