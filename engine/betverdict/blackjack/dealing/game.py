"""Blackjack as a side bet sees it: the first seat's two cards, and the dealer's hand."""

from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.dealing.free_bets import FreeBets
from betverdict.blackjack.dealing.rounds import FIRST_SPLIT, LONGEST_DEALER_HAND, UP, Needs, deal_blackjack
from betverdict.blackjack.model.rule_tables import EMPTY, DealerTables, tables_of
from betverdict.blackjack.model.rules import CARDS_FOR_A_HAND, BlackjackRules
from betverdict.blackjack.model.side_bets import Reads
from betverdict.blackjack.rule_arrays import ACE, TEN, VALUES, arrays_of
from betverdict.games.game import KNOWN, NO_CARD, Case, Game, Partial, Rounds, drawn_card, waits_for
from betverdict.model.cards import (
    BY_VALUE,
    DECK,
    Composition,
    Partition,
    best_total,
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
    Expression,
    HandFact,
    facts_in,
)
from betverdict.model.table import GameName, Shoe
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

    def __init__(self, rules: BlackjackRules, shoe: Shoe, conditions: Sequence[Expression] = ()) -> None:
        self.rules, self.shoe, self.tables, self.arrays = rules, shoe, tables_of(rules), arrays_of(rules)
        self.fewest_cards_per_round = 2 * rules.seats + 2
        self.usual_cards_per_round = rules.usual_cards_per_round
        self.facts, reads = set(facts_in(*conditions)), Reads.of(conditions)
        self.free_bets = FreeBets(self.tables) if reads.free_bets else None
        splits_read = len(self.free_bets.slots) if self.free_bets else 0
        self.slots += ("player3",) * reads.player3 + tuple(f"split{each + 1}" for each in range(splits_read))
        # A bet on the first cards alone is settled before anyone plays, so it stands if the round runs out.
        waits_for_play = not conditions or reads.dealer_draws or reads.free_bets
        # Any other is void then. Void rounds are the long ones, so pricing the rest would bias them. Fewer
        # than one round in 10,000 takes more cards than this. Free splits make long rounds far more common.
        reserve = 10 + 8 * any(self.tables.free)
        self.needs = Needs(
            rules.seats, reads.dealer_draws, reads.player3, splits_read, waits_for_play, reserve
        )
        self.safe_depth = (CARDS_FOR_A_HAND + reserve + 2 * (rules.seats - 1)) * waits_for_play

    @cached_property
    def strategy(self) -> Integers:
        """Only dealing needs one, and the analyser takes a while to load."""
        from betverdict.blackjack.analyser.basic_strategy import strategy_for

        return strategy_for(self.rules, self.shoe).by_state

    @property
    def how_it_deals(self) -> Hashable:
        return self.slots, self.rules, self.needs, self.strategy.tobytes()

    def cards_needed(self, left: Composition) -> int:
        dealer = _longest_dealer_hand(left, self.tables.dealer) if self.needs.dealer_always_draws else 2
        return 2 * self.needs.seats + dealer + self.needs.deals_player3 + self.needs.splits_read

    def card(self, slot: int, cards: Cards) -> Partial:
        if slot not in range(HOLE + 1, FIRST_SPLIT):
            return Partial(cards[slot], waits_for(cards, slot))
        so_far = self._dealer(cards, last_slot=slot - 1)
        return drawn_card(cards, slot, Partial(so_far.draws_again, so_far.waits))

    def hand(self, fact: HandFact, cards: Cards) -> Partial:
        if self.free_bets and fact == FREE_BETS:
            return self.free_bets.count(cards, self.hand(HandFact("dealer", "blackjack"), cards))
        if fact.hand == "player" or fact.fact == "blackjack":
            slot = 0 if fact.hand == "player" else UP
            first, second = VALUES[cards[slot]], VALUES[cards[slot + 1]]
            total = best_total(first + second + 2, (first == ACE) | (second == ACE))
            waits = waits_for(cards, slot, slot + 1)
            if fact.fact == "total":
                return Partial(total, waits)
            if fact.fact == "soft":
                return Partial(total != first + second + 2, waits)
            ruled_out = (cards[slot] != NO_CARD) & (first != ACE) & (first != TEN)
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
        state, held = np.full(rounds, EMPTY, np.uint8), np.zeros(rounds, np.int8)
        draws, waits = np.ones(rounds, bool), np.full(rounds, KNOWN)
        for slot in range(UP, last_slot + 1):
            waits[draws & (cards[slot] == NO_CARD)] = slot
            draws &= cards[slot] != NO_CARD
            np.copyto(
                state,
                self.arrays.dealer_next[:, :10].take(np.int16(10) * state + VALUES.take(cards[slot])),
                where=draws,
            )
            held += draws
            draws &= self.arrays.dealer_draws.take(state)
            if not draws.any():
                break
        return _Dealer(
            np.array([hand.total for hand in self.tables.dealer.hands], np.int8).take(state),
            held,
            draws,
            waits,
        )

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
        return [each for case in cases for each in self.free_bets.cases(case)] if self.free_bets else cases

    def deal(self, shoes: Cards, first: Integers, rounds: Rounds) -> int:
        return deal_blackjack(shoes, first, self.strategy, self.arrays, self.needs, rounds)


@cache
def _longest_dealer_hand(left: Composition, dealer: DealerTables) -> int:
    """Returns the most cards that the dealer can want from `left`, counting one that is not there to take."""
    counts = [sum(left[card] for card in cards) for cards in members(BY_VALUE)]

    @cache
    def longest(hand: tuple[int, ...], state: int) -> int:
        if not dealer.draws[state]:
            return len(hand)
        available = [value for value, count in enumerate(counts) if hand.count(value) < count]
        longer = (longest(tuple(sorted((*hand, value))), dealer.next[state][value]) for value in available)
        return max(longer, default=len(hand) + 1)

    return longest((), EMPTY)
