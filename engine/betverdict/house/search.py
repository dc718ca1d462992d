"""Lists every pay table whose edge is in a range, and proves which has the lowest ceiling.

The ceiling is convex in the pays. Betting just the rounds that suit one table wins a linear function of the
pays, which lies under the ceiling of every other table. So each trial gives a plane under them all, and a few
trials leave no table that could be lower.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from betverdict.errors import InputError
from betverdict.runtime.arrays import Floats, Integers, Mask

MOST_TABLES = 3_000_000  # that are held at once, whole or partly chosen
_ROUNDING = 1e-12
_TIE = 1e-7  # units a shoe


@dataclass(frozen=True)
class Line:
    pays: Floats  # to choose from, rising, as they are written
    net: Floats  # the same after any cap
    chance: float  # from a fresh shoe
    own: float | None  # None for a prize, which is outside the order of the pays


def tables_within(lines: Sequence[Line], least_ev: float, most_ev: float) -> Integers:
    """Returns (tables, lines): which of its pays each line has.

    No line pays less than one that it outranks.
    """
    ranked = sorted(range(len(lines)), key=lambda line: (lines[line].own is None, -(lines[line].own or 0)))
    chosen, returned, last = np.zeros((1, len(lines)), np.uint8), np.zeros(1), np.full(1, np.inf)
    for place, number in enumerate(ranked):
        line, later = lines[number], [lines[each] for each in ranked[place + 1 :]]
        ceilings = line.pays if line.own is not None else np.full(len(line.pays), np.inf)
        least = sum(each.chance * (each.net[0] + 1) for each in later)
        grown = []
        for choice, (pays, net) in enumerate(zip(ceilings, line.net, strict=True)):
            so_far = returned + line.chance * (net + 1)
            most = sum(each.chance * (_most_net(each, pays) + 1) for each in later)
            fits = (so_far + least <= 1 + most_ev + _ROUNDING) & (so_far + most >= 1 + least_ev - _ROUNDING)
            kept = np.flatnonzero(fits & ((last >= pays) | (line.own is None)))
            grown.append((kept, so_far[kept], np.full(len(kept), choice)))
            if sum(len(each[0]) for each in grown) > MOST_TABLES:
                raise InputError(
                    f"the search would hold more than {MOST_TABLES:,} pay tables; "
                    "narrow --edge, or hold some lines with --keep or --vary"
                )
        rows, returned, choices = map(np.hstack, zip(*grown, strict=True))
        chosen, last = chosen[rows], ceilings[choices]
        chosen[:, number] = choices
    return chosen


def _most_net(line: Line, most_pays: float) -> float:
    allowed = line.net if line.own is None else line.net[line.pays <= most_pays]
    return float(allowed[-1]) if len(allowed) else -1e9


def nearest_table(lines: Sequence[Line], least_ev: float, most_ev: float) -> Integers | None:
    """Returns the nearest table for a range that no table is in.

    None if the lines' ranges leave no table in order.
    """
    widest = 2 + sum(line.chance * line.net[-1] for line in lines) + abs(least_ev) + abs(most_ev)
    margin = 0.0005
    while not len(tables := tables_within(lines, least_ev - margin, most_ev + margin)):
        if margin > widest:
            return None
        margin *= 1.25
    evs = (
        sum(line.chance * (line.net[choices] + 1) for line, choices in zip(lines, tables.T, strict=True)) - 1
    )
    return np.asarray(tables[np.argmin(np.maximum(least_ev - evs, evs - most_ev))])


class Search:
    def __init__(self, lines: Sequence[Line], tables: Integers, chances: Floats, weights: Floats) -> None:
        """`chances` is (lines, states). Of tables that tie, the one nearest to the file's own is taken."""
        moved = sum(
            abs(np.log((line.pays[choices] + 1.5) / (line.own + 1.5)))
            for line, choices in zip(lines, tables.T, strict=True)
            if line.own is not None
        )
        self.lines, self.tables = lines, tables[np.argsort(moved + np.zeros(len(tables)), kind="stable")]
        self.chances, self.weights = chances.astype(float), weights
        self.at_least = np.zeros(len(tables))
        self.tried: set[int] = set()  # for these, `at_least` is the ceiling itself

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
        worth_a_bet = self.weights * (returns @ self.chances > 1)
        slopes = self.chances @ worth_a_bet
        plane = np.full(len(self.tables), -worth_a_bet.sum())
        for line, slope, choices in zip(self.lines, slopes, self.tables.T, strict=True):
            plane += (slope * (line.net + 1))[choices]
        self.at_least = np.maximum(self.at_least, plane)
        self.tried.add(table)
