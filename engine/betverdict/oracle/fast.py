"""Evaluates a polynomial in floating point, for many states at once."""

import numpy as np

from betverdict.oracle.polynomial import Polynomial
from betverdict.oracle.program import Program
from betverdict.runtime.arrays import Floats, Integers, aligned_zeros
from betverdict.runtime.kernel import kernel
from betverdict.runtime.vectors import filled, load, load_counts, store

_LANES = 16  # states that go through the program side by side


def fast_chances(polynomial: Polynomial, program: Program, left: Integers, cards_left: Integers) -> Floats:
    """Returns (outcomes, states), for `left[group, state]`."""
    states = len(cards_left)
    if (spare := _LANES - states) > 0:
        left, cards_left = np.pad(left, ((0, 0), (0, spare))), np.pad(cards_left, (0, spare))
    values = aligned_zeros(1 + len(program.factor_group) + len(program.products), _LANES)
    values[0] = 1
    sums = aligned_zeros(polynomial.outcome_count, polynomial.terms.shape[1] + 1, _LANES)
    chances = np.empty((polynomial.outcome_count, len(cards_left)))
    _evaluate(
        program, np.ascontiguousarray(left), cards_left, (values, sums, np.empty(sums.shape[1:])), chances
    )
    return chances[:, :states]


@kernel
def _evaluate(
    program: Program,
    left: Integers,
    cards_left: Integers,
    scratch: tuple[Floats, Floats, Floats],
    chances: Floats,
) -> None:
    factor_group, factor_taken, products, sum_of, heads, first_column, tails, weights = program
    values, sums, per_card = scratch
    states, degrees, zero = len(cards_left), len(per_card), filled(0.0, _LANES)
    for start in range(0, states, _LANES):
        first = min(start, states - _LANES)  # the last lanes overlap those before
        for factor in range(len(factor_group)):
            counts = load_counts(left, factor_group[factor] * states + first, _LANES)
            store(values, 1 + factor, counts + filled(-factor_taken[factor], _LANES))
        for product in range(len(products)):
            one, other = products[product, 0], products[product, 1]
            made = load(values, one, _LANES) * load(values, other, _LANES)
            store(values, 1 + len(factor_group) + product, made)

        for tile in range(len(sum_of)):
            a = b = zero
            for column in range(first_column[tile], first_column[tile + 1]):
                tail = load(values, tails[column], _LANES)
                a += tail * filled(weights[column, 0], _LANES)
                b += tail * filled(weights[column, 1], _LANES)
            total = load(sums, sum_of[tile], _LANES)
            total += a * load(values, heads[tile, 0, 0], _LANES) * load(values, heads[tile, 0, 1], _LANES)
            total += b * load(values, heads[tile, 1, 0], _LANES) * load(values, heads[tile, 1, 1], _LANES)
            store(sums, sum_of[tile], total)

        for taken in range(degrees - 1):
            for lane in range(_LANES):
                # Terms that want more cards than are left have a zero factor, so any divisor will do.
                per_card[taken, lane] = 1 / max(1.0, float(cards_left[np.uint64(first + lane)] - taken))
        for outcome in range(len(chances)):
            chance = zero
            for degree in range(degrees - 1, -1, -1):
                chance += load(sums, outcome * degrees + degree, _LANES)
                store(sums, outcome * degrees + degree, zero)
                if degree:
                    chance *= load(per_card, degree - 1, _LANES)
            store(per_card, degrees - 1, chance)  # a row that no divisor needs
            for lane in range(_LANES):
                chances[outcome, np.uint64(first + lane)] = per_card[degrees - 1, lane]
