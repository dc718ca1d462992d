"""Basic strategy, derived for any shoe and rules: one action for each total and up card."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import NOT_ALLOWED, Analysis, Play
from betverdict.blackjack.analyser.hands import NATURAL, PAIRS, START_ORDERS, STARTS
from betverdict.games.blackjack_strategy import DOUBLE, HARD, HIT, PAIR, SOFT, SPLIT, SURRENDER
from betverdict.model.blackjack import ACTIONS, COMMON_TABLES, Action, Chart, ChartCell, ChartRow, HandKind
from betverdict.model.table import BlackjackRules
from betverdict.runtime.arrays import Floats, Indexes, Integers
from betverdict.runtime.once import once

_MOST_PASSES = 10
_SELDOM = 1e-9  # a hand that the strategy never reaches still settles a cell that no other hand does
_KIND = np.where(hands.IS_SOFT, SOFT, HARD)
_PRINTED_ROWS = {HARD: range(5, 20), SOFT: range(13, 21), PAIR: (*range(2, 11), 1)}
_PRINTED_UP_CARDS = (*range(1, 10), 0)
KIND_NAMES: tuple[HandKind, ...] = get_args(HandKind)


@dataclass(frozen=True)
class BasicStrategy:
    array: Integers  # as the dealing kernel takes it
    play: Play
    best_ev: float

    @cached_property
    def orders(self) -> Floats:
        return _orders_reached(self.play)

    def hands_in(self, kind: int, number: int) -> Indexes:
        if kind == PAIR:
            return PAIRS[number - 1 : number]
        return np.flatnonzero((kind == _KIND) & (number == hands.TOTALS))

    def action(self, kind: int, number: int, up: int) -> tuple[Action, Action | None]:
        """What two cards do, and what they fall back on."""
        hand = self.hands_in(kind, number)[0]
        flags = self.play.flags[hand, up] if kind == PAIR else self.array[kind, number, up + 1]
        named: tuple[tuple[int, Action], ...] = (
            (SURRENDER, "surrender"),
            (SPLIT, "split"),
            (DOUBLE, "double"),
        )
        first, *rest = [*(action for flag, action in named if flags & flag), _hit_or_stand(flags)]
        return first, rest[0] if first in ("double", "surrender") else None

    def chart(self) -> Chart:
        rows = (
            ChartRow(
                kind=KIND_NAMES[kind],
                number=number,
                cells=tuple(self._cell(kind, number, up) for up in _PRINTED_UP_CARDS),
            )
            for kind, numbers in _PRINTED_ROWS.items()
            for number in numbers
        )
        return Chart(rows=tuple(rows), ev=self.play.ev, best_ev=self.best_ev)

    def _cell(self, kind: int, number: int, up: int) -> ChartCell:
        starts = self.hands_in(kind, number)
        starts = starts[starts < STARTS]
        orders = self.orders[starts, up]
        dealt = orders @ self.play.at_stake[starts, up]
        weights = {action: orders @ self.play.weights[action][starts, up] for action in ACTIONS}
        evs = {action: weight / dealt for action, weight in weights.items() if dealt and weight > NOT_ALLOWED}
        action, otherwise = self.action(kind, number, up)
        return ChartCell(action=action, otherwise=otherwise, evs=evs)


def _hit_or_stand(flags: int) -> Action:
    return "hit" if flags & HIT else "stand"


@once
def basic_strategy(rules: BlackjackRules, left: tuple[int, ...]) -> BasicStrategy:
    """Starts from best play. Each pass gives a cell the action that is best over the hands that reach it."""
    analysis = Analysis(rules, np.array(left))
    play = analysis.best
    for _ in range(_MOST_PASSES):
        array, before = _improved(play), play
        play = analysis.following(flags_by_hand(array))
        if (play.flags == before.flags).all():
            break
    return BasicStrategy(array, play, analysis.best.ev)


def strategy_array(rules: BlackjackRules, left: tuple[int, ...]) -> Integers:
    return basic_strategy(rules, left).array


def common_charts() -> dict[str, Chart]:
    return {
        title: basic_strategy(rules, (4 * decks,) * 9 + (16 * decks,)).chart()
        for title, (decks, rules) in COMMON_TABLES.items()
    }


def flags_by_hand(array: Integers) -> Integers:
    """Reads the array as the dealing kernel does: a pair's own row counts only where it says to split."""
    flags: Integers = array[_KIND, hands.TOTALS, 1:]
    of_pairs = array[PAIR, 1:11, 1:]
    flags[PAIRS] = np.where(of_pairs & SPLIT, of_pairs | flags[PAIRS] & (HIT | DOUBLE), flags[PAIRS])
    return flags


def _orders_reached(play: Play) -> Floats:
    """(hands, up cards): in how many orders the strategy comes to choose by each hand's total."""
    orders = np.zeros(play.flags.shape)
    orders[:STARTS] = START_ORDERS[:, None] * (play.flags[:STARTS] & SPLIT == 0)
    orders[NATURAL] = 0
    hits = play.flags & HIT > 0
    hits[:STARTS] &= play.flags[:STARTS] & (DOUBLE | SURRENDER) == 0
    for size in range(2, hands.SIZES.max()):
        for value in hands.VALUES:
            growing = np.flatnonzero((size == hands.SIZES) & (hands.AFTER_A_HIT[:, value] != hands.BUST))
            orders[hands.AFTER_A_HIT[growing, value]] += (orders * hits)[growing]
    return orders + _SELDOM


def _improved(play: Play) -> Integers:
    orders, weights = _orders_reached(play), play.weights

    def by_cell(weight: Floats) -> Floats:
        cells, count = np.zeros((3, 22, 11)), len(weight)
        np.add.at(cells[..., 1:], (_KIND[:count], hands.TOTALS[:count]), orders[:count] * weight)
        return cells

    hits = by_cell(weights["hit"]) > by_cell(weights["stand"])
    hits[:, 21] = False
    plain = np.where(hits, by_cell(weights["hit"][:STARTS]), by_cell(weights["stand"][:STARTS]))
    double = by_cell(weights["double"])
    surrenders = by_cell(weights["surrender"]) > np.maximum(plain, double)
    array: Integers = (HIT * hits + DOUBLE * (double > plain) + SURRENDER * surrenders).astype(np.uint8)
    array[:, 21] = 0

    flags, of_pairs = flags_by_hand(array)[PAIRS], {action: weights[action][PAIRS] for action in ACTIONS}
    choices = [flags & flag > 0 for flag in (DOUBLE, HIT)]
    unsplit = np.select(choices, [of_pairs["double"], of_pairs["hit"]], of_pairs["stand"])
    splits = of_pairs["split"] > unsplit
    array[PAIR, 1:11, 1:] = splits * (SPLIT + SURRENDER * (of_pairs["surrender"] > of_pairs["split"]))
    return array
