"""The EV by cards left and by the statistic that drives it."""

from itertools import pairwise
from typing import Any

import numpy as np

from betverdict.counts.tallies import (
    pair_chance,
    pair_sum,
    rank_tallies,
    squared_excess,
    suit_tallies,
    tallied,
)
from betverdict.games.states import States
from betverdict.model.card_names import label_for
from betverdict.model.cards import Composition
from betverdict.model.count_cards import CountCard, Scorecard, TagCard
from betverdict.model.findings import Cell, Explained, OracleTable, Span, TableRow
from betverdict.model.strategy import count_of
from betverdict.oracle.protocol import Oracle
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask, Numbers
from betverdict.simulate.surveyed import Survey, WeightedRounds

_MOST_COLUMNS = 9
_MOST_ROWS = 13
_FEWEST_SHOES_IN_A_CELL = 30
_ROW_TOPS = 13 * np.array([1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 28, 32, 48, 64, 96])
_COLUMN_WIDTHS = [1, 2, 3, 4, 5, 6, 8] + [
    step * 10**power for power in range(6) for step in (10, 15, 20, 30, 50)
]


def tabulate(
    survey: Survey,
    shoe: Composition,
    evs: Numbers,
    oracle: Oracle,
    explained: Explained | None,
    card: CountCard,
) -> OracleTable:
    """The card's running count heads the columns, unless another statistic tells more."""
    statistic, description = _statistic(survey.states, shoe, oracle, explained, card)
    columns, column_of = _columns(
        np.floor(statistic).astype(int), np.asarray(survey.weights, float) if survey.shoes else None
    )
    depths, row_of = _rows(survey.states.cards_left)
    rows = []
    for row in reversed(range(len(depths))):
        states = np.flatnonzero(row_of == row)
        part, row_evs, column_in_row = survey.take(states), evs[states], column_of[states]
        cells = tuple(_cell(part, row_evs, column_in_row == column) for column in range(len(columns)))
        rows.append(TableRow(cards_left=depths[row], cells=cells, positive=part.share(row_evs > 0)))
    return OracleTable(**description, columns=tuple(columns), rows=tuple(rows))


def _statistic(
    states: States, shoe: Composition, oracle: Oracle, explained: Explained | None, card: CountCard
) -> tuple[Floats, dict[str, Any]]:
    groups = oracle.groups
    if len(groups) == 1 and len(np.unique(left := states.left_in(groups)[0])) <= _MOST_COLUMNS:
        return left, {"statistic": "cards", "group": label_for(groups[0], shoe)}
    if explained:
        first_order = explained.ranks.value + explained.suits.value
        if explained.suit_imbalance.value > max(first_order, explained.pairs.value):
            return squared_excess(tallied(states, suit_tallies(oracle.classes, shoe))), {
                "statistic": "suit-squares"
            }
        if explained.pairs.value > first_order:
            left = tallied(states, rank_tallies(oracle.classes, shoe))
            if len(np.unique(pair_sum(left))) <= _MOST_COLUMNS:
                return pair_sum(left), {"statistic": "pair-sum"}
            return 1000 * pair_chance(left), {"statistic": "pair-chance"}
    assert isinstance(card, TagCard | Scorecard)
    count = count_of(card)
    description = {"statistic": "running-count", "tags": card.tags, "start": count.start}
    return count.start + states.running_count(list(count.tags)), description


def _columns(statistic: Integers, weights: Floats | None) -> tuple[list[Span], Indexes]:
    times = np.bincount(statistic - statistic.min(), weights)
    values, shares = np.flatnonzero(times) + statistic.min(), times / times.sum()
    if len(values) <= _MOST_COLUMNS and shares[times > 0].min() > 0.001:
        return [Span(low=value, high=value) for value in values.tolist()], np.searchsorted(values, statistic)
    low, high = (statistic.min() + np.searchsorted(shares.cumsum(), [0.05, 0.995])).tolist()
    width = next(width for width in _COLUMN_WIDTHS if high // width - low // width < _MOST_COLUMNS)
    floors = [width * step for step in range(low // width + 1, high // width + 1)]
    spans = [
        Span(low=low, high=None if above is None else above - 1)
        for low, above in pairwise([None, *floors, None])
    ]
    return spans, np.searchsorted(floors, statistic, side="right")


def _rows(cards_left: Integers) -> tuple[list[Span], Indexes]:
    depths = np.flatnonzero(np.bincount(cards_left))
    bands = depths if len(depths) <= _MOST_ROWS else np.searchsorted(_ROW_TOPS, depths)
    spans = [Span(low=depths[bands == band][0], high=depths[bands == band][-1]) for band in np.unique(bands)]
    return spans, np.searchsorted([span.high or 0 for span in spans], np.arange(depths[-1] + 1)).take(
        cards_left
    )


def _cell(row: WeightedRounds, evs: Numbers, in_cell: Mask) -> Cell | None:
    cell = row.take(some := np.flatnonzero(in_cell))
    if len(cell.firsts) < (_FEWEST_SHOES_IN_A_CELL if row.shoes else 1):
        return None
    return Cell(ev=cell.ratio(evs[some], 1), share=row.share(in_cell))
