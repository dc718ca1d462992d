"""Step 6: plays printed cards on shoes that they were not fitted to."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from operator import add

import numpy as np

from betverdict.counts.play import bets, classes_for
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import Partition, refine
from betverdict.model.count_cards import CountCard
from betverdict.oracle.bet_oracle import Oracle
from betverdict.study.batches import Batches, Workers
from betverdict.study.enumeration import Enumeration, enumerate_states
from betverdict.study.totals import BETS, MEASURES, SECOND_MOMENT, STAKES, UNITS, Priced, Totals, add_up

# The blind bettor is in every round, even one with no price, so its bets also count the rounds dealt.
BLIND, ORACLE, FIRST_COUNT = range(3)


@dataclass(frozen=True)
class Strategy:
    cards: tuple[CountCard, ...]  # one for each bet on offer


@dataclass(frozen=True)
class Lineup:
    """The bets on offer at one table, and the counts that play them."""

    oracles: tuple[Oracle, ...]
    strategies: tuple[Strategy, ...]

    @property
    def classes(self) -> Partition:
        cards = [card for strategy in self.strategies for card in strategy.cards]
        return refine(*(oracle.classes for oracle in self.oracles), *map(classes_for, cards))

    def decisions(self, states: States, evs: Array, offered: Array) -> list[Array]:
        counts = (np.array([bets(card, states) for card in strategy.cards]) for strategy in self.strategies)
        return [np.ones(evs.shape, bool), *(offered & wants for wants in (evs > 0, *counts))]


def replay(lineup: Lineup, batches: Batches, workers: Workers) -> Totals:
    classes = lineup.classes
    if len(lineup.oracles) == 1 and (every := enumerate_states(batches.shoe, lineup.oracles[0], classes)):
        return _exact_totals(lineup, every, batches.shoe.size, batches.shoe.cards_behind_cut)
    return reduce(
        add, workers.map("replaying", partial(replay_batch, lineup, classes, batches), batches.indexes)
    )


def replay_batch(lineup: Lineup, classes: Partition, batches: Batches, index: int) -> Totals:
    dealt = batches.deal(index)
    states, offered = dealt.states(classes), dealt.offered
    evs = np.array([oracle.evs(states) * offered for oracle in lineup.oracles])
    decisions = lineup.decisions(states, evs, offered)

    second_moments, payouts = np.zeros((2, *evs.shape))
    ever_bet = np.logical_or.reduce(decisions[ORACLE:])
    for bet, oracle in enumerate(lineup.oracles):
        second_moments[bet, ever_bet[bet]] = oracle.second_moments(states.subset(ever_bet[bet]))
        payouts[bet, offered] = oracle.settle(dealt.rounds.cards.compress(offered, axis=1))
    priced = Priced(evs, second_moments, payouts, dealt.rounds.main_result, dealt.rounds.shoe, dealt.reach)
    return add_up(decisions, priced, len(dealt.stacks), dealt.shoe.size, dealt.shoe.cards_behind_cut)


def _exact_totals(lineup: Lineup, every: Enumeration, size: int, cards_behind_cut: int) -> Totals:
    decisions = lineup.decisions(every.states, every.evs[None], every.offered)
    measures = {
        UNITS: every.chances * every.evs,
        BETS: every.chances,
        SECOND_MOMENT: every.chances * every.second_moments,
    }
    by_reach = np.full((len(decisions), size + 1, MEASURES), Fraction())
    for strategy, (is_bet,) in enumerate(decisions):
        for measure, values in measures.items():
            np.add.at(by_reach[strategy, :, measure], every.reach[is_bet], values[is_bet])
    by_reach[..., STAKES] = by_reach[..., BETS]
    return Totals(1, cards_behind_cut, by_reach, None)
