"""The strategies of a replay, and where each count bets."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from betverdict.counts.play import bets, classes_for
from betverdict.games.dealing import Deal
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import Partition, refine
from betverdict.model.count_cards import CountCard
from betverdict.model.findings import MISSED_SHARE
from betverdict.study.totals import BETS

# The blind bettor is in every round, even one with no price, so its bets also count the rounds dealt.
BLIND, ORACLE, FIRST_COUNT = range(3)
ROUNDS = (BLIND, BETS)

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
    strategies: tuple[Strategy, ...]
    classes: Partition  # fine enough for every oracle and every count

    @classmethod
    def of(cls, strategies: list[Strategy], oracle_classes: list[Partition]) -> "Lineup":
        cards = [card for strategy in strategies for card in strategy.cards if card]
        return cls(tuple(strategies), refine(*oracle_classes, *map(classes_for, cards)))

    def count_bets(self, dealt: Deal, states: States, random: np.random.Generator) -> list[Array]:
        """For each strategy, (bets on offer, rounds): where it bets. `random` picks the cards missed."""

        def as_seen(flaw: Flaw | None) -> States:
            if flaw == "half_decks":
                return replace(states, cards_left=to_nearest_half_deck(states.cards_left))
            if flaw == "missed_cards":
                missed = random.random(dealt.stacks.shape, np.float32) < MISSED_SHARE
                # The discard tray still shows the true depth.
                return replace(dealt.states(self.classes, missed), cards_left=states.cards_left)
            return states

        return [strategy.bets(as_seen(strategy.flaw)) for strategy in self.strategies]


def to_nearest_half_deck(cards: Array) -> Array:
    """A tie rounds up, and the least is half a deck."""
    return np.asarray(np.maximum(1, (cards + _HALF_DECK // 2) // _HALF_DECK) * _HALF_DECK)
