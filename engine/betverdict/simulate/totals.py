"""What a replay adds up, and the estimates that follow.

Rounds in a shoe are correlated, so every error comes from per-shoe totals.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from math import sqrt
from operator import add
from typing import Any, NamedTuple

import numpy as np

from betverdict.games.game import Array
from betverdict.model.record import Estimate
from betverdict.model.table import Shoe
from betverdict.runtime.kernel import lean_kernel

# Measures. BETS counts rounds with any bet; STAKES counts each bet. PAYOUTS_MINUS_EV settles real cards.
UNITS, BETS, STAKES, PAYOUTS_MINUS_EV, SECOND_MOMENT, MAIN_PRODUCT, SHOE_UNITS_SQUARED = range(7)
MEASURES = 7
MEASURES_OF_A_ROUND = 6
MEASURES_WITH_ERRORS = 4

Column = tuple[int, int]  # a strategy and a measure


class Entries(NamedTuple):
    """What one strategy does in a batch."""

    rounds: Array  # ascending
    values: Array  # (MEASURES_OF_A_ROUND, rounds)


@dataclass(frozen=True)
class Totals:
    shoes: int
    cards_behind_cut: int
    by_reach: Array  # (strategies, reach, measures); Fractions when states are enumerated
    products: Array | None  # sums over shoes of one column times another, at the cut; None when enumerated

    def __add__(self, other: "Totals") -> "Totals":
        assert self.products is not None
        by_reach, products = self.by_reach + other.by_reach, self.products + other.products
        return Totals(self.shoes + other.shoes, self.cards_behind_cut, by_reach, products)

    @cached_property
    def by_cut(self) -> Array:
        """(strategies, cards behind the cut, measures): means per shoe."""
        return np.asarray(self.by_reach[:, :0:-1].cumsum(axis=1)[:, ::-1] / self.shoes)

    def mean(self, column: Column) -> Any:
        return self.by_cut[column[0], self.cards_behind_cut, column[1]]

    def combination(self, *terms: tuple[Any, Column]) -> Estimate:
        """The mean per shoe of a weighted sum of columns."""
        mean = sum(weight * self.mean(column) for weight, column in terms)
        if self.products is None:
            return Estimate.exactly(Fraction(mean))
        weights = np.array([weight for weight, _ in terms])
        index = [strategy * MEASURES_WITH_ERRORS + measure for _, (strategy, measure) in terms]
        return self._estimate(mean, weights @ self.products[np.ix_(index, index)] @ weights / self.shoes)

    def per_shoe(self, column: Column) -> Estimate:
        return self.combination((1, column))

    def ratio(self, top: Column, bottom: Column) -> Estimate | None:
        """The error is that of a ratio of paired totals. None unless the divisor is above zero."""
        if self.mean(bottom) <= 0:
            return None
        value = self.mean(top) / self.mean(bottom)
        if self.products is None:
            return Estimate.exactly(value)
        return Estimate(
            value=value, error=self.combination((1, top), (-value, bottom)).error / self.mean(bottom)
        )

    def units_at(self, strategy: int, cards_behind_cut: int) -> Estimate:
        means = self.by_cut[strategy, cards_behind_cut]
        if self.products is None:
            return Estimate.exactly(means[UNITS])
        return self._estimate(means[UNITS], means[SHOE_UNITS_SQUARED])

    def _estimate(self, mean: float, mean_square: float) -> Estimate:
        return Estimate(value=mean, error=sqrt(max(0, mean_square - mean**2) / (self.shoes - 1)))


def merged(batches: Iterable[Totals]) -> Totals:
    return reduce(add, batches)


def add_up(strategies: Sequence[Entries], shoe_of: Array, reach: Array, shoes: int, shoe: Shoe) -> Totals:
    by_reach = np.zeros((len(strategies), shoe.size + 1, MEASURES))
    by_shoe = np.zeros((len(strategies), MEASURES_WITH_ERRORS, shoes))
    for strategy, entries in enumerate(strategies):
        _add_up(entries, shoe_of, reach, shoe.cards_behind_cut, by_reach[strategy], by_shoe[strategy])
    columns = by_shoe.reshape(-1, shoes)
    return Totals(shoes, shoe.cards_behind_cut, by_reach, columns @ columns.T)


@lean_kernel
def _add_up(
    entries: Entries, shoe_of: Array, reaches: Array, cut: int, by_reach: Array, by_shoe: Array
) -> None:
    last_shoe, shoe_units = -1, 0.0
    for entry, index in enumerate(entries.rounds):
        shoe, reach, units = shoe_of[index], reaches[index], entries.values[UNITS, entry]
        if shoe != last_shoe:
            last_shoe, shoe_units = shoe, 0.0
        for measure in range(MEASURES_OF_A_ROUND):
            by_reach[reach, measure] += entries.values[measure, entry]
        for measure in range(MEASURES_WITH_ERRORS if reach > cut else 0):
            by_shoe[measure, shoe] += entries.values[measure, entry]
        by_reach[reach, SHOE_UNITS_SQUARED] += units * (2 * shoe_units + units)
        shoe_units += units
