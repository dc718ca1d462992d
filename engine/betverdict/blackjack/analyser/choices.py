"""Each way to leave basic strategy, and what it gains in several shoes."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import BasicStrategy, Tally
from betverdict.blackjack.model.plan import NUMBERS, Cell
from betverdict.blackjack.model.plays import (
    DOUBLE,
    DRAWS,
    FLAGS,
    HIT,
    RAISES,
    SPLIT,
    SURRENDER,
    Action,
    action_of,
)
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.runtime.arrays import Floats


class Choice(NamedTuple):
    """It is a play against what is done otherwise. The first two arrays have an entry for each shoe."""

    cell: Cell | None
    play: Action | Literal["insurance"]
    otherwise: Action | None
    is_the_charts: bool
    chances: Floats  # that a round meets it
    gains: Floats  # in EV, for a hand that does
    cards: Floats  # by value: the mean cards that the hand holds and the dealer shows


class Choices:
    def __init__(self, rules: BlackjackRules, basic: BasicStrategy, shoes: Iterable[Floats]) -> None:
        self.basic, self.evs, by_shoe = basic, [], []
        for shoe in shoes:
            play = Analysis(rules, shoe, basic.suits).play(basic.play.flags)
            self.evs.append(play.ev)
            by_shoe.append([Tally.of(play, each) for each in basic.orders])
        # From here on, each pair of arrays is for totals and for pairs, and ends with the shoes or the
        # values.
        both, play = list(zip(*by_shoe, strict=True)), basic.play
        self._raises = int(np.bitwise_or.reduce(play.allowed, axis=None)) & RAISES or DOUBLE
        self._at_stake = [np.dstack([tally.at_stake for tally in each]) for each in both]
        self._weights = [
            {name: np.dstack([tally.weights[name] for tally in each]) for name in FLAGS} for each in both
        ]
        seen = [
            hands.COUNTS[play.graph.hand, value, None] + play.dealer.shown[:, value] for value in hands.VALUES
        ]
        self._cards = [
            np.dstack([play.by_state(orders * play.at_stake * each) for each in seen])
            for orders in basic.orders
        ]

    def __iter__(self) -> Iterator[Choice]:
        for kind, numbers in NUMBERS.items():
            for cell in (Cell(kind, *rest) for rest in product(numbers, self.basic.tables.columns)):
                found = (self.between(cell, *plays) for plays in self._plays_to_weigh(cell))
                yield from filter(None, found)

    def between(self, cell: Cell, play: Action, otherwise: Action) -> Choice | None:
        """Returns None where no hand has this choice."""
        basic, tables, flags, of = (
            self.basic,
            self.basic.tables,
            self.basic.flags_at(cell),
            cell.kind == "pair",
        )
        column, both = tables.columns.index(cell.up), FLAGS[play] | FLAGS[otherwise]
        # A hand that the chart surrenders never comes to hit or stand.
        settled = flags & SURRENDER if both == HIT else 0
        states = [
            state
            for state in basic.states_in[cell.row]
            if all(
                tables.allowed[state][column] & FLAGS[each] or each == "stand" for each in (play, otherwise)
            )
            and not tables.allowed[state][column] & settled
            and not tables.insisted_on[state] & (-1 if of else DRAWS * (both > HIT))
        ]
        if (dealt := basic.tallies[of].at_stake[states, column].sum()) <= 0:
            return None
        chances = self._at_stake[of][states, column].sum(axis=0)
        gains = (self._weights[of][play][states, column] - self._weights[of][otherwise][states, column]).sum(
            axis=0
        )
        is_the_charts = (
            bool(flags & SURRENDER) if play == "surrender" else play == action_of(flags & ~SURRENDER)
        )
        cards = self._cards[of][states, column].sum(axis=0) / dealt
        return Choice(
            cell, play, otherwise, is_the_charts, chances, gains / np.where(chances > 0, chances, 1), cards
        )

    def _plays_to_weigh(self, cell: Cell) -> Iterator[tuple[Action, Action]]:
        flags, is_pair = self.basic.flags_at(cell), cell.kind == "pair"
        if not is_pair or flags & SPLIT:
            yield "surrender", action_of(flags & ~SURRENDER)
        if not is_pair and not flags & RAISES:
            yield ("stand", "hit") if flags & HIT or cell.kind == "hard" else ("hit", "stand")
        if is_pair and not flags & SURRENDER:
            yield "split", action_of(flags & DRAWS)
        elif not flags & SURRENDER:
            yield action_of(flags & RAISES or self._raises), action_of(flags & HIT)
