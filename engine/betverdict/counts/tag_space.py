"""Which cards share a tag, and the real-valued tags that whole ones aim at."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from betverdict.games.game import Array
from betverdict.model.cards import BY_RANK, BY_VALUE, Composition, Partition, members, partition_by
from betverdict.model.tags import Tag, tags_for

# Cards of one value get tags of their own where their effects differ by this share of the largest effect.
_WORTH_SPLITTING = 0.1


def rank_means(effects: Array, shoe: Composition) -> Array:
    """Each card's effect, replaced by the mean for its rank."""
    cards = np.bincount(BY_RANK, shoe)
    means: Array = np.bincount(BY_RANK, effects * shoe) / np.maximum(1, cards)
    return means.round(13)[list(BY_RANK)]


@dataclass(frozen=True)
class TagSpace:
    """Tags are searched as short vectors, one entry for each group of cards that is in the shoe."""

    shoe: Composition
    classes: Partition

    @classmethod
    def for_effects(cls, effects: Array, shoe: Composition) -> "TagSpace":
        by_rank = rank_means(effects, shoe)
        margin = _WORTH_SPLITTING * np.abs(effects).max()
        in_shoe = np.array(shoe) > 0
        labels = np.column_stack([BY_VALUE if by_rank.any() else np.zeros(52), np.zeros((52, 2))])
        for column, (partition, values) in enumerate(
            [(BY_VALUE, by_rank), (BY_RANK, effects - by_rank)], start=1
        ):
            for cards in members(partition):
                present = [card for card in cards if in_shoe[card]]
                if present and np.ptp(values[present]) > margin:
                    labels[present, column] = 1 + values[present].round(12)
        # A rank with one odd card still shares its usual tag with the ranks that it resembles.
        for cards in members(BY_RANK):
            values, times = np.unique(labels[list(cards), 2], return_counts=True)
            if by_rank.any() and times.max() == 3:
                labels[[card for card in cards if labels[card, 2] == values[times.argmax()]], 2] = 0
        return cls(
            shoe, partition_by(tuple(label) if in_shoe[card] else None for card, label in enumerate(labels))
        )

    @cached_property
    def groups(self) -> list[tuple[int, ...]]:
        return [cards for cards in members(self.classes) if self.shoe[cards[0]]]

    @cached_property
    def sizes(self) -> Array:
        return np.array([sum(self.shoe[card] for card in cards) for cards in self.groups])

    @cached_property
    def _membership(self) -> Array:
        return np.array([[card in cards for cards in self.groups] for card in range(52)], np.int64)

    def by_card(self, tags: Array) -> Array:
        by_card: Array = self._membership @ tags
        return by_card

    def by_group(self, card_values: Array) -> Array:
        means: Array = (card_values * self.shoe) @ self._membership / self.sizes
        return means

    def printed(self, tags: Array) -> dict[str, Tag]:
        return tags_for(self.by_card(tags).tolist(), self.shoe)
