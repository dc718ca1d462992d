"""Which cards share a tag, and the real-valued tags that whole ones aim at."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from betverdict.model.cards import (
    BY_RANK,
    BY_SUIT,
    BY_VALUE,
    DECK,
    ONE_CLASS,
    Card,
    Composition,
    Partition,
    members,
    partition_by,
)
from betverdict.model.tags import Tag, Tags, tags_by_card, tags_for
from betverdict.runtime.arrays import Floats, Indexes, Integers

# Cards of one value get tags of their own where their effects differ by this share of the largest effect.
_WORTH_SPLITTING = 0.1
_SAME_EFFECT = 7  # decimal places of the largest effect


def rank_means(effects: Floats, shoe: Composition) -> Floats:
    """Returns each card's effect, replaced by the mean for its rank."""
    cards = np.bincount(BY_RANK, shoe)
    means: Floats = np.bincount(BY_RANK, effects * shoe) / np.maximum(1, cards)
    return means.round(13)[list(BY_RANK)]


@dataclass(frozen=True)
class TagSpace:
    """Tags are searched as short vectors, one entry for each group of cards that is in the shoe."""

    shoe: Composition
    classes: Partition

    @classmethod
    def for_effects(cls, effects: Floats, shoe: Composition) -> "TagSpace":
        """Cards of one value share a tag unless their effects differ much. If no rank matters, suits do."""
        kin = BY_VALUE if rank_means(effects, shoe).any() else BY_SUIT if effects.any() else ONE_CLASS
        labels: dict[Card, tuple[int, float]] = {}
        for family, cards in enumerate(members(kin)):
            present = [card for card in cards if shoe[card]]
            split = present and np.ptp(effects[present]) > _WORTH_SPLITTING * np.abs(effects).max()
            labels |= {card: (family, effects[card].round(12) if split else 0) for card in present}
        return cls(shoe, partition_by(map(labels.get, DECK)))

    @cached_property
    def groups(self) -> list[tuple[int, ...]]:
        return [cards for cards in members(self.classes) if self.shoe[cards[0]]]

    @property
    def tells_values_apart(self) -> bool:
        return all(len({BY_VALUE[card] for card in cards}) == 1 for cards in self.groups)

    @cached_property
    def sizes(self) -> Integers:
        return np.array([sum(self.shoe[card] for card in cards) for cards in self.groups])

    @cached_property
    def _membership(self) -> Integers:
        return np.array([[card in cards for cards in self.groups] for card in range(52)], np.int64)

    def by_card(self, tags: Integers) -> Integers:
        by_card: Floats = self._membership @ tags
        return by_card

    def by_group(self, card_values: Floats) -> Floats:
        means: Floats = (card_values * self.shoe) @ self._membership / self.sizes
        return means

    def kinships(self, effects: Floats) -> Indexes:
        """Returns a number for each group, which those with the same effect of removal share."""
        shares = self.by_group(effects) / np.abs(effects).max()
        return np.unique(shares.round(_SAME_EFFECT), return_inverse=True)[1]

    def vector(self, printed: Tags) -> Integers:
        return self.by_group(np.array(tags_by_card(printed))).round().astype(np.int64)

    def printed(self, tags: Integers) -> dict[str, Tag]:
        return tags_for(self.by_card(tags).tolist(), self.shoe)
