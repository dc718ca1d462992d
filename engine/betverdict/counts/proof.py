"""Searches every balanced true count of a level, to show that none wins more than a given one.

Nothing is left to chance: a count is either played on the whole sample, or ruled out by a bound that holds.
"""

from typing import NamedTuple

import numpy as np

from betverdict.counts.balanced_counts import BalancedCounts
from betverdict.counts.sample import Sample
from betverdict.counts.thresholds import best_threshold
from betverdict.counts.trigger_ranges import STEPS_PER_CARD, Bounds, Ranges
from betverdict.model.tags import Tag
from betverdict.runtime.arrays import Indexes

WORK_LIMIT = 16_000_000  # in blocks of states read, which makes about 0.6 s

_WORK_TO_CUT_A_RANGE = 1
_WORK_TO_PLAY_A_COUNT = 400
_STATES_PLAYED_PER_WORK = 8
_TIE = 1e-9  # sums of the same gains in another order differ by less than this share
_LIKELIEST = 100
_MOST_CUTS = 10
_TRIAL_ONE_IN = 251
_HOPELESS = 1.5  # times the limit, as a trial foretells the work


class Exhausted(NamedTuple):
    tried: int  # how many balanced counts of this level there are
    better: dict[str, Tag] | None  # the printed tags of the very best one, if it wins more than `to_beat`
    is_complete: bool  # False if the work limit was reached first; `better` is then the best found


def search_every_count(sample: Sample, level: int, to_beat: float) -> Exhausted:
    """Each count bets at its best trigger, in tenths.

    `sample.states` must tell the ten values apart.
    """
    counts = BalancedCounts(sample.shoe, level)
    if not len(counts) or sample.ceiling <= max(0, to_beat) * (1 + _TIE):
        return Exhausted(len(counts), None, True)
    search = _Search(sample, counts, to_beat)
    is_complete = search.run()
    return Exhausted(len(counts), None if search.best is None else counts.printed(search.best), is_complete)


class _Search:
    def __init__(self, sample: Sample, counts: BalancedCounts, to_beat: float) -> None:
        self.sample, self.counts = sample, counts
        self.seen = sample.states.seen_in(counts.values)
        self.bounds = Bounds(sample, counts, self.seen)
        self.to_beat = max(to_beat * (1 + _TIE), sample.ceiling * _TIE)
        self.best: int | None = None
        self.played: set[int] = set()
        self.work = 0

    def run(self) -> bool:
        """Returns False if the work runs out.

        The likeliest counts go first: a higher `to_beat` rules out more.
        """
        separation = self.bounds.means / (self.bounds.deviations + 1)
        self._play(int(separation.argmax()))
        likeliest = min(_LIKELIEST, len(separation))
        is_likely = separation >= np.partition(separation, -likeliest)[-likeliest]
        likely, others = np.flatnonzero(is_likely), np.flatnonzero(~is_likely)
        return self._settle(likely) and not self._is_hopeless(others) and self._settle(others)

    def _is_hopeless(self, which: Indexes) -> bool:
        share_of_limit = int(_HOPELESS * WORK_LIMIT / _TRIAL_ONE_IN)
        return self._contenders(which[::_TRIAL_ONE_IN], share_of_limit) is None

    def _settle(self, which: Indexes) -> bool:
        """Plays those of the counts that the bounds cannot rule out. False if the work runs out."""
        if (ranges := self._contenders(which, WORK_LIMIT - self.work)) is None:
            return False
        most_units = self.sample.ceiling - ranges.missed - ranges.taken
        for each in np.argsort(-most_units, kind="stable"):
            if most_units[each] < self.to_beat:
                break
            if self.work > WORK_LIMIT:
                return False
            self._play(int(ranges.which[each]))
        return True

    def _contenders(self, which: Indexes, work_limit: int) -> Ranges | None:
        ranges, stop = self.bounds.whole_ranges(which, self.to_beat), self.work + work_limit
        single = ranges.subset(np.zeros(len(which), bool))
        for cut in range(_MOST_CUTS):
            self.work += _WORK_TO_CUT_A_RANGE * len(ranges.which)
            cuts = self.bounds.later_cuts(ranges) if cut else self.bounds.first_cuts(ranges)
            ranges, work = self.bounds.narrowed(ranges, cuts, self.to_beat, stop - self.work)
            self.work += work
            if self.work > stop:
                return None
            is_wide = ranges.lowest < ranges.highest
            single, ranges = single.joined(ranges.subset(~is_wide)), ranges.subset(is_wide)
        return single.joined(ranges)

    def _play(self, count: int) -> None:
        if count in self.played:
            return
        self.played.add(count)
        self.work += _WORK_TO_PLAY_A_COUNT + len(self.sample.evs) // _STATES_PLAYED_PER_WORK
        running = np.einsum("v,vs->s", self.counts.tags(count).astype(np.int16), self.seen)
        # Dividing last puts a true count that is exactly on a step on it.
        steps = running * float(STEPS_PER_CARD) / self.sample.states.cards_left
        units = best_threshold(steps, self.sample.gains).units
        if units > self.to_beat:
            self.best, self.to_beat = count, units * (1 + _TIE)
