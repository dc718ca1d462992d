"""Blackjack as a side bet sees it: the first seat's two cards, and the dealer's hand."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from betverdict.games.blackjack_dealing import (
    FIRST_SPLIT,
    LONGEST_DEALER_HAND,
    UP,
    VALUES,
    FreeBetRules,
    KernelRules,
    deal_blackjack,
)
from betverdict.games.game import KNOWN, NO_CARD, Game, Partial, Rounds, drawn_card, waits_for
from betverdict.model.cards import DECK, Composition, blackjack_value
from betverdict.model.conditions import CardFact, Expression, HandFact, facts_in
from betverdict.model.table import BlackjackRules, GameName
from betverdict.runtime.arrays import Array

HOLE = UP + 1


def best_total(hard_total: Array, has_ace: Array) -> Array:
    return np.where(has_ace & (hard_total <= 11), hard_total + 10, hard_total)


class _Dealer(NamedTuple):
    total: Array
    cards: Array
    draws_again: Array
    waits: Array


class Blackjack(Game):
    name: GameName = "blackjack"
    slots: tuple[str, ...] = (
        *("player1", "player2", "up", "hole"),
        *(f"dealer{number}" for number in range(3, LONGEST_DEALER_HAND + 1)),
    )
    burn_per_round = 0
    free_bet_rules: FreeBetRules | None = None

    def __init__(
        self, rules: BlackjackRules, conditions: Sequence[Expression], strategy: Callable[[], Array]
    ) -> None:
        """`strategy` is called only to deal, since pricing a side bet does not need one."""
        self.rules, self.strategy = rules, strategy
        self.fewest_cards_per_round = 2 * rules.seats + 2
        # Void rounds are the long ones, so pricing the rest would bias them. Fewer than one round in
        # 10,000 takes more cards than this.
        self.safe_depth = 4 * rules.seats + 10
        self.usual_cards_per_round = 2.7 * (rules.seats + 1)
        self.reads_dealer_draws = any(map(_is_about_dealer_draws, facts_in(*conditions)))

    def cards_needed(self, left: Composition) -> int:
        dealer = _longest_dealer_hand(left, self.rules.hit_soft_17) if self.reads_dealer_draws else 2
        return 2 * self.rules.seats + dealer

    def card(self, slot: int, cards: Array) -> Partial:
        if slot <= HOLE:
            return Partial(cards[slot], waits_for(cards, slot))
        so_far = self._dealer(cards, last_slot=slot - 1)
        return drawn_card(cards, slot, Partial(so_far.draws_again, so_far.waits))

    def hand(self, fact: HandFact, cards: Array) -> Partial:
        if fact.hand == "player" or fact.fact == "blackjack":
            slot = 0 if fact.hand == "player" else UP
            first, second = VALUES[cards[slot]], VALUES[cards[slot + 1]]
            total = best_total(first + second, (first == 1) | (second == 1))
            waits = waits_for(cards, slot, slot + 1)
            if fact.fact == "total":
                return Partial(total, waits)
            ruled_out = (cards[slot] != NO_CARD) & (first != 1) & (first != 10)
            return Partial(total == 21, np.where(ruled_out, KNOWN, waits))
        dealer = self._dealer(cards, last_slot=FIRST_SPLIT - 1)
        value = {"total": dealer.total, "cards": dealer.cards, "bust": dealer.total > 21}[fact.fact]
        return Partial(value, dealer.waits)

    def _dealer(self, cards: Array, last_slot: int) -> _Dealer:
        rounds = cards.shape[1]
        hard_total, held, has_ace = (
            np.zeros(rounds, np.int8),
            np.zeros(rounds, np.int8),
            np.zeros(rounds, bool),
        )
        draws, waits = np.ones(rounds, bool), np.full(rounds, KNOWN)
        for slot in range(UP, last_slot + 1):
            waits[draws & (cards[slot] == NO_CARD)] = slot
            draws &= cards[slot] != NO_CARD
            hard_total += draws * VALUES[cards[slot]]
            has_ace |= draws & (VALUES[cards[slot]] == 1)
            held += draws
            soft_17 = has_ace & (hard_total == 7)
            draws &= (best_total(hard_total, has_ace) < 17) | (soft_17 & self.rules.hit_soft_17)
            if not draws.any():
                break
        return _Dealer(best_total(hard_total, has_ace), held, draws, waits)

    def slots_valued(self, name: str, fact: str) -> range:
        if name == "player":
            return range(UP)
        if name == "dealer":
            return range(UP, HOLE + 1 if fact == "blackjack" else FIRST_SPLIT)
        return range(UP, self.slots.index(name)) if name.startswith("dealer") else range(0)

    def deal(self, shoes: Array, first: Array, rounds: Rounds) -> int:
        rules = KernelRules.of(self.rules, dealer_always_draws=self.reads_dealer_draws)
        return deal_blackjack(shoes, first, self.strategy(), rules, self.free_bet_rules, rounds)


def _is_about_dealer_draws(fact: CardFact | HandFact) -> bool:
    if isinstance(fact, CardFact):
        return fact.card.startswith("dealer")
    return fact.hand == "dealer" and fact.fact != "blackjack"


@cache
def _longest_dealer_hand(left: Composition, hit_soft_17: bool) -> int:
    """The most cards that the dealer can want from `left`, counting one that is not there to take."""
    counts = [sum(left[card] for card in DECK if blackjack_value(card) == value) for value in range(11)]

    @cache
    def longest(hand: tuple[int, ...]) -> int:
        hard_total = sum(hand)
        if hard_total >= 17 or (1 in hand and 7 + hit_soft_17 <= hard_total <= 11):
            return len(hand)
        available = [value for value in range(1, 11) if hand.count(value) < counts[value]]
        return max((longest(tuple(sorted((*hand, value)))) for value in available), default=len(hand) + 1)

    return longest(())
