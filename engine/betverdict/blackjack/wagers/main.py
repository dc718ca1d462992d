"""Blackjack itself, priced by the exact analyser."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import BasicStrategy, strategy_for
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.model.findings import WagerPrice
from betverdict.blackjack.model.plays import SPLIT
from betverdict.blackjack.model.rule_tables import tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.rule_arrays import TEN
from betverdict.errors import InputError
from betverdict.games.game import Game, Rounds, Timing
from betverdict.games.states import class_counts
from betverdict.model.cards import BY_VALUE, Composition, Partition
from betverdict.model.table import Table
from betverdict.runtime.arrays import Floats, Integers

# A round runs out only when every pip is on the table: in hands that hit as high as 20, and a dealer's 16.
_MOST_PIPS_IN_A_HAND, _MOST_PIPS_OF_A_DRAWING_DEALER = 30, 16
VALUE_OF_RANK = np.minimum(np.arange(13), TEN)


@dataclass(frozen=True)
class MainWager:
    table: Table
    classes: ClassVar[Partition] = BY_VALUE

    @property
    def rules(self) -> BlackjackRules:
        assert isinstance(self.table.rules, BlackjackRules)
        return self.table.rules

    @cached_property
    def game(self) -> Game:
        game = Blackjack(self.rules, self.table.shoe)
        game.timing = Timing(last_round=self.table.last_round)
        return game

    @cached_property
    def fresh_values(self) -> Integers:
        return np.array(self.table.shoe.values)

    @cached_property
    def basic(self) -> BasicStrategy:
        return strategy_for(self.rules, self.table.shoe)

    def price(self, left: Composition) -> WagerPrice:
        values = class_counts(left, BY_VALUE)
        play = Analysis(self.rules, values, self.basic.suits).play()
        pairs = play.graph.hand[(play.flags & SPLIT).any(axis=1)]
        most_hands = min(tables_of(self.rules).max_hands, (values * (hands.COUNTS[pairs] > 0)).max(initial=1))
        if values @ np.arange(1, 11) <= _MOST_PIPS_IN_A_HAND * most_hands + _MOST_PIPS_OF_A_DRAWING_DEALER:
            raise InputError(f"no price: a round may need more than the {sum(left)} cards that are left")
        basic, best = self.exact(left)
        return WagerPrice(cards_left=sum(left), ev=best, basic_ev=basic)

    def exact(self, left: Composition) -> tuple[float, float]:
        """Returns the EV under the fresh shoe's basic strategy, and under best play."""
        basic, best = self.rounds(left)
        return float(basic.sum()), float(best.sum())

    def rounds(self, left: Composition) -> tuple[Floats, Floats]:
        """Returns the same two, as weights by first card and sight."""
        return _rounds(self, tuple(class_counts(left, BY_VALUE).tolist()))

    def settle(self, rounds: Rounds) -> Floats:
        """Returns what one unit wins on real rounds, played by basic strategy."""
        return rounds.main_result


@lru_cache(maxsize=256)
def _rounds(wager: MainWager, values: tuple[int, ...]) -> tuple[Floats, Floats]:
    """This is cached, because shoes that differ only in their faces share their values."""
    analysis = Analysis(wager.rules, np.array(values), wager.basic.suits)
    return analysis.rounds(wager.basic.play.flags), analysis.rounds()
