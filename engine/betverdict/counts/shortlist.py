"""Whole-number tags that lie close to real-valued ones.

Changing a tag or two at a time stalls, because balance ties the tags together. So a beam search builds
many good vectors at once, and only a shortlist is played on the sample.
"""

from dataclasses import dataclass

import numpy as np

from betverdict.counts.beam import beam
from betverdict.runtime.arrays import Floats, Integers, distinct_rows

_STRETCHES = (0.8, 0.95, 1.1, 1.3, 1.7, 2.5, 4.0)  # the ideal's largest tag, as a multiple of the level
_MOST_COPIES = 16  # of one vector among the candidates, as a rule

# Two special costs of drift. A count that may have any balance is the same count when all its tags shift.
BALANCED, ANY_BALANCE = None, 0


@dataclass(frozen=True)
class Target:
    ideal: Floats  # (groups,) real tags, at any scale
    sizes: Integers  # (groups,) cards in each group
    # How much a wrong mean tag costs, against the same error spread at random.
    drift_cost: float | None

    def shortlist(self, level: int, length: int) -> Integers:
        scaled = self.ideal * level / np.abs(self.ideal).max()
        return self.best(
            np.vstack([beam(scaled * stretch, self.sizes, level) for stretch in _STRETCHES]), level, length
        )

    def neighbours(self, tags: Integers, level: int, length: int) -> Integers:
        steps = np.vstack(
            [np.zeros(len(tags), np.int64), *(sign * np.eye(len(tags), dtype=np.int64) for sign in (1, -1))]
        )
        return self.best((tags + steps[:, None] + steps).reshape(-1, len(tags)), level, length)

    def best(self, candidates: Integers, level: int, length: int) -> Integers:
        """Returns the tags at this level that correlate best with the ideal, save multiples."""
        columns = np.ascontiguousarray(candidates.T)
        at_level = np.maximum(columns.max(axis=0), -columns.min(axis=0)) == level
        candidates = self._distinct(candidates[at_level], length)
        if self.drift_cost == ANY_BALANCE:
            candidates = self._with_most_zeros(candidates, level)
        return self._cheapest(distinct_rows(candidates)[0], length)

    def best_of_any_level(self, candidates: Integers, length: int) -> Integers:
        return self._cheapest(distinct_rows(self._distinct(candidates, length))[0], length)

    def _distinct(self, candidates: Integers, length: int) -> Integers:
        """Returns enough of the best to hold so many that differ. None is flat, or a multiple of another."""
        if self.drift_cost is BALANCED:
            candidates = candidates[candidates @ self.sizes == 0]
        columns = np.ascontiguousarray(candidates.T)
        candidates = self._cheapest(candidates[(columns != columns[0]).any(axis=0)], _MOST_COPIES * length)
        return np.asarray(candidates[np.gcd.reduce(candidates, axis=1) == 1])

    def _cheapest(self, candidates: Integers, length: int) -> Integers:
        (shapes, drifts), (ideal_shape, ideal_drift) = self._standard(candidates), self._standard(self.ideal)
        correlations = shapes @ (ideal_shape * self.sizes / self.sizes.sum())
        costs = 2 * (1 - correlations) + (self.drift_cost or 0) * (drifts - ideal_drift) ** 2
        return candidates[np.argsort(costs.round(12), kind="stable")[:length]]

    def _with_most_zeros(self, candidates: Integers, level: int) -> Integers:
        """Returns the shift that keeps a vector within its level and has the fewest cards to count."""
        candidates = candidates[np.gcd.reduce(candidates - candidates[:, :1], axis=1) == 1]
        shifted = candidates[:, None] + np.arange(-level, level + 1)[:, None]
        zeros = np.where(np.abs(shifted).max(axis=2) == level, (shifted == 0) @ self.sizes, -1)
        return np.asarray(shifted[np.arange(len(shifted)), zeros.argmax(axis=1)])

    def _standard(self, tags: Integers) -> tuple[Floats, Floats]:
        """Returns tags with mean 0 and deviation 1, and their mean on that scale."""
        shares = self.sizes / self.sizes.sum()
        mean = tags @ shares
        centred = tags - mean[..., None]
        deviation = np.sqrt(centred**2 @ shares)
        return centred / deviation[..., None], mean / deviation
