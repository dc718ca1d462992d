"""Evaluates a polynomial in floating point, for many states at once."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import members
from betverdict.oracle.polynomial import Polynomial
from betverdict.oracle.program import Program, program_for
from betverdict.runtime.kernel import kernel
from betverdict.runtime.vectors import filled, load, load_counts, store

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
        spare = max(0, _LANES - len(states))
        left = states.unseen if members(states.classes) == self.groups else states.left_in(self.groups)
        left, cards_left = (
            (np.pad(left, ((0, 0), (0, spare))), np.pad(states.cards_left, (0, spare)))
            if spare
            else (left, states.cards_left)
        )
        sums = np.empty(len(cards_left))
        _evaluate(self.program, np.ascontiguousarray(left), cards_left, sums)
        return sums[: len(states)] + self.constant


@kernel
def _evaluate(program: Program, left: Array, cards_left: Array, sums: Array) -> None:
    factor_group, factor_taken, products, degrees, heads, first_column, tails, weights = program
    values = np.ones((1 + len(factor_group) + len(products), _LANES))
    by_degree = np.zeros((1 + (degrees[-1] if len(degrees) else 0), _LANES))
    zero = filled(0.0, _LANES)
    for start in range(0, len(sums), _LANES):
        first = min(start, len(sums) - _LANES)  # the last lanes overlap those before
        for factor in range(len(factor_group)):
            counts = load_counts(left, factor_group[factor] * len(sums) + first, _LANES)
            store(values, 1 + factor, counts + filled(-factor_taken[factor], _LANES))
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
            for lane in range(_LANES):
                # Terms that want more cards than are left have a zero factor, so any divisor will do.
                divisor = max(1, np.int32(cards_left[np.uint64(first + lane)] - degree + 1))
                by_degree[degree - 1, lane] += by_degree[degree, lane] / divisor
        for lane in range(_LANES):
            sums[np.uint64(first + lane)] = by_degree[0, lane]
        by_degree[:] = 0
