"""Branch and bound on the triggers of many counts at once.

A count wins the ceiling less its regret. As its trigger rises it misses more gains and takes fewer losses, so
every trigger of a range misses what the lowest does, and takes what the highest does.
"""

from typing import NamedTuple

import numpy as np

from betverdict.counts.balanced_counts import BalancedCounts
from betverdict.counts.regret import Regrets
from betverdict.counts.sample import Sample
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask

STEPS_PER_CARD = 520  # a trigger is in tenths of a point per deck
_ROUNDING = 1e-3  # of a step: far more than floats lose in a mean or a deviation

# These say where ranges are cut, which changes the work but not the answer.
_CUT_PER_MEAN = 0.3
_CUT_PER_DEVIATION = 0.25
_DEVIATIONS_WORTH_SKIPPING = 0.35
_STRIDE_IN_DEVIATIONS = 0.3


class Ranges(NamedTuple):
    """These are triggers that are not yet ruled out. A count may have several ranges."""

    which: Indexes  # the count
    lowest: Integers
    highest: Integers
    missed: Floats  # at least this, at the lowest trigger
    taken: Floats  # at least this, at the highest

    def subset(self, which: Mask) -> "Ranges":
        kept = np.flatnonzero(which)
        return Ranges(*(field.take(kept) for field in self))

    def joined(self, other: "Ranges") -> "Ranges":
        return Ranges(*map(np.concatenate, zip(self, other, strict=True)))


class Bounds:
    """These are the bounds for a sample in which some state gains. `seen` is (values, states)."""

    def __init__(self, sample: Sample, counts: BalancedCounts, seen: Integers) -> None:
        self.counts, self.ceiling = counts, sample.ceiling
        states, gains = sample.states, sample.gains
        terms = counts.per_free_tag(seen)
        terms *= STEPS_PER_CARD / states.cards_left
        most_left = ((counts.sizes.sum() - seen.sum(axis=0)) / states.cards_left).max()
        self.reach = int(STEPS_PER_CARD * counts.level * most_left) + 2  # in steps, beyond any true count

        # A bound is reached soonest with the dearest states, and a bad count bets on the most extreme ones.
        good, bad = np.flatnonzero(gains > 0), np.flatnonzero(gains < 0)
        good = good[np.argsort(-gains[good])]
        of_good = terms.take(good, axis=1)
        # Of each true count, weighted by what the states gain.
        self.means, self.deviations = counts.moments(of_good, gains[good] / self.ceiling)
        self.misses = Regrets.of(-of_good, gains[good], self.reach)
        bad = bad[np.argsort((gains * np.einsum("ts,ts->s", terms, terms))[bad])]
        self.losses = Regrets.of(terms.take(bad, axis=1), -gains[bad], self.reach)

    def whole_ranges(self, which: Indexes, to_beat: float) -> Ranges:
        """By Cantelli's inequality, a trigger far enough above the mean bets on too little of the ceiling."""
        highest = np.full(len(which), float(self.reach))
        if to_beat > 0:
            spread = np.sqrt(max(0, self.ceiling / to_beat - 1))
            highest = highest.clip(max=self.means[which] + spread * self.deviations[which] + _ROUNDING)
        lowest = np.full(len(which), 1 - self.reach, np.int32)
        return Ranges(which, lowest, np.floor(highest).astype(np.int32), *np.zeros((2, len(which))))

    def narrowed(self, ranges: Ranges, cuts: Integers, to_beat: float, work_limit: int) -> tuple[Ranges, int]:
        """Returns the parts around each cut that might win more than `to_beat`, and the work done."""
        allowed = self.ceiling - to_beat
        # Losses on the trigger itself are left out, which only lowers the bound.
        taken, work = self.losses.above(
            self.counts, ranges.which, cuts - 1, allowed - ranges.missed, work_limit
        )
        lower = ranges._replace(highest=cuts - 1, taken=taken).subset(ranges.missed + taken <= allowed)

        upper = ranges._replace(lowest=cuts).subset(cuts <= ranges.highest)
        missed, more_work = self.misses.above(
            self.counts, upper.which, -upper.lowest, allowed - upper.taken, work_limit - work
        )
        upper = upper._replace(missed=missed).subset(missed + upper.taken <= allowed)
        return lower.joined(upper), work + more_work

    def first_cuts(self, ranges: Ranges) -> Integers:
        """One cut rules out most counts. Where Cantelli's is near, the gains need not be read at all."""
        (usual, deviations), beyond = self._usual_cuts(ranges), ranges.highest + 1
        cuts = np.where(beyond - usual < _DEVIATIONS_WORTH_SKIPPING * deviations, beyond, np.rint(usual))
        return np.asarray(cuts.astype(np.int32).clip(ranges.lowest + 1, beyond))

    def later_cuts(self, ranges: Ranges) -> Integers:
        """Halves each range, but moves out from the first cut in strides that double."""
        usual, deviations = self._usual_cuts(ranges)
        gap = np.maximum(ranges.lowest - usual, usual - ranges.highest).clip(0)
        furthest = gap + np.maximum(gap, _STRIDE_IN_DEVIATIONS * deviations)
        cuts = np.ceil(((ranges.lowest + ranges.highest) / 2).clip(usual - furthest, usual + furthest))
        return np.asarray(cuts.astype(np.int32).clip(ranges.lowest + 1, ranges.highest))

    def _usual_cuts(self, ranges: Ranges) -> tuple[Floats, Floats]:
        deviations = self.deviations[ranges.which]
        return _CUT_PER_MEAN * self.means[ranges.which] + _CUT_PER_DEVIATION * deviations, deviations
