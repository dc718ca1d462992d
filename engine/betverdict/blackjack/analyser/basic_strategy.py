"""Basic strategy, derived for any shoe and rules: one set of flags for each row and column of a chart."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis, Play
from betverdict.blackjack.analyser.graph import PLAYS
from betverdict.blackjack.analyser.suits import Suits
from betverdict.blackjack.model.chart import COMMON_TABLES, Chart, ChartCell, ChartRow, Row
from betverdict.blackjack.model.plan import Cell
from betverdict.blackjack.model.plays import (
    DRAWS,
    FLAGS,
    HIT,
    RAISES,
    SPLIT,
    SURRENDER,
    Action,
    action_of,
    fallback_of,
)
from betverdict.blackjack.model.rule_tables import RuleTables, tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.table import Shoe
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask
from betverdict.runtime.once import once

OWN_ROW = 1 << PLAYS  # an index has given a pair that is not split a play of its own, in place of its total's

_MOST_PASSES = 10
_SELDOM = 1e-9  # a hand that the strategy never reaches still settles a cell that no other hand does
_TOTALS = [*(Row("hard", total) for total in range(5, 20)), *(Row("soft", total) for total in range(13, 21))]
_PAIRS = [Row("pair", value) for value in (*range(2, 11), 1)]


class Tally(NamedTuple):
    """This is a play's weights, by state and column."""

    at_stake: Floats
    weights: dict[Action, Floats]

    @classmethod
    def of(cls, play: Play, orders: Floats) -> "Tally":
        weights = {action: play.by_state(orders * each) for action, each in play.weights.items()}
        return cls(play.by_state(orders * play.at_stake), weights)

    def gain(self, action: Action, flags: Integers) -> Floats:
        """Returns what the action adds to making the highest of these flags' plays."""
        made = [flags & FLAGS[each] > 0 for each in reversed(FLAGS)]
        instead = np.select(made, [*reversed(self.weights.values())], self.weights["stand"])
        return np.asarray(self.weights[action] - instead)


