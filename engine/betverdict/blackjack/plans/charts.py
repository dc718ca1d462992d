"""Basic strategy with a plan's indices: one chart for each count."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.basic_strategy import OWN_ROW, BasicStrategy, by_state, flags_of
from betverdict.blackjack.model.plan import Cell, Changes, Index
from betverdict.blackjack.model.plays import (
    FLAGS,
    HIT,
    RAISES,
    SPLIT,
    SURRENDER,
    Action,
    action_of,
    fallback_of,
)
from betverdict.blackjack.model.rule_tables import RuleTables
from betverdict.runtime.arrays import Integers

_ORDER = ("insurance", *FLAGS)  # each is applied over those before it


class Charts(NamedTuple):
    lowest: int  # the count of the first; the first and the last also hold for all beyond them
    flags: Integers  # (counts, rows, columns)
    strategies: Integers  # (counts, columns, states)
    insurance: Index | None

    def changes_to(self, basic: BasicStrategy) -> Changes:
        steps = pairwise(each.ravel() for each in (basic.by_state, *self.strategies))
        changed = ({place: now[place] for place in np.flatnonzero(was != now)} for was, now in steps)
        return Changes(lowest=self.lowest, steps=tuple(changed))


def charts_by_count(basic: BasicStrategy, indices: Sequence[Index]) -> Charts:
    """No index both names a surrender and has an `else`: `written_indices.py` makes two of such a one."""
    named, tables = [int(index.count) for index in indices] or [0], basic.tables
    counts = range(min(named) - 1, max(named) + 2)
    # A pair that is not split goes by its total, so totals come first.
    in_order = sorted(
        indices, key=lambda each: (bool(each.cell and each.cell.kind == "pair"), _ORDER.index(each.play))
    )
    charts = np.repeat(basic.flags[None], len(counts), axis=0)
    for index in in_order:
        if index.cell is None or index.play == "insurance":
            continue
        otherwise = _next_best(basic, index.cell, index.play)
        for count, chart in zip(counts, charts, strict=True):
            is_met = index.is_met(count)
            # A hand that may not double does as `else` says.
            falls_back = not is_met or (bool(FLAGS[index.play] & RAISES) and index.cell.kind != "pair")
            if index.instead and index.instead != "decline" and falls_back:
                _apply(tables, chart, index.cell, index.instead, index.instead)
            if is_met or not index.instead:
                _apply(tables, chart, index.cell, index.play, index.play if is_met else otherwise)
    strategies = np.array(
        [by_state(tables, np.take_along_axis(chart, basic.followed, axis=0)) for chart in charts]
    )
    return Charts(counts[0], charts, strategies, next((index for index in indices if not index.cell), None))


def _apply(tables: RuleTables, chart: Integers, cell: Cell, play: Action, made: Action | None) -> None:
    """`made` is the play at this count.

    None leaves the chart's, but takes away a surrender that is not met.
    """
    column = tables.columns.index(cell.up)
    flags = flags_of(tables, chart, cell.row, column)
    if play == "surrender":
        flags = flags | SURRENDER if made == play else flags & ~SURRENDER
    elif made:
        # A play keeps those below it, for the hands that may not make it.
        flags = flags & (SURRENDER | max(0, FLAGS[made] - 1)) | FLAGS[made]
    else:
        return
    if cell.kind == "pair" and not flags & SPLIT:
        flags = 0 if play == "split" else flags | OWN_ROW
    chart[tables.rows.index(cell.row), column] = flags


def _next_best(basic: BasicStrategy, cell: Cell, play: Action) -> Action | None:
    """Returns None unless the chart makes this very play."""
    flags = basic.flags_at(cell) & ~SURRENDER
    if play != action_of(flags):
        return None
    if FLAGS[play] > HIT:
        return fallback_of(flags)
    evs = basic.cells(cell.row)[basic.tables.columns.index(cell.up)].evs
    others: list[Action] = [each for each in evs if each not in (play, "surrender")]
    return max(others, key=evs.__getitem__, default="hit" if play == "stand" else "stand")
