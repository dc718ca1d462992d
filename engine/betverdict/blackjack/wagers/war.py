"""War Blackjack: the first card against the up card, and the option to add the winnings to the main bet."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from betverdict.blackjack.dealing.rounds import UP
from betverdict.blackjack.rule_arrays import TEN
from betverdict.blackjack.wagers.main import VALUE_OF_RANK, MainWager
from betverdict.games.game import Rounds
from betverdict.games.states import States, class_counts
from betverdict.model.cards import BY_RANK, Composition, members
from betverdict.runtime.arrays import Floats, Integers, Mask


@dataclass(frozen=True)
class WarWager(MainWager):
    classes = BY_RANK

    @cached_property
    def adds(self) -> Mask:
        """Returns, by first card and up card, where a winner adds to the main bet in the fresh shoe."""
        return np.asarray((_ace_first(self.basic.play.rounds) > 0) & (_wins(self.table.shoe.cards) > 0))

    def exact(self, left: Composition) -> tuple[float, float]:
        """Basic play keeps the fresh shoe's rule for adding."""
        (basic, best), wins = map(_ace_first, self.rounds(left)), _wins(left)
        tie_leg = float(tie_legs(class_counts(left, BY_RANK)))
        return tie_leg + float((wins * self.adds * basic).sum()), tie_leg + float((wins * best.clip(0)).sum())

    def settle(self, rounds: Rounds) -> Floats:
        first, up = rounds.cards[0] // 4, rounds.cards[UP] // 4
        added = self.adds[VALUE_OF_RANK[first], VALUE_OF_RANK[up]]
        return np.where(first > up, 1 + added * rounds.main_result, -1)


def _ace_first(by_sight: Floats) -> Floats:
    return np.roll(by_sight, 1, axis=1)


def _wins(left: Composition) -> Floats:
    """Returns (first card, up card), by value: the chance that the first card ranks higher.

    A king beats a queen.
    """
    wins, tens = np.tri(10, k=-1), class_counts(left, BY_RANK)[TEN:]
    wins[TEN, TEN] = (1 + tie_legs(tens)) / 2
    return wins


def tie_legs(ranks: Integers) -> Floats:
    """Returns War's EV with no adding, for `ranks[rank, ...]`: wins and losses cancel, and ties lose."""
    size = ranks.sum(axis=0)
    return np.asarray(-(ranks * (ranks - 1)).sum(axis=0) / np.maximum(1, size * (size - 1)))


def tie_legs_of(states: States) -> Floats:
    return tie_legs(states.left_in(members(BY_RANK)).astype(np.int64))
