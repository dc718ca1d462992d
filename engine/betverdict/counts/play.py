"""Plays a count: on which states does it bet?

Sums are scaled to whole numbers and divisions are multiplied out, so a count that sits exactly on its
trigger is decided as it would be on paper.
"""

import operator
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, reduce
from math import lcm

import numpy as np

from betverdict.counts.tallies import all_pairs, pair_sum, squared_excess
from betverdict.games.states import States
from betverdict.model.cards import members, refine
from betverdict.model.strategy import Count, moved_by
from betverdict.model.tags import Tag
from betverdict.runtime.arrays import Floats, Integers, Mask

_COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
_HALF_DECK = 26
_NEVER = -1


class Counts:
    """These are many counts, played at once.

    One with a trigger for each situation is so many plain counts.
    """

    def __init__(self, counts: Sequence[Count], shoe_size: int) -> None:
        plain: dict[Count, int] = {}

        def column(count: Count, shift: Tag) -> int:
            rows = tuple(moved_by(row, shift) for row in count.thresholds) if shift else count.thresholds
            return plain.setdefault(replace(count, thresholds=rows, situations=()), len(plain))

        self.by_situation = [
            {name: column(count, shift) for name, shift in count.situations} for count in counts
        ]
        self.otherwise = [_NEVER if count.situations else column(count, 0) for count in counts]
        self.plain = _PlainCounts(list(plain), shoe_size)

    def bets(self, states: States) -> Mask:
        """Returns (states, counts)."""
        decisions = self.plain.bets(states)
        if not any(self.by_situation):
            return decisions.take(self.otherwise, axis=1)
        assert states.shown
        names, situation_of = states.shown.situations
        choices = [*zip(self.by_situation, self.otherwise, strict=True)]
        columns = np.array([[own.get(name, other) for own, other in choices] for name in names], int)
        columns = columns.reshape(len(names), len(choices))[situation_of]
        return np.asarray(np.take_along_axis(decisions, columns, axis=1) & (columns != _NEVER))


class _PlainCounts:
    """Counts that only add tags are one matrix product."""

    def __init__(self, counts: Sequence[Count], shoe_size: int) -> None:
        self.tallying = {place: count for place, count in enumerate(counts) if count.tallies}
        self.tags, self.least = np.zeros((52, len(counts))), np.zeros((shoe_size + _HALF_DECK, len(counts)))
        for place, count in enumerate(counts):
            if not count.tallies:
                self.tags[:, place], self.least[:, place] = _as_a_least_sum(count, shoe_size)
        self.groups = members(refine(*self.tags.T.tolist()))
        # Single precision is twice as quick, and holds the sums of all but the finest tags exactly.
        kind = np.float32 if np.abs(self.tags).max(initial=0) * shoe_size < 2**24 else np.float64
        self.tags = self.tags[[cards[0] for cards in self.groups]].astype(kind)
        self.least = self.least.clip(-(2.0**100), 2.0**100).astype(kind)

    def bets(self, states: States) -> Mask:
        """Returns (states, counts)."""
        sums = states.seen_in(self.groups).T.astype(self.tags.dtype) @ self.tags
        decisions: Mask = sums >= self.least.take(states.cards_left, axis=0)
        for place, count in self.tallying.items():
            decisions[:, place] = _by_tallies(count, states)
        return decisions


def bets(count: Count, states: States) -> Mask:
    size = int(states.fresh.sum())
    if count.situations:
        return Counts([count], size).bets(states)[:, 0]
    if count.tallies:
        return _by_tallies(count, states)
    tags, least = _as_a_least_sum(count, size)
    return np.asarray(states.running_count(tags) >= least.take(states.cards_left))


def any_bets(counts: Sequence[Count], states: States) -> Mask:
    return reduce(np.logical_or, (bets(count, states) for count in counts), np.zeros(len(states), bool))


def to_nearest_half_deck(cards: Integers) -> Integers:
    """A tie rounds up, and the least is half a deck."""
    return np.asarray(np.maximum(1, (cards + _HALF_DECK // 2) // _HALF_DECK) * _HALF_DECK)


@lru_cache(maxsize=256)
def _as_a_least_sum(count: Count, shoe_size: int) -> tuple[Floats, Floats]:
    """Returns whole tags, and for each depth the least sum of them that bets."""
    depths = np.arange(shoe_size + _HALF_DECK)  # a depth that is judged by eye may be too high
    _, (start, *numbers) = made_whole(
        [count.start, *count.tags, *(row.threshold or 0 for row in count.thresholds)]
    )
    tags, thresholds = numbers[:52], numbers[52:]
    sign, is_strict = 1 if ">" in count.comparison else -1, "=" not in count.comparison
    least = np.full(len(depths), np.inf)
    for row, threshold in reversed([*zip(count.thresholds, thresholds, strict=True)]):
        divisors = depths[row.cards_left :].astype(object) if count.statistic == "per-deck" else 52
        at_least = (sign * threshold * divisors + 51 + is_strict) // 52 - sign * start
        least[row.cards_left :] = np.inf if row.threshold is None else at_least
    return sign * np.array(tags, float), least


def _by_tallies(count: Count, states: States) -> Mask:
    left = states.left_in(count.tallies).astype(np.int32)
    if count.statistic == "squares":
        rows = count.thresholds[::-1]
        row_of = np.searchsorted([row.cards_left for row in rows], left.sum(axis=0), side="right") - 1
        _, thresholds, weights = np.array(rows, float).T.take(row_of, axis=1)  # "never" becomes NaN
        value = squared_excess(left) + weights * states.running_count(count.tags)
        return np.asarray(_COMPARE[count.comparison](value, thresholds))
    if count.statistic == "spread":
        top, bottom = 52 * np.ptp(left, axis=0), states.cards_left
    else:
        top, bottom = all_pairs(left), pair_sum(left)
    if (trigger := count.thresholds[0].threshold) is None:
        return np.zeros(len(states), bool)
    scale, (threshold,) = made_whole([trigger])
    return np.asarray(_COMPARE[count.comparison](top * float(scale), float(threshold) * bottom))


def made_whole(numbers: Sequence[Tag]) -> tuple[int, list[int]]:
    """Returns the least scale that makes these decimals whole, and the whole numbers."""
    exact = {number: Fraction(str(number)) for number in set(numbers)}
    scale = lcm(*(fraction.denominator for fraction in exact.values()))
    whole = {number: int(fraction * scale) for number, fraction in exact.items()}
    return scale, [whole[number] for number in numbers]
