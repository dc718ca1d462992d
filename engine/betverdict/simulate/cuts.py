"""What a few strategies win at every place of the cut card, from one pass over shoes dealt to their end."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from betverdict.games.dealing import Deal
from betverdict.model.findings import AtCut, Cut
from betverdict.model.record import Estimate
from betverdict.runtime.arrays import Floats, Indexes, Integers, Numbers
from betverdict.runtime.kernel import kernel
from betverdict.simulate.totals import BETS, MAIN_PRODUCT, MEASURES, SECOND_MOMENT, TOGETHER, UNITS

# Beside a round's own measures: itself, and what it adds to the products of its shoe's totals so far.
ROUNDS, ROUNDS_SQUARED, UNITS_SQUARED, UNITS_TIMES_ROUNDS = range(len(MEASURES), len(MEASURES) + 4)
CUT_MEASURES = UNITS_TIMES_ROUNDS + 1
_MEASURES_OF_A_ROUND = len(MEASURES)
_DIGITS = 7
_NOTHING = Estimate(value=0, error=0)


@dataclass(frozen=True)
class CutTotals:
    names: tuple[str, ...]
    shoes: int | None  # None when enumerated
    by_reach: Numbers  # (strategies, reach, CUT_MEASURES)
    own_cut: int = 0

    @classmethod
    def of_rows(cls, names: tuple[str, ...], dealt: Deal, round_of: Indexes, rows: Floats) -> "CutTotals":
        """`rows` is (rows, measures, strategies), weighted. Rounds that have no row win nothing."""
        sums = np.zeros((dealt.shoe.size + 1, CUT_MEASURES, len(names)))
        _add_up(dealt.rounds.shoe, dealt.reach, np.append(round_of, -1), rows, np.empty(len(names)), sums)
        sums[:, ROUNDS : ROUNDS_SQUARED + 1] = sums[:, ROUNDS : ROUNDS_SQUARED + 1, :1]
        return cls(names, len(dealt.stacks), sums.transpose(2, 0, 1), dealt.shoe.cards_behind_cut)

    def __add__(self, other: "CutTotals") -> "CutTotals":
        shoes = (self.shoes or 0) + (other.shoes or 0)
        return CutTotals(self.names, shoes, self.by_reach + other.by_reach, self.own_cut)

    def cuts(self, oracle: str, count: str | None) -> tuple[Cut, ...]:
        """Returns the results at every cut that leaves a round."""
        perfect = self._results(oracle)
        never = (_NOTHING, AtCut(0, 0, 0, 0, 0, 0))
        counted = self._results(count) if count else [never] * len(perfect)
        rounds = self._printed(self._means_of(oracle)[:, ROUNDS : ROUNDS + 1]).ravel().tolist()
        return tuple(
            Cut(
                cards_behind_cut=cut,
                rounds_per_shoe=rounds[cut],
                oracle_units_per_shoe=perfect[cut][0],
                oracle=perfect[cut][1],
                count_units_per_shoe=ours[0],
                count=ours[1],
            )
            for cut, ours in enumerate(counted)
        )

    def of(self, name: str) -> tuple[AtCut, ...]:
        """Returns the results at the same cuts."""
        means = self._means_of(name).astype(float).T
        ratio = means[UNITS] / means[ROUNDS]
        # A shoe with more rounds is expected to win more, so the ratio errs by what is left over.
        left_over = means[UNITS_SQUARED] - ratio * (
            2 * means[UNITS_TIMES_ROUNDS] - ratio * means[ROUNDS_SQUARED]
        )
        error = np.sqrt(left_over.clip(0) / (self.shoes - 1)) if self.shoes else 0 * ratio
        moments = means[[BETS, SECOND_MOMENT, MAIN_PRODUCT, TOGETHER]] / means[ROUNDS]
        figures = np.vstack([100 * ratio, 100 * error / means[ROUNDS], moments]).T
        return tuple(map(AtCut._make, self._printed(figures).tolist()))

    def _printed(self, by_cut: Numbers) -> Floats:
        """What the pages read at other cuts is most of a Study's size, so it keeps few digits."""
        figures = by_cut.astype(float)
        if self.shoes is None:
            return figures
        places = (_DIGITS - np.ceil(np.log10(np.where(figures, abs(figures), 1)))).clip(0, 22)
        rounded = (figures * 10**places).round() / 10**places
        return np.where(np.arange(len(figures))[:, None] == self.own_cut, figures, rounded)

    @cached_property
    def _means(self) -> Numbers:
        """Returns (strategies, cards behind the cut, CUT_MEASURES), of a shoe."""
        return np.asarray(self.by_reach[:, :0:-1].cumsum(axis=1)[:, ::-1] / (self.shoes or 1))

    def _means_of(self, name: str) -> Numbers:
        return np.asarray(self._means[self.names.index(name), : np.count_nonzero(self._means[0, :, ROUNDS])])

    def _results(self, name: str) -> list[tuple[Estimate, AtCut]]:
        """Returns units a shoe, and the rest."""
        means = self._means_of(name)
        units = means[:, UNITS].tolist()
        if self.shoes is None:
            wins = [Estimate.exactly(Fraction(each)) for each in units]
        else:
            errors = np.sqrt((means[:, UNITS_SQUARED] - means[:, UNITS] ** 2).clip(0) / (self.shoes - 1))
            wins = [
                Estimate(value=each, error=error) for each, error in zip(units, errors.tolist(), strict=True)
            ]
        return list(zip(wins, self.of(name), strict=True))


@kernel
def _add_up(
    shoe_of: Indexes, reaches: Integers, round_of: Indexes, rows: Floats, units: Floats, by_reach: Floats
) -> None:
    """`units` is each strategy's win in the shoe so far. Rounds are counted for the first strategy alone."""
    row, shoe, rounds, first_row = 0, -1, 0.0, 0
    for index in range(len(shoe_of)):
        if shoe_of[index] != shoe:
            shoe, rounds, first_row = shoe_of[index], 0.0, row
            for each in range(len(units)):
                units[each] = 0
        sums = by_reach[np.uint64(reaches[index])]
        sums[ROUNDS, 0] += 1
        sums[ROUNDS_SQUARED, 0] += 2 * rounds + 1
        for each in range(len(units) if row > first_row else 0):
            sums[UNITS_TIMES_ROUNDS, each] += units[each]
        rounds += 1
        while round_of[np.uint64(row)] == index:
            for measure in range(_MEASURES_OF_A_ROUND):
                for each in range(len(units)):
                    sums[measure, each] += rows[row, measure, each]
            for each in range(len(units)):
                won = rows[row, UNITS, each]
                sums[UNITS_SQUARED, each] += won * (2 * units[each] + won)
                sums[UNITS_TIMES_ROUNDS, each] += won * rounds
                units[each] += won
            row += 1
