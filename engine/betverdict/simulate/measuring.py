"""Adds up one batch: what each strategy stakes and wins, shoe by shoe and cut by cut."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from betverdict.games.dealing import Deal
from betverdict.oracle.protocol import Priced, Prices
from betverdict.runtime.arrays import Floats, Indexes, Mask
from betverdict.runtime.kernel import kernel
from betverdict.simulate.cuts import CutTotals
from betverdict.simulate.staking import Staking, Views
from betverdict.simulate.totals import (
    BETS,
    BLIND,
    FIRST_STRATEGY,
    LEFT_OUT,
    MAIN_PRODUCT,
    MEASURES,
    OFFERS,
    ROUNDS,
    SECOND_MOMENT,
    STAKES,
    TOGETHER,
    UNITS,
    Totals,
)


class PricedRounds(NamedTuple):
    """These are weighted rows that stand for all the rounds of a batch, in the order dealt."""

    round_of: Indexes
    weights: Floats
    views: Views
    prices: tuple[Prices, ...] = ()  # for each bet on offer
    payouts: tuple[Floats, ...] = ()

    def with_a_bet(self, priced: Priced, payouts: Floats) -> "PricedRounds":
        """Where its oracle gives a round several rows, all else is repeated to match."""
        if len(rows := priced.round_of) == len(self.round_of):
            return self._replace(prices=(*self.prices, priced.prices), payouts=(*self.payouts, payouts))
        return PricedRounds(
            self.round_of[rows],
            self.weights[rows] * priced.weights,
            {flaw: states.take(rows) for flaw, states in self.views.items()},
            (*(each.take(rows) for each in self.prices), priced.prices),
            tuple(each[rows] for each in (*self.payouts, payouts)),
        )


class _Rows(NamedTuple):
    """This is the same for the kernel. The first three are (bets on offer, rows, ...)."""

    earnings: Floats
    second_moments: Floats
    payouts: Floats
    main_result: Floats
    weights: Floats
    shoe_of: Indexes
    played: Mask


def add_up(
    dealt: Deal, estimates: Floats, priced: PricedRounds, staking: Staking, followed: Sequence[str]
) -> tuple[Totals, CutTotals]:
    round_of, weights, views, prices, payouts = priced
    squares = [
        paid**2 if each.second_moments is None else each.second_moments
        for each, paid in zip(prices, payouts, strict=True)
    ]
    rows = _Rows(
        earnings=staking.earnings(views[None], prices),
        second_moments=np.array(squares),
        payouts=np.array(payouts),
        main_result=dealt.rounds.main_result[round_of],
        weights=weights,
        shoe_of=dealt.rounds.shoe[round_of],
        played=dealt.played[round_of],
    )
    names, stakes = staking.names, staking.stakes(views, rows.earnings)
    by_shoe = np.zeros((len(dealt.stacks), Totals.column(MAIN_PRODUCT, 0, len(names))))
    which = np.array([*map(names.index, followed)])
    by_row = np.empty((len(weights), len(MEASURES), len(followed)))
    _measure(stakes, staking.earns, rows, np.empty((len(MEASURES), len(names))), by_shoe, which, by_row)

    _count_rounds(dealt.rounds.shoe, dealt.played, dealt.offered, dealt.left_out, estimates, by_shoe)
    # The blind bettor is in every round, so the estimates, which every round has, are a control variate.
    surprises = sum(each.basic for each in prices) - estimates[round_of]
    by_shoe[:, BLIND] += np.bincount(rows.shoe_of, surprises * weights * rows.played, len(by_shoe))
    return Totals.of_shoes(names, by_shoe), CutTotals.of_rows(tuple(followed), dealt, round_of, by_row)


@kernel
def _count_rounds(
    shoe_of: Indexes, played: Mask, offered: Mask, left_out: Mask, estimates: Floats, by_shoe: Floats
) -> None:
    for index in range(len(shoe_of)):
        if played[index]:
            sums = by_shoe[np.uint64(shoe_of[index])]
            sums[ROUNDS] += 1
            sums[BLIND] += estimates[index]
            sums[OFFERS] += offered[index]
            sums[LEFT_OUT] += left_out[index]


@kernel
def _measure(
    stakes: Floats,
    earns: Indexes,
    rows: _Rows,
    of_row: Floats,
    by_shoe: Floats,
    which: Indexes,
    followed: Floats,
) -> None:
    strategies = len(earns)
    units, bets, staked = of_row[UNITS], of_row[BETS], of_row[STAKES]
    second_moment, paid, together = of_row[SECOND_MOMENT], of_row[MAIN_PRODUCT], of_row[TOGETHER]
    for row in range(len(rows.weights)):
        for measure in range(len(of_row)):
            for each in range(strategies):
                of_row[measure, each] = 0
        for bet in range(len(stakes)):
            stake, earnings = stakes[bet, row], rows.earnings[bet, row]
            square, payout = rows.second_moments[bet, row], rows.payouts[bet, row]
            for each in range(strategies):
                units[each] += stake[each] * earnings[earns[each]]
            for each in range(strategies):
                # The oracle gives each bet's own second moment; only real payouts give their products.
                second_moment[each] += stake[each] * (stake[each] * square + 2 * paid[each] * payout)
            for each in range(strategies if bet else 0):
                together[each] += 2 * stake[each] * paid[each] * payout
            for each in range(strategies):
                paid[each] += stake[each] * payout
                staked[each] += stake[each]
        for each in range(strategies):
            bets[each] = staked[each] > 0
        weight = rows.weights[row]
        for measure in range(MAIN_PRODUCT if rows.played[row] else 0):
            sums = by_shoe[rows.shoe_of[row], FIRST_STRATEGY + measure * strategies :]
            values = of_row[measure]
            for each in range(strategies):
                sums[each] += weight * values[each]
        for place, each in enumerate(which):
            for measure in range(len(of_row)):
                followed[row, measure, place] = weight * of_row[measure, each]
            followed[row, MAIN_PRODUCT, place] *= rows.main_result[row]
