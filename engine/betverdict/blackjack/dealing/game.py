"""Blackjack as a side bet sees it: the first seat's two cards, and the dealer's hand."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.dealing.rounds import (
    FIRST_SPLIT,
    LONGEST_DEALER_HAND,
    UP,
    VALUES,
    deal_blackjack,
)
from betverdict.blackjack.dealing.seat import FreeBetRules, KernelRules
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.games.game import KNOWN, NO_CARD, Case, Game, Partial, Rounds, drawn_card, waits_for
from betverdict.model.cards import (
    DECK,
    Composition,
    Partition,
    best_total,
    blackjack_value,
    color_of,
    members,
    partition_by,
    refine,
    suit_of,
)
from betverdict.model.conditions import (
    DEALER_ONE_COLOR,
    DEALER_SUITED,
    FREE_BETS,
    CardFact,
    Expression,
    HandFact,
    facts_in,
)
from betverdict.model.table import GameName
from betverdict.runtime.arrays import Cards, Indexes, Integers, Mask

HOLE = UP + 1
_ALIKE = {DEALER_ONE_COLOR: color_of, DEALER_SUITED: suit_of}  # each implies those before it


class _Dealer(NamedTuple):
    total: Integers
    cards: Cards
    draws_again: Mask
    waits: Indexes


class Blackjack(Game):
    name: GameName = "blackjack"
    slots: tuple[str, ...] = (
        *("player1", "player2", "up", "hole"),
        *(f"dealer{number}" for number in range(3, LONGEST_DEALER_HAND + 1)),
    )
    burn_per_round = 0
    free_bet_rules: FreeBetRules | None = None

    def __init__(
        self, rules: BlackjackRules, conditions: Sequence[Expression], strategy: Callable[[], Integers]
    ) -> None:
        """`strategy` is called only to deal, since pricing a side bet does not need one."""
        self.rules, self.strategy = rules, strategy
        self.fewest_cards_per_round = 2 * rules.seats + 2
        self.usual_cards_per_round = 2.7 * (rules.seats + 1)
        self.facts = set(facts_in(*conditions))
        self.reads_dealer_draws = any(map(_is_about_dealer_draws, self.facts))
        self.reads_player3 = any(isinstance(fact, CardFact) and fact.card == "player3" for fact in self.facts)
        self.slots += ("player3",) * self.reads_player3
        # A bet on the first cards alone is settled before anyone plays, so it stands if the round runs out.
        self.waits_for_play = not conditions or self.reads_dealer_draws or FREE_BETS in self.facts
        # Any other is void then. Void rounds are the long ones, so pricing the rest would bias them.
        # Fewer than one round in 10,000 takes more cards than this.
        self.safe_depth = (4 * rules.seats + 10) * self.waits_for_play

    @property
    def how_it_deals(self) -> Hashable:
        return self.slots, self._kernel_rules, self.free_bet_rules, self.strategy().tobytes()

    @property
    def _kernel_rules(self) -> KernelRules:
        return KernelRules.of(self.rules, self.reads_dealer_draws, self.reads_player3, self.waits_for_play)

    def cards_needed(self, left: Composition) -> int:
        dealer = _longest_dealer_hand(left, self.rules.hit_soft_17) if self.reads_dealer_draws else 2
        return 2 * self.rules.seats + dealer + self.reads_player3

    def card(self, slot: int, cards: Cards) -> Partial:
        if slot not in range(HOLE + 1, FIRST_SPLIT):
            return Partial(cards[slot], waits_for(cards, slot))
        so_far = self._dealer(cards, last_slot=slot - 1)
        return drawn_card(cards, slot, Partial(so_far.draws_again, so_far.waits))

    def hand(self, fact: HandFact, cards: Cards) -> Partial:
        if fact.hand == "player" or fact.fact == "blackjack":
            slot = 0 if fact.hand == "player" else UP
            first, second = VALUES[cards[slot]], VALUES[cards[slot + 1]]
            total = best_total(first + second, (first == 1) | (second == 1))
            waits = waits_for(cards, slot, slot + 1)
            if fact.fact == "total":
                return Partial(total, waits)
            if fact.fact == "soft":
                return Partial(total != first + second, waits)
            ruled_out = (cards[slot] != NO_CARD) & (first != 1) & (first != 10)
            return Partial(total == 21, np.where(ruled_out, KNOWN, waits))
        dealer = self._dealer(cards, last_slot=FIRST_SPLIT - 1)
        if fact in _ALIKE:
            kinds = np.array([*map(_ALIKE[fact], DECK)]).take(cards[UP:FIRST_SPLIT])
            is_held = np.arange(LONGEST_DEALER_HAND)[:, None] < dealer.cards
            return Partial(((kinds == kinds[0]) | ~is_held).all(axis=0), dealer.waits)
        value = {"total": dealer.total, "cards": dealer.cards, "bust": dealer.total > 21}[fact.fact]
        return Partial(value, dealer.waits)

    def _dealer(self, cards: Cards, last_slot: int) -> _Dealer:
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

    def cases(self, needed: list[Partition]) -> list[Case]:
        """The dealer's whole hand by suit is too many deals, so suits come in by inclusion and exclusion.

        Every round is first taken to be of mixed colours. Then the rounds of each colour are taken out and
        put back as what they are, and then those of each suit.
        """
        assumed = {fact: False for fact in _ALIKE if fact in self.facts}
        cases, dealer = [Case(needed, {}, assumed)], range(UP, FIRST_SPLIT)
        for fact in list(assumed):
            before, assumed, kinds = assumed, assumed | {fact: True}, partition_by(map(_ALIKE[fact], DECK))
            finer = [
                refine(classes, kinds) if slot in dealer else classes for slot, classes in enumerate(needed)
            ]
            for cards in members(kinds):
                allowed = dict.fromkeys(dealer, cards)
                cases += [Case(finer, allowed, before, -1), Case(finer, allowed, assumed)]
        return cases

    def deal(self, shoes: Cards, first: Integers, rounds: Rounds) -> int:
        return deal_blackjack(shoes, first, self.strategy(), self._kernel_rules, self.free_bet_rules, rounds)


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
