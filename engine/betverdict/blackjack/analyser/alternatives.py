"""Each way to leave basic strategy, and how its worth moves as cards are seen, for a quick estimate.

This is Peter Griffin's method: a choice has effects of removal, just as a bet has.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import NOT_ALLOWED, Analysis, Play
from betverdict.blackjack.analyser.basic_strategy import BasicStrategy
from betverdict.blackjack.model.chart import Action
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import DOUBLE, HARD, PAIR, SOFT, SURRENDER
from betverdict.games.states import States
from betverdict.model.cards import BY_VALUE, members
from betverdict.runtime.arrays import Floats, Indexes, Integers

_ROWS = [*product([HARD], range(8, 18)), *product([SOFT], range(13, 21)), *product([PAIR], range(1, 11))]

# A choice that more than this many standard deviations of a half-dealt shoe cannot flip is left out.
_FARTHEST = 5
_STATES_AT_A_TIME = 200


class Choice(NamedTuple):
    up: int
    usual: Action
    instead: Action


@dataclass(frozen=True)
class Alternatives:
    """Arrays have a row for each choice. Gains are in EV, for a hand that meets the choice."""

    chances: Floats  # that a round meets it
    gains: Floats  # in the fresh shoe
    effects: Floats  # (choices, values)

    def likely_gain(self, states: States) -> Floats:
        """A cheap estimate of what best play adds to basic strategy."""
        moved = states.seen_in(members(BY_VALUE)) * ((states.fresh.sum() - 1) / states.cards_left)
        some_at_a_time = np.array_split(moved, 1 + moved.shape[1] // _STATES_AT_A_TIME, axis=1)
        return np.hstack(
            [self.chances @ (self.gains[:, None] + self.effects @ some).clip(0) for some in some_at_a_time]
        )


def alternatives_to(basic: BasicStrategy, rules: BlackjackRules, fresh: Integers) -> Alternatives:
    one_gone = [
        Analysis(rules, fresh - gone * (fresh > 0)).following(basic.play.flags)
        for gone in np.eye(10, dtype=int)
    ]
    chances, gains, effects = [], [], []
    for choice, met_by, of_hands in _choices(basic):
        gain, *after = (_gain(play, choice, met_by, of_hands) for play in (basic.play, *one_gone))
        own_effects = np.array(after) - gain
        if -gain < _FARTHEST * np.sqrt(own_effects**2 @ fresh):
            chances.append(of_hands.sum())
            gains.append(gain)
            effects.append(own_effects)
    return Alternatives(np.array(chances), np.array(gains), np.reshape(effects, (-1, 10)))


def _choices(basic: BasicStrategy) -> Iterator[tuple[Choice, Indexes, Floats]]:
    """Each choice, the hands that meet it, and their chances."""
    play = basic.play
    for (kind, number), up in product(_ROWS, hands.VALUES):
        usual, otherwise = basic.action(kind, number, up)
        met_by = basic.hands_in(kind, number)
        starts = met_by[met_by < hands.STARTS]
        options: list[tuple[Action, Action, Indexes]] = []
        if kind == PAIR:
            others: list[Action] = ["stand", "hit", "double"] if usual == "split" else ["split"]
            options += [(usual, other, starts) for other in others]
        else:
            options += [(usual, other, starts) for other in ("double", "surrender") if other != usual]
            options += [(usual, otherwise, starts)] if otherwise else []
            plain = otherwise or usual
            chooses = (
                met_by[met_by >= hands.STARTS] if play.flags[starts[0], up] & (DOUBLE | SURRENDER) else met_by
            )
            options.append((plain, "stand" if plain == "hit" else "hit", chooses))
        for was, instead, group in options:
            chances = (1 if kind == PAIR else basic.orders[group, up]) * play.at_stake[group, up]
            if chances.sum() > 0 and (play.weights[instead][group, up] > NOT_ALLOWED).all():
                yield Choice(up, was, instead), group, chances


def _gain(play: Play, choice: Choice, met_by: Indexes, chances: Floats) -> float:
    at_stake = play.at_stake[met_by, choice.up]
    difference = (
        play.weights[choice.instead][met_by, choice.up] - play.weights[choice.usual][met_by, choice.up]
    )
    possible = at_stake > 0
    if not possible.any():
        return 0
    return float(difference[possible] / at_stake[possible] @ chances[possible] / chances[possible].sum())
