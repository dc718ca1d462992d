"""Step 6: plays printed cards on shoes that they were not fitted to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from operator import add
from typing import Literal

import numpy as np

from betverdict.counts.play import bets, classes_for
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import Partition, refine
from betverdict.model.count_cards import CountCard
from betverdict.model.findings import MISSED_SHARE
from betverdict.oracle.bet_oracle import Oracle
from betverdict.study.batches import Batches, Workers
from betverdict.study.enumeration import Enumeration, enumerate_states
from betverdict.study.totals import BETS, MEASURES, SECOND_MOMENT, STAKES, UNITS, Priced, Totals, add_up

# The blind bettor is in every round, even one with no price, so its bets also count the rounds dealt.
BLIND, ORACLE, FIRST_COUNT = range(3)

_HALF_DECK = 26

Flaw = Literal["half_decks", "missed_cards"]


@dataclass(frozen=True)
class Strategy:
    cards: tuple[CountCard | None, ...]  # one for each bet on offer; None where it is never made
    flaw: Flaw | None = None

    def bets(self, states: States) -> Array:
        return np.array([bets(card, states) if card else np.zeros(len(states), bool) for card in self.cards])


@dataclass(frozen=True)
class Lineup:
    """The bets on offer at one table, and the counts that play them."""

    oracles: tuple[Oracle, ...]
    strategies: tuple[Strategy, ...]

    @property
    def classes(self) -> Partition:
        cards = [card for strategy in self.strategies for card in strategy.cards if card]
        return refine(*(oracle.classes for oracle in self.oracles), *map(classes_for, cards))

    def decisions(
        self, seen_with: Callable[[Flaw | None], States], evs: Array, offered: Array
    ) -> list[Array]:
        counts = (strategy.bets(seen_with(strategy.flaw)) for strategy in self.strategies)
        return [np.ones(evs.shape, bool), *(offered & wants for wants in (evs > 0, *counts))]


def to_nearest_half_deck(cards: Array) -> Array:
    """A tie rounds up, and the least is half a deck."""
    return np.asarray(np.maximum(1, (cards + _HALF_DECK // 2) // _HALF_DECK) * _HALF_DECK)


def replay(lineup: Lineup, batches: Batches, workers: Workers) -> Totals:
    """Enumeration knows neither how two bets move together nor which cards are missed: those need dealing."""
    classes = lineup.classes
    may_enumerate = len(lineup.oracles) == 1 and not any(strategy.flaw for strategy in lineup.strategies)
    if may_enumerate and (every := enumerate_states(batches.shoe, lineup.oracles[0], classes)):
        return _exact_totals(lineup, every, batches.shoe.size, batches.shoe.cards_behind_cut)
    return reduce(
        add, workers.map("replaying", partial(replay_batch, lineup, classes, batches), batches.indexes)
    )


def replay_batch(lineup: Lineup, classes: Partition, batches: Batches, index: int) -> Totals:
    dealt = batches.deal(index)
    states, offered = dealt.states(classes), dealt.offered

    def seen_with(flaw: Flaw | None) -> States:
        if flaw == "half_decks":
            return replace(states, cards_left=to_nearest_half_deck(states.cards_left))
        if flaw == "missed_cards":
            missed = (
                batches.random(index, "missed cards").random(dealt.stacks.shape, np.float32) < MISSED_SHARE
            )
            # The discard tray still shows the true depth.
            return replace(dealt.states(classes, missed), cards_left=states.cards_left)
        return states

    evs = np.array([oracle.evs(states) * offered for oracle in lineup.oracles])
    decisions = lineup.decisions(seen_with, evs, offered)

    second_moments, payouts = np.zeros((2, *evs.shape))
    ever_bet = np.logical_or.reduce(decisions[ORACLE:])
    for bet, oracle in enumerate(lineup.oracles):
        second_moments[bet, ever_bet[bet]] = oracle.second_moments(states.subset(ever_bet[bet]))
        payouts[bet, offered] = oracle.settle(dealt.rounds.cards.compress(offered, axis=1))
    priced = Priced(evs, second_moments, payouts, dealt.rounds.main_result, dealt.rounds.shoe, dealt.reach)
    return add_up(decisions, priced, len(dealt.stacks), dealt.shoe.size, dealt.shoe.cards_behind_cut)


def _exact_totals(lineup: Lineup, every: Enumeration, size: int, cards_behind_cut: int) -> Totals:
    decisions = lineup.decisions(lambda flaw: every.states, every.evs[None], every.offered)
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
