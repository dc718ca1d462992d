"""Builds whole vectors near a real one, a tag at a time. It keeps the nearest few for each sum of tags."""

import numpy as np

from betverdict.runtime.arrays import Floats, Integers
from betverdict.runtime.kernel import kernel

_KEPT_PER_SUM = 8
_WIDEST_DRIFT = 90  # how far a sum may be from the target's, in steps of the groups' common size


def beam(target: Floats, sizes: Integers, level: int) -> Integers:
    """Returns (vectors, groups), with no tag past the level."""
    order = np.argsort(-sizes, kind="stable")
    sizes = sizes[order] // np.gcd.reduce(sizes)
    reach = max(_WIDEST_DRIFT, 2 * sizes[0])
    errors = np.full((len(sizes) + 1, (2 * reach + 1) * _KEPT_PER_SUM), np.inf)
    errors[0, reach * _KEPT_PER_SUM] = 0
    (parents, tags), vectors = np.empty((2, *errors.shape), np.int64), np.empty(errors.T.shape, np.int64)
    found = _beam(target[order], sizes, level, errors, parents, tags, vectors)
    return vectors[:found, np.argsort(order)]


@kernel
def _beam(
    target: Floats,
    sizes: Integers,
    level: int,
    errors: Floats,
    parents: Integers,
    tags: Integers,
    vectors: Integers,
) -> int:
    slots = errors.shape[1]
    wanted_sum = 0.0
    for group in range(len(sizes)):
        wanted = min(level, max(-level, target[group]))
        shift = round(wanted_sum + sizes[group] * wanted) - round(wanted_sum)
        wanted_sum += sizes[group] * wanted
        for parent in range(slots):
            if errors[group, parent] == np.inf:
                continue
            for tag in range(max(-level, round(wanted) - 2), min(level, round(wanted) + 2) + 1):
                first = (parent // _KEPT_PER_SUM + sizes[group] * tag - shift) * _KEPT_PER_SUM
                error = errors[group, parent] + sizes[group] * (tag - target[group]) ** 2
                slot = first + _KEPT_PER_SUM - 1
                if not (0 <= first < slots and error < errors[group + 1, slot]):
                    continue
                while slot > first and error < errors[group + 1, slot - 1]:
                    errors[group + 1, slot] = errors[group + 1, slot - 1]
                    parents[group, slot], tags[group, slot] = parents[group, slot - 1], tags[group, slot - 1]
                    slot -= 1
                errors[group + 1, slot], parents[group, slot], tags[group, slot] = error, parent, tag

    found = 0
    for last in range(slots):
        if errors[-1, last] < np.inf:
            slot = last
            for group in range(len(sizes) - 1, -1, -1):
                vectors[found, group], slot = tags[group, slot], parents[group, slot]
            found += 1
    return found
