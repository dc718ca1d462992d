"""Derives the strategy for Free Bet blackjack, as if the shoe were infinite.

Free splits and free doubles are always taken, so they are rules of the dealing kernel and not in the chart.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.dealing.seat import DEALER_PUSHES
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import ACE, DOUBLE, HARD, HIT, SOFT, SURRENDER, TEN
from betverdict.runtime.arrays import Integers
from betverdict.runtime.once import once

_CHANCES = {value: (4 if value == TEN else 1) / 13 for value in range(ACE, TEN + 1)}


class _Hand(NamedTuple):
    hard_total: int
    has_ace: bool

    @property
    def total(self) -> int:
        return self.hard_total + 10 if self.has_ace and self.hard_total <= 11 else self.hard_total

    def draws(self) -> Iterator[tuple["_Hand", float]]:
        for value, chance in _CHANCES.items():
            yield _Hand(self.hard_total + value, self.has_ace or value == ACE), chance


class _Stake(NamedTuple):
    wins: int
    loses: int

    @property
    def doubled(self) -> "_Stake":
        """With the player's own money."""
        return _Stake(self.wins + 1, self.loses + 1)


_OWN_MONEY, _FREE = _Stake(wins=1, loses=1), _Stake(wins=1, loses=0)


@once
def free_bet_strategy(rules: BlackjackRules) -> Integers:
    """Two charts laid out as basic strategy is: one for the player's own money, then one for a free hand."""
    charts = np.zeros((2, 3, 22, 11), np.uint8)
    for up in _CHANCES:
        play = _Play(up, rules)
        for chart, stake in zip(charts, (_OWN_MONEY, _FREE), strict=True):
            for total in range(4, 22):
                chart[HARD, total, up] = play.advice(_Hand(total, has_ace=False), stake)
            for total in range(12, 22):
                chart[SOFT, total, up] = play.advice(_Hand(total - 10, has_ace=True), stake)
    return np.concatenate(charts)


class _Play:
    """The EV of each choice against one up card."""

    def __init__(self, up: int, rules: BlackjackRules) -> None:
        starts = dict(_Hand(up, up == ACE).draws())
        natural = sum(starts.pop(hand) for hand in list(starts) if hand.total == 21)
        self.dealer_natural = 0 if rules.peek else natural
        self.dealer_totals: dict[int, float] = defaultdict(float)
        for hand, chance in starts.items():
            for total, later in _dealer_totals(hand, rules.hit_soft_17).items():
                self.dealer_totals[total] += chance * later * (1 - self.dealer_natural) / (1 - natural)
        self.hit, self.stand = cache(self._hit), cache(self._stand)

    def advice(self, hand: _Hand, stake: _Stake) -> int:
        stand, hit = self.stand(hand, stake), self.hit(hand, stake)
        double = sum(chance * self.stand(drawn, stake.doubled) for drawn, chance in hand.draws())
        surrender = -(1 + self.dealer_natural) / 2
        return (
            HIT * (hit > stand)
            | DOUBLE * (double > max(stand, hit))
            | SURRENDER * (stake == _OWN_MONEY and surrender > max(stand, hit, double))
        )

    def _stand(self, hand: _Hand, stake: _Stake) -> float:
        if hand.total > 21:
            return -stake.loses
        totals = self.dealer_totals.items()
        wins = sum(chance for total, chance in totals if total < hand.total or total > DEALER_PUSHES)
        loses = self.dealer_natural + sum(chance for total, chance in totals if hand.total < total <= 21)
        return wins * stake.wins - loses * stake.loses

    def _hit(self, hand: _Hand, stake: _Stake) -> float:
        if hand.total > 21:
            return -stake.loses
        return sum(
            chance * max(self.stand(drawn, stake), self.hit(drawn, stake)) for drawn, chance in hand.draws()
        )


@cache
def _dealer_totals(hand: _Hand, hit_soft_17: bool) -> dict[int, float]:
    """The chance of each total that the dealer can end on."""
    if hand.total >= 17 and not (hit_soft_17 and hand == _Hand(7, has_ace=True)):
        return {hand.total: 1.0}
    totals: dict[int, float] = defaultdict(float)
    for drawn, chance in hand.draws():
        for total, later in _dealer_totals(drawn, hit_soft_17).items():
            totals[total] += chance * later
    return totals
