"""Plays a printed card: on which states does it bet?

Sums are scaled to whole numbers and divisions are multiplied out, so a count that sits exactly on its
trigger is decided as it would be on paper.
"""

import operator
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from betverdict.counts.depth_table import look_up
from betverdict.counts.tallies import all_pairs, pair_sum, squared_excess, tallied
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import Partition, refine
from betverdict.model.count_cards import (
    AlwaysCard,
    CountCard,
    PairsCard,
    Scorecard,
    SuitsCard,
    SuitSpreadCard,
    TagCard,
    Trigger,
)
from betverdict.model.tags import Tag, partition_of_keys, tags_by_card

_COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


def classes_for(card: CountCard) -> Partition:
    """The cards that this count tells apart."""
    tags = card.tags if isinstance(card, TagCard | Scorecard | SuitsCard) else {}
    tallies = card.tallies if isinstance(card, SuitsCard | SuitSpreadCard | PairsCard) else {}
    return refine(tags_by_card(tags), partition_of_keys(tallies))


class TagRule(NamedTuple):
    """Any card of tags: it bets when their sum reaches the least for the cards left."""

    tags: Array  # by card
    least: Array

    @classmethod
    def of(cls, card: TagCard | Scorecard, most_cards: int) -> "TagRule":
        depths = np.arange(most_cards + 1)
        if isinstance(card, Scorecard):
            return cls(np.array(tags_by_card(card.tags), float), look_up(card.depths, depths)[0])
        _, (start, threshold, *tags) = made_whole(
            [card.start, card.trigger.threshold, *tags_by_card(card.tags)]
        )
        sign, is_strict = 1 if ">" in card.trigger.comparison else -1, "=" not in card.trigger.comparison
        divisors = [52] * len(depths) if card.kind == "running-count" else depths.tolist()
        least = [
            (sign * int(threshold) * each + 51 + is_strict) // 52 - sign * int(start) for each in divisors
        ]
        return cls(sign * np.array(tags), np.array(least, float))

    def __call__(self, states: States) -> Array:
        return np.asarray(states.running_count(self.tags) >= self.least.take(states.cards_left))


def bets(card: CountCard, states: States) -> Array:
    decisions: Array
    match card:
        case AlwaysCard():
            return np.ones(len(states), bool)
        case TagCard() | Scorecard():
            decisions = TagRule.of(card, states.cards_left.max(initial=0))(states)
        case SuitSpreadCard():
            return _meets(
                card.trigger, 52.0 * np.ptp(tallied(states, card.tallies), axis=0), states.cards_left
            )
        case PairsCard():
            left = tallied(states, card.tallies)
            return _meets(card.trigger, 1.0 * all_pairs(left), pair_sum(left))
        case SuitsCard():
            left = tallied(states, card.tallies)
            thresholds, weights = look_up(card.depths, left.sum(axis=0))
            ranks = weights * states.running_count(tags_by_card(card.tags))
            decisions = _COMPARE[card.comparison](squared_excess(left) + ranks, thresholds)
    return decisions


def _meets(trigger: Trigger, numerator: Array, denominator: Array | float) -> Array:
    scale, (threshold,) = made_whole([trigger.threshold])
    decisions: Array = _COMPARE[trigger.comparison](numerator * scale, threshold * denominator)
    return decisions


def made_whole(numbers: Sequence[Tag]) -> tuple[float, list[float]]:
    """The least scale that makes these decimals whole, and the whole numbers."""
    exact = {number: Fraction(str(number)) for number in set(numbers)}
    scale = lcm(*(fraction.denominator for fraction in exact.values()))
    whole = {number: float(fraction * scale) for number, fraction in exact.items()}
    return float(scale), [whole[number] for number in numbers]
