"""The oracles of the blackjack wagers in which the player chooses: the main game, and War Blackjack."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis, Play
from betverdict.blackjack.analyser.basic_strategy import BasicStrategy, basic_strategy
from betverdict.errors import InputError
from betverdict.games.blackjack_dealing import UP
from betverdict.games.blackjack_strategy import SPLIT
from betverdict.games.game import Array, Game, Rounds
from betverdict.games.states import States, class_counts
from betverdict.model.blackjack import Action, WagerKind, WagerPrice
from betverdict.model.cards import BY_RANK, BY_VALUE, Composition, Partition, TypedCard, members
from betverdict.model.table import BlackjackRules, Table
from betverdict.oracle.expansion import Expansion
from betverdict.study.tables import game_at

# A round runs out only when every pip is on the table: in hands that hit as high as 20, and a dealer's 16.
_MOST_PIPS_IN_A_HAND, _MOST_PIPS_OF_A_DRAWING_DEALER = 30, 16
_VALUE_OF_RANK = np.minimum(np.arange(13), hands.TEN)


@dataclass(frozen=True)
class WagerOracle:
    """An exact price takes milliseconds, so `evs` is a second-order estimate, which a replay corrects."""

    kind: WagerKind
    table: Table

    @property
    def rules(self) -> BlackjackRules:
        assert isinstance(self.table.rules, BlackjackRules)
        return self.table.rules

    @cached_property
    def game(self) -> Game:
        return game_at(self.table)

    @property
    def classes(self) -> Partition:
        return BY_VALUE if self.kind == "main" else BY_RANK

    @cached_property
    def fresh_values(self) -> Array:
        return np.array(self.table.shoe.values)

    @cached_property
    def basic(self) -> BasicStrategy:
        return basic_strategy(self.rules, self.table.shoe.values)

    @cached_property
    def adds(self) -> Array:
        """(first card, up card): where a winner of the war adds to the main bet, in the fresh shoe."""
        return np.asarray((_by_first_card(self.basic.play) > 0) & (_wins(self.table.shoe.cards) > 0))

    def price(self, left: Composition) -> WagerPrice:
        values = class_counts(left, BY_VALUE)
        splits = Analysis(self.rules, values).best.flags[hands.PAIRS] & SPLIT
        most_hands = min(self.rules.max_hands, max(1, values[splits.any(axis=1)].max(initial=1)))
        if values @ np.arange(1, 11) <= _MOST_PIPS_IN_A_HAND * most_hands + _MOST_PIPS_OF_A_DRAWING_DEALER:
            raise InputError(f"no price: a round may need more than the {sum(left)} cards that are left")
        best, basic = self.exact(left)
        return WagerPrice(cards_left=sum(left), ev=best, basic_ev=basic)

    def exact(self, left: Composition) -> tuple[float, float]:
        """The EV under best play, and under the fresh shoe's basic strategy and rule for adding."""
        best, basic = _rounds(self, tuple(class_counts(left, BY_VALUE).tolist()))
        if self.kind == "main":
            return float(best.sum()), float(basic.sum())
        wins, tie_leg = _wins(left), float(tie_legs(class_counts(left, BY_RANK)))
        return tie_leg + float((wins * best.clip(0)).sum()), tie_leg + float((wins * self.adds * basic).sum())

    def exact_evs(self, states: States) -> Array:
        """(2, states): under best play, and under basic strategy."""
        return (
            np.array([self.exact(states.composition(state)) for state in range(len(states))]).reshape(-1, 2).T
        )

    def evs_of_hand(self, left: Composition, hand: list[TypedCard], up: TypedCard) -> dict[Action, float]:
        """`left` still holds the hand and the up card."""
        index = hands.index_of(*(_VALUE_OF_RANK[card.rank - 1] for card in hand))
        if index == hands.BUST:
            raise InputError("must be two or more cards that total 21 or less")
        play, up_value = Analysis(self.rules, class_counts(left, BY_VALUE)).best, _VALUE_OF_RANK[up.rank - 1]
        if play.at_stake[index, up_value] <= 0:
            raise InputError("is never played: with these cards left, the dealer is sure to have a natural")
        return play.evs_of(index, up_value)

    @cached_property
    def _expansion(self) -> Expansion:
        return Expansion.of(
            lambda states: self.exact_evs(states)[1], self.table.shoe.cards, self.classes, order=2
        )

    def expansion(self, shoe: Composition) -> Expansion:
        return self._expansion

    def evs(self, states: States) -> Array:
        return self._expansion(states)

    def settle(self, rounds: Rounds) -> Array:
        """What one unit wins on real rounds, played by basic strategy."""
        if self.kind == "main":
            return rounds.main_result
        first, up = rounds.cards[0] // 4, rounds.cards[UP] // 4
        added = self.adds[_VALUE_OF_RANK[first], _VALUE_OF_RANK[up]]
        return np.where(first > up, 1 + added * rounds.main_result, -1)


@lru_cache(maxsize=256)
def _rounds(oracle: WagerOracle, values: tuple[int, ...]) -> tuple[Array, Array]:
    """Cached, because War's ranks share their values."""
    analysis = Analysis(oracle.rules, np.array(values))
    return _by_first_card(analysis.best), _by_first_card(analysis.following(oracle.basic.play.flags))


def _by_first_card(play: Play) -> Array:
    """(first card, up card): the weight of the round."""
    return np.asarray(play.rounds[hands.START_OF].sum(axis=1))


def _wins(left: Composition) -> Array:
    """(first card, up card), by value: the chance that the first card ranks higher. A king beats a queen."""
    wins, tens = np.tri(10, k=-1), class_counts(left, BY_RANK)[hands.TEN :]
    wins[hands.TEN, hands.TEN] = (1 + tie_legs(tens)) / 2
    return wins


def tie_legs(ranks: Array) -> Array:
    """War's EV with no adding, for `ranks[rank, ...]`: wins and losses cancel, and ties lose."""
    size = ranks.sum(axis=0)
    return np.asarray(-(ranks * (ranks - 1)).sum(axis=0) / np.maximum(1, size * (size - 1)))


def ranks_left(states: States) -> Array:
    return states.left_in(members(BY_RANK)).astype(np.int64)
