"""What a plan's replay adds up, for each cut and each row of counts.

Rounds of one shoe are correlated, so errors come from the totals of groups of whole shoes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.model.plan import COUNTS, LARGEST_COUNT, Leaving, Moments, Rows
from betverdict.blackjack.plans.leaving import Leaver, lowest_so_far
from betverdict.blackjack.plans.plan_dealer import CountedDeal
from betverdict.blackjack.plans.side_bets import SideBet, place_of
from betverdict.model.record import Estimate, to_digits
from betverdict.runtime.arrays import Floats, Indexes

# The columns with errors. Then come each row's win at one unit, and each side bet's win.
_ROUNDS, _GAP, _FIRST_ROW = range(3)


class Sums(NamedTuple):
    """Each array but the last starts with the cuts."""

    groups: int
    columns: Floats
    products: Floats  # over the groups, of one column times another
    rounds: Floats  # by row: those that can be bet
    hands: Floats  # by row: their spots
    squares: Floats  # by row, at one unit
    second_moment: Floats  # of the whole plan
    side_chances: Floats  # of each pay of each side bet in turn
    beside: Floats  # by row: the side bets' win, its product with the hand's at one unit, and its square
    leaving: Floats

    def plus(self, other: "Sums") -> "Sums":
        return Sums._make(map(add, self, other))


@dataclass(frozen=True)
class Ledger:
    cuts: tuple[int, ...]  # rising
    floors: tuple[int, ...]
    bets: Sequence[float]
    leaver: Leaver
    side_bets: Sequence[SideBet] = ()

    def row_of(self, counts: Indexes) -> Indexes:
        return np.searchsorted(self.floors, np.arange(COUNTS) - LARGEST_COUNT, "right").take(place_of(counts))

    def sums(self, dealt: CountedDeal, shoes_in_a_group: int) -> Sums:
        deal, cuts, rows = dealt.deal, len(self.cuts), len(self.bets)
        # A round's band is the number of cuts at which it is played.
        band = np.searchsorted(self.cuts, np.arange(deal.shoe.size + 1)).take(deal.reach)
        groups, row = -(-len(deal.stacks) // shoes_in_a_group), self.row_of(dealt.counts)
        group, lowest = deal.rounds.shoe // shoes_in_a_group, lowest_so_far(dealt)

        def by_cut(places: Indexes, values: Floats | None, *shape: int) -> Floats:
            by_band = np.bincount(places, values, (cuts + 1) * int(np.prod(shape))).reshape(cuts + 1, *shape)
            return np.asarray(by_band[:0:-1].cumsum(axis=0)[::-1], float)

        time = by_cut(band * groups + group, self.leaver.time_taken(deal, lowest), groups)
        band *= self.leaver.stays(lowest)
        place, place_by_row = band * groups + group, band * rows + row
        results, estimates = dealt.results * deal.offered, dealt.estimates * deal.offered
        bets, hands = np.take(self.bets, row) * deal.offered, dealt.spots * deal.offered
        gaps, (side_paid, side_evs, steadying) = results - estimates, np.zeros((3, len(bets)))
        side_wins, side_chances = [], []
        for side_bet in self.side_bets:
            oracle, rounds = side_bet.oracle, side_bet.made(dealt, bets > 0)
            chances, paid = side_bet.chances(dealt, rounds), oracle.settle(deal.rounds.take(rounds))
            evs = oracle.evs(chances)
            side_paid[rounds] += side_bet.stake * paid
            steadying[rounds] += side_bet.stake**2 * (oracle.second_moments(chances) - paid**2)
            side_evs[rounds] += side_bet.stake * evs
            gaps[rounds] += paid - evs
            side_wins.append(by_cut(place[rounds], side_bet.stake * evs, groups, 1))
            side_chances += [by_cut(band[rounds], each) for each in (*chances, 1 - chances.sum(axis=0))]
        wins = by_cut(place * rows + row, estimates, groups, rows)
        columns = np.dstack([time, by_cut(place, gaps, groups), wins, *side_wins])
        squares = (bets * results + side_paid) ** 2 + steadying
        beside = (side_evs, side_paid * results, side_paid**2 + steadying) if self.side_bets else ()
        return Sums(
            groups=groups,
            columns=columns.sum(axis=1),
            products=columns.transpose(0, 2, 1) @ columns,
            rounds=by_cut(place_by_row, deal.offered, rows),
            hands=by_cut(place_by_row, hands, rows),
            squares=by_cut(place_by_row, results**2, rows),
            second_moment=by_cut(band, squares),
            side_chances=np.reshape(side_chances, (-1, cuts)).T,
            beside=np.reshape(
                [by_cut(place_by_row, each, rows) for each in beside], (-1, cuts, rows)
            ).swapaxes(0, 1),
            leaving=self.leaver.sums(
                deal, lowest, shoes_in_a_group, lambda: (bets * estimates + side_evs, squares, bets * hands)
            ),
        )


@dataclass(frozen=True)
class AtOneCut:
    """Reads the sums. All is per round dealt."""

    ledger: Ledger
    sums: Sums
    cut: int  # its place in the ledger

    @property
    def dealt(self) -> float:
        return max(1.0, float(self.sums.columns[self.cut, _ROUNDS]))

    @property
    def _means(self) -> Floats:
        return np.asarray(self.sums.columns[self.cut] / self.dealt)

    @property
    def _covariances(self) -> Floats:
        """Returns the covariances of ratios of paired totals."""
        groups, less_rounds = self.sums.groups, np.eye(len(self._means))
        less_rounds[:, _ROUNDS] -= self._means
        products = less_rounds @ self.sums.products[self.cut] @ less_rounds.T
        return np.asarray(products / self.dealt**2 * groups / max(1, groups - 1))

    def _estimate(self, first_column: int, weights: Sequence[float]) -> Estimate:
        some = slice(first_column, first_column + len(weights))
        variance = np.dot(weights, self._covariances[some, some] @ weights)
        return Estimate(value=np.dot(weights, self._means[some]), error=np.sqrt(max(0, variance)))

    @property
    def gap(self) -> Estimate:
        return self._estimate(_GAP, [1])

    def side_win(self, number: int) -> Estimate:
        return self._estimate(_FIRST_ROW + len(self.ledger.bets) + number, [1])

    @property
    def whole(self) -> Moments:
        bets, side_bets = self.ledger.bets, self.ledger.side_bets
        chances = iter(_rounded(self.sums.side_chances[self.cut] / self.dealt, 9))
        return Moments(
            win=self._estimate(_FIRST_ROW, [*bets, *[1] * len(side_bets)]),
            second_moment=self.sums.second_moment[self.cut] / self.dealt,
            mean_bet=self.sums.hands[self.cut] @ bets / self.dealt,
            side_pays=tuple(
                tuple((each.stake * pays, next(chances)) for pays in each.oracle.pays) for each in side_bets
            ),
        )

    @property
    def leaving(self) -> tuple[Leaving, ...]:
        """It is measured at the table's own cut alone."""
        return self.ledger.leaver.read(self.sums.leaving, self.sums.groups)

    @property
    def rows(self) -> Rows:
        """Returns the rows, with no more digits than a page needs."""
        some = slice(_FIRST_ROW, _FIRST_ROW + len(self.ledger.bets))
        covariances = 100**2 * self._covariances[some, some]
        return Rows(
            rounds=_rounded(100 * self.sums.rounds[self.cut] / self.dealt),
            hands=_rounded(100 * self.sums.hands[self.cut] / self.dealt),
            wins=_rounded(100 * self._means[some]),
            squares=_rounded(100 * self.sums.squares[self.cut] / self.dealt),
            covariances=tuple(_rounded(each[: row + 1], 3) for row, each in enumerate(covariances)),
            side_bets=tuple(_rounded(100 * each / self.dealt) for each in self.sums.beside[self.cut]),
        )


def _rounded(figures: Floats, digits: int = 6) -> tuple[float, ...]:
    return tuple(to_digits(figure, digits) for figure in figures)
