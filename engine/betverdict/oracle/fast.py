"""Evaluates a polynomial in floating point, for many states at once."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.kernel import kernel
from betverdict.oracle.polynomial import Polynomial
from betverdict.oracle.program import Program, program_for
from betverdict.vectors import filled, load, store

_LANES = 16  # states that go through the program side by side


class FastSum:
    """`constant` plus the sum of value * P(outcome)."""

    def __init__(self, polynomial: Polynomial, values: Sequence[Fraction], constant: Fraction) -> None:
        rows, weights, denominator = polynomial.weighted(values)
        weights = (weights / denominator).astype(np.float64)
        reads_cards = polynomial.degrees[rows] > 0
        self.constant = float(constant) + float(weights[~reads_cards].sum())
        self.groups = polynomial.groups
        self.term_count = int(reads_cards.sum())
        self.program = program_for(polynomial, rows[reads_cards], weights[reads_cards])

    def __call__(self, states: States) -> Array:
        sums = np.empty(len(states))
        _evaluate(self.program, states.left_in(self.groups), states.cards_left, sums)
        return sums + self.constant


@kernel
def _evaluate(program: Program, left: Array, cards_left: Array, sums: Array) -> None:
    factor_group, factor_taken, products, degrees, heads, first_column, tails, weights = program
    values = np.ones((1 + len(factor_group) + len(products), _LANES))
    by_degree = np.zeros((1 + (degrees[-1] if len(degrees) else 0), _LANES))
    counts, zero = np.zeros((len(left), _LANES)), filled(0.0, _LANES)
    for first in range(0, len(sums), _LANES):
        lanes = min(_LANES, len(sums) - first)
        for group in range(len(left)):
            for lane in range(lanes):
                counts[group, lane] = left[group, np.uint64(first + lane)]
        for factor in range(len(factor_group)):
            taken = filled(-factor_taken[factor], _LANES)
            store(values, 1 + factor, load(counts, factor_group[factor], _LANES) + taken)
        for product in range(len(products)):
            one, other = products[product, 0], products[product, 1]
            made = load(values, one, _LANES) * load(values, other, _LANES)
            store(values, 1 + len(factor_group) + product, made)

        for tile in range(len(degrees)):
            a = b = zero
            for column in range(first_column[tile], first_column[tile + 1]):
                tail = load(values, tails[column], _LANES)
                a += tail * filled(weights[column, 0], _LANES)
                b += tail * filled(weights[column, 1], _LANES)
            total = load(by_degree, degrees[tile], _LANES)
            total += a * load(values, heads[tile, 0, 0], _LANES) * load(values, heads[tile, 0, 1], _LANES)
            total += b * load(values, heads[tile, 1, 0], _LANES) * load(values, heads[tile, 1, 1], _LANES)
            store(by_degree, degrees[tile], total)

        for degree in range(len(by_degree) - 1, 0, -1):
            for lane in range(lanes):
                # Terms that want more cards than are left have a zero factor, so any divisor will do.
                divisor = max(1, np.int32(cards_left[np.uint64(first + lane)] - degree + 1))
                by_degree[degree - 1, lane] += by_degree[degree, lane] / divisor
        for lane in range(lanes):
            sums[first + lane] = by_degree[0, lane]
        by_degree[:] = 0
