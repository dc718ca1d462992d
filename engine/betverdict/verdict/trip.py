"""A trip of so many rounds: the chance of ending behind, and of going broke on the way.

A side bet is taken with its real pays, and the rest of a round as normal.
`js/core/trip.js` is the same for the browser.
"""

import cmath
from collections.abc import Sequence
from itertools import accumulate
from math import comb, exp, pi, sqrt
from typing import NamedTuple

from betverdict.model.record import Record
from betverdict.verdict.streams import Stream, moment

_TERMS = 16384
_DAMPING = 9.2  # the inversion of the time of ruin errs by exp(-2 times this)
_MOST_TERMS_OF_RUIN, _TERMS_AVERAGED = 120, 12
_LARGEST_EXPONENT = 700  # exp() overflows soon after
_NEWTON_STEPS = 12


class Trip(Record):
    behind: float
    ruin: float


class Swings(NamedTuple):
    """This is the result of a round, in stakes: the sum of the streams, and a normal part."""

    streams: Sequence[Stream]
    mean: float
    variance: float


def trip_of(swings: Swings, rounds: int, bankroll: float) -> Trip:
    return Trip(behind=chance_behind(swings, rounds), ruin=chance_of_ruin(swings, rounds, bankroll))


def chance_behind(swings: Swings, rounds: int) -> float:
    """Inverts the characteristic function of the sum, after Gil-Pelaez."""

    def reach(results: Stream) -> float:
        drift = rounds * (abs(moment(results, 1)) + abs(swings.mean))
        largest = max((abs(pays) for pays, _ in results), default=0)
        return drift + 8 * sqrt(rounds * (moment(results, 2) + swings.variance)) + 4 * largest

    worst_loss = reach([each for stream in swings.streams for each in stream if each[0] < 0])
    if not worst_loss or not rounds:
        return 0
    # A win that covers any likely loss may be cut down to that, so a jackpot does not coarsen the grid.
    capped = [[(min(pays, worst_loss), chance) for pays, chance in stream] for stream in swings.streams]
    step = pi / reach([each for stream in capped for each in stream])
    # A slight blur makes the series converge, and a slight shift keeps breaking even from counting as behind.
    blur = 4 / (_TERMS * step)
    mean, variance = rounds * swings.mean + 3 * blur, rounds * swings.variance + blur**2
    total, term = 0.0, 0.5
    while term < _TERMS and (t := term * step) ** 2 * variance < 40:
        value = cmath.exp(1j * mean * t - variance * t * t / 2)
        for stream in capped:
            value *= _transform(stream, -1j * t)[0] ** rounds
        total, term = total + value.imag / term, term + 1
    return min(1, max(0, 0.5 - total / pi))


def _transform(stream: Stream, t: complex) -> tuple[complex, complex]:
    """Returns E exp(-t X), and its slope."""
    terms = [(pays, chance, cmath.exp(-t * pays)) for pays, chance in stream]
    return (
        1 + sum(chance * (power - 1) for _, chance, power in terms),
        -sum(chance * pays * power for pays, chance, power in terms),
    )


def chance_of_ruin(swings: Swings, rounds: int, bankroll: float) -> float:
    """Losses come in small steps, so the round T of ruin has E exp(-q T) = exp(-t × bankroll).

    There, t solves E exp(-t X) = exp(q). That transform is inverted by Abate and Whitt's Euler method.

    >>> round(chance_of_ruin(Swings((), 0.0171, 3.908**2), 2000, 200), 3)
    0.2
    """

    def excess(t: complex, q: complex) -> tuple[complex, complex]:
        """Returns log E exp(-t X) less q, and its slope."""
        value, slope = swings.variance * t * t / 2 - swings.mean * t - q, swings.variance * t - swings.mean
        for own, its_slope in (_transform(stream, t) for stream in swings.streams):
            value, slope = value + cmath.log(own), slope + its_slope / own
        return value, slope

    largest_loss = max([1, *(-pays for stream in swings.streams for pays, _ in stream)])
    rounds, t = max(1, rounds), complex(2.0**-40)
    while excess(t, _DAMPING / rounds)[0].real < 0:
        if (t := 2 * t).real * largest_loss > _LARGEST_EXPONENT:
            return 0
    terms, last = [], min(rounds, _MOST_TERMS_OF_RUIN)
    for number in range(last + 1):
        q = complex(_DAMPING, pi * number) / rounds
        for _ in range(_NEWTON_STEPS):
            value, slope = excess(t, q)
            # The logarithm may have gone round a whole turn.
            t -= complex(value.real, (value.imag + pi) % (2 * pi) - pi) / slope
        terms.append(
            (-1) ** number * (cmath.exp(-t * bankroll) / (1 - cmath.exp(-q))).real / (1 if number else 2)
        )
    averaged = min(last, _TERMS_AVERAGED)
    sums = [*accumulate(terms)][-averaged - 1 :]
    total = sum(comb(averaged, place) * each for place, each in enumerate(sums)) / 2**averaged
    return min(1.0, max(0.0, float(exp(_DAMPING) * total / rounds)))
