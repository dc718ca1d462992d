"""Scores many whole tags at once. Most of a fit is spent here."""

from typing import NamedTuple

import numpy as np

from betverdict.counts.thresholds import ON_THE_STEP, best_of_totals
from betverdict.games.states import BLOCK
from betverdict.runtime.arrays import Floats, Indexes, Integers
from betverdict.runtime.kernel import kernel


class Statistic(NamedTuple):
    """For each state: scale times the running count, rounded down, against a threshold for its band."""

    scale: Floats
    band: Indexes
    counts_cards_left: bool = False  # the count starts from minus the sum of the shoe's tags


def scores(
    candidates: Integers, statistic: Statistic, seen: Integers, sizes: Integers, gains: Floats
) -> Floats:
    """What each row of tags wins at its best thresholds. `seen` is (groups, states)."""
    starts = -(candidates @ sizes) * statistic.counts_cards_left
    units = np.empty(len(candidates))
    _score(candidates.astype(np.int16), starts.astype(np.int16), statistic, seen, gains, units)
    return units


@kernel
def _score(
    candidates: Integers, starts: Integers, statistic: Statistic, seen: Integers, gains: Floats, units: Floats
) -> None:
    running, steps, bands = (
        np.empty(BLOCK, np.int16),
        np.empty(len(gains), np.int32),
        statistic.band.max() + 1,
    )
    for candidate in range(len(candidates)):
        lowest, highest = np.int32(2**30), np.int32(-(2**30))
        for first in range(0, len(gains), BLOCK):
            states = min(BLOCK, len(gains) - first)
            running[:] = starts[candidate]
            for group in range(len(seen)):
                tag, cards = candidates[candidate, group], seen[group, first:]
                for state in range(states):
                    running[state] += tag * cards[state]
            scale, own_steps = statistic.scale[first:], steps[first:]
            for state in range(states):
                step = np.int32(np.floor(ON_THE_STEP + scale[state] * running[state]))
                own_steps[state], lowest, highest = step, min(lowest, step), max(highest, step)
        totals = np.zeros((bands, highest - lowest + 1))
        for state in range(len(gains)):
            totals[statistic.band[state], np.uint32(steps[state] - lowest)] += gains[state]
        units[candidate] = 0
        for band in range(bands):
            units[candidate] += best_of_totals(totals, band)[1]
