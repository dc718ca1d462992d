"""The last stage: applies the file's names, published figures and scenario. It is arithmetic alone."""

from collections.abc import Callable, Sequence
from functools import cache

from betverdict.model.bet import BetFile
from betverdict.model.count_cards import AlwaysCard
from betverdict.model.effort import name_for
from betverdict.model.findings import Findings, LaterTrigger
from betverdict.study.naming import citing_our_name, with_names
from betverdict.verdict.checks import Check, check
from betverdict.verdict.labels import Verdict, dying_cut, judge
from betverdict.verdict.money import (
    WAYS,
    Way,
    Winnings,
    main_bet_cost,
    main_edge,
    risks,
    round_of,
    winnings,
    winnings_from,
)
from betverdict.verdict.plans import PlanResult
from betverdict.verdict.streams import bets_of
from betverdict.verdict.study import Dollars, Study, WayToPlay, study_type, withholds_offers
from betverdict.verdict.triggers import on_the_fitting_shoes, steadiest_of

_EVERY_OFFER = {name_for(AlwaysCard()): "Take every offer"}


def _named(bet: BetFile, findings: Findings) -> Findings:
    return with_names(bet, findings, _renamed(findings))


def _renamed(findings: Findings) -> dict[str, str]:
    return _EVERY_OFFER if withholds_offers(findings) else {}


def checks_of(bet: BetFile, findings: Findings, longer_look: Callable[[], Findings]) -> list[Check]:
    """Returns the checks of the figures that have no `set`.

    The longer look judges one that is in doubt, and moves no other.
    """
    named, longer = _named(bet, findings), cache(lambda: _named(bet, longer_look()))
    figures = (each for each in bet.published if not each.changes)
    return [check(citing_our_name(each, named, _renamed(findings)), named, longer) for each in figures]


def conclude(bet: BetFile, findings: Findings, checks: Sequence[Check] = ()) -> Study:
    findings, later = _named(bet, findings), findings.later_triggers
    fitted = on_the_fitting_shoes(findings, bet.table.shoe.size)
    triggers = [None, *later]
    by_trigger = [fitted, *(each.when_fitted(findings.cards_behind_cut) for each in later)]
    steadier = triggers[steadiest_of(by_trigger, findings.cards_behind_cut, bet.scenario, findings.main_game)]
    verdict = judge(bet, findings, steadier)
    chosen = (steadier,) if steadier and verdict.steadiest else ()
    if findings.plans and isinstance(plan := findings.plans[0], PlanResult):
        of_the_plan = {"label": plan.label, "close_to": plan.close_to, "back_counting": verdict.label}
        verdict = verdict.model_copy(update=of_the_plan | {"ruin": plan.ruin, "trip": plan.trip})
    else:
        player = chosen[0] if chosen else None
        played = player.by_cut[findings.cards_behind_cut] if player else findings.own_cut.count
        result = round_of(played, bet.scenario, findings.main_game)
        verdict = verdict.model_copy(update=risks(result, bet.scenario, bets_of(findings, player or "count")))
    return study_type(bet)(
        # The fitting shoes have served to choose, and are not for reporting.
        **dict(findings) | {"fitting_cuts": (), "fitting_own_cut": None, "later_triggers": chosen},
        other_triggers=() if bet.plans else tuple(each for each in later if each not in chosen),
        count_when_fitted=fitted,
        slug=bet.slug,
        name=bet.name,
        pay_table=bet.variant.pay_table,
        decks=bet.table.shoe.decks,
        shoe_size=bet.table.shoe.size,
        checks=tuple(checks),
        dollars=_dollars(findings, bet, verdict, steadier),
        verdict=verdict,
    )


def _dollars(findings: Findings, bet: BetFile, verdict: Verdict, steadier: LaterTrigger | None) -> Dollars:
    scenario, cut, main_game = bet.scenario, findings.own_cut, findings.main_game
    # By the time that cards are shown the main bet is down, so there is no sitting out.
    has_ways = scenario.main_bet and findings.best_count and not bet.question.shown.cards

    def counting(way: Way = "every-round") -> Winnings:
        bets = bets_of(findings, "count")
        return winnings(cut, "count", scenario, main_game, way, bets, findings.main_edge_shift)

    steadiest = count = counting()
    if steadier:
        result = round_of(steadier.by_cut[findings.cards_behind_cut], scenario, main_game)
        steadiest = winnings_from(result, scenario, bets_of(findings, steadier))
    return Dollars(
        stake=scenario.stake,
        main_bet=scenario.main_bet,
        rounds_per_hour=scenario.rounds_per_hour,
        main_edge=main_edge(scenario, main_game),
        main_bet_cost=main_bet_cost(scenario, main_game),
        blind_per_hour=findings.blind_units_per_100.times(scenario.stake * scenario.rounds_per_hour / 100),
        count=count,
        steadiest=steadiest if verdict.steadiest else None,
        oracle=winnings(cut, "oracle", scenario, main_game, bets=bets_of(findings, "oracle")),
        ways={
            way: WayToPlay(winnings=counting(way), dies_at=dying_cut(findings, "count", scenario, way))
            for way in (WAYS if has_ways else ())
        },
    )
