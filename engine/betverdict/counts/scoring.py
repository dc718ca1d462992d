"""Scores many whole tags at once. Most of a fit is spent here."""

from typing import NamedTuple

import numpy as np

from betverdict.counts.thresholds import ON_THE_STEP, best_of_totals
from betverdict.games.states import BLOCK
from betverdict.runtime.arrays import Floats, Indexes, Integers
from betverdict.runtime.kernel import kernel

_USUAL_TOTALS = 1 << 14


class Statistic(NamedTuple):
    """It is the running count times a scale, rounded down. Each band of states has its own threshold."""

    scale: Floats
    band: Indexes
    counts_cards_left: bool = False  # the count starts from minus the sum of the shoe's tags


def scores(
    candidates: Integers, statistic: Statistic, seen: Integers, sizes: Integers, gains: Floats
) -> Floats:
    """What each row of tags wins at its best thresholds. `seen` is (groups, states)."""
    starts = -(candidates @ sizes) * statistic.counts_cards_left
    units, totals, scored = np.empty(len(candidates)), np.empty(_USUAL_TOTALS), 0
    tags, bands = np.column_stack([candidates, starts]).astype(np.int16), int(statistic.band.max()) + 1
    running, steps = np.empty(BLOCK, np.int16), np.empty(len(gains), np.int32)
    while True:
        scored += _score(
            tags[scored:], statistic, bands, seen, gains, (running, steps, totals), units[scored:]
        )
        if scored == len(tags):
            return units
        totals = np.empty(4 * len(totals))


@kernel
def _score(
    tags: Integers,
    statistic: Statistic,
    bands: int,
    seen: Integers,
    gains: Floats,
    scratch: tuple[Integers, Integers, Floats],
    units: Floats,
) -> int:
    """A row of tags ends with its start. Returns the rows scored before one whose totals do not fit."""
    running, steps, totals = scratch
    for candidate in range(len(tags)):
        lowest, highest = np.int32(2**30), np.int32(-(2**30))
        for first in range(0, len(gains), BLOCK):
            states, start = min(BLOCK, len(gains) - first), tags[candidate, len(seen)]
            for state in range(states):
                running[state] = start
            for group in range(len(seen)):
                tag, cards = tags[candidate, group], seen[group, first:]
                for state in range(states if tag else 0):
                    running[state] += tag * cards[state]
            scale, own_steps = statistic.scale[first:], steps[first:]
            for state in range(states):
                step = np.int32(np.floor(ON_THE_STEP + scale[state] * running[state]))
                own_steps[state], lowest, highest = step, min(lowest, step), max(highest, step)
        width = highest - lowest + 1
        if bands * width > len(totals):
            return candidate
        for place in range(bands * width):
            totals[place] = 0
        for state in range(len(gains)):
            totals[np.uint32(statistic.band[state] * width + steps[state] - lowest)] += gains[state]
        units[candidate] = 0
        for band in range(bands):
            units[candidate] += best_of_totals(totals[band * width : (band + 1) * width])[1]
    return len(tags)
