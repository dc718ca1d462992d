"""Chooses the threshold that wins most."""

from typing import NamedTuple

import numpy as np

from betverdict.games.game import Array
from betverdict.kernel import kernel


class Threshold(NamedTuple):
    value: int
    units: float  # 0 when no threshold wins; `value` is then above every state


def best_threshold(statistic: Array, gains: Array) -> Threshold:
    """For betting when `statistic` is at least a whole number."""
    values, units = best_thresholds(statistic, np.zeros(len(gains), np.uint8), 1, gains)
    return Threshold(int(values[0]), float(units[0]))


@kernel
def best_thresholds(statistic: Array, band: Array, bands: int, gains: Array) -> tuple[Array, Array]:
    """The best threshold in each band and what it wins. Of thresholds that tie, it takes the middle one."""
    steps = np.floor(statistic).astype(np.int32)
    lowest, highest = steps.min(), steps.max()
    totals = np.zeros((bands, highest - lowest + 1))
    for state in range(len(steps)):
        totals[band[state], np.uint32(steps[state] - lowest)] += gains[state]

    thresholds, units = np.full(bands, highest + 1), np.zeros(bands)
    for each in range(bands):
        won, top_of_tie = 0.0, highest
        for threshold in range(highest, lowest - 1, -1):
            gain = totals[each, threshold - lowest]
            won += gain
            if gain != 0:
                top_of_tie = threshold
            if won > 0 and won >= units[each]:
                thresholds[each], units[each] = (top_of_tie + threshold + 1) // 2, won
    return thresholds, units
