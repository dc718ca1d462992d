"""Chooses the threshold that wins most."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

import numpy as np

from betverdict.model.tags import Tag
from betverdict.runtime.arrays import Floats, Indexes, Integers
from betverdict.runtime.kernel import inlined, kernel

ON_THE_STEP = 1e-9  # a product that should be whole may fall just short of it
WHOLE_HALF_OR_TENTH = (1, 2, 10)
_FINER_STEP_MUST_GAIN = 1.002


class Threshold(NamedTuple):
    value: int
    units: float  # 0 when no threshold wins; `value` is then above every state


def best_threshold(statistic: Floats, gains: Floats) -> Threshold:
    """Returns the best threshold for betting when `statistic` is at least a whole number."""
    values, units = best_thresholds(statistic, np.zeros(len(gains), np.uint8), 1, gains)
    return Threshold(int(values[0]), float(units[0]))


def roundest_threshold(
    statistic: Floats, gains: Floats, steps_to_a_point: Sequence[int]
) -> tuple[Tag, float]:
    """Returns the best threshold and what it wins. A finer step is taken only where it pays."""
    threshold: Tag = 0
    units = -1.0
    for steps in steps_to_a_point:
        best = best_threshold(statistic * steps + ON_THE_STEP, gains)
        if best.units > units * _FINER_STEP_MUST_GAIN:
            threshold, units = best.value / steps if steps > 1 else best.value, best.units
    return threshold, units


def best_thresholds(statistic: Floats, band: Indexes, bands: int, gains: Floats) -> tuple[Integers, Floats]:
    """Returns the best threshold in each band and what it wins.

    Of thresholds that tie, it takes the middle one.
    """
    lowest, highest = (floor(statistic.min()), floor(statistic.max())) if len(statistic) else (0, 0)
    totals, steps, units = np.zeros((bands, highest - lowest + 1)), np.empty(bands, np.int64), np.empty(bands)
    _best_steps(statistic, lowest, band, gains, totals, steps, units)
    return lowest + steps, units


@kernel
def _best_steps(
    statistic: Floats,
    lowest: int,
    band: Indexes,
    gains: Floats,
    totals: Floats,
    steps: Integers,
    units: Floats,
) -> None:
    for state in range(len(statistic)):
        totals[band[state], np.uint32(np.int32(np.floor(statistic[state])) - lowest)] += gains[state]
    for each in range(len(totals)):
        steps[each], units[each] = best_of_totals(totals[each])


@inlined
def best_of_totals(totals: Floats) -> tuple[int, float]:
    """`totals[step]` is the gain of the states on that step."""
    best_step = top_of_tie = len(totals)
    won = most = 0.0
    for step in range(len(totals) - 1, -1, -1):
        won += totals[step]
        if totals[step] != 0:
            top_of_tie = step
        if won > 0 and won >= most:
            best_step, most = (top_of_tie + step + 1) // 2, won
    return best_step, most
