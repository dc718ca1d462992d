"""The last stage: applies the file's names, published figures and scenario. It is arithmetic alone."""

from collections.abc import Callable
from functools import cache

from betverdict.model.bet import BetFile
from betverdict.model.count_cards import AlwaysCard
from betverdict.model.effort import name_for
from betverdict.model.findings import Findings
from betverdict.study.naming import citing_our_name, with_names
from betverdict.verdict.checks import check
from betverdict.verdict.labels import dying_cut, judge
from betverdict.verdict.money import WAYS, main_edge, winnings
from betverdict.verdict.study import Dollars, Study, WayToPlay, study_type, withholds_offers

_EVERY_OFFER = {name_for(AlwaysCard()): "Take every offer"}


def conclude(bet: BetFile, findings: Findings, longer_look: Callable[[], Findings]) -> Study:
    """The longer look judges a check that is in doubt, and moves no other figure."""
    renamed = _EVERY_OFFER if withholds_offers(findings) else {}
    findings, named_longer_look = (
        with_names(bet, findings, renamed),
        cache(lambda: with_names(bet, longer_look(), renamed)),
    )
    cited = (citing_our_name(published, findings, renamed) for published in bet.published)
    return study_type(bet)(
        **dict(findings) | {"fitting_cuts": ()},  # they have served to choose, and are not for reporting
        slug=bet.slug,
        name=bet.name,
        checks=tuple(check(published, findings, named_longer_look) for published in cited),
        dollars=_dollars(findings, bet),
        verdict=judge(findings, bet.scenario),
    )


def _dollars(findings: Findings, bet: BetFile) -> Dollars:
    scenario, cut, main_game = bet.scenario, findings.own_cut, findings.main_game
    # By the time that cards are shown the main bet is down, so there is no sitting out.
    has_ways = scenario.main_bet and findings.best_count and not bet.question.shown.cards
    return Dollars(
        stake=scenario.stake,
        main_bet=scenario.main_bet,
        rounds_per_hour=scenario.rounds_per_hour,
        main_edge=main_edge(scenario, main_game),
        blind_per_hour=findings.blind_units_per_100.times(scenario.stake * scenario.rounds_per_hour / 100),
        count=winnings(cut, "count", scenario, main_game),
        oracle=winnings(cut, "oracle", scenario, main_game),
        ways={
            way: WayToPlay(
                winnings=winnings(cut, "count", scenario, main_game, way),
                dies_at=dying_cut(findings, "count", scenario, way),
            )
            for way in (WAYS if has_ways else ())
        },
    )