@dataclass(frozen=True)
class BasicStrategy:
    tables: RuleTables
    suits: Suits
    flags: Integers  # (rows, columns)
    play: Play
    best_ev: float

    @cached_property
    def by_state(self) -> Integers:
        return by_state(self.tables, self.flags)

    @cached_property
    def orders(self) -> tuple[Floats, Floats]:
        return _orders(self.tables, self.play)

    @cached_property
    def tallies(self) -> list[Tally]:
        """The first is for the rows of totals, and the second for those of pairs."""
        return [Tally.of(self.play, each) for each in self.orders]

    @cached_property
    def _differs(self) -> Mask:
        """Returns the cells that some hand plays otherwise than it would by its `usual` row."""
        tables, differs = self.tables, np.zeros(self.flags.shape, bool)
        own, usual = (
            np.frexp(by_state(tables, each))[1].T for each in (self.flags, self.flags[_usual(tables)])
        )
        np.logical_or.at(differs, tables.row, (own != usual) & (self.tallies[0].at_stake > 0))
        return differs

    @cached_property
    def exceptions(self) -> list[Row]:
        """These are the rows with such cells. Once a number of cards has one, so has every larger number."""
        tables = self.tables
        found = {row for row, differs in zip(tables.rows, self._differs, strict=True) if differs.any()}
        asked = (self.tallies[0].at_stake * np.array(tables.allowed)).any(axis=1)
        for row in {tables.rows[place] for place in np.array(tables.row)[asked]}:
            if (
                row.cards
                and not row.draw
                and any(row._replace(cards=fewer) in found for fewer in range(row.cards))
            ):
                found.add(row)
        return sorted(found, key=lambda row: (*row[:2], row.cards or 0, row.stake or "", row.draw or ""))

    @cached_property
    def followed(self) -> Indexes:
        """By row and column, this is the row whose indices the cell takes.

        An exception by number of cards takes none, and an exception for a bonus draw none where it differs.
        """
        tables, columns = self.tables, np.arange(self.flags.shape[1])
        is_whole = [row in self.exceptions and not row.draw for row in tables.rows]
        is_own = self._differs | np.array(is_whole)[:, None]
        one_step = np.where(is_own, np.arange(len(tables.rows))[:, None], _usual(tables)[:, None])
        return np.asarray(one_step[one_step, columns])

    def flags_at(self, cell: Cell) -> int:
        return flags_of(self.tables, self.flags, cell.row, self.tables.columns.index(cell.up))

    @cached_property
    def states_in(self) -> dict[Row, list[int]]:
        """These are the states that have a say in each row."""
        tables, states = self.tables, defaultdict(list)
        for state in np.flatnonzero(self.tallies[0].at_stake.any(axis=1)).tolist():
            row = tables.rows[tables.row[state]]
            while row != row.usual and row not in self.exceptions:
                row = row.usual
            states[row].append(state)
            if tables.hands[state].is_pair and not tables.hands[state].is_split:
                states[tables.rows[tables.pair_row[state]]].append(state)
        return states

    def cells(self, row: Row) -> tuple[ChartCell, ...]:
        tables, tally, states = self.tables, self.tallies[row.kind == "pair"], self.states_in[row]
        fewest = min((tables.hands[state].cards for state in states), default=0)
        states = [state for state in states if tables.hands[state].cards == fewest]
        # A hand that has used up its doubles lacks an EV that the others have.
        widest = max((tables.allowed[state][0] & DRAWS for state in states), default=0)
        states = [state for state in states if tables.allowed[state][0] & DRAWS == widest]

        def cell(column: int) -> ChartCell:
            flags, dealt = flags_of(tables, self.flags, row, column), tally.at_stake[states, column].sum()
            action = action_of(flags)
            allowed = min((tables.allowed[each][column] for each in states), default=0)
            allowed &= ~SPLIT if row.kind != "pair" else allowed
            return ChartCell(
                action=action,
                otherwise=fallback_of(flags) if FLAGS[action] & (RAISES | SURRENDER) else None,
                evs={
                    each: weights[states, column].sum() / dealt
                    for each, weights in tally.weights.items()
                    if dealt > 0 and (each == "stand" or allowed & FLAGS[each])
                },
                is_free=any(tables.free[state] & FLAGS[action] for state in states) or None,
            )

        return tuple(map(cell, range(len(tables.columns))))

    def chart(self) -> Chart:
        free = [row for each in _TOTALS if (row := each._replace(stake="free")) in self.tables.rows]
        # Other totals are listed only where they do not always stand.
        others = [
            row for row in self.states_in if row == row.usual and (row.stake == "doubled" or row.number > 19)
        ]
        others = [
            row
            for row in others
            if row not in (*_TOTALS, *free) and self.flags[self.tables.rows.index(row)].any()
        ]
        totals = sorted([*_TOTALS, *free, *others], key=lambda row: row[:2])
        rows = sorted(
            [*totals, *_PAIRS, *self.exceptions], key=lambda row: (None, "free", "doubled").index(row.stake)
        )
        return Chart(
            columns=tuple(self.tables.columns),
            rows=tuple(ChartRow(**row._asdict(), cells=self.cells(row)) for row in rows),
            ev=self.play.ev,
            best_ev=self.best_ev,
            flags=self.by_state.tobytes().hex(),
        )


def strategy_for(rules: BlackjackRules, shoe: Shoe) -> BasicStrategy:
    return basic_strategy(rules, shoe.values, *[shoe.suits] * tables_of(rules).reads_suits)


@once(most=12)
def basic_strategy(rules: BlackjackRules, left: tuple[int, ...], suits: Suits = ()) -> BasicStrategy:
    """Starts from best play. Each pass gives a cell the action that is best over the hands that reach it."""
    tables, analysis = tables_of(rules), Analysis(rules, np.array(left), suits)
    play = best = analysis.play()
    for _ in range(_MOST_PASSES):
        flags, before = _improved(tables, *(Tally.of(play, each) for each in _orders(tables, play))), play
        play = analysis.play(by_state(tables, flags)[analysis.dealer.columns].T[analysis.state])
        if (play.flags == before.flags).all():
            break
    return BasicStrategy(tables, suits, flags, play, best.ev)


def common_charts() -> dict[str, Chart]:
    return {
        title: basic_strategy(rules, (4 * decks,) * 9 + (16 * decks,)).chart()
        for title, (decks, rules) in COMMON_TABLES.items()
    }


