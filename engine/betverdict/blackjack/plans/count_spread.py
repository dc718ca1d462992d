"""How a count falls over the rounds of a shoe, and what each value of it says of the cards left."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import get_args

import numpy as np

from betverdict.blackjack.dealing.counter import Arithmetic, fill_counts
from betverdict.blackjack.model.plan import (
    CARDS_FOR_AN_ACE,
    CARDS_IN_A_STEP,
    LARGEST_COUNT,
    Counting,
    Plan,
    Rounding,
)
from betverdict.blackjack.rule_arrays import ACE, VALUES
from betverdict.errors import InputError
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import BY_VALUE
from betverdict.model.table import Shoe
from betverdict.model.tags import tags_by_card
from betverdict.runtime.arrays import Floats, Integers

_STATES = 150_000
_CARDS_APART = 5  # about a round's
_ROWS_SPAN = np.array([0.1, 0.995])  # of all rounds, from the worst count to the best
_MOST_ROWS = 24


def arithmetic_of(counting: Counting) -> Arithmetic:
    step = CARDS_IN_A_STEP[counting.depth] * counting.is_divided
    return Arithmetic(step, get_args(Rounding).index(counting.rounding))


@dataclass(frozen=True)
class CountSpread:
    """Each state is a depth and a sum of tags, with its share of the rounds."""

    counting: Counting
    shoe: Shoe
    unseen: Integers
    seen_tags: Floats
    shares: Floats
    # These are by shoe and depth, for the shoes that the states were taken from.
    states: Integers
    betting_counts: Integers  # with any side count

    @classmethod
    def of(
        cls, counting: Counting, shoe: Shoe, cards_a_round: float, random: np.random.Generator
    ) -> "CountSpread":
        dealt = min(shoe.size - shoe.cards_behind_cut, ceil((shoe.rounds or shoe.size) * cards_a_round))
        seen = np.arange(0, dealt, _CARDS_APART)
        stacks, unseen = shuffle(shoe, ceil(_STATES / len(seen)), random), shoe.size - seen

        def before(by_card: Floats) -> Floats:
            each = by_card[stacks]
            return np.asarray((each.cumsum(axis=1) - each)[:, seen].round(6))

        sums = before(np.array(tags_by_card(counting.card.tags), float))
        running, counts = counting.card.start + sums, np.empty(sums.shape, np.int64)
        if counting.counts_aces:
            aces = shoe.values[ACE] - before(np.asarray(VALUES == ACE, float))
            running += counting.ace_weight * (aces - unseen / CARDS_FOR_AN_ACE)
        fill_counts(running.ravel(), np.tile(unseen, len(sums)), arithmetic_of(counting), counts.ravel())
        states, which, times = np.unique(unseen + 1j * sums, return_inverse=True, return_counts=True)
        return cls(
            counting, shoe, states.real.astype(np.int64), states.imag, times / times.sum(), which, counts
        )

    @cached_property
    def tags(self) -> Floats:
        return np.array(tags_by_card(self.counting.card.tags), float)

    @cached_property
    def tags_by_value(self) -> Floats:
        """Returns the mean of each value's cards in the shoe."""
        return np.asarray(
            np.bincount(BY_VALUE, self.tags * self.shoe.cards) / np.maximum(1, self.shoe.values)
        )

    @cached_property
    def mean_tag(self) -> float:
        return float(np.average(self.tags, weights=self.shoe.cards))

    @cached_property
    def tag_deviation(self) -> float:
        return float(np.sqrt(np.average((self.tags - self.mean_tag) ** 2, weights=self.shoe.cards)))

    def counts(self, more_tags: float = 0, more_cards: int = 0) -> Integers:
        """Returns the count of each state, once some more cards are seen."""
        counts, running = np.empty(len(self.shares), np.int64), self.counting.card.start + self.seen_tags
        unseen = np.maximum(1, self.unseen - more_cards)
        fill_counts(running + more_tags, unseen, arithmetic_of(self.counting), counts)
        return counts

    def unrounded(self, more_tags: float = 0, more_cards: int = 0) -> Floats:
        """Returns the same, at the exact depth and with their fractions."""
        running = self.counting.card.start + self.seen_tags + more_tags
        return running * 52 / np.maximum(1, self.unseen - more_cards) if self.counting.is_divided else running

    @cached_property
    def neutral_count(self) -> int:
        """Returns the count of a shoe that is as rich as a fresh one.

        An unbalanced count drifts, so it is taken halfway in.
        """
        seen = round(float(self.shares @ (self.shoe.size - self.unseen)))
        running = self.counting.card.start + self.mean_tag * seen
        return round(running * 52 / (self.shoe.size - seen) if self.counting.is_divided else running)

    def tilts(self, more_tags: float = 0, more_cards: int = 0) -> Floats:
        """Returns how far the mean tag of the cards unseen lies above a fresh shoe's."""
        left = self.mean_tag * self.shoe.size - self.seen_tags - more_tags
        return np.asarray(left / np.maximum(1, self.unseen - more_cards) - self.mean_tag)

    @property
    def first_count(self) -> int:
        """Returns the count for the first bet after a shuffle."""
        return int(self.betting_counts[0, 0])

    def mean_bets(self, bets: Callable[[Integers], Floats], plan: Plan) -> Floats:
        """Returns what is bet in each state, for each round that passes."""
        counts = self.betting_counts
        stays = np.minimum.accumulate(counts, axis=1) >= (
            -np.inf if plan.leave_below is None else plan.leave_below
        )
        time = stays.sum() + plan.rounds_lost * np.sum(~stays[:, -1])
        bet = np.bincount(self.states.ravel(), (bets(counts) * stays).ravel())
        return np.asarray(bet / max(1, time) / self.shares)

    def floors(self) -> list[int]:
        """Returns the floors of rows that span the counts at which a bet might change."""
        rises_with_the_edge = self.tags_by_value[[0, -1]].mean() <= self.mean_tag  # by its aces and tens
        span = _ROWS_SPAN if rises_with_the_edge else 1 - _ROWS_SPAN[::-1]
        low, high = np.quantile(self.betting_counts, span, method="inverted_cdf").tolist()
        if max(-low, high) > LARGEST_COUNT:
            raise InputError(
                f"its count runs from {low} to {high}, and a plan's must stay within {LARGEST_COUNT} "
                "of zero; give it smaller tags, or another start"
            )
        step = max(1, ceil((high - low) / _MOST_ROWS))
        return list(range(low // step * step, high + 1, step))
