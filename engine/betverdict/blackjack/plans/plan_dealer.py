"""Deals shoes to a player who follows a plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.dealing.counter import PLACES, VALUES_IN_A_ROW, Counter, Insures, Worth
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.dealing.rounds import SPARE_TENS, deal_blackjack
from betverdict.blackjack.model.plan import COUNTS, Counting, Index
from betverdict.blackjack.plans.charts import Charts
from betverdict.blackjack.plans.count_spread import arithmetic_of
from betverdict.blackjack.rule_arrays import TEN
from betverdict.games.dealing import Deal, first_positions, room_for_rounds
from betverdict.model.table import Shoe
from betverdict.model.tags import tags_by_card
from betverdict.runtime.arrays import Cards, Floats, Integers, aligned_zeros


class CountedDeal(NamedTuple):
    """Arrays have an entry for each round, and are for a bet of one unit on each spot."""

    deal: Deal
    counts: Integers  # before the round, for the bet
    spots: Integers
    results: Floats  # real payouts, with insurance
    estimates: Floats  # of its EV: the result less its luck


@dataclass(frozen=True)
class PlanDealer:
    shoe: Shoe
    game: Blackjack
    counting: Counting
    charts: Charts
    worth: Worth
    deepest_cut: int
    spots: Sequence[int] = (1,) * COUNTS  # at each count that a plan may name

    def deal(self, stacks: Cards) -> CountedDeal:
        shoe, game, charts = self.shoe, self.game, self.charts
        rounds = room_for_rounds(shoe, game, len(stacks))
        room = len(rounds.shoe)
        counter = Counter(
            tags=np.array(tags_by_card(self.counting.card.tags), float),
            start=float(self.counting.card.start),
            ace_weight=self.counting.ace_weight,
            arithmetic=arithmetic_of(self.counting),
            spots_by_count=np.array(self.spots, np.int64),
            safe_depth=game.safe_depth,
            lowest=charts.lowest,
            charts=charts.strategies,
            insures=_insures(charts.insurance),
            worth=self.worth,
            shown_at_the_burn=int(shoe.burn == "baccarat"),
            least_undealt=0 if shoe.extra_round else self.deepest_cut + 1,
            values=np.full(shoe.size + SPARE_TENS, TEN, np.uint8),
            running=np.empty(shoe.size + SPARE_TENS),
            undealt=aligned_zeros(shoe.size + 1, VALUES_IN_A_ROW),
            places=np.empty(len(PLACES), np.int64),
            counts=np.empty(room, np.int64),
            spots=np.empty(room, np.int64),
            luck=np.empty(room),
            insurance=np.empty(room),
        )
        needs, first = game.needs._replace(waits_for_play=True), first_positions(shoe, stacks)
        filled = deal_blackjack(stacks, first, game.strategy, game.arrays, needs, rounds, counter)
        deal = Deal(shoe, game, stacks, rounds.first(filled))
        results = deal.rounds.main_result + counter.insurance[:filled]
        by_round = counter.counts[:filled], counter.spots[:filled], results, results - counter.luck[:filled]
        return CountedDeal(deal.until_the_shuffle, *(each[deal.before_the_shuffle] for each in by_round))


def _insures(index: Index | None) -> Insures:
    if index is None:
        return Insures(np.inf, -np.inf, True)
    least, most = (float(index.count), np.inf) if index.at_least else (-np.inf, float(index.count))
    return Insures(least, most, index.is_rounded)
