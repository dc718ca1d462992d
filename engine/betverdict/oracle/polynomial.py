"""The chance of each outcome as a polynomial in the cards left, and its exact value."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm, perm

import numpy as np

from betverdict.model.cards import DECK, Card, Composition, Partition, partition_by
from betverdict.runtime.arrays import Floats, Indexes, Integers


@dataclass(frozen=True)
class Polynomial:
    """P(outcome) is the sum, over its terms, of orders * prod(left[group] - taken) / falling(N, degree).

    A term draws one card from each of its groups. Two groups are disjoint or one holds the other, and
    subsets are listed first, so `taken`, the cards that a group has already lost to the term, is fixed.
    """

    groups: tuple[tuple[Card, ...], ...]
    terms: Indexes  # (terms, highest degree) indexes into groups, ascending, padded with len(groups); sorted
    outcomes: Indexes  # (terms,)
    orders: Integers  # (terms,) in how many orders these cards deal that outcome
    outcome_count: int

    @cached_property
    def degrees(self) -> Integers:
        return np.asarray((self.terms < len(self.groups)).sum(axis=1))

    @cached_property
    def taken(self) -> Integers:
        """Returns the same shape as `terms`."""
        within = np.zeros((len(self.groups) + 1,) * 2, np.int64)
        within[:-1, :-1] = [[set(inner) <= set(outer) for outer in self.groups] for inner in self.groups]
        taken = np.zeros(self.terms.shape, np.int64)
        for later in range(self.terms.shape[1]):
            taken[:, later] = within[self.terms[:, :later], self.terms[:, [later]]].sum(axis=1)
        return taken

    @cached_property
    def used_groups(self) -> list[tuple[Card, ...]]:
        return [self.groups[index] for index in np.unique(self.terms) if index < len(self.groups)]

    @cached_property
    def classes(self) -> Partition:
        """Returns the coarsest classes that the terms tell apart."""
        return partition_by(tuple(card in group for group in self.used_groups) for card in DECK)

    def _factors(self, left: Composition) -> Integers:
        counts = np.array([*(sum(left[card] for card in group) for group in self.groups), 1])
        return np.asarray(counts[self.terms] - self.taken)

    def degree_within(self, left: Composition) -> int:
        """Returns the most cards in any term that `left` can deal."""
        return int(self.degrees[(self._factors(left) > 0).all(axis=1)].max(initial=0))

    def probabilities(self, left: Composition) -> list[Fraction]:
        size, highest = sum(left), self.terms.shape[1]
        integers = np.int64 if max(size, highest) ** highest < 2**63 else object
        ways = self.orders * self._factors(left).astype(integers).prod(axis=1)
        totals = np.zeros((self.outcome_count, highest + 1), integers)
        np.add.at(totals, (self.outcomes, self.degrees), ways)
        return [
            sum(
                (Fraction(total, perm(size, degree)) for degree, total in enumerate(row) if total), Fraction()
            )
            for row in totals.tolist()
        ]

    def in_an_endless_shoe(self, shoe: Composition) -> Floats:
        """Returns the chances if each card went back before the next was dealt."""
        shares = np.array([*(sum(shoe[card] for card in group) / sum(shoe) for group in self.groups), 1])
        return np.bincount(self.outcomes, self.orders * shares[self.terms].prod(axis=1), self.outcome_count)

    def weighted(self, values: Sequence[Fraction]) -> tuple[Indexes, Integers, int]:
        """Returns the sum of value * P(outcome), with like terms gathered and those that cancel dropped.

        Returns the rows of `terms` that remain, their whole weights, and the weights' common denominator.
        """
        denominator = lcm(*(value.denominator for value in values))
        numerators = np.array([int(value * denominator) for value in values], object)
        is_new = np.ones(len(self.terms), bool)
        is_new[1:] = (self.terms[1:] != self.terms[:-1]).any(axis=1)
        rows = np.flatnonzero(is_new)
        weights = np.add.reduceat(numerators[self.outcomes] * self.orders, rows)
        return rows[weights != 0], weights[weights != 0], denominator

    def exported(self) -> list[list[int]]:
        """Returns the polynomial for the browser.

        A term is its outcome, its orders, how many of the last term's factors it starts
        with, and then its other factors, each as group + groups × taken.
        """
        factors = self.terms + len(self.groups) * self.taken
        shared = np.zeros(len(factors), np.int64)
        shared[1:] = (self.terms[1:] == self.terms[:-1]).cumprod(axis=1).sum(axis=1)
        columns = (self.outcomes, self.orders, np.minimum(shared, self.degrees), self.degrees, factors)
        return [
            [outcome, orders, kept, *own[kept:degree]]
            for outcome, orders, kept, degree, own in zip(*(each.tolist() for each in columns), strict=True)
        ]
