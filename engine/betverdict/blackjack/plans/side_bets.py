"""Side bets that are made on a plan's own count, on its first spot."""

from dataclasses import dataclass, replace

import numpy as np

from betverdict.blackjack.model.plan import COUNTS, LARGEST_COUNT
from betverdict.blackjack.plans.plan_dealer import CountedDeal
from betverdict.model.count_cards import Trigger
from betverdict.oracle.fixed import FixedOracle
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask

_ONE_IN = 3  # of the fitting rounds; neighbours are much alike


def place_of(counts: Integers) -> Indexes:
    """Returns each count's place in a list of every count that a plan may name."""
    return np.asarray(counts.clip(-LARGEST_COUNT, LARGEST_COUNT) + LARGEST_COUNT)


@dataclass(frozen=True)
class SideBet:
    oracle: FixedOracle
    stake: float  # in the plan's units
    trigger: Trigger | None = None

    def chances(self, dealt: CountedDeal, rounds: Indexes) -> Floats:
        """Real payouts of a rare large pay would blur the win and the swings, so they go by these."""
        return self.oracle.chances(dealt.deal.states(self.oracle.classes, rounds))

    def has_price(self, dealt: CountedDeal) -> Mask:
        needed = self.oracle.game.cards_needed(self.oracle.shoe) + 2 * (dealt.spots - 1)
        return np.asarray(dealt.deal.undealt >= needed)

    def made(self, dealt: CountedDeal, seated: Mask) -> Indexes:
        if self.trigger is None:
            return np.empty(0, np.int64)
        sign = 1 if self.trigger.comparison == ">=" else -1
        return np.flatnonzero(
            seated & self.has_price(dealt) & (sign * (dealt.counts - self.trigger.threshold) >= 0)
        )

    def wins_by_count(self, dealt: CountedDeal, seated: Mask) -> Floats:
        rounds = np.flatnonzero(seated & self.has_price(dealt))[::_ONE_IN]
        evs = self.oracle.evs(self.chances(dealt, rounds))
        return np.bincount(place_of(dealt.counts[rounds]), _ONE_IN * evs, COUNTS)

    def with_best_trigger(self, wins_by_count: Floats, least_win: float) -> "SideBet":
        """Fits the trigger for the most money, on either side."""
        wins = np.array([wins_by_count.cumsum(), wins_by_count[::-1].cumsum()[::-1]])
        wins[:, wins_by_count == 0] = 0  # a trigger is a count that was met
        at_least, place = divmod(int(wins.argmax()), COUNTS)
        trigger = Trigger(comparison=">=" if at_least else "<=", threshold=place - LARGEST_COUNT)
        return replace(self, trigger=trigger if wins.max() >= least_win else None)
