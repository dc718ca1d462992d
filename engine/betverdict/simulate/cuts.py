"""What a few strategies win at every place of the cut card, from one pass over shoes dealt to their end."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from betverdict.games.dealing import Deal
from betverdict.model.findings import Cut, Moments
from betverdict.model.record import Estimate
from betverdict.runtime.arrays import Floats, Indexes, Integers, Numbers
from betverdict.runtime.kernel import lean_kernel
from betverdict.simulate.totals import BETS, MAIN_PRODUCT, MEASURES, SECOND_MOMENT, UNITS

# Beside a round's own measures: itself, and what it adds to the products of its shoe's totals so far.
ROUNDS, ROUNDS_SQUARED, UNITS_SQUARED, UNITS_TIMES_ROUNDS = range(len(MEASURES), len(MEASURES) + 4)
CUT_MEASURES = UNITS_TIMES_ROUNDS + 1
_MEASURES_OF_A_ROUND = len(MEASURES)
_NOTHING = Estimate(value=0, error=0)


@dataclass(frozen=True)
class CutTotals:
    names: tuple[str, ...]
    shoes: int | None  # None when enumerated
    by_reach: Numbers  # (strategies, reach, CUT_MEASURES)

    @classmethod
    def of_rows(cls, names: tuple[str, ...], dealt: Deal, round_of: Indexes, rows: Floats) -> "CutTotals":
        """`rows` is (strategies, rows, measures), weighted. Rounds that have no row win nothing."""
        by_reach = np.zeros((len(names), dealt.shoe.size + 1, CUT_MEASURES))
        for own_rows, sums in zip(rows, by_reach, strict=True):
            _add_up(dealt.rounds.shoe, dealt.reach, np.append(round_of, -1), own_rows, sums)
        return cls(names, len(dealt.stacks), by_reach)

    def __add__(self, other: "CutTotals") -> "CutTotals":
        return CutTotals(self.names, (self.shoes or 0) + (other.shoes or 0), self.by_reach + other.by_reach)

    def cuts(self, oracle: str, count: str | None) -> tuple[Cut, ...]:
        """At every cut that leaves a round."""
        rounds = self._means[0, :, ROUNDS]
        cuts = range(np.count_nonzero(rounds))
        never = (_NOTHING, _NOTHING, Moments(bet_frequency=0, second_moment=0, main_product=0))
        counted = self._results(count, cuts) if count else [never] * len(cuts)
        return tuple(
            Cut(
                cards_behind_cut=cut,
                rounds_per_shoe=float(rounds[cut]),
                oracle_units_per_shoe=perfect[0],
                oracle_units_per_100=perfect[1],
                oracle=perfect[2],
                count_units_per_shoe=ours[0],
                count_units_per_100=ours[1],
                count=ours[2],
            )
            for cut, perfect, ours in zip(cuts, self._results(oracle, cuts), counted, strict=True)
        )

    @cached_property
    def _means(self) -> Numbers:
        """(strategies, cards behind the cut, CUT_MEASURES), of a shoe."""
        return np.asarray(self.by_reach[:, :0:-1].cumsum(axis=1)[:, ::-1] / (self.shoes or 1))

    def _results(self, name: str, cuts: range) -> list[tuple[Estimate, Estimate, Moments]]:
        """Units a shoe, units per 100 rounds, and the moments of a round."""
        results = []
        for means in self._means[self.names.index(name), : len(cuts)].tolist():
            units, rounds = means[UNITS], means[ROUNDS]
            moments = Moments(
                bet_frequency=float(means[BETS] / rounds),
                second_moment=float(means[SECOND_MOMENT] / rounds),
                main_product=float(means[MAIN_PRODUCT] / rounds),
            )
            if self.shoes is None:
                results.append(
                    (Estimate.exactly(Fraction(units)), Estimate.exactly(100 * units / rounds), moments)
                )
                continue
            ratio = units / rounds
            # A shoe with more rounds is expected to win more, so the ratio errs by what is left over.
            left_over = means[UNITS_SQUARED] - ratio * (
                2 * means[UNITS_TIMES_ROUNDS] - ratio * means[ROUNDS_SQUARED]
            )
            errors = [
                (max(0, each) / (self.shoes - 1)) ** 0.5
                for each in (means[UNITS_SQUARED] - units**2, left_over)
            ]
            per_100 = Estimate(value=100 * ratio, error=100 * errors[1] / rounds)
            results.append((Estimate(value=units, error=errors[0]), per_100, moments))
        return results


@lean_kernel
def _add_up(shoe_of: Indexes, reaches: Integers, round_of: Indexes, rows: Floats, by_reach: Floats) -> None:
    row, shoe, rounds, units = 0, -1, 0.0, 0.0
    for index in range(len(shoe_of)):
        if shoe_of[index] != shoe:
            shoe, rounds, units = shoe_of[index], 0.0, 0.0
        sums = by_reach[np.uint64(reaches[index])]
        sums[ROUNDS] += 1
        sums[ROUNDS_SQUARED] += 2 * rounds + 1
        sums[UNITS_TIMES_ROUNDS] += units
        rounds += 1
        while round_of[np.uint64(row)] == index:
            for measure in range(_MEASURES_OF_A_ROUND):
                sums[measure] += rows[row, measure]
            won = rows[row, UNITS]
            sums[UNITS_SQUARED] += won * (2 * units + won)
            sums[UNITS_TIMES_ROUNDS] += won * rounds
            units += won
            row += 1
