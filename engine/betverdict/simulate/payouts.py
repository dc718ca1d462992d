"""Real payouts against the EVs of the same rounds. Nothing else checks the oracle against the dealing."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from betverdict.errors import SelfCheckError
from betverdict.model.findings import MOST_ERRORS_IN_A_GAP, PayoutGap
from betverdict.model.record import Estimate
from betverdict.oracle.protocol import Priced
from betverdict.runtime.arrays import Floats

_ROUNDING = 1e-9  # of a bet whose result is certain


@dataclass(frozen=True)
class PayoutTotals:
    """These are the totals of one bet.

    Each round's surprise has mean zero whatever came before, so their variances add up.
    """

    rounds: int
    surprises: float
    squares: float
    expected_squares: float

    @classmethod
    def of(cls, payouts: Floats, priced: Priced) -> "PayoutTotals":
        evs, _, second_moments = priced.prices
        surprises = payouts - np.bincount(priced.round_of, priced.weights * evs, len(payouts))
        expected = 0 if second_moments is None else priced.weights @ (second_moments - evs**2)
        return cls(len(payouts), surprises.sum(), float(surprises @ surprises), expected)

    def __add__(self, other: "PayoutTotals") -> "PayoutTotals":
        return PayoutTotals(
            self.rounds + other.rounds,
            self.surprises + other.surprises,
            self.squares + other.squares,
            self.expected_squares + other.expected_squares,
        )

    def gap(self) -> PayoutGap:
        """A rare large pay that never came shows in the expected variance, and one that did in the real."""
        error, rounds = sqrt(max(self.squares, self.expected_squares)), max(1, self.rounds)
        return PayoutGap(
            rounds=self.rounds, per_bet=Estimate(value=self.surprises / rounds, error=error / rounds)
        )


def require_no_gap(gap: PayoutGap) -> None:
    if abs(gap.per_bet.value) > MOST_ERRORS_IN_A_GAP * gap.per_bet.error + _ROUNDING:
        raise SelfCheckError(
            f"on {gap.rounds:,} rounds, real payouts differ from the EVs by {gap.per_bet.value:+.2g} a bet, "
            f"which is more than {MOST_ERRORS_IN_A_GAP} standard errors of {gap.per_bet.error:.2g}; "
            "luck very seldom does that, so if another seed does it too, betverdict misprices this bet"
        )
