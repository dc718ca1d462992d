"""Fits a table of thresholds by the cards left."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from betverdict.counts.sample import Sample
from betverdict.counts.thresholds import best_thresholds
from betverdict.model.count_cards import Depth
from betverdict.runtime.arrays import Floats, Indexes, Integers

_FEW_DEPTHS = 12  # a shoe with no more than these gets a row for each
_RARE_SHARE = 0.003  # the very deepest states are too few to fit a row of their own


@dataclass(frozen=True)
class DepthBands:
    floors: tuple[int, ...]  # ascending; the first band also takes anything below its floor

    @classmethod
    def for_depths(cls, cards_left: Integers, usual_floors: Sequence[int]) -> "DepthBands":
        depths = np.flatnonzero(np.bincount(cards_left))
        if len(depths) <= _FEW_DEPTHS:
            return cls(tuple(depths.tolist()))
        reached = cls(tuple(usual_floors)).band_of(depths[depths >= np.quantile(cards_left, _RARE_SHARE)])
        return cls(tuple(usual_floors[band] for band in np.unique(reached)))

    def band_of(self, cards_left: Integers) -> Indexes:
        bands = np.searchsorted(self.floors, np.arange(cards_left.max(initial=0) + 1), side="right") - 1
        return np.asarray(bands.clip(0).astype(np.uint8).take(cards_left))

    def fitter(self, sample: Sample) -> Callable[[Floats], tuple[Integers, Floats]]:
        """Returns a function that gives a statistic's best threshold in each band, and what that wins."""
        bands = self.band_of(sample.states.cards_left)
        return lambda statistic: best_thresholds(statistic, bands, len(self.floors), sample.gains)

    def rows(self, thresholds: Integers, units: Floats, weights: Floats | None = None) -> tuple[Depth, ...]:
        """Returns the printed table, from the top of the shoe down, with like rows joined."""
        rows: list[Depth] = []
        for band, floor in enumerate([0, *self.floors[1:]]):
            row = Depth(cards_left=floor, threshold=None)
            if units[band] > 0:
                row = Depth(
                    cards_left=floor,
                    threshold=thresholds[band],
                    weight=0 if weights is None else weights[band],
                )
            if not rows or (row.threshold, row.weight) != (rows[-1].threshold, rows[-1].weight):
                rows.append(row)
        return tuple(reversed(rows))
