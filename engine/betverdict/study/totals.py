"""What a replay adds up, and the estimates that follow.

Rounds in a shoe are correlated, so every error comes from per-shoe totals.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from betverdict.games.game import Array
from betverdict.kernel import kernel
from betverdict.model.record import Estimate

# Measures. BETS counts rounds with any bet; STAKES counts each bet. PAYOUTS_MINUS_EV settles real cards.
UNITS, BETS, STAKES, PAYOUTS_MINUS_EV, SECOND_MOMENT, MAIN_PRODUCT, SHOE_UNITS_SQUARED = range(7)
MEASURES = 7
MEASURES_WITH_ERRORS = 4

Column = tuple[int, int]  # a strategy and a measure


class Priced(NamedTuple):
    """A batch of rounds. The first three are (bets on offer, rounds)."""

    evs: Array
    second_moments: Array
    payouts: Array
    main_result: Array
    shoe: Array
    reach: Array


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


def add_up(decisions: list[Array], priced: Priced, shoes: int, size: int, cards_behind_cut: int) -> Totals:
    """`decisions[strategy][bet, round]` says where each strategy bets."""
    by_reach = np.zeros((len(decisions), size + 1, MEASURES))
    by_shoe = np.zeros((len(decisions), MEASURES_WITH_ERRORS, shoes))
    for strategy, bets in enumerate(decisions):
        _add_up(
            np.flatnonzero(bets.any(axis=0)),
            bets,
            priced,
            cards_behind_cut,
            by_reach[strategy],
            by_shoe[strategy],
        )
    columns = by_shoe.reshape(-1, shoes)
    return Totals(shoes, cards_behind_cut, by_reach, columns @ columns.T)


@kernel
def _add_up(rounds: Array, bets: Array, priced: Priced, cut: int, by_reach: Array, by_shoe: Array) -> None:
    last_shoe, shoe_units = -1, 0.0
    for index in rounds:
        units = stakes = payout = second_moment = 0.0
        for bet in range(len(bets)):
            if bets[bet, index]:
                # The oracle gives each bet's own second moment; only real payouts give their products.
                second_moment += priced.second_moments[bet, index] + 2 * payout * priced.payouts[bet, index]
                units += priced.evs[bet, index]
                payout += priced.payouts[bet, index]
                stakes += 1
        shoe, reach = priced.shoe[index], priced.reach[index]
        if shoe != last_shoe:
            last_shoe, shoe_units = shoe, 0.0
        for measure, value in enumerate((units, 1.0, stakes, payout - units)):
            by_reach[reach, measure] += value
            if reach > cut:
                by_shoe[measure, shoe] += value
        by_reach[reach, SECOND_MOMENT] += second_moment
        by_reach[reach, MAIN_PRODUCT] += payout * priced.main_result[index]
        by_reach[reach, SHOE_UNITS_SQUARED] += units * (2 * shoe_units + units)
        shoe_units += units
