"""Compiles conditions to a polynomial by dealing every round that matters, one card at a time.

A card is dealt only when a condition waits for it, and only as finely as its `Case` says. Which
position of the shoe it comes from makes no difference: every unseen position is alike.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from betverdict.errors import InputError
from betverdict.games.evaluate import first_match
from betverdict.games.game import KNOWN, NO_CARD, Case, Game
from betverdict.model.cards import Card, Composition, members
from betverdict.model.conditions import Expression, facts_in
from betverdict.oracle.fineness import cases
from betverdict.oracle.overlaps import Overlap, overlaps_of
from betverdict.oracle.polynomial import Polynomial
from betverdict.runtime.arrays import Cards, Indexes, Integers, distinct_rows

MOST_DEALS = 25_000_000
MOST_FACT_READINGS = 1_500_000_000  # deals times the facts that the conditions read
MOST_TERMS = 1_000_000
DEALS_AT_A_TIME = 1 << 16
_TERMS_WORTH_SHORTENING = 20_000

Group = tuple[Card, ...]


class PaidDeals(NamedTuple):
    """Each card stands for its whole class."""

    cards: Cards  # (slots, deals)
    groups: Indexes  # (slots, deals): each card's class, among the compiler's groups
    outcomes: Indexes
    signs: Integers


def compile_conditions(conditions: Sequence[Expression], game: Game, shoe: Composition) -> Polynomial:
    """The result holds for any shoe that has no kind of card which `shoe` lacks."""
    by_case = cases(conditions, game)
    compiler = Compiler(game, by_case, shoe)
    direct = compiler.polynomial(compiler.paid_deals(conditions), len(conditions))
    if len(direct.terms) >= _TERMS_WORTH_SHORTENING and (overlaps := overlaps_of(conditions)):
        compiler = Compiler(game, by_case, shoe, most_deals=compiler.deals_so_far)
        with suppress(InputError):  # it is too large, so the direct one stands
            restated = compiler.polynomial(compiler.signed_deals(overlaps), len(conditions))
            return min(direct, restated, key=lambda polynomial: len(polynomial.terms))
    return direct


class Compiler:
    def __init__(
        self, game: Game, by_case: Sequence[Case], shoe: Composition, most_deals: int = MOST_DEALS
    ) -> None:
        self.game, self.by_case = game, [(case, _classes(case, shoe)) for case in by_case]
        distinct = {cards for _, classes in self.by_case for of_slot in classes for cards in of_slot}
        # Subsets come before their supersets, as Polynomial needs.
        self.groups = tuple(sorted(distinct, key=lambda cards: (len(cards), cards)))
        self.deals_so_far, self.most_deals = 0, most_deals

    def paid_deals(self, *lists: Sequence[Expression]) -> PaidDeals:
        """Returns the deals that match a condition.

        Each list is matched alone, and numbered on from the last.
        """
        found, first = [], 0
        for conditions in lists:
            for case, classes in self.by_case:
                group_of = self.group_of(classes)
                for cards, outcomes in self._matches(conditions, case, classes):
                    groups = np.take_along_axis(group_of, cards, axis=1)
                    signs = np.full(len(outcomes), case.sign, np.int8)
                    found.append(PaidDeals(cards, groups, (first + outcomes).astype(np.uint8), signs))
            first += len(conditions)
        return PaidDeals(*map(np.hstack, zip(*found, strict=True)))

    def signed_deals(self, overlaps: Sequence[Overlap]) -> PaidDeals:
        deals = self.paid_deals(*([each.condition] for each in overlaps))
        outcomes = np.array([each.outcome for each in overlaps], np.uint8)
        signs = np.array([each.sign for each in overlaps], np.int8)
        return deals._replace(outcomes=outcomes[deals.outcomes], signs=deals.signs * signs[deals.outcomes])

    def polynomial(self, deals: PaidDeals, outcome_count: int) -> Polynomial:
        rows, orders = self.like_terms(deals)
        return Polynomial(self.groups, rows[:, :-1], rows[:, -1], orders, outcome_count)

    def like_terms(self, deals: PaidDeals, *keys: Integers) -> tuple[Integers, Integers]:
        """Returns the distinct rows of keys, groups and outcome, and the orders that deal each."""
        terms = np.sort(deals.groups.T, axis=1)
        degree = max(1, int((terms < len(self.groups)).sum(axis=1).max(initial=0)))
        rows, orders = distinct_rows(np.column_stack([*keys, terms[:, :degree], deals.outcomes]), deals.signs)
        if not keys and np.count_nonzero(orders) > MOST_TERMS:
            raise too_large(f"its polynomial has {len(rows):,} terms, and the limit is {MOST_TERMS:,}")
        return rows[orders != 0], orders[orders != 0]

    def allow(self, deals: int, conditions: Sequence[Expression]) -> None:
        """Counts deals that are about to be made, and refuses the bet if they pass the limit."""
        most_deals = min(self.most_deals, MOST_FACT_READINGS // (1 + sum(1 for _ in facts_in(*conditions))))
        self.deals_so_far += deals
        if self.deals_so_far > most_deals:
            raise too_large(f"it has more than {most_deals:,} deals to tell apart")

    def group_of(self, classes: list[list[Group]]) -> Indexes:
        """Returns (slots, 53), where the last column is for NO_CARD."""
        group_of = np.full((len(classes), 53), len(self.groups), np.min_scalar_type(len(self.groups)))
        for slot, of_slot in enumerate(classes):
            for cards in of_slot:
                group_of[slot, cards[0]] = self.groups.index(cards)
        return group_of

    def _matches(
        self, conditions: Sequence[Expression], case: Case, classes: list[list[Group]]
    ) -> Iterator[tuple[Cards, Indexes]]:
        choices = [[cards[0] for cards in of_slot] for of_slot in classes]
        deals = np.full((len(choices), 1), NO_CARD, np.int8)
        while deals.size:
            all_waits = []
            for start in range(0, deals.shape[1], DEALS_AT_A_TIME):
                some = deals[:, start : start + DEALS_AT_A_TIME]
                outcomes, waits, _ = first_match(conditions, self.game, some, case.assumed)
                matches = outcomes < len(conditions)
                for slot in case.always_dealt:
                    waits = np.where(matches & (waits == KNOWN), self.game.card(slot, some).waits, waits)
                all_waits.append(waits)
                yield some[:, matches & (waits == KNOWN)], outcomes[matches & (waits == KNOWN)]
            waits = np.concatenate(all_waits)
            waiting = [deals[:, waits == slot] for slot in range(len(choices))]
            sizes = (each.shape[1] * len(choice) for each, choice in zip(waiting, choices, strict=True))
            self.allow(sum(sizes), conditions)
            deals = np.hstack([_deal_next(each, slot, choices[slot]) for slot, each in enumerate(waiting)])


def _classes(case: Case, shoe: Composition) -> list[list[Group]]:
    return [
        [
            cards
            for cards in members(partition)
            if any(shoe[card] for card in cards) and cards[0] in case.allowed.get(slot, cards)
        ]
        for slot, partition in enumerate(case.partitions)
    ]


def _deal_next(deals: Cards, slot: int, choices: list[Card]) -> Cards:
    extended = np.repeat(deals, len(choices), axis=1)
    extended[slot] = np.tile(np.array(choices, np.int8), deals.shape[1])
    return extended


def too_large(cause: str) -> InputError:
    return InputError(
        f"outcome: this bet is too large to price exactly: {cause}; read fewer cards by both rank and suit"
    )
