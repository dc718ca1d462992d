"""A pay table's conditions restated by inclusion and exclusion.

"B, unless A came first" is B less "A and B". That needs no term for each of the many ways to miss a rare A.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from betverdict.model.conditions import Expression, Operation

_MOST_ALTERNATIVES = 4  # every set of them is dealt


class Overlap(NamedTuple):
    """With their signs, the chances of an outcome's overlaps add up to its own."""

    condition: Expression
    outcome: int
    sign: int


def overlaps_of(conditions: Sequence[Expression]) -> list[Overlap]:
    """The result is empty where there is nothing to restate, or too much."""
    alternatives = [(side, outcome) for outcome, each in enumerate(conditions) for side in _sides(each)]
    if not 1 < len(alternatives) <= _MOST_ALTERNATIVES:
        return []
    return [
        Overlap(Operation("and", tuple(side for side, _ in some)), some[-1][1], (-1) ** (size - 1))
        for size in range(1, len(alternatives) + 1)
        for some in combinations(alternatives, size)
    ]


def _sides(condition: Expression) -> Sequence[Expression]:
    return (
        condition.operands if isinstance(condition, Operation) and condition.operator == "or" else [condition]
    )
