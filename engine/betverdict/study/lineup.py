"""The strategies of a replay, and where each count bets."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from betverdict.counts.play import TagRule, bets, classes_for
from betverdict.games.dealing import Deal
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import Partition, members, refine
from betverdict.model.count_cards import CountCard, Scorecard, TagCard
from betverdict.model.findings import MISSED_SHARE
from betverdict.simulate.totals import BETS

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

    def rules(self, most_cards: int) -> tuple[TagRule, ...] | None:
        """A quicker way to the same bets, where every card is one of tags."""
        rules = [TagRule.of(card, most_cards) for card in self.cards if isinstance(card, TagCard | Scorecard)]
        return tuple(rules) if len(rules) == len(self.cards) and not self.flaw else None


@dataclass(frozen=True)
class Lineup:
    strategies: tuple[Strategy, ...]
    classes: Partition  # fine enough for every oracle and every count
    rules: tuple[tuple[TagRule, ...] | None, ...]
    tag_classes: Partition  # fine enough for the rules

    @classmethod
    def of(cls, strategies: list[Strategy], oracle_classes: list[Partition], shoe_size: int) -> "Lineup":
        cards = [card for strategy in strategies for card in strategy.cards if card]
        rules = tuple(strategy.rules(shoe_size) for strategy in strategies)
        tag_classes = refine(*(rule.tags.tolist() for each in rules for rule in each or ()))
        return cls(tuple(strategies), refine(*oracle_classes, *map(classes_for, cards)), rules, tag_classes)

    def count_bets(self, dealt: Deal, states: States, random: np.random.Generator) -> list[Array]:
        """For each strategy, (bets on offer, rounds): where it bets. `random` picks the cards missed."""

        def as_seen(flaw: Flaw | None) -> States:
            if flaw == "half_decks":
                return replace(states, cards_left=to_nearest_half_deck(states.cards_left))
            if flaw == "missed_cards":
                missed = np.zeros(dealt.stacks.shape, bool)
                missed.flat[random.choice(missed.size, random.binomial(missed.size, MISSED_SHARE), False)] = (
                    True
                )
                # The discard tray still shows the true depth.
                return replace(dealt.states(self.classes, missed), cards_left=states.cards_left)
            return states

        coarse = States.of(dealt.shoe.cards, self.tag_classes, states.left_in(members(self.tag_classes)))
        return [
            np.array([rule(coarse) for rule in rules]) if rules else strategy.bets(as_seen(strategy.flaw))
            for strategy, rules in zip(self.strategies, self.rules, strict=True)
        ]


def to_nearest_half_deck(cards: Array) -> Array:
    """A tie rounds up, and the least is half a deck."""
    return np.asarray(np.maximum(1, (cards + _HALF_DECK // 2) // _HALF_DECK) * _HALF_DECK)
