"""What the rules mean: when the dealer draws, what a hand may do, and what it is paid.

Nothing else reads a rule's key, except to describe it in words. `rule_tables.py` asks these questions about
every hand that can come up, and the analyser, the dealing kernel and the browser read its answers.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from betverdict.blackjack.model.chart import Row
from betverdict.blackjack.model.plays import DOUBLE, EARLY_SURRENDER, HIT, LATE_SURRENDER, SPLIT, SURRENDER
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.cards import best_total

ACE, TEN = 1, 10
BUST, MANY_CARDS = 22, 3


class Hand(NamedTuple):
    """A hand's state holds only what the rules can tell apart. The dealer's uses the first three fields."""

    cards: int = 0  # they are counted only as far as a rule counts them
    hard_total: int = 0
    is_soft: bool = False
    is_pair: bool = False
    is_split: bool = False
    is_split_ace: bool = False
    wins: int = 1  # the stake is a pair, so a free double wins 2 and loses 1
    loses: int = 1
    doubles: int = 0
    given_up: int = 0  # the flag of the play that gave it up

    @property
    def total(self) -> int:
        return int(best_total(self.hard_total, self.is_soft))

    @property
    def is_natural(self) -> bool:
        return self.cards == 2 and self.total == 21 and not self.is_split

    def plus(self, value: int, most_cards: int) -> "Hand":
        hard_total = self.hard_total + value
        is_soft = (self.is_soft or value == ACE) and hard_total <= 11
        return self._replace(cards=min(self.cards + 1, most_cards), hard_total=hard_total, is_soft=is_soft)


@dataclass(frozen=True)
class Rulebook:
    rules: BlackjackRules

    def dealer_draws(self, dealer: Hand) -> bool:
        return dealer.total < 17 or (self.rules.hit_soft_17 and dealer.total == 17 and dealer.is_soft)

    def with_a_card(self, hand: Hand, value: int) -> Hand:
        if hand.given_up:
            return hand
        longer = hand.plus(value, self.rules.charlie or MANY_CARDS)
        if longer.hard_total >= BUST:
            return Hand(MANY_CARDS, BUST, wins=hand.wins, loses=hand.loses)
        is_split = hand.is_split and longer.cards <= 2
        return longer._replace(
            is_pair=hand.cards == 1 and hand.hard_total == value,
            is_split=is_split,
            is_split_ace=is_split and (hand.is_split_ace if hand.cards else value == ACE),
        )

    def allowed(self, hand: Hand, dealer: Hand) -> int:
        """Returns the flags of the plays that are open against what the dealer shows. Any hand may stand."""
        rules = self.rules
        if hand.cards < 2 or hand.total > 21 or hand.given_up or hand.doubles or self._has_won(hand):
            return 0
        may_draw = rules.hit_split_aces or not hand.is_split_ace
        is_opening = hand.cards == 2 and not hand.is_split
        is_early = rules.early_surrender == "any" or (rules.early_surrender == "ten" and not dealer.is_soft)
        return (
            HIT * may_draw
            | DOUBLE * (may_draw and self._may_double(hand))
            | SPLIT * (hand.is_pair and rules.max_hands > 1 and (rules.resplit_aces or not hand.is_split_ace))
            | LATE_SURRENDER * (is_opening and rules.late_surrender)
            | EARLY_SURRENDER * (is_opening and is_early)
        )

    def _may_double(self, hand: Hand) -> bool:
        rules, lowest = self.rules, {"9-11": 9, "10-11": 10}.get(self.rules.double_on)
        on_its_total = hand.total < 21 if lowest is None else not hand.is_soft and lowest <= hand.total <= 11
        return on_its_total and hand.cards == 2 and (rules.double_after_split or not hand.is_split)

    def _has_won(self, hand: Hand) -> bool:
        return hand.is_natural or hand.cards == self.rules.charlie

    def stops(self, hand: Hand) -> bool:
        """Returns whether the hand stands without being asked.

        A soft 21 may be worth a draw for a Charlie.
        """
        return hand.total == 21 and not (hand.is_soft and hand.cards > 2 and self.rules.charlie)

    def free(self, hand: Hand) -> int:
        """Returns the flags of the plays that the house pays for, where they are allowed."""
        doubles = hand.cards == 2 and not hand.is_soft and 9 <= hand.total <= 11
        return self.rules.free_bet * (DOUBLE * doubles | SPLIT * (hand.is_pair and hand.total != 2 * TEN))

    def insisted_on(self, hand: Hand) -> int:
        """Returns the flags of the plays that basic strategy must make, whatever they are worth."""
        taken = self.free(hand) * self.rules.takes_free_bets
        if hand.is_pair and hand.total == 10:
            return taken | SPLIT if self.rules.free_split_fives else taken & ~SPLIT
        return taken

    def after(self, hand: Hand, play: int) -> Hand:
        """Returns the hand once it has named this play, and before any card comes."""
        if play == DOUBLE:
            loses = hand.loses + hand.wins * (not self.free(hand) & DOUBLE)
            return Hand(MANY_CARDS, hand.hard_total, hand.is_soft, wins=2 * hand.wins, loses=loses, doubles=1)
        if play == SPLIT:
            return Hand(is_split=True, loses=hand.loses)
        return Hand(given_up=play) if play & SURRENDER else hand

    def split_off(self, pair: Hand) -> Hand:
        """Returns the new hand that a split makes, before it is given its first card."""
        return Hand(is_split=True, loses=int(not self.free(pair) & SPLIT))

    def pay(self, hand: Hand, dealer: Hand) -> Fraction | int:
        """Returns what a finished hand wins against the dealer's, in first bets."""
        if hand.given_up == EARLY_SURRENDER or (hand.given_up and not dealer.is_natural):
            return Fraction(-hand.loses, 2)
        if dealer.is_natural:
            return 0 if hand.is_natural else -hand.loses
        if hand.is_natural:
            return self.rules.blackjack_pays
        if hand.total > 21:
            return -hand.loses
        if self._has_won(hand):
            return hand.wins
        if hand.total == dealer.total or (dealer.total == 22 and self.rules.push_22):
            return 0
        return -hand.loses if hand.total < dealer.total <= 21 else hand.wins

    def name_of(self, hand: Hand) -> str:
        """Returns what the table calls a hand in place of its total, if anything."""
        if hand.given_up:
            return "surrendered"
        return "natural" if hand.is_natural else "Charlie" * (hand.total <= 21 and self._has_won(hand))

    def row_of(self, hand: Hand) -> Row:
        """Returns the row of the chart that the hand follows, unless it splits."""
        is_near_a_charlie = self.rules.charlie and hand.cards >= self.rules.charlie - 2
        return Row(
            "soft" if hand.is_soft else "hard",
            hand.total,
            cards=hand.cards if is_near_a_charlie and not hand.doubles else None,
            stake="doubled" if hand.doubles else None if hand.loses else "free",
        )
