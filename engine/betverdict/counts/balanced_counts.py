"""Every balanced count of one level on the ten values, each named by a number."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from betverdict.model.cards import BY_VALUE, Card, Composition, members
from betverdict.model.tags import Tag, tags_for
from betverdict.runtime.arrays import Floats, Indexes, Integers
from betverdict.runtime.kernel import kernel

FREE_TAGS = 9


@dataclass(frozen=True)
class BalancedCounts:
    """Balance fixes the tag of the commonest value. The other nine are three triples, which counts share."""

    shoe: Composition
    level: int

    def __post_init__(self) -> None:
        if self.level not in (1, 2):
            raise ValueError(f"only the counts of levels 1 and 2 can be listed, not level {self.level}")

    def __len__(self) -> int:
        return len(self.triples_of)

    @cached_property
    def values(self) -> list[list[Card]]:
        """Returns the cards of each value that is in the shoe, commonest last."""
        present = ([card for card in cards if self.shoe[card]] for cards in members(BY_VALUE))
        return sorted(filter(None, present), key=self._size)

    @cached_property
    def sizes(self) -> Integers:
        return np.array([self._size(cards) for cards in self.values])

    @cached_property
    def triples(self) -> Integers:
        return np.array(list(product(range(-self.level, self.level + 1), repeat=3)), np.int16)

    @cached_property
    def triples_of(self) -> Indexes:
        """Returns (counts, 3): the rows of `triples` that make up each count."""
        sizes = np.pad(self.sizes[:-1], (0, FREE_TAGS + 1 - len(self.sizes))).reshape(3, 3)
        # A value that the shoe lacks has the tag 0.
        first, second, third = (np.flatnonzero(~self.triples[:, each == 0].any(axis=1)) for each in sizes)
        heads = np.stack(np.meshgrid(first, second, indexing="ij"), axis=-1).reshape(-1, 2)
        sums = (sizes @ self.triples.T).astype(np.int16)
        excess = np.abs((sums[0, heads[:, 0]] + sums[1, heads[:, 1]])[:, None] + sums[2, third])

        def has_tag(size: int) -> Integers:
            has = (np.abs(self.triples) == size).any(axis=1)
            found: Integers = has[heads].any(axis=1)[:, None] | has[third] | (excess == size * commonest)
            return found

        commonest = int(self.sizes[-1])
        balances = np.any([excess == size * commonest for size in range(self.level + 1)], axis=0)
        # At these levels, tags have no common factor just when one of them is 1 or -1.
        is_count = balances & has_tag(self.level) & has_tag(1)
        head, tail = np.divmod(np.flatnonzero(is_count).astype(np.int32), len(third))
        return np.column_stack([heads.astype(np.uint8).take(head, axis=0), third.astype(np.uint8).take(tail)])

    def tags(self, count: int) -> Integers:
        """Returns one for each of `values`."""
        free = self.triples[self.triples_of[count]].ravel()[: len(self.values) - 1]
        return np.append(free, -(free @ self.sizes[:-1]) // self.sizes[-1])

    def per_free_tag(self, seen: Integers) -> Floats:
        """Returns what each free tag adds to each state's running count, with its part of the fixed one."""
        added = np.zeros((FREE_TAGS, seen.shape[1]))
        for row, cards, size in zip(added, seen[:-1], self.sizes, strict=False):
            row[:] = cards - size / self.sizes[-1] * seen[-1]
        return added

    def moments(self, terms: Floats, shares: Floats) -> tuple[Floats, Floats]:
        """Returns each count's mean and standard deviation, over states whose free tags have `terms`."""
        mean = terms @ shares
        centred = terms - mean[:, None]
        covariance = ((centred * shares) @ centred.T).reshape(3, 3, 3, 3).swapaxes(1, 2)
        means, variances = np.zeros((2, len(self)))
        _add_moments(
            self.triples_of,
            mean.reshape(3, 3) @ self.triples.T,
            self.triples @ covariance @ self.triples.T,
            means,
            variances,
        )
        return means, np.sqrt(variances.clip(0))

    def printed(self, count: int) -> dict[str, Tag]:
        tags = zip(self.values, self.tags(count).tolist(), strict=True)
        tag_of = {card: tag for cards, tag in tags for card in cards}
        return tags_for([tag_of.get(card, 0) for card in range(len(self.shoe))], self.shoe)

    def _size(self, cards: list[Card]) -> int:
        return sum(self.shoe[card] for card in cards)


@kernel
def _add_moments(
    triples_of: Indexes, triple_means: Floats, covariances: Floats, means: Floats, variances: Floats
) -> None:
    for count in range(len(means)):
        rows = triples_of[count]
        for one in range(3):
            means[count] += triple_means[one, rows[one]]
            for other in range(3):
                variances[count] += covariances[one, other, rows[one], rows[other]]
