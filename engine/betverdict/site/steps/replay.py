"""The figures of the step that replays the counts."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.blackjack.model.findings import MainDetails, WarDetails, WarLegs
from betverdict.model.findings import MISSED_SHARE, CountResult, Play
from betverdict.model.record import Estimate
from betverdict.text import figures
from betverdict.text.count_text import has_a_card
from betverdict.verdict.study import Study

CARDS_PER_MISS = 1 / MISSED_SHARE


class Undivided(NamedTuple):
    """This is a count with no division, and its win as a share of two true counts' wins."""

    title: str
    benchmark: CountResult
    share_of_benchmark: Estimate
    given: CountResult | None
    share_of_given: Estimate | None


class GivenAgainstFitted(NamedTuple):
    given: CountResult
    fitted: CountResult
    fitted_lead: Estimate  # units per 100 rounds


def bar_length(count: CountResult | None) -> float:
    """None is perfect play."""
    return round(max(0, count.capture.value), 3) if count and count.capture else 0 if count else 1


def undivided(study: Study, shown: Sequence[CountResult]) -> list[Undivided]:
    return [
        Undivided(
            count.title,
            study.counts[divided.other],
            divided.ratio,
            study.counts[count.against_given.other] if count.against_given else None,
            count.against_given.ratio if count.against_given else None,
        )
        for count in shown
        if (divided := count.against_divided) and divided.ratio and has_a_card(count)
    ]


def given_against_fitted(study: Study) -> list[GivenAgainstFitted]:
    return [
        GivenAgainstFitted(count, study.counts[comparison.other], comparison.difference.times(-1))
        for count in study.counts
        if (comparison := count.against_fitted) and has_a_card(count)
    ]


def play_share(main: MainDetails) -> Estimate | None:
    """Returns the share of the ceiling that comes from changes of play."""
    return main.betting_share.short_of(1) if main.betting_share else None


def war_legs(war: WarDetails) -> dict[str, WarLegs]:
    by_heading = {
        "A fresh shoe": war.fresh,
        "Rounds that perfect play bets": war.perfect,
        f"Rounds at Hi-Lo {figures.signed(war.hi_lo_trigger)} or more": war.hi_lo,
    }
    return {heading: legs for heading, legs in by_heading.items() if legs}


def bets_per_100(play: Play) -> str:
    """Where several bets can be made on one round, the mean edge is of these, and not of the rounds."""
    if not (play.mean_edge and play.mean_edge.value):
        return figures.NO_FIGURE
    return figures.fixed(play.units_per_100.value / play.mean_edge.value, 1)
