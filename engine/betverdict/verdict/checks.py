"""Sets each published figure beside ours."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from betverdict.errors import InputError
from betverdict.model.bet import Measure, Published
from betverdict.model.findings import BetFindings, Findings, SingleFindings, WagerFindings
from betverdict.model.record import Estimate, Record
from betverdict.verdict.plans import PlanResult

EXACT_MEASURES = ("house_edge", "basic_edge", "correlation")  # these match to their last printed digit
SIMULATED_TOLERANCE = 0.03
SIMULATED_ERRORS = 3
LONGER_LOOK = 4  # times the shoes, before a simulated figure is said to differ


class Check(Record):
    measure: Measure
    decks: int | None
    count: str | None
    published: Decimal
    published_error: Decimal | None
    ours: Estimate  # in the published figure's unit
    status: Literal["matches", "exceeds", "differs", "disputed"]
    source: str
    url: str | None
    disputed: str | None
    longer_look: int | None = None  # the shoes of its own on which `ours` was measured, if not the replay's
    set: tuple[str, ...] = ()  # the changes to the file under which it was checked


def check(published: Published, findings: Findings, longer_look: Callable[[], Findings]) -> Check:
    """Luck alone can make a simulated figure miss, so one that does is judged on more shoes."""
    first = _check(published, findings)
    if first.status != "differs" or not first.ours.error:
        return first
    longer = longer_look()
    return _check(published, longer).model_copy(update={"longer_look": longer.settings.shoes})


def _check(published: Published, findings: Findings) -> Check:
    figure, ours = Fraction(published.figure), _ours(published, findings)
    if published.measure in EXACT_MEASURES:
        last_digit = Fraction(10) ** int(published.figure.as_tuple().exponent)
        distance = abs((Fraction(ours.value) if ours.exact is None else ours.exact) - figure)
        matches = distance <= last_digit + SIMULATED_ERRORS * Fraction(published.error or 0)
    else:
        allowed = max(SIMULATED_TOLERANCE * abs(float(figure)), SIMULATED_ERRORS * ours.error)
        matches = abs(ours.value - figure) <= allowed
    # Someone's capture with a count like one that we fitted is a mark to reach, and may be passed.
    count = findings.count_named(published.count)
    exceeded = (
        published.measure != "score"
        and count is not None
        and count.origin == "fitted"
        and ours.value > figure
    )
    return Check(
        measure=published.measure,
        decks=published.decks,
        count=published.count,
        published=published.figure,
        published_error=published.error,
        ours=ours,
        status="matches"
        if matches
        else "exceeds"
        if exceeded
        else "disputed"
        if published.disputed
        else "differs",
        source=published.source,
        url=published.url,
        disputed=published.disputed,
    )


def _ours(published: Published, findings: Findings) -> Estimate:
    """A count that was not fitted, or that has nothing to be a share of, scores 0."""
    count, nothing = findings.count_named(published.count), Estimate(value=0, error=0)
    match published.measure, findings:
        case "house_edge", SingleFindings(ev_by_decks=by_decks) if published.decks:
            if published.decks not in by_decks:
                raise InputError(
                    f"published: a figure has decks = {published.decks}, and that shoe never offers the bet"
                )
            return Estimate(value=-100 * by_decks[published.decks], error=0)
        case "house_edge", BetFindings(price=price):
            return Estimate.exactly(-100 * price.ev)
        case "house_edge", _:
            return Estimate(value=-100 * findings.ev, error=0)
        case "basic_edge", WagerFindings(price=wager_price):
            return Estimate(value=-100 * wager_price.basic_ev, error=0)
        case "cut_card_edge", _:
            return findings.blind_units_per_100.times(-1 / (findings.offered.value or 1))
        case "capture", _:
            return count.capture.times(100) if count and count.capture else nothing
        case "score", _:
            plans = (each for each in findings.plans if isinstance(each, PlanResult))
            return next(each for each in plans if published.count in (None, each.name)).score or nothing
        case "correlation", _:
            return Estimate(value=count.correlation or 0, error=0) if count else nothing
        case "share", _:
            ratio = count.against_given.ratio if count and count.against_given else None
            return ratio.times(100) if ratio else nothing
    play = count or findings.oracle
    return play.units_per_100 if published.measure == "units_per_100" else play.units_per_shoe
