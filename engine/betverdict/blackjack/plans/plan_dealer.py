"""Deals shoes to a player who follows a plan."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.dealing.counter import PLACES, VALUES_IN_A_ROW, Counter, Insures, Worth
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.dealing.rounds import SPARE_TENS, deal_blackjack
from betverdict.blackjack.model.plan import Counting, Index
from betverdict.blackjack.plans.charts import Charts
from betverdict.blackjack.plans.count_spread import arithmetic_of
from betverdict.blackjack.rule_arrays import TEN
from betverdict.games.dealing import Deal, first_positions, room_for_rounds
from betverdict.model.table import Shoe
from betverdict.model.tags import tags_by_card
from betverdict.runtime.arrays import Cards, Floats, Integers


class CountedDeal(NamedTuple):
    """Arrays have an entry for each round, and are for a bet of one unit."""

    deal: Deal
    counts: Integers  # before the round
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

    def deal(self, stacks: Cards) -> CountedDeal:
        shoe, game, charts = self.shoe, self.game, self.charts
        rounds = room_for_rounds(shoe, game, len(stacks))
        room = len(rounds.shoe)
        counter = Counter(
            tags=np.array(tags_by_card(self.counting.card.tags), float),
            start=float(self.counting.card.start),
            arithmetic=arithmetic_of(self.counting),
            lowest=charts.lowest,
            charts=charts.strategies,
            insures=_insures(charts.insurance),
            worth=self.worth,
            shown_at_the_burn=int(shoe.burn == "baccarat"),
            least_undealt=0 if shoe.extra_round else self.deepest_cut + 1,
            values=np.full(shoe.size + SPARE_TENS, TEN, np.uint8),
            running=np.empty(shoe.size + SPARE_TENS),
            undealt=np.empty((shoe.size + 1, VALUES_IN_A_ROW)),
            places=np.empty(len(PLACES), np.int64),
            counts=np.empty(room, np.int64),
            luck=np.empty(room),
            insurance=np.empty(room),
        )
        needs, first = game.needs._replace(waits_for_play=True), first_positions(shoe, stacks)
        filled = deal_blackjack(stacks, first, game.strategy, game.arrays, needs, rounds, counter)
        deal = Deal(shoe, game, stacks, rounds.first(filled))
        results = deal.rounds.main_result + counter.insurance[:filled]
        return CountedDeal(deal, counter.counts[:filled], results, results - counter.luck[:filled])


def _insures(index: Index | None) -> Insures:
    if index is None:
        return Insures(np.inf, -np.inf, True)
    least, most = (float(index.count), np.inf) if index.at_least else (-np.inf, float(index.count))
    return Insures(least, most, index.is_rounded)
