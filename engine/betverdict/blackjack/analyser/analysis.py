"""The value of every choice, for one shoe: under best play, or under a fixed strategy.

A hand that comes from a split is played as the same cards would be unsplit, where the rules allow it. If a
pair is split, it is split again whenever it can be.
"""

from dataclasses import dataclass

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.dealer import dealer_hands
from betverdict.blackjack.analyser.drawing import Returns, draw, split_lanes_reached
from betverdict.blackjack.analyser.hands import ACE, NATURAL, PAIRS, START_OF, START_ORDERS, STARTS
from betverdict.blackjack.analyser.lanes import lanes_for
from betverdict.blackjack.analyser.standing import Standing, Weights
from betverdict.blackjack.model.chart import Action
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import DOUBLE, HIT, SPLIT, SURRENDER
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask

NOT_ALLOWED = -np.inf


@dataclass(frozen=True)
class Play:
    """A strategy and what it is worth. Arrays are (hands, up cards); some cover the two-card hands alone."""

    flags: Integers
    at_stake: Floats  # the chance of coming to play the hand; a weight over this is an EV
    weights: dict[Action, Floats]  # NOT_ALLOWED where the rules forbid it
    rounds: Floats  # the weight of the whole round, from each two-card hand

    @property
    def ev(self) -> float:
        return float(START_ORDERS @ self.rounds.sum(axis=1))

    def evs_of(self, hand: int, up: int) -> dict[Action, float]:
        """These are after any peek has found no natural, unless the hand may surrender early."""
        weights = {action: each[hand, up] for action, each in self.weights.items() if hand < len(each)}
        if hand == NATURAL:
            weights = {"stand": self.rounds[hand, up]}
        return {
            action: float(weight / self.at_stake[hand, up])
            for action, weight in weights.items()
            if weight > NOT_ALLOWED
        }


class Analysis:
    def __init__(self, rules: BlackjackRules, left: Integers) -> None:
        """`left` counts the cards of each value, from ace to ten."""
        self.rules = rules
        self.lanes = lanes_for(rules.max_hands, rules.resplit_aces, rules.hit_split_aces, rules.charlie)
        # One block, as the allocator hands several back to the system, and fresh pages would double the time.
        dealt, natural, *returns = np.zeros((6, len(self.lanes.hand), 10))
        self.returns = Returns(*returns)
        weights = Weights(dealt, natural, self.returns.stand)
        self.standing = Standing(left, self.lanes, dealer_hands(rules.hit_soft_17), weights)
        self.is_unsplit = np.arange(len(self.lanes.hand)) < self.lanes.first_of_bank[1]
        self.standing.work_out(self.is_unsplit)

    @property
    def best(self) -> Play:
        """Worked out each time. In Python 3.11, a cached property would let in only one thread at a time."""
        return self._play(np.zeros((len(hands.HANDS), 10), np.uint8), choose=True)

    def following(self, flags: Integers) -> Play:
        return self._play(flags, choose=False)

    def _at_stake(self, lanes: Indexes) -> Floats:
        dealt, natural, _ = self.standing.weights
        return np.asarray(dealt[lanes] - natural[lanes] if self.rules.peek else dealt[lanes])

    def _returns(self, flags: Integers, choose: bool) -> Returns:
        """Unsplit hands come first, as their flags say which split hands are ever stood on."""
        lanes, returns = self.lanes, self.returns
        draw(returns, lanes, lanes.longest_first[self.is_unsplit], flags, choose)
        reached, stood_on = split_lanes_reached(lanes, flags)
        self.standing.work_out(stood_on)
        draw(returns, lanes, lanes.longest_first[reached[lanes.longest_first]], flags, False)
        return returns

    def _play(self, flags: Integers, choose: bool) -> Play:
        rules, returns = self.rules, self._returns(flags, choose)
        unsplit, starts = self.lanes.lane_of[0], self.lanes.lane_of[:, :STARTS]

        # From here on, arrays are (banks, two-card hands, up cards). Hands that a bank lacks are never read.
        at_stake = self._at_stake(starts)
        stand, hit = returns.stand[starts] - at_stake, returns.hit[starts] - at_stake
        doubled = 2 * (returns.one_card[starts] - at_stake)
        double = np.where(_may_double(rules)[:, None], doubled[0], NOT_ALLOWED)
        start_flags = flags[:STARTS]
        if choose:
            start_flags[double > np.maximum(stand[0], hit[0])] |= DOUBLE
        undoubled = np.where(start_flags & HIT, hit, stand)
        played = np.where((start_flags & DOUBLE > 0) & (double > NOT_ALLOWED), doubled, undoubled)
        split = self._split(played if rules.double_after_split else undoubled, stand)

        dealt, natural, _ = (each[starts[0]] for each in self.standing.weights)
        surrender = (dealt - natural) / 2 - at_stake[0] + (0 if rules.late_surrender else NOT_ALLOWED)
        is_early = surrenders_early(rules)
        surrender = np.where(is_early, dealt / 2 - at_stake[0], surrender)
        value = played[0]
        for flag, instead in ((SPLIT, split), (SURRENDER, surrender)):
            if choose:
                start_flags[instead > value] |= flag
            value = np.where((start_flags & flag > 0) & (instead > NOT_ALLOWED), instead, value)
        lost_at_the_peek = dealt - at_stake[0]
        rounds = value - lost_at_the_peek
        rounds[NATURAL] = float(rules.blackjack_pays) * (dealt - natural)[NATURAL]

        at_stake = self._at_stake(unsplit)
        weights: dict[Action, Floats] = {
            "stand": returns.stand[unsplit] - at_stake,
            "hit": returns.hit[unsplit] - at_stake,
            "double": double,
            "split": split,
            "surrender": surrender,
        }
        if rules.charlie:
            weights["hit"][hands.are_charlies(rules.charlie)] = NOT_ALLOWED
        if rules.early_surrender:
            # The choice comes before the peek, so every other play still stands to lose to a natural.
            at_stake[:STARTS] += is_early * lost_at_the_peek
            for weight in weights.values():
                weight[:STARTS] -= is_early * lost_at_the_peek
        return Play(flags, at_stake, weights, rounds)

    def _split(self, played: Floats, stand: Floats) -> Floats:
        split = np.full((STARTS, 10), NOT_ALLOWED)
        if self.rules.max_hands > 1:
            split[PAIRS] = 0
        for bank, card in enumerate(self.lanes.pair_card.tolist()[1:], start=1):
            starts = START_OF[card][self.lanes.lane_of[bank, START_OF[card]] != hands.BUST]
            takes_one_card = card == ACE and not self.rules.hit_split_aces
            split[PAIRS[card]] += (stand if takes_one_card else played)[bank, starts].sum(axis=0)
        return split


def surrenders_early(rules: BlackjackRules) -> Mask:
    """(two-card hands, up cards): where early surrender is offered."""
    is_offered = np.arange(1, 11) >= rules.lowest_early_surrender
    return np.asarray((np.arange(STARTS) != NATURAL)[:, None] & is_offered)


def _may_double(rules: BlackjackRules) -> Mask:
    return np.array([*map(rules.may_double, hands.TOTALS[:STARTS].tolist(), hands.IS_SOFT[:STARTS])])
