"""The states that counts are fitted to."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from betverdict.games.states import States
from betverdict.model.cards import Composition
from betverdict.model.count_cards import CountCard
from betverdict.runtime.arrays import Floats, Indexes

COMPACT_STATES = 30_000
_ONE_IN = 7  # these states are enough to find a quantile
_THINNING = 15  # how much less likely a state that no good count bets on is to be kept


class Fitted(NamedTuple):
    card: CountCard
    units: float  # per shoe, on the sample
    name: str = ""  # where it is not the card's usual one
    splits_like_cards: bool = False  # it gives different tags to cards with one effect of removal
    best_of: int = 0  # where every balanced true count of its level was tried: how many there are
    in_team: bool = False  # one of several counts, each for situations that no other of them bets in
    steadiness: float = (
        0  # a shoe's win, squared, over its variance, at the steadiest trigger; 0 if not tried
    )


@dataclass(frozen=True)
class Sample:
    shoe: Composition
    states: States
    evs: Floats
    weights: Floats  # how many times a shoe each state occurs

    @cached_property
    def gains(self) -> Floats:
        return self.evs * self.weights

    @cached_property
    def ceiling(self) -> float:
        return float(self.gains[self.evs > 0].sum())

    def take(self, which: Indexes) -> "Sample":
        return Sample(self.shoe, self.states.take(which), self.evs[which], self.weights[which])

    def compact(self, estimate: Floats, size: int = COMPACT_STATES) -> "Sample":
        """Returns a small sample with the same expected gains, rich in states with a high `estimate`."""
        if len(self.evs) <= size:
            return self
        rest = 1 - min(1.0, 2 * float((self.evs > 0).mean()) + 0.005)
        some = slice(None, None, _ONE_IN)
        contested = (self.evs >= np.quantile(self.evs[some], rest)) | (
            estimate >= np.quantile(estimate[some], rest)
        )
        # A wrong call costs the size of the EV, so big ones are kept more often.
        usual = np.abs(self.evs[contested]).mean()
        interest = np.where(contested, np.abs(self.evs) + usual / 2, usual / _THINNING)
        chances = np.minimum(1, interest * size / interest.sum())
        # Evenly spaced picks spread over the shoes better than random ones, and need no seed.
        kept = np.diff(np.floor(np.cumsum(chances)), prepend=0) > 0
        return Sample(self.shoe, self.states.subset(kept), self.evs[kept], (self.weights / chances)[kept])
