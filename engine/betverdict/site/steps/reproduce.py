"""The figures of the step that prices the fresh shoe."""

from betverdict.blackjack.model.findings import WarDetails
from betverdict.model.record import Estimate
from betverdict.verdict.study import Study

_TEN = 10


def ev_before_the_cut(study: Study) -> Estimate:
    """Returns the EV per round that is played."""
    return study.blind_units_per_100.times(0.01 / (study.offered.value or 1))


def war_choices(war: WarDetails) -> dict[int, list[str | None]]:
    """Returns the choices by first card, then up card from the ace.

    None is a war that cannot be won, as with any ace.
    """

    def choice(adds: bool, first: int, up: int) -> str | None:
        return "add" if adds else "collect" if up < first or first == _TEN else None

    return {
        first: [choice(adds, first, up) for up, adds in enumerate(row, start=1)]
        for first, row in enumerate(war.adds[1:], start=2)
    }
