"""Sets each published figure beside ours."""

from decimal import Decimal
from fractions import Fraction
from typing import Literal

from betverdict.model.bet import Measure, Published
from betverdict.model.findings import Findings
from betverdict.model.record import Estimate, Record

SIMULATED_TOLERANCE = 0.03
SIMULATED_ERRORS = 3


class Check(Record):
    measure: Measure
    decks: int | None
    count: str | None
    published: Decimal
    ours: Estimate  # in the published figure's unit
    status: Literal["matches", "differs", "disputed"]
    source: str
    url: str | None
    disputed: str | None


def check(published: Published, findings: Findings) -> Check:
    if published.measure == "house_edge":
        ev = findings.ev_by_decks[published.decks] if published.decks else findings.price.ev
        ours = Estimate.exactly(-100 * ev)
        last_digit = Fraction(10) ** int(published.figure.as_tuple().exponent)
        matches = abs(-100 * ev - Fraction(published.figure)) <= last_digit
    else:
        play = findings.count_named(published.count) or findings.oracle
        ours = play.units_per_100 if published.measure == "units_per_100" else play.units_per_shoe
        figure = float(published.figure)
        matches = abs(ours.value - figure) <= max(
            SIMULATED_TOLERANCE * abs(figure), SIMULATED_ERRORS * ours.error
        )
    return Check(
        measure=published.measure,
        decks=published.decks,
        count=published.count,
        published=published.figure,
        ours=ours,
        status="matches" if matches else "disputed" if published.disputed else "differs",
        source=published.source,
        url=published.url,
        disputed=published.disputed,
    )
