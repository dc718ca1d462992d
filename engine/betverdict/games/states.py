"""States: what is known of the shoe as each round begins."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from betverdict.games.sights import Shows
from betverdict.model.cards import DECK, Card, Composition, Partition, members
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask
from betverdict.runtime.kernel import kernel

BLOCK = 1024  # states whose counts stay in the nearest cache


@dataclass(frozen=True)
class States:
    """These are many states of one shoe. `classes` must tell apart whatever cards their readers do."""

    classes: Partition
    fresh: Integers  # (classes,) the count of each before any card is seen
    unseen: Integers  # (classes, states) int16
    cards_left: Integers  # (states,) the depth that counts go by: all that is unseen, unless it is misjudged
    shown: Shows | None = None  # for a bet that is made after cards are shown; those count as seen

    @classmethod
    def of(
        cls, shoe: Composition, classes: Partition, unseen: Integers, shown: Shows | None = None
    ) -> "States":
        unseen = np.ascontiguousarray(unseen, np.int16)
        return cls(
            classes,
            class_counts(shoe, classes),
            unseen,
            unseen.sum(axis=0, dtype=np.int16).astype(np.int64),
            shown,
        )

    def __len__(self) -> int:
        return len(self.cards_left)

    def take(self, which: Indexes) -> "States":
        unseen, shown = self.unseen.take(which, axis=1), self.shown and self.shown.take(which)
        return replace(self, unseen=unseen, cards_left=self.cards_left.take(which), shown=shown)

    def subset(self, which: Mask) -> "States":
        return self.take(np.flatnonzero(which))

    def class_values(self, card_values: Sequence[float] | Floats) -> Floats:
        values = np.zeros(len(self.fresh))
        values[list(self.classes)] = card_values
        return values

    def running_count(self, card_tags: Sequence[float] | Floats) -> Floats:
        """Returns the sum of the tags of the cards seen."""
        counts = np.zeros(len(self))
        _add_tags(self.class_values(card_tags), self.fresh, self.unseen, counts)
        return counts

    def left_in(self, groups: Sequence[Collection[Card]]) -> Integers:
        """Returns (groups, states): how many cards of each group are unseen."""
        left = np.zeros((len(groups), len(self)), np.int16)
        for row, group in zip(left, groups, strict=True):
            for each in {self.classes[card] for card in group}:
                row += self.unseen[each]
        return left

    def seen_in(self, groups: Sequence[Collection[Card]]) -> Integers:
        """Returns (groups, states)."""
        fresh = [self.fresh[list({self.classes[card] for card in group})].sum() for group in groups]
        return np.array(fresh, np.int16)[:, None] - self.left_in(groups)

    def composition(self, state: int) -> Composition:
        """Returns a shoe in this state: each class's count is put on its first card."""
        counts = dict.fromkeys(DECK, 0)
        for cards, count in zip(members(self.classes), self.unseen[:, state].tolist(), strict=True):
            counts[cards[0]] = count
        return tuple(counts.values())


def class_counts(shoe: Composition, classes: Partition) -> Integers:
    return np.bincount(classes, shoe).astype(np.int64)


@kernel
def _add_tags(class_tags: Floats, fresh: Integers, unseen: Integers, counts: Floats) -> None:
    for first in range(0, len(counts), BLOCK):
        some = counts[first : first + BLOCK]
        for each in range(len(unseen)):
            tag, full, left = class_tags[each], np.int32(fresh[each]), unseen[each, first:]
            for state in range(len(some) if tag else 0):
                some[state] += tag * np.int32(full - left[state])
