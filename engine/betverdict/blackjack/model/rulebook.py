"""What the rules mean: when the dealer draws, what a hand may do, and what it is paid.

Nothing else reads a rule's key, except to describe it in words. `rule_tables.py` asks these questions about
every hand that can come up, and the analyser, the dealing kernel and the browser read its answers.
"""

from fractions import Fraction
from typing import NamedTuple

from betverdict.blackjack.model.bonus import Bonus
from betverdict.blackjack.model.bonus_draws import BonusDraws, Draw
from betverdict.blackjack.model.chart import Row
from betverdict.blackjack.model.plays import (
    DOUBLE,
    EARLY_SURRENDER,
    HIT,
    LATE_SURRENDER,
    MULTIPLES,
    RESCUE,
    SPLIT,
)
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
    draw: Draw = Draw()
    doubles: int = 0
    given_up: int = 0  # the flag of the play that gave it up
    # The stake is a pair, so a free double wins 2 and loses 1.
    wins: int = 1
    loses: int = 1
    is_spared: bool = False  # a dealer's natural takes nothing from it

    @property
    def total(self) -> int:
        return int(best_total(self.hard_total, self.is_soft))

    @property
    def is_natural(self) -> bool:
        return self.cards == 2 and self.total == 21 and not self.is_split

    @property
    def stake_alone(self) -> "Hand":
        return Hand(wins=self.wins, loses=self.loses, is_spared=self.is_spared)

    def plus(self, value: int, most_cards: int) -> "Hand":
        hard_total = self.hard_total + value
        is_soft = (self.is_soft or value == ACE) and hard_total <= 11
        return self._replace(cards=min(self.cards + 1, most_cards), hard_total=hard_total, is_soft=is_soft)


