"""How the worth of each way to leave basic strategy moves as cards are seen, for a quick estimate.

This is Peter Griffin's method: a choice has effects of removal, just as a bet has.
"""

from dataclasses import dataclass

import numpy as np

from betverdict.blackjack.analyser.basic_strategy import BasicStrategy
from betverdict.blackjack.analyser.choices import Choices
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.games.states import States
from betverdict.model.cards import BY_VALUE, members
from betverdict.runtime.arrays import Floats, Integers

# A choice that more than this many standard deviations of a half-dealt shoe cannot flip is left out.
_FARTHEST = 5
_STATES_AT_A_TIME = 200


@dataclass(frozen=True)
class Alternatives:
    """Arrays have a row for each choice. Gains are in EV, for a hand that meets the choice."""

    chances: Floats  # that a round meets it
    gains: Floats  # in the fresh shoe
    effects: Floats  # (choices, values)

    def likely_gain(self, states: States) -> Floats:
        """Returns a cheap estimate of what best play adds to basic strategy."""
        moved = states.seen_in(members(BY_VALUE)) * ((states.fresh.sum() - 1) / states.cards_left)
        some_at_a_time = np.array_split(moved, 1 + moved.shape[1] // _STATES_AT_A_TIME, axis=1)
        return np.hstack(
            [self.chances @ (self.gains[:, None] + self.effects @ some).clip(0) for some in some_at_a_time]
        )


def alternatives_to(basic: BasicStrategy, rules: BlackjackRules, fresh: Integers) -> Alternatives:
    choices = list(Choices(rules, basic, fresh - np.eye(11, 10, -1) * (fresh > 0)))
    gains = np.reshape([-each.gains if each.is_the_charts else each.gains for each in choices], (-1, 11))
    effects = gains[:, 1:] - gains[:, :1]
    is_near = -gains[:, 0] < _FARTHEST * np.sqrt(effects**2 @ fresh)
    return Alternatives(
        np.array([each.chances[0] for each in choices])[is_near], gains[is_near, 0], effects[is_near]
    )
