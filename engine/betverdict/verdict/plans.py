"""A plan's findings, in dollars and with a label."""

from dataclasses import replace
from functools import lru_cache
from math import inf, sqrt

from betverdict.blackjack.model.plan import Moments, PlanFindings, Ramp, Risk
from betverdict.model.bet import NamedPlan, Scenario
from betverdict.model.record import Estimate, optional
from betverdict.model.tags import Tag
from betverdict.verdict.grounds import Grounds
from betverdict.verdict.labels import Label, label_and_neighbour
from betverdict.verdict.money import Round, Winnings, risks, winnings_from
from betverdict.verdict.ramps import as_written, best_bets, first_row_played, moments, ramp_of
from betverdict.verdict.streams import moment
from betverdict.verdict.trip import Trip

_NO_COST = Estimate(value=0, error=0)
_best_bets = lru_cache(16)(best_bets)  # a search for defences asks about the same few cuts many times


class PlanResult(PlanFindings):
    """Units are the plan's own, and figures take in any side bets."""

    name: str
    count: str
    unit: float  # dollars
    ramp: dict[str, Tag | str]
    spread: int | None  # for which the ramp was fitted
    sit_out_below: int | None
    leave_below: int | None
    indices: tuple[str, ...]
    win_per_100: Estimate
    deviation: float
    mean_bet: float
    score: Estimate | None  # None unless it wins on average
    n0: Estimate | None
    score_alone: Estimate | None  # without the side bets
    label: Label
    close_to: Label | None
    winnings: Winnings
    ruin: float | None = optional()  # with the scenario's bankroll
    trip: Trip | None = optional()


def winnings_of(of_a_round: Moments, unit: float, scenario: Scenario) -> Winnings:
    return winnings_from(_round(of_a_round), replace(scenario, stake=unit))


def _round(whole: Moments) -> Round:
    of_the_hands = whole.second_moment - sum(moment(each, 2) for each in whole.side_pays)
    return Round(whole.win, _NO_COST, 1, _variance(whole), of_the_hands, whole.side_pays)


def _variance(of_a_round: Moments) -> float:
    return max(0, of_a_round.second_moment - of_a_round.win.value**2)


def label_of_plan(winnings: Winnings, is_blind: bool) -> tuple[Label, Label | None]:
    """Returns the label with its neighbour.

    No computer takes this seat, so a plan that does not win is unbeatable.
    """
    return label_and_neighbour(winnings, winnings, winnings, Grounds(is_blind=is_blind))


def retuned_plan(
    plan: PlanResult, cards_behind_cut: int, most_units: float = inf
) -> tuple[Estimate, Estimate]:
    """Returns a round's win on fitting and fresh shoes, at the nearest measured cut that is no shallower.

    A ramp for a spread is fitted again. Side bets add what they did with the plan's own ramp.
    """
    cut = max(
        (each for each in plan.by_cut if each.cards_behind_cut <= cards_behind_cut),
        key=lambda each: each.cards_behind_cut,
    )
    first_row = first_row_played(plan.floors, plan.sit_out_below)
    bets = [*plan.bets]
    if plan.spread:
        bets = _best_bets(cut.fitting_rounds, cut.fitting_wins, plan.spots, plan.spread, first_row)
    bets = [min(bet, most_units) for bet in bets]
    own, main = moments(cut.rows, plan.bets).win, moments(cut.rows, bets).win
    of_side_bets, error = cut.whole.win.value - own.value, max(main.error, cut.whole.win.error)
    fitted = sum(bet * win for bet, win in zip(bets, cut.fitting_wins, strict=True)) / 100
    return (
        Estimate(value=fitted + of_side_bets, error=error * sqrt(plan.shoes / plan.fitting_shoes)),
        Estimate(value=main.value + of_side_bets, error=error),
    )


def plan_result(
    named: NamedPlan, found: PlanFindings, cards_behind_cut: int, scenario: Scenario, is_blind: bool = False
) -> PlanResult:
    whole, plan = found.at(cards_behind_cut).whole, named.plan
    winnings = winnings_of(whole, named.unit, scenario)
    (label, close_to), long_run = label_of_plan(winnings, is_blind), winnings.long_run
    fitted = ramp_of(
        found.floors, found.bets, found.spots, first_row_played(found.floors, plan.sit_out_below)
    )
    alone = winnings_of(moments(found.at(cards_behind_cut).rows, found.bets), named.unit, scenario).long_run
    is_for_a_risk = isinstance(plan.bets, Risk)
    side_bets = zip(found.side_bets, named.side_bets, strict=True)
    return PlanResult(
        **dict(found) | {"side_bets": [each.model_copy(update={"bet": bet.slug}) for each, bet in side_bets]},
        name=named.name,
        count=named.count_name,
        unit=named.unit,
        ramp=as_written(
            plan.bets if isinstance(plan.bets, Ramp) else fitted, named.unit if is_for_a_risk else None
        ),
        spread=plan.bets if isinstance(plan.bets, int) else None,
        sit_out_below=plan.sit_out_below,
        leave_below=plan.leave_below,
        indices=tuple(dict.fromkeys(str(each.part_of or each.index) for each in found.plays)),
        win_per_100=winnings.net_per_100,
        deviation=sqrt(_variance(whole)),
        mean_bet=whole.mean_bet,
        score=long_run.score if long_run else None,
        n0=long_run.n0 if long_run else None,
        score_alone=alone.score if alone else None,
        label=label,
        close_to=close_to,
        winnings=winnings,
    ).model_copy(update=risks(_round(whole), replace(scenario, stake=named.unit)))