def _usual(tables: RuleTables) -> Indexes:
    places = {row: place for place, row in enumerate(tables.rows)}
    return np.array([places[row.usual] for row in tables.rows])


def by_state(tables: RuleTables, flags: Integers) -> Integers:
    """Returns a chart's flags by column and state, as the dealing kernel and the browser take them."""
    pair_row = np.array(tables.pair_row)
    made = _of_a_pair(flags[pair_row] * (pair_row >= 0)[:, None], flags[tables.row])
    return np.ascontiguousarray((made & tables.allowed).T * ~np.array(tables.stops), np.uint8)


def flags_of(tables: RuleTables, flags: Integers, row: Row, column: int) -> int:
    own, of_total = (flags[tables.rows.index(each), column] for each in (row, row.of_its_total))
    return int(_of_a_pair(own, of_total))


def _of_a_pair(own: Integers, of_total: Integers) -> Integers:
    """A pair's own flags count where they say to split, or are marked as its own.

    It falls back on its total.
    """
    return np.where(own & OWN_ROW, own, np.where(own & SPLIT, own | of_total & DRAWS, of_total))


def _orders(tables: RuleTables, play: Play) -> tuple[Floats, Floats]:
    """Returns in how many orders each node comes to choose by its total, and in how many it is dealt.

    Hands from a split are few, so they have a say only in the rows that are theirs alone.
    """
    graph, nodes, size = play.graph, play.graph.nodes, len(play.flags)
    dealt = np.zeros((size, 1))
    dealt[graph.starts, 0] = graph.by_first_card.sum(axis=0)
    may_hit = (
        np.array(tables.allowed)[:, 0] & HIT > 0
    )  # a split ace that takes one card has nothing to choose
    is_free = (may_hit & [tables.rows[row].stake == "free" for row in tables.row])[nodes.state[:size], None]
    is_split = np.array([hand.is_split for hand in tables.hands])[nodes.state[:size], None]

    orders = np.zeros(play.flags.shape)
    orders[nodes.chooser[graph.split_starts]] = graph.split_into.T @ (play.flags[graph.starts] & SPLIT > 0)
    orders = (orders * is_free + dealt) * (play.flags & SPLIT == 0)
    moves = np.repeat(np.arange(size * PLAYS), np.diff(nodes.first_edge[: size * PLAYS + 1]))
    (parents, plays), made = np.divmod(moves, PLAYS), np.frexp(play.flags)[1]
    for cards in range(2, hands.SIZES.max()):
        edges = np.flatnonzero(hands.SIZES[graph.hand[parents]] == cards)
        np.add.at(
            orders,
            nodes.child[edges],
            orders[parents[edges]] * (made[parents[edges]] == plays[edges, None]) * nodes.share[edges, None],
        )
    return (orders + _SELDOM) * (is_free | ~is_split), dealt


def _improved(tables: RuleTables, of_totals: Tally, of_pairs: Tally) -> Integers:
    flags, allowed = np.zeros((len(tables.rows), len(tables.columns)), np.int16), np.array(tables.allowed)
    asked, insisted_on = allowed * ~np.array(tables.stops)[:, None], np.array(tables.insisted_on)[:, None]

    def prefer(action: Action, rows: list[int], gains: Floats, insisted_on: Integers) -> None:
        flag, sums = FLAGS[action], np.zeros(flags.shape)
        gains = np.select([insisted_on & flag > 0, (insisted_on > 0) & (insisted_on < flag)], [1, -1], gains)
        np.add.at(sums, rows, gains * (asked & flag > 0) * (np.array(rows) >= 0)[:, None])
        flags[sums > 0] |= flag

    for action in FLAGS:
        if action != "split":
            prefer(
                action, tables.row, of_totals.gain(action, flags[tables.row] & asked), insisted_on & ~SPLIT
            )
    prefer("split", tables.pair_row, of_pairs.gain("split", flags[tables.row] & asked & DRAWS), insisted_on)
    over_a_split = of_pairs.gain("surrender", asked & SPLIT) * (flags[tables.pair_row] & SPLIT > 0)
    prefer("surrender", tables.pair_row, over_a_split, insisted_on)
    return flags
