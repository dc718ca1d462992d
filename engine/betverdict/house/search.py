"""Lists every pay table whose edge is in a range, and proves which has the lowest ceiling.

The ceiling is convex in the pays. Betting just the rounds that suit one table wins a linear function of the
pays, which lies under the ceiling of every other table. So each trial gives a plane under them all, and a few
trials leave no table that could be lower. The largest of several shoes' ceilings is convex too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from betverdict.errors import InputError
from betverdict.runtime.arrays import Floats, Integers, Mask

MOST_TABLES = 3_000_000  # that are held at once, whole or partly chosen
_ROUNDING = 1e-12
_TIE = 1e-7  # units per 100 rounds


@dataclass(frozen=True)
class Line:
    pays: Floats  # to choose from, rising, as they are written
    net: Floats  # the same after any cap
    chances: Floats  # from each fresh shoe
    own: float | None  # None for a prize, which is outside the order of the pays


def tables_within(lines: Sequence[Line], least_ev: float, most_ev: float, distinct: bool = False) -> Integers:
    """Returns (tables, lines): which of its pays each line has. The EV is in range for every shoe.

    No line pays less than one that it outranks or, if they are `distinct`, the same.
    """
    ranked = sorted(range(len(lines)), key=lambda line: (lines[line].own is None, -(lines[line].own or 0)))
    chosen, last = np.zeros((1, len(lines)), np.uint8), np.full(1, np.inf)
    returned = np.zeros((1, len(lines[0].chances)))
    for place, number in enumerate(ranked):
        line, later = lines[number], [lines[each] for each in ranked[place + 1 :]]
        ceilings = line.pays if line.own is not None else np.full(len(line.pays), np.inf)
        least = sum(each.chances * (each.net[0] + 1) for each in later)
        in_order = np.greater if distinct and lines[ranked[place - 1]].own != line.own else np.greater_equal
        grown = []
        for choice, (pays, net) in enumerate(zip(ceilings, line.net, strict=True)):
            so_far = returned + line.chances * (net + 1)
            most = sum(each.chances * (_most_net(each, pays) + 1) for each in later)
            fits = (so_far + least <= 1 + most_ev + _ROUNDING) & (so_far + most >= 1 + least_ev - _ROUNDING)
            kept = np.flatnonzero(fits.all(axis=1) & (in_order(last, pays) | (line.own is None)))
            grown.append((kept, so_far[kept], np.full(len(kept), choice)))
            if sum(len(each[0]) for each in grown) > MOST_TABLES:
                raise InputError(
                    f"the search would hold more than {MOST_TABLES:,} pay tables; "
                    "narrow --edge, or hold some lines with --keep or --vary"
                )
        rows, returned, choices = map(np.concatenate, zip(*grown, strict=True))
        chosen, last = chosen[rows], ceilings[choices]
        chosen[:, number] = choices
    return chosen


def _most_net(line: Line, most_pays: float) -> float:
    allowed = line.net if line.own is None else line.net[line.pays <= most_pays]
    return float(allowed[-1]) if len(allowed) else -1e9


def nearest_table(
    lines: Sequence[Line], least_ev: float, most_ev: float, distinct: bool = False
) -> Integers | None:
    """Returns the nearest table for a range that no table is in.

    None if the lines' ranges leave no table in order.
    """
    widest = 2 + sum(line.chances.max() * line.net[-1] for line in lines) + abs(least_ev) + abs(most_ev)
    margin = 0.0005
    while not len(tables := tables_within(lines, least_ev - margin, most_ev + margin, distinct)):
        if margin > widest:
            return None
        margin *= 1.25
    returns = [line.net[choices] + 1 for line, choices in zip(lines, tables.T, strict=True)]
    evs = np.transpose(returns) @ [line.chances for line in lines] - 1
    return np.asarray(tables[np.argmin(np.maximum(least_ev - evs, evs - most_ev).max(axis=1))])


class Search:
    def __init__(
        self, lines: Sequence[Line], tables: Integers, shoes: Sequence[tuple[Floats, Floats]]
    ) -> None:
        """Each shoe has its chances, by line and state, and each state's weight.

        Of tables that tie, the one nearest to the file's own is taken.
        """
        moved = sum(
            abs(np.log((line.pays[choices] + 1.5) / (line.own + 1.5)))
            for line, choices in zip(lines, tables.T, strict=True)
            if line.own is not None
        )
        self.lines, self.tables = lines, tables[np.argsort(moved + np.zeros(len(tables)), kind="stable")]
        self.shoes = [(chances.astype(float), weights) for chances, weights in shoes]
        self.at_least = np.zeros(len(tables))
        self.tried: set[int] = set()  # for these, `at_least` is the largest ceiling itself

    def best_few(self, number: int) -> Iterator[Integers]:
        """Each later one is the best that differs from all before it in half the lines that can vary."""
        enough = max(1, ceil(sum(len(line.pays) > 1 for line in self.lines) / 2))
        allowed = np.ones(len(self.tables), bool)
        for _ in range(number):
            if allowed.any():
                yield (table := self.tables[self._lowest(allowed)])
                allowed &= (self.tables != table).sum(axis=1) >= enough

    def _lowest(self, allowed: Mask) -> int:
        among = np.flatnonzero(allowed)
        while True:
            bounds = self.at_least[among]
            table = int(among[np.argmax(bounds <= bounds.min() + _TIE)])
            if table in self.tried:
                return table
            self._try(table)

    def _try(self, table: int) -> None:
        """Its plane raises what is known of every other's."""
        returns = np.array(
            [line.net[choice] + 1 for line, choice in zip(self.lines, self.tables[table], strict=True)]
        )
        for chances, weights in self.shoes:
            worth_a_bet = weights * (returns @ chances > 1)
            plane = np.full(len(self.tables), -worth_a_bet.sum())
            for line, slope, choices in zip(self.lines, chances @ worth_a_bet, self.tables.T, strict=True):
                plane += (slope * (line.net + 1))[choices]
            self.at_least = np.maximum(self.at_least, plane)
        self.tried.add(table)
