"""Sampling with unequal chances. A pick that counts 1 / chance times keeps any sum unbiased.

That is the Horvitz-Thompson estimator.
"""

import numpy as np

from betverdict.runtime.arrays import Floats, Indexes
from betverdict.runtime.kernel import kernel


def rate_for(interest: Floats, picks: float) -> float:
    """Returns the rate at which chances of min(1, rate * interest) add up to `picks`. No interest is zero."""
    if picks >= len(interest):
        return np.inf
    descending = np.sort(interest)[::-1]
    # If the first k are certain, the others share what is left. Any other k gives a lower rate.
    rates = (picks - np.arange(len(interest))) / np.cumsum(descending[::-1])[::-1]
    return float(rates.max())


def pick(chances: Floats, shoe_of: Indexes, random: np.random.Generator) -> Indexes:
    """Samples systematically within each shoe, so that picks spread over it and shoes stay independent.

    Whether a round is picked depends on no later round, and so not on how it ends.
    """
    picked = np.empty(len(chances) + 1, np.int64)
    starts = random.random(shoe_of[-1] + 1 if len(shoe_of) else 0)
    return picked[: _pick(chances, shoe_of, starts, picked)].copy()


@kernel
def _pick(chances: Floats, shoe_of: Indexes, starts: Floats, picked: Indexes) -> int:
    found, shoe, reached, due = 0, -1, 0.0, 0.0
    for index in range(len(chances)):
        if shoe_of[index] != shoe:
            shoe, reached, due = shoe_of[index], starts[shoe_of[index]], 1.0
        reached += chances[index]
        picked[found] = index
        is_picked = reached >= due
        found += is_picked
        due += is_picked
    return found
