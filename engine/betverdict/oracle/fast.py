"""Evaluates a polynomial in floating point, for many states at once."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.kernel import kernel
from betverdict.oracle.polynomial import Polynomial

_LANES = 256  # states that go through the terms side by side, in the processor's vector lanes
_UNROLLED = 4  # terms summed in one pass over the lanes


class _Program(NamedTuple):
    """Terms as a trie: a step extends a product that it shares with the step before, then adds a few terms.

    A factor is the count of a group less the cards already taken from it.
    """

    factor_group: Array  # (factors,)
    factor_taken: Array  # (factors,)
    stem: Array  # (steps, highest degree - 1) the factors that a step's terms have in common
    stem_length: Array  # (steps,)
    shared: Array  # (steps,) how much of the stem is already multiplied out
    last_factor: Array  # (steps, _UNROLLED)
    weight: Array  # (steps, _UNROLLED), 0 where a step has fewer terms


class FastSum:
    """`constant` plus the sum of value * P(outcome)."""

    def __init__(self, polynomial: Polynomial, values: Sequence[Fraction], constant: Fraction) -> None:
        rows, weights, denominator = polynomial.weighted(values)
        weights = (weights / denominator).astype(np.float64)
        reads_cards = polynomial.degrees[rows] > 0
        self.constant = float(constant) + float(weights[~reads_cards].sum())
        self.groups = polynomial.groups
        self.term_count = int(reads_cards.sum())
        self.program = _program(polynomial, rows[reads_cards], weights[reads_cards])

    def __call__(self, states: States) -> Array:
        sums = np.empty(len(states))
        _evaluate(self.program, states.left_in(self.groups), states.cards_left, sums)
        return sums + self.constant


def _program(polynomial: Polynomial, rows: Array, weights: Array) -> _Program:
    width = polynomial.terms.shape[1]
    codes = polynomial.terms[rows].astype(np.int64) * width + polynomial.taken[rows]
    lengths = polynomial.degrees[rows] - 1
    used = np.unique(codes[np.arange(width) <= lengths[:, None]])
    factors = np.searchsorted(used, codes)
    last = factors[np.arange(len(rows)), lengths]
    stems = np.where(np.arange(width) < lengths[:, None], factors, -1)

    order = np.lexsort(stems.T[::-1])
    stems, lengths, last, weights = stems[order], lengths[order], last[order], weights[order]
    same = np.zeros(stems.shape, bool)
    same[1:] = stems[1:] == stems[:-1]
    index = np.arange(len(rows))
    place = (index - np.maximum.accumulate(np.where(same.all(axis=1), 0, index))) % _UNROLLED
    opens_step = place == 0
    step = np.cumsum(opens_step) - 1

    last_factor = np.zeros((opens_step.sum(), _UNROLLED), np.uint32)
    weight = np.zeros(last_factor.shape)
    last_factor[step, place], weight[step, place] = last, weights
    shared = np.minimum(same.cumprod(axis=1).sum(axis=1), lengths)
    return _Program(
        factor_group=used // width,
        factor_taken=used % width,
        stem=stems[opens_step].clip(0).astype(np.uint32),
        stem_length=lengths[opens_step].astype(np.uint32),
        shared=shared[opens_step].astype(np.uint32),
        last_factor=last_factor,
        weight=weight,
    )


@kernel
def _evaluate(program: _Program, left: Array, cards_left: Array, sums: Array) -> None:
    highest = program.stem.shape[1]
    factors = np.zeros((len(program.factor_group), _LANES))
    products = np.ones((highest, _LANES))  # of the first 0, 1, 2... factors of the stem
    by_degree = np.empty((highest, _LANES))
    for first in range(0, len(sums), _LANES):
        lanes = min(_LANES, len(sums) - first)
        for factor in range(len(factors)):
            counts, taken = left[program.factor_group[factor], first:], program.factor_taken[factor]
            for lane in range(lanes):
                factors[factor, lane] = counts[lane] - taken
        by_degree[:] = 0

        for step in range(len(program.weight)):
            length = program.stem_length[step]
            for depth in range(program.shared[step], length):
                factor = program.stem[step, depth]
                for lane in range(_LANES):
                    products[depth + 1, lane] = products[depth, lane] * factors[factor, lane]
            a, b, c, d = program.last_factor[step]
            wa, wb, wc, wd = program.weight[step]
            for lane in range(_LANES):
                by_degree[length, lane] += products[length, lane] * (
                    wa * factors[a, lane]
                    + wb * factors[b, lane]
                    + wc * factors[c, lane]
                    + wd * factors[d, lane]
                )

        for lane in range(lanes):
            total = 0.0
            for depth in range(highest - 1, -1, -1):
                # Terms that want more cards than are left have a zero factor, so any divisor will do.
                total = (total + by_degree[depth, lane]) / max(1, cards_left[first + lane] - depth)
            sums[first + lane] = total
