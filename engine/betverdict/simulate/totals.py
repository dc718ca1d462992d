"""What a replay adds up at the table's own cut, by name, and the estimates that follow.

Rounds in a shoe are correlated, so every error comes from per-shoe totals.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from betverdict.model.record import Estimate
from betverdict.runtime.arrays import Floats, Numbers

# Measures of a round. BETS is 1 if anything is staked; MAIN_PRODUCT is the result times the main bet's;
# TOGETHER is the part of the second moment that comes from several bets on one round.
UNITS, BETS, STAKES, SECOND_MOMENT, MAIN_PRODUCT, TOGETHER = MEASURES = range(6)
# The first columns, which belong to no strategy. LEFT_OUT counts rounds with too few cards to settle the bet.
ROUNDS, BLIND, OFFERS, LEFT_OUT, FIRST_STRATEGY = range(5)
WITH_ERRORS = 3  # the first so many measures


@dataclass(frozen=True)
class Totals:
    """After the first columns come each strategy's first measure, each one's second, and so on."""

    names: tuple[str, ...]
    shoes: int
    sums: Numbers  # (columns,)
    products: Floats | None  # sums over shoes of one column times another; None when enumerated

    @classmethod
    def of_shoes(cls, names: tuple[str, ...], by_shoe: Floats) -> "Totals":
        """`by_shoe` is (shoes, columns)."""
        with_errors = by_shoe[:, : cls.column(WITH_ERRORS, 0, len(names))]
        return cls(names, len(by_shoe), by_shoe.sum(axis=0), with_errors.T @ with_errors)

    @staticmethod
    def column(measure: int, strategy: int, strategies: int) -> int:
        return FIRST_STRATEGY + measure * strategies + strategy

    def __add__(self, other: "Totals") -> "Totals":
        assert self.products is not None
        return Totals(
            self.names, self.shoes + other.shoes, self.sums + other.sums, self.products + other.products
        )

    @property
    def is_exact(self) -> bool:
        return self.products is None

    @property
    def rounds(self) -> "Total":
        """Returns all that are dealt, whether or not the bet is offered on them."""
        return Total(self, {ROUNDS: 1})

    @property
    def blind(self) -> "Total":
        """Returns the units won by one on every bet that is offered."""
        return Total(self, {BLIND: 1})

    @property
    def offers(self) -> "Total":
        return Total(self, {OFFERS: 1})

    @property
    def left_out(self) -> "Total":
        return Total(self, {LEFT_OUT: 1})

    def __getitem__(self, name: str) -> "StrategyTotals":
        strategy = self.names.index(name)
        columns = (self.column(measure, strategy, len(self.names)) for measure in MEASURES[:MAIN_PRODUCT])
        return StrategyTotals(*(Total(self, {column: 1}) for column in columns))


@dataclass(frozen=True)
class Total:
    """This is a weighted sum of columns."""

    totals: Totals
    weights: Mapping[int, Any]

    def __sub__(self, other: "Total") -> "Total":
        columns = {**self.weights, **other.weights}
        return Total(
            self.totals, {each: self.weights.get(each, 0) - other.weights.get(each, 0) for each in columns}
        )

    def __rmul__(self, factor: float) -> "Total":
        return Total(self.totals, {column: factor * weight for column, weight in self.weights.items()})

    @property
    def mean(self) -> Any:
        """Returns the mean of a shoe."""
        return (
            sum(weight * self.totals.sums[each] for each, weight in self.weights.items()) / self.totals.shoes
        )

    def per_shoe(self) -> Estimate:
        shoes, products = self.totals.shoes, self.totals.products
        if products is None:
            return Estimate.exactly(Fraction(self.mean))
        columns, weights = list(self.weights), np.array(list(self.weights.values()))
        mean_square = weights @ products[np.ix_(columns, columns)] @ weights / shoes
        return Estimate(value=self.mean, error=sqrt(max(0, mean_square - self.mean**2) / (shoes - 1)))

    def over(self, other: "Total") -> Estimate | None:
        """The error is that of a ratio of paired totals. None unless the divisor is above zero."""
        if other.mean <= 0:
            return None
        ratio = self.mean / other.mean
        if self.totals.is_exact:
            return Estimate.exactly(ratio)
        return Estimate(value=ratio, error=(self - float(ratio) * other).per_shoe().error / other.mean)

    def per_round(self) -> Estimate:
        ratio = self.over(self.totals.rounds)
        assert ratio is not None
        return ratio

    def per_100(self) -> Estimate:
        return self.per_round().times(100)


class StrategyTotals(NamedTuple):
    units: Total
    bets: Total
    stakes: Total
    second_moment: Total  # only its mean is known
