"""The last stage: applies the file's names, published figures and scenario. It is arithmetic alone."""

from collections.abc import Callable
from functools import cache

from betverdict.model.bet import BetFile
from betverdict.model.count_cards import AlwaysCard
from betverdict.model.effort import name_for
from betverdict.model.findings import Findings, LaterTrigger
from betverdict.study.naming import citing_our_name, with_names
from betverdict.verdict.checks import check
from betverdict.verdict.labels import Verdict, dying_cut, judge
from betverdict.verdict.money import (
    WAYS,
    Way,
    Winnings,
    main_bet_cost,
    main_edge,
    round_of,
    winnings,
    winnings_from,
)
from betverdict.verdict.streams import bets_of
from betverdict.verdict.study import Dollars, Study, WayToPlay, study_type, withholds_offers
from betverdict.verdict.triggers import steadier_trigger

_EVERY_OFFER = {name_for(AlwaysCard()): "Take every offer"}


def conclude(bet: BetFile, findings: Findings, longer_look: Callable[[], Findings]) -> Study:
    """The longer look judges a check that is in doubt, and moves no other figure."""
    renamed = _EVERY_OFFER if withholds_offers(findings) else {}
    findings, named_longer_look = (
        with_names(bet, findings, renamed),
        cache(lambda: with_names(bet, longer_look(), renamed)),
    )
    cited = (citing_our_name(published, findings, renamed) for published in bet.published)
    steadier = steadier_trigger(findings, bet.scenario)
    verdict = judge(bet, findings, steadier)
    # The rest have served to choose, and are not for reporting.
    chosen = (steadier,) if steadier and verdict.steadiest else ()
    return study_type(bet)(
        **dict(findings) | {"fitting_cuts": (), "fitting_own_cut": None, "later_triggers": chosen},
        slug=bet.slug,
        name=bet.name,
        pay_table=bet.variant.pay_table,
        decks=bet.table.shoe.decks,
        shoe_size=bet.table.shoe.size,
        checks=tuple(check(published, findings, named_longer_look) for published in cited),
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
