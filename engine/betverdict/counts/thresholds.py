"""Chooses the threshold that wins most."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from betverdict.model.tags import Tag
from betverdict.runtime.arrays import Floats, Indexes, Integers
from betverdict.runtime.kernel import kernel, lean_kernel

ON_THE_STEP = 1e-9  # a product that should be whole may fall just short of it
WHOLE_HALF_OR_TENTH = (1, 2, 10)
_FINER_STEP_MUST_GAIN = 1.002


class Threshold(NamedTuple):
    value: int
    units: float  # 0 when no threshold wins; `value` is then above every state


def best_threshold(statistic: Floats, gains: Floats) -> Threshold:
    """For betting when `statistic` is at least a whole number."""
    values, units = best_thresholds(statistic, np.zeros(len(gains), np.uint8), 1, gains)
    return Threshold(int(values[0]), float(units[0]))


def roundest_threshold(
    statistic: Floats, gains: Floats, steps_to_a_point: Sequence[int]
) -> tuple[Tag, float]:
    """The best threshold and what it wins. A finer step is taken only where it pays."""
    threshold: Tag = 0
    units = -1.0
    for steps in steps_to_a_point:
        best = best_threshold(statistic * steps + ON_THE_STEP, gains)
        if best.units > units * _FINER_STEP_MUST_GAIN:
            threshold, units = best.value / steps if steps > 1 else best.value, best.units
    return threshold, units


@kernel
def best_thresholds(statistic: Floats, band: Indexes, bands: int, gains: Floats) -> tuple[Integers, Floats]:
    """The best threshold in each band and what it wins. Of thresholds that tie, it takes the middle one."""
    steps = np.empty(len(statistic), np.int32)
    lowest, highest = np.int32(2**30), np.int32(-(2**30))
    for state in range(len(steps)):
        step = steps[state] = np.int32(np.floor(statistic[state]))
        lowest, highest = min(lowest, step), max(highest, step)
    totals = np.zeros((bands, highest - lowest + 1))
    for state in range(len(steps)):
        totals[band[state], np.uint32(steps[state] - lowest)] += gains[state]

    thresholds, units = np.empty(bands, np.int64), np.empty(bands)
    for each in range(bands):
        best_step, units[each] = best_of_totals(totals, each)
        thresholds[each] = lowest + best_step
    return thresholds, units


@lean_kernel
def best_of_totals(totals: Floats, band: int) -> tuple[int, float]:
    """`totals[band, step]` is the gain of the states on that step."""
    best_step = top_of_tie = totals.shape[1]
    won = most = 0.0
    for step in range(totals.shape[1] - 1, -1, -1):
        won += totals[band, step]
        if totals[band, step] != 0:
            top_of_tie = step
        if won > 0 and won >= most:
            best_step, most = (top_of_tie + step + 1) // 2, won
    return best_step, most
