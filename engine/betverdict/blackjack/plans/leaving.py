"""Leaving a poor shoe. Shoes are dealt whole, so one replay serves every count at which one might leave."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from betverdict.blackjack.model.plan import COUNTS, LARGEST_COUNT, Leaving, Moments
from betverdict.blackjack.plans.plan_dealer import CountedDeal
from betverdict.blackjack.plans.side_bets import place_of
from betverdict.games.dealing import Deal
from betverdict.model.record import Estimate
from betverdict.runtime.arrays import Floats, Indexes, Mask


def lowest_so_far(dealt: CountedDeal) -> Indexes:
    """Returns the lowest count before this round or any earlier one of its shoe."""
    # Each shoe is put below the last, so that one pass starts afresh at every shuffle.
    drop = dealt.deal.rounds.shoe * np.int64(COUNTS)
    return np.asarray(np.minimum.accumulate(place_of(dealt.counts) - drop) + drop - LARGEST_COUNT)


@dataclass(frozen=True)
class Leaver:
    below: int | None
    rounds_lost: float
    to_compare: tuple[int, ...] = ()  # rising; never leaving is compared too

    def stays(self, lowest: Indexes) -> Mask | bool:
        return self.below is None or lowest >= self.below

    def time_taken(self, deal: Deal, lowest: Indexes) -> Floats | None:
        """Returns each round's time, in rounds. The first that is not played stands for the move."""
        if self.below is None:
            return None
        stays = lowest >= self.below
        was_there = np.roll(stays, 1) | (deal.numbers == 1)
        return np.where(stays, 1, was_there * self.rounds_lost)

    def sums(
        self,
        deal: Deal,
        lowest: Indexes,
        shoes_in_a_group: int,
        by_round: Callable[[], tuple[Floats, Floats, Floats]],
    ) -> Floats:
        """`by_round` gives the win, the square and the bet of a player who never leaves."""
        if not self.to_compare:
            return np.empty(0)
        levels, shoes = len(self.to_compare) + 1, len(deal.stacks)
        level = np.searchsorted(self.to_compare, np.arange(COUNTS) - LARGEST_COUNT, "right")
        place = deal.rounds.shoe * levels + level.take(lowest + LARGEST_COUNT)

        def by_shoe(values: Floats | int) -> Floats:
            by_level = np.bincount(place, values * deal.played, shoes * levels).reshape(shoes, levels)
            return np.asarray(by_level[:, ::-1].cumsum(axis=1)[:, ::-1], float)

        played = by_shoe(1)
        by_shoes = played + self.rounds_lost * (played < played[:, :1]), *map(by_shoe, by_round())
        time, won, squares, bet = np.add.reduceat(by_shoes, np.arange(0, shoes, shoes_in_a_group), axis=1)
        return np.asarray(np.sum([time, won, squares, bet, time**2, time * won, won**2], axis=1))

    def read(self, sums: Floats, groups: int) -> tuple[Leaving, ...]:
        def whole(level: int) -> Moments:
            time, won, squares, bet, time_squared, product, won_squared = sums[:, level]
            win = won / time
            variance = (won_squared - 2 * win * product + win**2 * time_squared) * groups / max(1, groups - 1)
            error = np.sqrt(max(0, variance)) / time
            return Moments(
                win=Estimate(value=win, error=error), second_moment=squares / time, mean_bet=bet / time
            )

        choices = enumerate((None, *self.to_compare) if self.to_compare else ())
        return tuple(Leaving(below=below, whole=whole(level)) for level, below in choices)
