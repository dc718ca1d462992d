"""Basic strategy, derived for any shoe and rules: one action for each total and up card.

Near a Charlie, the action depends on the number of cards too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import get_args

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import NOT_ALLOWED, Analysis, Play
from betverdict.blackjack.analyser.hands import NATURAL, PAIRS, START_ORDERS, STARTS
from betverdict.blackjack.model.chart import (
    ACTIONS,
    COMMON_TABLES,
    Action,
    Chart,
    ChartCell,
    ChartRow,
    HandKind,
)
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import (
    CHARLIE_CHARTS,
    DOUBLE,
    HARD,
    HIT,
    KINDS,
    PAIR,
    SOFT,
    SPLIT,
    SURRENDER,
)
from betverdict.runtime.arrays import Floats, Indexes, Integers
from betverdict.runtime.once import once

_MOST_PASSES = 10
_SELDOM = 1e-9  # a hand that the strategy never reaches still settles a cell that no other hand does
_KIND = np.where(hands.IS_SOFT, SOFT, HARD)
_PRINTED_ROWS = {HARD: range(5, 20), SOFT: range(13, 21), PAIR: (*range(2, 11), 1)}
_PRINTED_UP_CARDS = (*range(1, 10), 0)
_AFTER_A_HIT: tuple[Action, ...] = ("stand", "hit")
KIND_NAMES: tuple[HandKind, ...] = get_args(HandKind)


@dataclass(frozen=True)
class BasicStrategy:
    array: Integers  # as the dealing kernel takes it
    play: Play
    best_ev: float
    charlie: int | None

    @cached_property
    def orders(self) -> Floats:
        return _orders_reached(self.play)

    def hands_in(self, kind: int, number: int) -> Indexes:
        if kind == PAIR:
            return PAIRS[number - 1 : number]
        return np.flatnonzero((kind == _kinds(self.charlie)) & (number == hands.TOTALS))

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
                cells=tuple(self.cell(kind, number, up) for up in _PRINTED_UP_CARDS),
            )
            for kind, numbers in _PRINTED_ROWS.items()
            for number in numbers
        )
        return Chart(rows=(*rows, *self._rows_near_a_charlie()), ev=self.play.ev, best_ev=self.best_ev)

    def _rows_near_a_charlie(self) -> Iterator[ChartRow]:
        """Only those that hit or stand where the total's own row would not."""
        for kind, total, chart in product((HARD, SOFT), range(22), range(1, len(self.array) // KINDS)):
            own_kind = KINDS * chart + kind
            held = self.hands_in(own_kind, total)
            differs = (self.array[own_kind, total, 1:] ^ self.array[kind, total, 1:]) & HIT > 0
            if (differs & (self.play.at_stake[held] > 0)).any():
                cells = tuple(self.cell(own_kind, total, up) for up in _PRINTED_UP_CARDS)
                yield ChartRow(
                    kind=KIND_NAMES[kind], number=total, cards=int(hands.SIZES[held[0]]), cells=cells
                )

    def cell(self, kind: int, number: int, up: int) -> ChartCell:
        held = self.hands_in(kind, number)
        held, actions = (held[held < STARTS], ACTIONS) if kind < KINDS else (held, _AFTER_A_HIT)
        orders = self.orders[held, up]
        dealt = orders @ self.play.at_stake[held, up]
        weights = {action: orders @ self.play.weights[action][held, up] for action in actions}
        evs = {action: weight / dealt for action, weight in weights.items() if dealt and weight > NOT_ALLOWED}
        action, otherwise = self.action(kind, number, up)
        return ChartCell(action=action, otherwise=otherwise, evs=evs)


def _kinds(charlie: int | None) -> Integers:
    """Each hand's kind in the array. A Charlie has no choice to make, and its kind lies past the end."""
    if charlie is None:
        return _KIND
    return np.asarray(_KIND + KINDS * (hands.SIZES - charlie + CHARLIE_CHARTS).clip(0, CHARLIE_CHARTS))


def _hit_or_stand(flags: int) -> Action:
    return "hit" if flags & HIT else "stand"


@once
def basic_strategy(rules: BlackjackRules, left: tuple[int, ...]) -> BasicStrategy:
    """Starts from best play. Each pass gives a cell the action that is best over the hands that reach it."""
    analysis = Analysis(rules, np.array(left))
    play = best = analysis.best
    for _ in range(_MOST_PASSES):
        array, before = _improved(play, rules.charlie), play
        play = analysis.following(flags_by_hand(array, rules.charlie))
        if (play.flags == before.flags).all():
            break
    return BasicStrategy(array, play, best.ev, rules.charlie)


def strategy_array(rules: BlackjackRules, left: tuple[int, ...]) -> Integers:
    return basic_strategy(rules, left).array


def common_charts() -> dict[str, Chart]:
    return {
        title: basic_strategy(rules, (4 * decks,) * 9 + (16 * decks,)).chart()
        for title, (decks, rules) in COMMON_TABLES.items()
    }


def flags_by_hand(array: Integers, charlie: int | None) -> Integers:
    """Reads the array as the dealing kernel does: a pair's own row counts only where it says to split."""
    charlies_stand = np.zeros_like(array[:KINDS])
    flags: Integers = np.concatenate([array, charlies_stand])[_kinds(charlie), hands.TOTALS, 1:]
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


def _improved(play: Play, charlie: int | None) -> Integers:
    orders, weights, kinds = _orders_reached(play), play.weights, _kinds(charlie)
    rows = KINDS * (CHARLIE_CHARTS if charlie else 1)

    def by_cell(weight: Floats) -> Floats:
        cells, count = np.zeros((rows + KINDS, 22, 11)), len(weight)
        np.add.at(cells[..., 1:], (kinds[:count], hands.TOTALS[:count]), orders[:count] * weight)
        return cells[:rows]

    hits = by_cell(weights["hit"]) > by_cell(weights["stand"])
    hits[:KINDS, 21] = hits[HARD::KINDS, 21] = False
    plain = np.where(hits, by_cell(weights["hit"][:STARTS]), by_cell(weights["stand"][:STARTS]))
    double = by_cell(weights["double"])
    surrenders = by_cell(weights["surrender"]) > np.maximum(plain, double)
    array: Integers = (HIT * hits + DOUBLE * (double > plain) + SURRENDER * surrenders).astype(np.uint8)
    array[:KINDS, 21] = 0

    flags = flags_by_hand(array, charlie)[PAIRS]
    of_pairs = {action: weights[action][PAIRS] for action in ACTIONS}
    choices = [flags & flag > 0 for flag in (DOUBLE, HIT)]
    unsplit = np.select(choices, [of_pairs["double"], of_pairs["hit"]], of_pairs["stand"])
    splits = of_pairs["split"] > unsplit
    array[PAIR, 1:11, 1:] = splits * (SPLIT + SURRENDER * (of_pairs["surrender"] > of_pairs["split"]))
    return array
