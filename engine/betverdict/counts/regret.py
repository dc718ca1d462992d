"""Lower bounds on regret: the gains that a count misses, or the losses that it takes.

All is done in 16 bits, so that many states are compared at once. Every rounding makes a bound smaller.
"""

from typing import NamedTuple

import numpy as np

from betverdict.counts.balanced_counts import FREE_TAGS, BalancedCounts
from betverdict.runtime.arrays import Floats, Indexes, Integers, aligned_zeros
from betverdict.runtime.kernel import kernel

BLOCK = 512  # states that are added up between looks at the total. Reading one is the unit of work
_LARGEST = 32_000  # leaves 16 bits some room for rounding


class Regrets(NamedTuple):
    """These are states that each cost something if a count puts them above a line."""

    terms: Integers  # (blocks, 9, BLOCK): what each free tag adds to the true count, in ticks
    costs: Integers  # (blocks, BLOCK), rounded down
    cost_units: Floats  # (blocks,) what a cost of 1 stands for
    ticks_to_a_step: int

    @classmethod
    def of(cls, terms: Floats, costs: Floats, reach: int) -> "Regrets":
        """`terms` is (9, states), in steps. No true count or line may be further from 0 than `reach`."""
        ticks_to_a_step, spare = _LARGEST // reach, -len(costs) % BLOCK
        ticks = np.pad(np.rint(terms * ticks_to_a_step).astype(np.int16), ((0, 0), (0, spare)))
        costs = np.pad(costs, (0, spare)).reshape(-1, BLOCK)
        cost_units = costs.sum(axis=1) / _LARGEST
        return cls(
            np.ascontiguousarray(ticks.reshape(FREE_TAGS, len(costs), BLOCK).swapaxes(0, 1)),
            (costs / cost_units[:, None]).astype(np.int16),
            cost_units,
            ticks_to_a_step,
        )

    def above(
        self, counts: BalancedCounts, which: Indexes, lines: Integers, enough: Floats, work_limit: int
    ) -> tuple[Floats, int]:
        """Returns, for each count, no more than the cost of the states above its line; and the work done.

        A count's states are read in order until its total passes `enough`, or the work runs out.
        """
        # Each term is out by half a tick at most, times its tag.
        doubt = FREE_TAGS * counts.level // 2 + 1
        probes = _Probes(
            counts.triples_of.take(which, axis=0),
            (lines * self.ticks_to_a_step + doubt).astype(np.int16),
            enough,
            np.zeros(len(which)),
        )
        sums = aligned_zeros(3, len(counts.triples), BLOCK, dtype=np.int16)
        block_summed = np.full(sums.shape[:2], -1)
        unsettled = np.arange(len(which), dtype=np.uint32)
        work = _read_blocks(self, counts.triples, probes, unsettled, sums, block_summed, work_limit)
        return probes.totals, work


class _Probes(NamedTuple):
    triples_of: Indexes
    lines: Integers  # in ticks
    enough: Floats
    totals: Floats


@kernel
def _read_blocks(
    regrets: Regrets,
    triples: Integers,
    probes: _Probes,
    unsettled: Indexes,
    sums: Integers,
    block_summed: Indexes,
    work_limit: int,
) -> int:
    """`sums[part, triple]` is what three tags add in each state of the block `block_summed[part, triple]`."""
    work, still = 0, len(unsettled)
    for block in range(len(regrets.costs)):
        if work > work_limit:
            break
        costs, to_read, still = regrets.costs[block], still, 0
        work += to_read
        for index in range(to_read):
            probe = unsettled[index]
            rows = probes.triples_of[probe]
            for part in range(3):
                if block_summed[part, rows[part]] != block:
                    block_summed[part, rows[part]] = block
                    work += 1
                    tags, terms, out = triples[rows[part]], regrets.terms[block], sums[part, rows[part]]
                    a, b, c = tags[0], tags[1], tags[2]
                    x, y, z = terms[3 * part], terms[3 * part + 1], terms[3 * part + 2]
                    for state in range(BLOCK):
                        out[state] = a * x[state] + b * y[state] + c * z[state]
            x, y, z = sums[0, rows[0]], sums[1, rows[1]], sums[2, rows[2]]
            line, cost = probes.lines[probe], np.int16(0)
            for state in range(BLOCK):
                # Parts of a sum may wrap around, but a whole true count fits.
                cost = np.int16(cost + costs[state] * (np.int16(x[state] + y[state] + z[state]) >= line))
            probes.totals[probe] += cost * regrets.cost_units[block]
            unsettled[still] = probe
            still += probes.totals[probe] <= probes.enough[probe]
    return work
