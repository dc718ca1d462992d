"""How far the house's hold may stray from its edge, over so many bets."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

import numpy as np

from betverdict.runtime.arrays import Floats

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
NUMBERS_OF_BETS = (1_000, 10_000, 100_000, 1_000_000)

_POINTS = 2**17
_TOO_RARE = 0.002  # the chance that a pay comes at all


def hold_by_the_formula(ev: float, deviation: float, bets: int) -> tuple[float, float]:
    """Returns the range that a normal curve gives.

    >>> [round(each, 3) for each in hold_by_the_formula(-0.05, 1, 10_000)]
    [0.03, 0.07]
    """
    return -ev - Z * deviation / sqrt(bets), -ev + Z * deviation / sqrt(bets)


def hold_by_the_pays(pays: Sequence[float], chances: Sequence[float], bets: int) -> tuple[float, float]:
    """Returns the same range for the real pays, by inverting the characteristic function of their sum."""
    paid, weights = np.array(pays), np.array(chances)
    # The rarest pays cannot reach the range. They are cut down to just past it, which keeps the grid fine.
    is_likely = (bets * weights @ (paid[:, None] >= paid) > _TOO_RARE) & (weights > 0)

    def span(some: Floats) -> tuple[float, float]:
        mean, spread = weights @ some, 8 * sqrt(bets * (weights @ some**2))
        return bets * mean - spread, bets * mean + spread + 4 * max(0, some.max())

    low, high = span(np.where(is_likely, paid, 0))
    paid = np.where(is_likely, paid, paid.clip(max=high - low))
    low, high = min(low, span(paid)[0]) - 1, span(paid)[1] + 1
    low = max(low, bets * min(paid) - (high - low) / 100)
    step = (high - low) / _POINTS
    t = 2 * np.pi * np.fft.rfftfreq(_POINTS, step)
    # A blur of two steps stops the series from ringing.
    transform = (np.exp(-1j * np.outer(t, paid)) @ weights) ** bets * np.exp(
        1j * t * low - 2 * (step * t) ** 2
    )
    below = np.fft.irfft(transform).cumsum()
    least, most = low + step * np.argmax(below >= [[(1 - CONFIDENCE) / 2], [(1 + CONFIDENCE) / 2]], axis=1)
    return float(-most / bets), float(-max(least, bets * min(paid)) / bets)
