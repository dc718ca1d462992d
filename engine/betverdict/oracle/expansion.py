"""Any EV to second order, from its value with no card, one card and two cards gone.

These are the first parts of Hoeffding's decomposition, which are uncorrelated at each depth.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from betverdict.games.states import States, class_counts
from betverdict.model.cards import Composition, Partition, members
from betverdict.runtime.arrays import Floats, Integers

_STATES_AT_A_TIME = 2_000


@dataclass(frozen=True)
class Expansion:
    classes: Partition
    fresh: Integers  # (classes,)
    ev: float
    effects: Floats  # (classes,)
    together: Floats  # (classes, classes): what two cards do beyond their own effects

    @classmethod
    def of(
        cls, evs: Callable[[States], Floats], shoe: Composition, classes: Partition, order: int
    ) -> "Expansion":
        """With an `order` of 1, no two cards are taken out together."""
        fresh, size = class_counts(shoe, classes), sum(shoe)
        one = np.eye(len(fresh), dtype=int)
        first, second = np.triu_indices(len(fresh) if order > 1 else 0)
        gone = np.vstack([0 * fresh, one, one[first] + one[second]])
        possible = (gone <= fresh).all(axis=1, keepdims=True)
        ev, *others = evs(States.of(shoe, classes, (fresh - gone * possible).T))
        effects, both = np.split(np.array(others) - ev, [len(fresh)])
        together = np.zeros(one.shape)
        beyond = both - (effects[first] + effects[second]) * (size - 1) / max(1, size - 2)
        together[first, second] = together[second, first] = beyond
        return cls(classes, fresh, float(ev), effects, together)

    def scales(self, cards_left: Integers) -> tuple[Floats, Floats]:
        """Returns what the sums over the cards seen, and over their pairs, are multiplied by."""
        size = self.fresh.sum()
        pairs_left = np.maximum(1, cards_left * (cards_left - 1))
        return (size - 1) / np.maximum(1, cards_left), (size - 2) * (size - 3) / pairs_left

    def first_order(self, states: States) -> Floats:
        return states.running_count(self.effects[list(self.classes)]) * self.scales(states.cards_left)[0]

    def second_order(self, states: States) -> Floats:
        sums, seen = [], states.seen_in(members(self.classes))
        for some in np.array_split(seen, len(states) // _STATES_AT_A_TIME + 1, axis=1):
            counts = some.astype(float)
            with_others = self.together @ counts - self.together.diagonal()[:, None]
            sums.append(np.einsum("cs,cs->s", with_others, counts) / 2)
        return np.asarray(np.concatenate(sums) * self.scales(states.cards_left)[1])

    def deviation(self, cards_left: Integers) -> Floats:
        """Returns the standard deviation of this estimate, over the shoes that have so many cards left."""
        size, left = int(self.fresh.sum()), np.maximum(2.0, cards_left)
        seen, pairs = np.maximum(0, size - left), np.outer(self.fresh, self.fresh) - np.diag(self.fresh)
        first = self.fresh @ self.effects**2 / size * (size - 1) * seen / left
        second = (pairs * self.together**2).sum() / max(1, pairs.sum()) * (size - 2) * (size - 3) / 2
        return np.asarray(np.sqrt(first + second * seen * (seen - 1).clip(0) / (left * (left - 1))))

    def __call__(self, states: States) -> Floats:
        return np.asarray(self.ev + self.first_order(states) + self.second_order(states))
