"""A quick estimate of a counter who adapts to whatever the house does. It says which settings to refit for.

At each depth it takes whichever wins most of its old counts and the least-squares tags of the pays in force,
each at its best threshold for that depth. A refit may find a better kind of count than any of these.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from betverdict.counts.retuning import leads_in_steps
from betverdict.counts.thresholds import best_thresholds
from betverdict.games.states import States
from betverdict.model.strategy import Count
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask

_BANDS = 32
_STEPS_TO_A_UNIT = 1000  # of EV
_FARTHEST = 5000  # steps; a count this far out always bets, or never does
_ENOUGH_STATES = 50_000
_STATES_AT_A_TIME = 10_000


@dataclass(frozen=True)
class Readings:
    """This is what the counter can read of each state."""

    bands: Indexes
    leads: Floats  # (counts, states)
    estimates: Floats  # (outcomes, states): each one's chance, by least-squares tags

    def take(self, which: Indexes) -> "Readings":
        return Readings(self.bands[which], self.leads.take(which, 1), self.estimates.take(which, 1))

    def statistics(self, estimated_evs: Floats) -> Floats:
        return np.vstack([self.leads, _STEPS_TO_A_UNIT * estimated_evs]).clip(-_FARTHEST, _FARTHEST)


@dataclass(frozen=True)
class Reader:
    counts: Sequence[Sequence[Count]]  # each is one count, or a team's, of which one bets in any situation
    slopes: Floats  # (outcomes, classes)

    @classmethod
    def of(
        cls, counts: Sequence[Sequence[Count]], states: States, chances: Floats, weights: Floats
    ) -> "Reader":
        some = np.arange(0, len(states), 1 + len(states) // _ENOUGH_STATES)
        shares = _shares(states.take(some))
        weighted = shares * weights[some]
        slopes = np.linalg.lstsq(
            weighted @ shares.T, weighted @ chances[:, some].T.astype(float), rcond=1e-12
        )[0]
        return cls(counts, slopes.T)

    def read(self, states: States) -> Readings:
        leads = [
            np.fmax.reduce([leads_in_steps(count, states) for count in team], initial=-_FARTHEST)
            for team in self.counts
        ]
        bands = ((states.cards_left - 1) * _BANDS // states.fresh.sum()).astype(np.uint8)
        parts = np.array_split(np.arange(len(states)), 1 + len(states) // _STATES_AT_A_TIME)
        estimates = np.hstack([self.slopes @ _shares(states.take(each)) for each in parts], dtype=np.float32)
        return Readings(bands, np.reshape(leads, (len(leads), len(states))), estimates)


def _shares(states: States) -> Floats:
    return np.asarray(states.unseen / np.maximum(1, states.cards_left))


@dataclass(frozen=True)
class Adapted:
    """It holds, for each band of depths: which statistic to go by, and from what threshold."""

    statistics: Indexes
    thresholds: Integers

    @classmethod
    def to(cls, statistics: Floats, bands: Indexes, gains: Floats) -> "Adapted":
        if not len(gains):
            return cls(np.zeros(_BANDS, np.int64), np.full(_BANDS, _FARTHEST + 1))
        fits = [best_thresholds(each, bands, _BANDS, gains) for each in statistics]
        thresholds, units = map(np.array, zip(*fits, strict=True))
        best = units.argmax(axis=0)
        never = np.full(_BANDS, _FARTHEST + 1)
        return cls(best, np.where(units.max(axis=0) > 0, thresholds[best, np.arange(_BANDS)], never))

    def bets(self, statistics: Floats, bands: Indexes) -> Mask:
        least = np.where(self.statistics == np.arange(len(statistics))[:, None], self.thresholds, np.inf)
        return np.asarray((statistics >= least.take(bands, axis=1)).any(axis=0))
