"""The value of every choice, for one shoe: under best play, or under a fixed strategy.

A hand that comes from a split is played as the same cards would be unsplit, where the rules allow it. If a
pair is split, it is split again whenever it can be.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from betverdict.analyser import hands
from betverdict.analyser.dealer import dealer_hands
from betverdict.analyser.hands import ACE, NATURAL, PAIRS, START_OF, START_ORDERS, STARTS
from betverdict.analyser.lanes import Lanes, lanes_for
from betverdict.analyser.standing import stand_on_everything
from betverdict.games.blackjack_strategy import DOUBLE, HIT, SPLIT, SURRENDER
from betverdict.games.game import Array
from betverdict.kernel import kernel
from betverdict.model.blackjack import Action
from betverdict.model.table import BlackjackRules

NOT_ALLOWED = -np.inf


@dataclass(frozen=True)
class Play:
    """A strategy and what it is worth. Arrays are (hands, up cards); some cover the two-card hands alone."""

    flags: Array
    at_stake: Array  # the chance of coming to play the hand; a weight over this is an EV
    weights: dict[Action, Array]  # NOT_ALLOWED where the rules forbid it
    rounds: Array  # the weight of the whole round, from each two-card hand

    @property
    def ev(self) -> float:
        return float(START_ORDERS @ self.rounds.sum(axis=1))

    def evs_of(self, hand: int, up: int) -> dict[Action, float]:
        """Where the dealer peeks, these are for a dealer who has no natural."""
        weights = {action: each[hand, up] for action, each in self.weights.items() if hand < len(each)}
        if hand == NATURAL:
            weights = {"stand": self.rounds[hand, up]}
        return {
            action: float(weight / self.at_stake[hand, up])
            for action, weight in weights.items()
            if weight > NOT_ALLOWED
        }


class Analysis:
    def __init__(self, rules: BlackjackRules, left: Array) -> None:
        """`left` counts the cards of each value, from ace to ten."""
        self.rules = rules
        self.lanes = lanes_for(rules.max_hands, rules.resplit_aces)
        self.standing = stand_on_everything(left, self.lanes, dealer_hands(rules.hit_soft_17))
        self.at_stake = self.standing.dealt - self.standing.natural if rules.peek else self.standing.dealt

    @cached_property
    def best(self) -> Play:
        return self._play(np.zeros((len(hands.HANDS), 10), np.uint8), choose=True)

    def following(self, flags: Array) -> Play:
        return self._play(flags, choose=False)

    def _play(self, flags: Array, choose: bool) -> Play:
        rules, lanes, returned = self.rules, self.lanes, self.standing.returned
        hit_returns = np.empty_like(returned)
        _hit(returned, lanes, flags, choose, hit_returns)
        unsplit, starts = lanes.lane_of[0], lanes.lane_of[:, :STARTS]

        # From here on, arrays are (banks, two-card hands, up cards). Hands that a bank lacks are never read.
        at_stake = self.at_stake[starts]
        drawn = lanes.after_a_hit[starts]
        doubled = 2 * ((returned[drawn] * (drawn != hands.BUST)[..., None]).sum(axis=2) - at_stake)
        stand, hit = returned[starts] - at_stake, hit_returns[starts] - at_stake
        double = np.where(_may_double(rules)[:, None], doubled[0], NOT_ALLOWED)
        start_flags = flags[:STARTS]
        if choose:
            start_flags[double > np.maximum(stand[0], hit[0])] |= DOUBLE
        undoubled = np.where(start_flags & HIT, hit, stand)
        played = np.where((start_flags & DOUBLE > 0) & (double > NOT_ALLOWED), doubled, undoubled)
        split = self._split(played if rules.double_after_split else undoubled, stand)

        no_natural = self.standing.dealt[starts[0]] - self.standing.natural[starts[0]]
        surrender = no_natural / 2 - at_stake[0] + (0 if rules.late_surrender else NOT_ALLOWED)
        value = played[0]
        for flag, instead in ((SPLIT, split), (SURRENDER, surrender)):
            if choose:
                start_flags[instead > value] |= flag
            value = np.where((start_flags & flag > 0) & (instead > NOT_ALLOWED), instead, value)

        rounds = value - (self.standing.dealt[starts[0]] - at_stake[0])
        rounds[NATURAL] = float(rules.blackjack_pays) * no_natural[NATURAL]
        weights: dict[Action, Array] = {
            "stand": returned[unsplit] - self.at_stake[unsplit],
            "hit": hit_returns[unsplit] - self.at_stake[unsplit],
            "double": double,
            "split": split,
            "surrender": surrender,
        }
        return Play(flags, self.at_stake[unsplit], weights, rounds)

    def _split(self, played: Array, stand: Array) -> Array:
        split = np.full((STARTS, 10), NOT_ALLOWED)
        if self.rules.max_hands > 1:
            split[PAIRS] = 0
        for bank, card in enumerate(self.lanes.pair_card.tolist()[1:], start=1):
            starts = START_OF[card][self.lanes.lane_of[bank, START_OF[card]] != hands.BUST]
            split[PAIRS[card]] += (stand if card == ACE else played)[bank, starts].sum(axis=0)
        return split


def _may_double(rules: BlackjackRules) -> Array:
    totals, is_soft = hands.TOTALS[:STARTS], hands.IS_SOFT[:STARTS]
    if rules.double_on == "any":
        return np.asarray(totals < 21)
    return np.asarray(~is_soft & (totals >= (9 if rules.double_on == "9-11" else 10)) & (totals <= 11))


@kernel
def _hit(stand_returns: Array, lanes: Lanes, flags: Array, choose: bool, hit_returns: Array) -> None:
    """Fill `hit_returns`. With `choose`, the unsplit hands set the HIT flags that split hands then follow."""
    played = np.empty_like(stand_returns)
    for lane in lanes.longest_first:
        hand = lanes.hand[lane]
        for up in range(10):
            hit_returns[lane, up] = 0
        for longer in lanes.after_a_hit[lane]:
            if longer != hands.BUST:
                for up in range(10):
                    hit_returns[lane, up] += played[longer, up]
        chooses = choose and lane < lanes.first_of_bank[1] and lanes.totals[lane] < 21
        for up in range(10):
            if chooses and hit_returns[lane, up] > stand_returns[lane, up]:
                flags[hand, up] = HIT
            played[lane, up] = hit_returns[lane, up] if flags[hand, up] & HIT else stand_returns[lane, up]
