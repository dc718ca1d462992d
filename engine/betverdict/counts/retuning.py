"""Moves a count's thresholds, and leaves its statistic alone."""

from dataclasses import replace

import numpy as np

from betverdict.counts.sample import Sample
from betverdict.counts.tallies import all_pairs, pair_sum, squared_excess
from betverdict.counts.thresholds import best_thresholds
from betverdict.games.states import States
from betverdict.model.strategy import Count, moved_by
from betverdict.runtime.arrays import Floats, Indexes

_STEPS_TO_A_POINT = {"per-deck": 2, "pairs": 10}
_NEVER_PAIRS = 1000
_ON_THE_STEP = 1e-9


def retuned(count: Count, sample: Sample) -> Count:
    """With the best threshold for these EVs in each row that has one."""
    if count.statistic == "always":
        return count
    shifts, units = best_shifts(count, sample, _row_of(count, sample.states), len(count.thresholds))
    rows = (
        moved_by(row, shift) if won > 0 else row._replace(threshold=None)
        for row, shift, won in zip(count.thresholds, shifts.tolist(), units, strict=True)
    )
    return replace(count, thresholds=tuple(rows))


def best_shifts(count: Count, sample: Sample, band_of: Indexes, bands: int) -> tuple[Floats, Floats]:
    """For each band of states: what is best added to the count's thresholds, and what it then wins."""
    steps, sign = _STEPS_TO_A_POINT.get(count.statistic, 1), 1 if ">" in count.comparison else -1
    leads = sign * steps * _leads(count, sample.states) + (
        _ON_THE_STEP if "=" in count.comparison else -_ON_THE_STEP
    )
    may_bet = ~np.isnan(leads)
    if not may_bet.any():
        return np.zeros(bands), np.zeros(bands)
    shifts, units = best_thresholds(
        leads[may_bet], band_of[may_bet].astype(np.uint8), bands, sample.gains[may_bet]
    )
    return sign * shifts / steps, units


def _row_of(count: Count, states: States) -> Indexes:
    return np.searchsorted([-row.cards_left for row in count.thresholds], -states.cards_left)


def _leads(count: Count, states: States) -> Floats:
    """The statistic less its threshold, or NaN where the count never bets."""
    _, thresholds, weights = np.array(count.thresholds, float).T.take(_row_of(count, states), axis=1)
    if count.situations and states.shown:
        names, situation_of = states.shown.situations
        thresholds += np.array([dict(count.situations).get(name) for name in names], float)[situation_of]
    running, left = (
        count.start + states.running_count(count.tags),
        states.left_in(count.tallies).astype(np.int32),
    )
    match count.statistic:
        case "per-deck":
            value = running * 52 / states.cards_left
        case "squares":
            value = squared_excess(left) + weights * running
        case "pairs":
            value = np.where(pair_sum(left), all_pairs(left) / np.maximum(1, pair_sum(left)), _NEVER_PAIRS)
        case _:
            value = running
    return np.asarray(value - thresholds)
