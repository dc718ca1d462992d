"""Any EV to second order, from its value with no card, one card and two cards gone.

These are the first parts of Hoeffding's decomposition, which are uncorrelated at each depth.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from betverdict.games.game import Array
from betverdict.games.states import States, class_counts
from betverdict.model.cards import Composition, Partition, members

_STATES_AT_A_TIME = 2_000


@dataclass(frozen=True)
class Expansion:
    classes: Partition
    fresh: Array  # (classes,)
    ev: float
    effects: Array  # (classes,)
    together: Array  # (classes, classes): what two cards do beyond their own effects

    @classmethod
    def of(
        cls, evs: Callable[[States], Array], shoe: Composition, classes: Partition, order: int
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

    def first_order(self, states: States) -> Array:
        running = states.running_count(self.effects[list(self.classes)])
        return np.asarray(running * (self.fresh.sum() - 1) / states.cards_left)

    def second_order(self, states: States) -> Array:
        size, depth, sums = self.fresh.sum(), states.cards_left, []
        for left in np.array_split(
            states.left_in(members(self.classes)), len(states) // _STATES_AT_A_TIME + 1, axis=1
        ):
            seen = (self.fresh[:, None] - left).astype(float)
            sums.append(((self.together @ seen - self.together.diagonal()[:, None]) * seen).sum(axis=0) / 2)
        return np.asarray(np.concatenate(sums) * (size - 2) * (size - 3) / np.maximum(1, depth * (depth - 1)))

    def __call__(self, states: States) -> Array:
        return np.asarray(self.ev + self.first_order(states) + self.second_order(states))
