"""The fitting states, and the estimates that they give."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from betverdict.games.states import States
from betverdict.model.record import Estimate
from betverdict.model.table import Table
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask, Numbers


@dataclass(frozen=True)
class WeightedRounds:
    """These are rounds before the cut, shoe by shoe."""

    weights: Numbers  # how many times a shoe each occurs
    shoe_of: Indexes  # all 0 when enumerated
    shoes: int | None  # None when enumerated

    def take(self, which: Indexes) -> "WeightedRounds":
        return WeightedRounds(self.weights[which], self.shoe_of[which], self.shoes)

    def ratio(self, top: Numbers, bottom: Numbers | int) -> Estimate:
        """Returns the weighted sum of `top` over that of `bottom`."""
        if self.shoes is None:
            value = (top * self.weights).sum() / (bottom * self.weights).sum()
            return Estimate.exactly(value) if isinstance(value, Fraction) else Estimate(value=value, error=0)
        tops = self._by_shoe(top)
        bottoms = bottom * self._rounds if isinstance(bottom, int) else self._by_shoe(bottom)
        value = tops.sum() / bottoms.sum()
        return Estimate(value=value, error=float(np.linalg.norm(tops - value * bottoms)) / bottoms.sum())

    def share(self, which: Mask) -> Estimate:
        return self.ratio(which if self.shoes else 1 * which, 1)

    def centred(self, values: Floats) -> Floats:
        return np.asarray(values - np.average(values, weights=self.weights.astype(float)))

    def best_multiple(self, statistic: Floats, moves: Floats) -> Floats:
        weighted = self.weights.astype(float) * statistic
        return np.asarray(statistic * (weighted @ moves) / (weighted @ statistic or 1))

    def explained_by(self, statistic: Floats, moves: Floats) -> Floats:
        """Returns what the best multiple of `statistic` takes off the square of each move.

        The multiple's own square has the same sum, but an error made from it would leave out the slope's.
        """
        fitted = self.best_multiple(statistic, moves)
        return np.asarray(fitted * (2 * moves - fitted))

    def _by_shoe(self, values: Numbers | int) -> Floats:
        return np.add.reduceat(values * self.weights, self.firsts)

    @cached_property
    def _rounds(self) -> Floats:
        return self._by_shoe(1)

    @cached_property
    def firsts(self) -> Indexes:
        """Returns where each shoe starts."""
        return np.flatnonzero(np.diff(self.shoe_of, prepend=-1))


@dataclass(frozen=True)
class Survey(WeightedRounds):
    states: States
    chances: Floats  # (outcomes, states)
    reach: Integers  # a round is played while fewer cards than this are behind the cut
    numbers: Integers  # of each round in its shoe, from 1

    def arrays(self) -> tuple[Numbers, ...]:
        states = self.states.unseen, self.states.cards_left
        return self.weights, self.shoe_of, *states, self.chances, self.reach, self.numbers

    def at(self, table: Table) -> "Survey":
        """Returns the rounds that are left by a table with a shallower cut, or an earlier last round."""
        is_left = (self.reach > table.shoe.cards_behind_cut) & (self.numbers <= (table.last_round or np.inf))
        if is_left.all():
            return self
        left = np.flatnonzero(is_left)
        rounds, places = self.take(left), (self.reach[left], self.numbers[left])
        states, chances = self.states.take(left), self.chances.take(left, axis=1)
        return Survey(rounds.weights, rounds.shoe_of, self.shoes, states, chances, *places)
