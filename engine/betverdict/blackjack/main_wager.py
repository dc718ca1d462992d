"""Blackjack itself, priced by the exact analyser."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis, Play
from betverdict.blackjack.analyser.basic_strategy import BasicStrategy, basic_strategy
from betverdict.blackjack.tables import blackjack_at
from betverdict.errors import InputError
from betverdict.games.blackjack_strategy import SPLIT
from betverdict.games.game import Game, Rounds, Timing
from betverdict.games.states import class_counts
from betverdict.model.blackjack import Action, WagerPrice
from betverdict.model.cards import BY_VALUE, Composition, Partition, TypedCard
from betverdict.model.table import BlackjackRules, Table
from betverdict.runtime.arrays import Floats, Integers

# A round runs out only when every pip is on the table: in hands that hit as high as 20, and a dealer's 16.
_MOST_PIPS_IN_A_HAND, _MOST_PIPS_OF_A_DRAWING_DEALER = 30, 16
VALUE_OF_RANK = np.minimum(np.arange(13), hands.TEN)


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
        game = blackjack_at(self.rules, self.table.shoe, ())
        game.timing = Timing(last_round=self.table.last_round)
        return game

    @cached_property
    def fresh_values(self) -> Integers:
        return np.array(self.table.shoe.values)

    @cached_property
    def basic(self) -> BasicStrategy:
        return basic_strategy(self.rules, self.table.shoe.values)

    def price(self, left: Composition) -> WagerPrice:
        values = class_counts(left, BY_VALUE)
        splits = Analysis(self.rules, values).best.flags[hands.PAIRS] & SPLIT
        most_hands = min(self.rules.max_hands, max(1, values[splits.any(axis=1)].max(initial=1)))
        if values @ np.arange(1, 11) <= _MOST_PIPS_IN_A_HAND * most_hands + _MOST_PIPS_OF_A_DRAWING_DEALER:
            raise InputError(f"no price: a round may need more than the {sum(left)} cards that are left")
        basic, best = self.exact(left)
        return WagerPrice(cards_left=sum(left), ev=best, basic_ev=basic)

    def exact(self, left: Composition) -> tuple[float, float]:
        """The EV under the fresh shoe's basic strategy, and under best play."""
        basic, best = self.rounds(left)
        return float(basic.sum()), float(best.sum())

    def rounds(self, left: Composition) -> tuple[Floats, Floats]:
        """The same two, as weights by first card and up card."""
        return _rounds(self, tuple(class_counts(left, BY_VALUE).tolist()))

    def evs_of_hand(self, left: Composition, hand: list[TypedCard], up: TypedCard) -> dict[Action, float]:
        """`left` still holds the hand and the up card."""
        index = hands.index_of(*(VALUE_OF_RANK[card.rank - 1] for card in hand))
        if index == hands.BUST:
            raise InputError("must be two or more cards that total 21 or less")
        play, up_value = Analysis(self.rules, class_counts(left, BY_VALUE)).best, VALUE_OF_RANK[up.rank - 1]
        if play.at_stake[index, up_value] <= 0:
            raise InputError("is never played: with these cards left, the dealer is sure to have a natural")
        return play.evs_of(index, up_value)

    def settle(self, rounds: Rounds) -> Floats:
        """What one unit wins on real rounds, played by basic strategy."""
        return rounds.main_result


@lru_cache(maxsize=256)
def _rounds(wager: MainWager, values: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Cached, because shoes that differ only in their faces share their values."""
    analysis = Analysis(wager.rules, np.array(values))
    best = by_first_card(analysis.best)
    return by_first_card(analysis.following(wager.basic.play.flags)), best


def by_first_card(play: Play) -> Floats:
    """(first card, up card): the weight of the round."""
    return np.asarray(play.rounds[hands.START_OF].sum(axis=1))
