"""Lays a polynomial out as a sparse matrix product.

Each term is cut into a head and a tail, so that the sum is heads · weights · tails, with far fewer heads and
tails than terms. Rows of weights are taken a few at a time, as tiles, so one tail is loaded for all of them.
"""

from typing import NamedTuple

import numpy as np

from betverdict.oracle.polynomial import Polynomial
from betverdict.runtime.arrays import Floats, Indexes, Integers

TILE_ROWS = 2  # the kernel in fast.py has a sum for each
_LONGEST_TAIL = 5

# In proportion. A product also takes room in the cache.
_COST_OF_A_PRODUCT, _COST_OF_A_TILE_COLUMN, _COST_OF_A_TILE = 4, 1, 3


class Program(NamedTuple):
    """Values are numbered: the number 1, then the factors, then products of an earlier value and a factor."""

    factor_group: Indexes  # (factors,) a factor is the count of a group...
    factor_taken: Integers  # ...less the cards already taken from it
    products: Indexes  # (products, 2)
    sums: Indexes  # (tiles,) each adds to the sum for one outcome and degree
    heads: Indexes  # (tiles, TILE_ROWS, 2): each head is a product of two values
    first_column: Indexes  # (tiles + 1,)
    tails: Indexes  # (columns,) values
    weights: Floats  # (columns, TILE_ROWS)

    @property
    def cost(self) -> float:
        tiles = _COST_OF_A_TILE * len(self.heads) + _COST_OF_A_TILE_COLUMN * len(self.tails)
        return tiles + _COST_OF_A_PRODUCT * len(self.products)


def program_for(polynomial: Polynomial) -> Program:
    """Returns the program with the length of tail that costs least.

    Sums are numbered by outcome, and then by degree from 0.
    """
    width, degrees = polynomial.terms.shape[1], polynomial.degrees
    sums, weights = polynomial.outcomes.astype(np.int64) * (width + 1) + degrees, polynomial.orders
    codes = polynomial.terms.astype(np.int64) * width + polynomial.taken
    is_factor = np.arange(width) < degrees[:, None]
    used = np.unique(codes[is_factor])
    factors = np.where(is_factor, 1 + np.searchsorted(used, codes), 0)

    def with_tails_of(length: int) -> Program:
        products, heads, tails = _cut(factors, degrees, length, 1 + len(used))
        return Program(used // width, used % width, products, *_tiles(sums, heads, tails, weights))

    lengths = range(1, min(_LONGEST_TAIL, width // 2 + 1) + 1)
    return min(map(with_tails_of, lengths), key=lambda program: program.cost)


def _cut(factors: Indexes, degrees: Integers, length: int, values: int) -> tuple[Indexes, Indexes, Indexes]:
    """Returns the products to make, and each term's head and tail."""
    places, head_lengths = np.arange(factors.shape[1]), np.maximum(0, degrees - length)[:, None]
    stems = np.where(places < head_lengths - 1, factors, 0)
    last_of_head = np.where(places == head_lengths - 1, factors, 0).sum(axis=1)
    padded = np.pad(factors, ((0, 0), (0, len(places))))
    tails = np.take_along_axis(padded, head_lengths + places[::-1], axis=1)  # last factors first
    products, numbers = _multiplied_out(np.vstack([stems, tails]), values)
    stem_of, tail_of = np.split(numbers, 2)
    return products, np.column_stack([stem_of, last_of_head]), tail_of


def _multiplied_out(factors: Indexes, values: int) -> tuple[Indexes, Indexes]:
    """Returns the products that these rows need, each made once, and the value of each row."""
    radix, products, so_far = values, [np.empty((0, 2), np.int64)], np.zeros(len(factors), np.int64)
    for column in factors.T:
        grows = (so_far > 0) & (column > 0)
        pairs, which = np.unique(so_far[grows] * radix + column[grows], return_inverse=True)
        products.append(np.column_stack(np.divmod(pairs, radix)))
        so_far = np.where(so_far > 0, so_far, column)
        so_far[grows], values = values + which, values + len(pairs)
    return np.vstack(products).astype(np.uint32), so_far


def _tiles(
    sums: Indexes, heads: Indexes, tails: Indexes, weights: Integers
) -> tuple[Indexes, Indexes, Indexes, Indexes, Floats]:
    radix = 1 + max(heads.max(initial=0), tails.max(initial=0))
    _, first, row_of = np.unique((sums * radix + heads[:, 0]) * radix + heads[:, 1], True, True)

    # Rows with the same tails share a tile. Those left over follow, beside their like. Sums do not mix.
    likeness = np.column_stack([sums[first], np.bincount(row_of), np.bincount(row_of, tails)])
    _, kind, of_a_kind = np.unique(likeness, axis=0, return_inverse=True, return_counts=True)
    is_left_over = rank_within_group(kind) >= of_a_kind[kind] // TILE_ROWS * TILE_ROWS
    highest = np.zeros(len(kind), np.int64)
    np.maximum.at(highest, row_of, tails)
    order = np.lexsort((kind, highest * is_left_over, is_left_over, sums[first]))
    ordered_sums = sums[first][order]
    place = rank_within_group(ordered_sums) % TILE_ROWS
    tile, rank = np.cumsum(place == 0) - 1, np.argsort(order)

    tile_heads = np.zeros(((place == 0).sum(), TILE_ROWS, 2), np.uint32)
    tile_heads[tile, place] = heads[first][order]
    columns, column_of = np.unique(tile[rank][row_of] * radix + tails, return_inverse=True)
    tile_weights = np.zeros((len(columns), TILE_ROWS))
    np.add.at(tile_weights, (column_of, place[rank][row_of]), weights)
    first_column = np.searchsorted(columns // radix, np.arange(len(tile_heads) + 1)).astype(np.uint32)
    return (
        ordered_sums[place == 0],
        tile_heads,
        first_column,
        (columns % radix).astype(np.uint32),
        tile_weights,
    )


def rank_within_group(groups: Integers) -> Integers:
    """Returns how many earlier entries are of the same group: [7, 3, 7, 7, 3] gives [0, 0, 1, 2, 1]."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks
