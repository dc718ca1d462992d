"""Sets each published figure beside ours."""

from decimal import Decimal
from fractions import Fraction
from typing import Literal

from betverdict.model.bet import Measure, Published
from betverdict.model.findings import BetFindings, Findings
from betverdict.model.record import Estimate, Record

SIMULATED_TOLERANCE = 0.03
SIMULATED_ERRORS = 3


class Check(Record):
    measure: Measure
    decks: int | None
    count: str | None
    published: Decimal
    ours: Estimate  # in the published figure's unit
    status: Literal["matches", "exceeds", "differs", "disputed"]
    source: str
    url: str | None
    disputed: str | None


def check(published: Published, findings: Findings) -> Check:
    figure = Fraction(published.figure)
    if published.measure == "house_edge":
        assert isinstance(findings, BetFindings)
        edge = -100 * (findings.ev_by_decks[published.decks] if published.decks else findings.price.ev)
        ours = Estimate.exactly(edge)
        matches = abs(edge - figure) <= Fraction(10) ** int(published.figure.as_tuple().exponent)
    else:
        ours = _simulated(published, findings)
        allowed = max(SIMULATED_TOLERANCE * abs(float(figure)), SIMULATED_ERRORS * ours.error)
        matches = abs(ours.value - figure) <= allowed
    # Someone's capture with a count like one that we fitted is a mark to reach, and may be passed.
    count = findings.count_named(published.count)
    exceeded = count is not None and count.origin == "fitted" and ours.value > figure
    return Check(
        measure=published.measure,
        decks=published.decks,
        count=published.count,
        published=published.figure,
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


def _simulated(published: Published, findings: Findings) -> Estimate:
    count = findings.count_named(published.count)
    if published.measure == "capture":
        # A count that was not fitted, or has no ceiling, captures nothing.
        return count.capture.times(100) if count and count.capture else Estimate(value=0, error=0)
    play = count or findings.oracle
    return play.units_per_100 if published.measure == "units_per_100" else play.units_per_shoe
