"""Choosing the threshold that wins most, and meeting it at the table."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from betverdict.games.game import Array
from betverdict.kernel import kernel
from betverdict.model.count_cards import Depth

COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}

_RARE_DEPTHS = 0.003  # the deepest states are too few to fit a row of their own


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


def depth_bands(cards_left: Array, floors: Sequence[int]) -> Array:
    """The index of the last of the ascending `floors` that each depth reaches."""
    return (np.searchsorted(floors, cards_left, side="right") - 1).clip(0).astype(np.uint8)


def depth_rows(floors: Sequence[int], thresholds: Array, units: Array, weights: Array) -> tuple[Depth, ...]:
    """A table from the top of the shoe down, with like rows joined.

    Depths that the fitting shoes never reached have no floor of their own, and follow the nearest row.
    """
    rows: list[Depth] = []
    for floor, threshold, won, weight in zip([0, *floors[1:]], thresholds, units, weights, strict=True):
        row = Depth(
            cards_left=floor, threshold=threshold if won > 0 else None, weight=weight if won > 0 else 0
        )
        if not rows or (row.threshold, row.weight) != (rows[-1].threshold, rows[-1].weight):
            rows.append(row)
    return tuple(reversed(rows))


def floors_for(cards_left: Array, usual_floors: Sequence[int]) -> list[int]:
    """Those of the usual floors that the sample reaches. A tiny shoe gets a row for every depth."""
    depths = np.flatnonzero(np.bincount(cards_left))
    if len(depths) <= 12:
        return [int(depth) for depth in depths]
    rarely_below = np.quantile(cards_left, _RARE_DEPTHS)
    return [
        usual_floors[band] for band in np.unique(depth_bands(depths[depths >= rarely_below], usual_floors))
    ]


def row_values(rows: Sequence[Depth], cards_left: Array) -> tuple[Array, Array]:
    """Each state's threshold, NaN where the card says never, and its weight."""
    ascending = rows[::-1]
    bands = depth_bands(np.arange(cards_left.max(initial=0) + 1), [row.cards_left for row in ascending])
    thresholds = np.array([np.nan if row.threshold is None else row.threshold for row in ascending])
    return thresholds[bands][cards_left], np.array([row.weight for row in ascending])[bands][cards_left]
