"""The chance that a card of a known value has each suit.

The analyser's shoe holds values alone. For a player who keeps no count of suits, the cards of one value are a
random few of the fresh shoe's, so only the hand's own cards change that chance.
"""

from collections.abc import Iterator

import numpy as np

from betverdict.blackjack.model.rule_tables import RuleTables
from betverdict.runtime.arrays import Floats, Indexes, Integers

Suits = tuple[int, ...]  # the fresh shoe's cards of each kind, or nothing where the rules read no suits


class SuitShares:
    def __init__(self, tables: RuleTables, suits: Suits) -> None:
        self.tables, self.cards = tables, np.reshape(suits or [1] * 40, (4, 10))
        self.suits_told = np.array([len(each) // 10 for each in tables.next])
        self.suit_held = np.array([-1 if hand.draw.suit is None else hand.draw.suit for hand in tables.hands])

    def draws(self, states: Integers, values: Integers, held: Integers) -> tuple[Indexes, Integers, Floats]:
        """Splits draws by suit where that matters. Returns each part's draw, its kind of card and its share.

        `held` counts the cards of that value in the hand. They are all of one suit wherever suits still
        matter.
        """
        told = self.suits_told[states]
        draw = np.repeat(np.arange(len(states)), told)
        suit, value = np.arange(len(draw)) - (told.cumsum() - told)[draw], values[draw]
        of_the_suit = self.cards[suit, value] - held[draw] * (suit == self.suit_held[states][draw])
        share = of_the_suit.clip(0) / (self.cards.sum(axis=0)[value] - held[draw]).clip(1)
        return draw, value + 10 * suit, np.where(told[draw] > 1, share, 1.0)

    def two_cards(self, empty: int, first: int, second: int) -> Iterator[tuple[int, float]]:
        """Yields each state that these values can make, with its share."""
        for one, share in self._one_card(empty, first, 0):
            for two, then in self._one_card(one, second, first == second):
                yield two, share * then

    def _one_card(self, state: int, value: int, held: int) -> list[tuple[int, float]]:
        if self.suits_told[state] == 1:
            return [(self.tables.next[state][value], 1)]
        _, kinds, shares = self.draws(*np.array([[state], [value], [held]]))
        return [(self.tables.next[state][kind], share) for kind, share in zip(kinds, shares, strict=True)]