class Rulebook:
    def __init__(self, rules: BlackjackRules) -> None:
        self.rules, self.bonuses = rules, BonusDraws(rules.bonuses)
        self.dealer_shows = 1 + rules.dealer_exposed
        self._counted_when_doubled = rules.charlie or MANY_CARDS
        self._counted = max(self._counted_when_doubled, self.bonuses.cards_counted)
        self._remembers_a_split = self.bonuses.mind_a_split or (
            rules.double_any_cards and not rules.double_after_split
        )
        self._plays_by_cards = rules.double_any_cards or any(each.cards for each in rules.bonuses)

    def dealer_draws(self, dealer: Hand) -> bool:
        return dealer.total < 17 or (self.rules.hit_soft_17 and dealer.total == 17 and dealer.is_soft)

    def with_a_card(self, hand: Hand, value: int, suit: int) -> Hand:
        if hand.given_up:
            return hand
        longer = hand.plus(value, self._counted_when_doubled if hand.doubles else self._counted)
        if longer.hard_total >= BUST:
            return hand.stake_alone._replace(cards=MANY_CARDS, hard_total=BUST, draw=self.bonuses.NONE)
        return longer._replace(
            is_pair=hand.cards == 1 and hand.hard_total == value,
            is_split=hand.is_split and (longer.cards <= 2 or self._remembers_a_split),
            is_split_ace=hand.is_split
            and hand.cards < 2
            and (hand.is_split_ace if hand.cards else value == ACE),
            draw=self.bonuses.after(hand.draw, hand.cards, value, suit),
        )

    def allowed(self, hand: Hand, dealer: Hand) -> int:
        """Returns the flags of the plays that are open against what the dealer shows. Any hand may stand."""
        rules = self.rules
        if hand.cards < 2 or hand.total > 21 or hand.given_up or self._has_won(hand):
            return 0
        if hand.doubles:
            return self._raises(hand) * (hand.doubles < rules.doubles) | RESCUE * rules.rescue
        may_draw = rules.hit_split_aces or not hand.is_split_ace
        may_double = (hand.cards == 2 or rules.double_any_cards) and (
            rules.double_after_split or not hand.is_split
        )
        is_opening = hand.cards == 2 and not hand.is_split
        is_early = rules.early_surrender == "any" or (rules.early_surrender == "ten" and not dealer.is_soft)
        return (
            (HIT | self._raises(hand) * may_double) * may_draw
            | SPLIT * (hand.is_pair and rules.max_hands > 1 and (rules.resplit_aces or not hand.is_split_ace))
            | LATE_SURRENDER * (is_opening and rules.late_surrender)
            | EARLY_SURRENDER * (is_opening and is_early)
        )

    def _raises(self, hand: Hand) -> int:
        rules = self.rules
        readings = {(hand.total, hand.is_soft), *[(hand.hard_total, False)] * rules.double_ace_as_one}
        on_its_total = not rules.double_on or any(
            each.low <= total <= each.high and each.is_soft == is_soft
            for each in rules.double_on
            for total, is_soft in readings
        )
        flags = sum(flag for flag, times in MULTIPLES.items() if times <= rules.double_up_to)
        return flags * (on_its_total and hand.total < 21)

    def _has_won(self, hand: Hand) -> bool:
        is_a_charlie = hand.total <= 21 and hand.cards == self.rules.charlie
        return hand.is_natural or is_a_charlie or (hand.total == 21 and self.rules.twenty_one_wins)

    def stops(self, hand: Hand) -> bool:
        """Returns whether the hand stands unasked.

        A soft 21 may be worth a draw, for a Charlie or a bonus.
        """
        may_gain = self.rules.bonuses or (self.rules.charlie and hand.cards > 2)
        return hand.total == 21 and not (hand.is_soft and may_gain and not hand.doubles)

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
        if play in MULTIPLES:
            added = hand.wins * (MULTIPLES[play] - 1)
            return hand.stake_alone._replace(
                cards=hand.cards if self.rules.charlie else MANY_CARDS,
                hard_total=hand.hard_total,
                is_soft=hand.is_soft and not self.rules.double_ace_as_one,
                draw=self.bonuses.NONE,
                doubles=hand.doubles + 1,
                wins=hand.wins + added,
                loses=hand.loses + added - bool(self.free(hand) & DOUBLE),
            )
        if play == SPLIT:
            return hand.stake_alone._replace(is_split=True)
        return hand if play == HIT else hand.stake_alone._replace(given_up=play)

    def split_off(self, pair: Hand) -> Hand:
        """Returns the new hand that a split makes, before it is given its first card."""
        is_spared = self.rules.no_peek_loses == "original" and not self.rules.peek
        return Hand(is_split=True, loses=int(not self.free(pair) & SPLIT), is_spared=is_spared)

    def pay(self, hand: Hand, dealer: Hand) -> Fraction | int:
        """Returns what a finished hand wins against the dealer's, in first bets."""
        rules = self.rules
        if dealer.is_natural:
            return self._against_a_natural(hand)
        if hand.given_up:
            return Fraction(-hand.loses, 2)
        if hand.total > 21:
            return -hand.loses
        if self._has_won(hand):
            return self._win(hand)
        if (hand.total == dealer.total and rules.ties == "push") or (dealer.total == 22 and rules.push_22):
            return 0
        return -hand.loses if hand.total <= dealer.total <= 21 else self._win(hand)

    def _against_a_natural(self, hand: Hand) -> Fraction | int:
        rules = self.rules
        if hand.is_natural:
            return self._win(hand) if rules.blackjack_tie == "wins" else 0
        if hand.total == 21 and rules.twenty_one_wins:
            return self._win(hand)
        at_stake = Fraction(hand.loses, 2) if hand.given_up in (RESCUE, EARLY_SURRENDER) else hand.loses
        is_gone = rules.no_peek_loses == "original and busted" and (
            hand.total > 21 or hand.given_up == RESCUE
        )
        return -at_stake if rules.no_peek_loses == "all" or is_gone else -min(at_stake, not hand.is_spared)

    def _bonus(self, hand: Hand) -> Bonus | None:
        return None if hand.doubles else self.bonuses.best(hand.draw, hand.total, hand.cards, hand.is_split)

    def _win(self, hand: Hand) -> Fraction | int:
        bonus = self._bonus(hand)
        return hand.wins * (bonus.pays if bonus else self.rules.blackjack_pays if hand.is_natural else 1)

    def name_of(self, hand: Hand) -> str:
        """Returns what the table calls a hand in place of its total, if anything."""
        if hand.given_up:
            return "rescued" if hand.given_up == RESCUE else "surrendered"
        if hand.total == 21 and (bonus := self._bonus(hand)):
            return bonus.name or str(bonus)
        return (
            "natural"
            if hand.is_natural
            else "Charlie" * (hand.total <= 21 and hand.cards == self.rules.charlie)
        )

    def row_of(self, hand: Hand) -> Row:
        """Returns the row of the chart that the hand follows, unless it splits."""
        kind = Row("soft" if hand.is_soft else "hard", hand.total)
        if hand.doubles:
            return kind._replace(stake="doubled")
        first_apart = MANY_CARDS if self._plays_by_cards else (self.rules.charlie or BUST) - 2
        return kind._replace(
            cards=hand.cards if hand.cards >= first_apart else None,
            stake=None if hand.loses else "free",
            draw=self.bonuses.in_words(hand.draw) if hand.cards >= 2 else None,
        )
