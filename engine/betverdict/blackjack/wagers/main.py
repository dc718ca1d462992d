"""Blackjack itself, priced by the exact analyser."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis, Play, surrenders_early
from betverdict.blackjack.analyser.basic_strategy import BasicStrategy, basic_strategy
from betverdict.blackjack.dealing.at_table import blackjack_at
from betverdict.blackjack.model.findings import HandPrice, WagerPrice
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import SPLIT
from betverdict.errors import InputError
from betverdict.games.game import Game, Rounds, Timing
from betverdict.games.states import class_counts
from betverdict.model.cards import BY_VALUE, Composition, Partition, TypedCard
from betverdict.model.table import Table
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

    def price_hand(self, left: Composition, hand: list[TypedCard], up: TypedCard) -> HandPrice:
        """`left` still holds the hand and the up card."""
        index = hands.index_of(*(VALUE_OF_RANK[card.rank - 1] for card in hand))
        if index == hands.BUST:
            raise InputError("must be two or more cards that total 21 or less")
        rules, values, up_value = self.rules, class_counts(left, BY_VALUE), VALUE_OF_RANK[up.rank - 1]
        if rules.charlie and len(hand) > rules.charlie:
            raise InputError(f"is never played: a hand has won when it has {rules.charlie} cards")
        play = Analysis(rules, values).best
        if play.at_stake[index, up_value] <= 0:
            raise InputError("is never played: with these cards left, the dealer is sure to have a natural")
        plays, split_once, most_hands = play.evs_of(index, up_value), None, 1
        if "split" in plays:
            split_once = Analysis(replace(rules, max_hands=2), values).best.evs_of(index, up_value)["split"]
            most_hands = rules.max_hands if rules.resplit_aces or index != hands.PAIRS[hands.ACE] else 2
        is_early = index < hands.STARTS and surrenders_early(rules)[index, up_value]
        return HandPrice(
            plays=plays,
            split_once=split_once,
            most_hands=most_hands,
            before_the_peek=bool(is_early and rules.peek and up_value in (hands.ACE, hands.TEN)),
        )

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
