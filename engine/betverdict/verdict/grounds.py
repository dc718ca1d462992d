"""What bears on a label besides the wins: an offer that needs no count, and where the model is blind."""

from functools import partial
from typing import Literal, NamedTuple

from betverdict.model.bet import BetFile, Wager
from betverdict.model.effort import MOST_SITUATIONS_WITH_NO_COUNT
from betverdict.model.findings import Findings
from betverdict.model.record import Estimate

LEAST_WIN_PER_100 = 0.01
ERRORS_FOR_95_PERCENT = 1.645  # one-sided
_ERRORS_BEYOND_DOUBT = 4

BlindSpot = Literal[
    "rounds left out", "never offered", "too many situations", "a better count", "too few shoes"
]


class Grounds(NamedTuple):
    needs_no_count: bool = False  # the bet, or some offer of it, favours the player as it stands
    is_blind: bool = False


def is_a_win(units_per_100: Estimate, errors: float = 0) -> bool:
    """`errors` moves the estimate first."""
    value = units_per_100.value + errors * units_per_100.error
    return value >= LEAST_WIN_PER_100 and value > ERRORS_FOR_95_PERCENT * units_per_100.error


def wins_after(cost: float, units_per_100: Estimate, errors: float = 0) -> bool:
    """Returns whether a gross win still counts once the main bet is paid for. Both are per 100 rounds."""
    return is_a_win(Estimate(value=units_per_100.value - cost, error=units_per_100.error), errors)


def needs_no_count(bet: BetFile, findings: Findings) -> bool:
    """The main game's EV is for perfect play, which no person has without a count."""
    if isinstance(bet, Wager):
        return False
    no_count = (count for count in findings.counts if count.kind == "always")
    return findings.ev > 0 or any(is_a_win(count.units_per_100) for count in no_count)


def blind_spot(findings: Findings, main_bet_cost: float) -> BlindSpot | None:
    """Returns why a winning count could exist that we have not found. The cost is in units per 100 rounds."""
    wins = partial(wins_after, main_bet_cost)
    cards = (card for count in findings.counts for card in count.cards if card and card.kind == "always")
    fitted = findings.fitting_own_cut
    best = findings.count_named(findings.best_count)
    causes: dict[BlindSpot, bool] = {
        "never offered": findings.offered.value == 0,
        "too many situations": any(len(card.situations) == MOST_SITUATIONS_WITH_NO_COUNT for card in cards),
        "a better count": not (best and wins(best.units_per_100))
        and any(
            wins(count.units_per_100, -_ERRORS_BEYOND_DOUBT)
            for count in findings.counts
            if count.origin == "given"
        ),
        "too few shoes": fitted is not None
        and wins(fitted.per_100("oracle"), -_ERRORS_BEYOND_DOUBT)
        and not wins(findings.oracle.units_per_100),
        "rounds left out": findings.cards_behind_cut < findings.least_cut_covered,
    }
    return next((cause for cause, holds in causes.items() if holds), None)
