"""Basic strategy with a plan's indices: one chart for each count."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.basic_strategy import KIND_NAMES, BasicStrategy
from betverdict.blackjack.model.chart import Action
from betverdict.blackjack.model.plan import Cell, Index
from betverdict.blackjack.model.strategy import (
    CHARLIE_CHARTS,
    DOUBLE,
    HIT,
    KINDS,
    OWN_ROW,
    PAIR,
    SPLIT,
    SURRENDER,
)
from betverdict.runtime.arrays import Integers

# Each of these is applied over those before it.
_ORDER = ("insurance", "stand", "hit", "double", "split", "surrender")


class Charts(NamedTuple):
    lowest: int  # the count of the first; the first and the last also hold for all beyond them
    strategies: Integers  # (counts, kinds, totals, up cards)
    insurance: Index | None


def charts_by_count(basic: BasicStrategy, indices: Sequence[Index]) -> Charts:
    """No index both names a surrender and has an `else`: `written_indices.py` makes two of such a one."""
    named = [int(index.count) for index in indices] or [0]
    counts = range(min(named) - 1, max(named) + 2)
    # A pair that is not split goes by its total, so totals come first.
    in_order = sorted(
        indices, key=lambda each: (bool(each.cell and each.cell.kind == "pair"), _ORDER.index(each.play))
    )
    strategies = np.repeat(basic.array[None], len(counts), axis=0)
    for index in in_order:
        if index.cell is None or index.play == "insurance":
            continue
        otherwise = _next_best(basic, index.cell, index.play)
        for count, strategy in zip(counts, strategies, strict=True):
            is_met = index.is_met(count)
            # A hand that may not double does as `else` says.
            falls_back = not is_met or (index.play == "double" and index.cell.kind != "pair")
            if index.instead and index.instead != "decline" and falls_back:
                _apply(strategy, index.cell, index.instead, True, None)
            if is_met or not index.instead:
                _apply(strategy, index.cell, index.play, is_met, otherwise)
    if basic.charlie:
        _carry_to_longer_hands(basic, strategies, {index.cell for index in indices if index.cell})
    return Charts(counts[0], strategies, next((index for index in indices if not index.cell), None))


def _carry_to_longer_hands(basic: BasicStrategy, strategies: Integers, cells: set[Cell]) -> None:
    """Near a Charlie a hand follows its total's indices, unless the chart prints a row for it."""
    assert basic.charlie
    own_rows = {(row.kind, row.number, row.cards) for row in basic.chart().rows}
    for (kind, total, up), chart in product(cells, range(1, CHARLIE_CHARTS)):
        if kind != "pair" and (kind, total, basic.charlie - CHARLIE_CHARTS + chart) not in own_rows:
            usual = KIND_NAMES.index(kind)
            strategies[:, KINDS * chart + usual, total, up] = strategies[:, usual, total, up] & HIT


def _apply(strategy: Integers, cell: Cell, play: Action, is_met: bool, otherwise: Action | None) -> None:
    flags = flags_of(strategy, cell)
    if play == "surrender":
        changed = flags | SURRENDER if is_met else flags & ~SURRENDER
    elif instead := play if is_met else otherwise:
        changed = _with_play(flags, instead)
    else:
        return
    if cell.kind == "pair" and not changed & SPLIT:
        changed = 0 if play == "split" else changed | OWN_ROW
    strategy[KIND_NAMES.index(cell.kind), cell.number, cell.up] = changed


def flags_of(strategy: Integers, cell: Cell) -> int:
    """A pair falls back on its total."""
    own = int(strategy[KIND_NAMES.index(cell.kind), cell.number, cell.up])
    if cell.kind != "pair" or own & OWN_ROW:
        return own
    of_total = flags_of(strategy, cell.of_its_total)
    return own | of_total & (HIT | DOUBLE) if own & SPLIT else of_total


def play_of(flags: int) -> Action:
    """For a hand that is not surrendered."""
    return "split" if flags & SPLIT else "double" if flags & DOUBLE else "hit" if flags & HIT else "stand"


def _with_play(flags: int, play: Action) -> int:
    """A double keeps what the cell does with more than two cards."""
    kept = flags & SURRENDER
    return {
        "stand": kept,
        "hit": kept | HIT,
        "double": flags & ~SPLIT | DOUBLE,
        "split": flags & ~OWN_ROW | SPLIT,
    }[play]


def _next_best(basic: BasicStrategy, cell: Cell, play: Action) -> Action | None:
    """None unless the chart makes this very play."""
    flags, kind = flags_of(basic.array, cell), KIND_NAMES.index(cell.kind)
    if play != play_of(flags):
        return None
    if play in ("split", "double"):
        return play_of(flags & ~SPLIT if play == "split" else flags & HIT)
    evs = basic.cell(kind, cell.number, cell.up - 1).evs
    others: list[Action] = ["hit" if play == "stand" else "stand", "double"]
    if kind == PAIR:
        others.append("split")
    return max(others, key=lambda other: evs.get(other, -np.inf))
