"""Compiles conditions to a polynomial by dealing every round that matters, one card at a time.

A card is dealt only when a condition waits for it, and only as finely as its `Case` says. Which
position of the shoe it comes from makes no difference: every unseen position is alike.
"""

from collections.abc import Sequence

import numpy as np

from betverdict.errors import InputError
from betverdict.games.evaluate import first_match
from betverdict.games.game import KNOWN, NO_CARD, Case, Game
from betverdict.model.cards import Card, Composition, members
from betverdict.model.conditions import Expression, facts_in
from betverdict.oracle.fineness import cases
from betverdict.oracle.polynomial import Polynomial
from betverdict.runtime.arrays import Array, distinct_rows

MOST_DEALS = 25_000_000
MOST_FACT_READINGS = 1_500_000_000  # deals times the facts that the conditions read
MOST_TERMS = 500_000
_DEALS_AT_A_TIME = 1 << 16

Group = tuple[Card, ...]


def compile_conditions(conditions: Sequence[Expression], game: Game, shoe: Composition) -> Polynomial:
    """The result holds for any shoe that has no kind of card which `shoe` lacks."""
    by_case = [(case, _classes(case, shoe)) for case in cases(conditions, game)]
    # Subsets come before their supersets, as Polynomial needs.
    groups = sorted(
        {cards for _, classes in by_case for of_slot in classes for cards in of_slot},
        key=lambda cards: (len(cards), cards),
    )
    paid_terms, paid_outcomes, deals_so_far = [], [], 0
    for case, classes in by_case:
        choices = [[cards[0] for cards in of_slot] for of_slot in classes]
        start = _opening_deals(case, choices)
        if start.size:
            deals, outcomes, deals_so_far = _paid_deals(conditions, game, choices, start, deals_so_far)
            paid_terms.append(_terms(deals, classes, groups))
            paid_outcomes.append(outcomes)

    terms, outcomes = np.concatenate(paid_terms), np.concatenate(paid_outcomes)
    degree = max(1, int((terms < len(groups)).sum(axis=1).max(initial=0)))
    rows, orders = distinct_rows(np.column_stack([terms[:, :degree], outcomes.astype(np.uint8)]))
    if len(rows) > MOST_TERMS:
        raise _too_large(f"its polynomial has {len(rows):,} terms, and the limit is {MOST_TERMS:,}")
    return Polynomial(tuple(groups), rows[:, :-1], rows[:, -1], orders, len(conditions))


def _classes(case: Case, shoe: Composition) -> list[list[Group]]:
    return [
        [cards for cards in members(partition) if any(shoe[card] for card in cards)]
        for partition in case.partitions
    ]


def _opening_deals(case: Case, choices: list[list[Card]]) -> Array:
    undealt = np.full((len(choices), 1), NO_CARD, np.int8)
    if case.first_cards is None:
        return undealt
    return _deal_next(undealt, 0, [card for card in choices[0] if card in case.first_cards])


def _terms(deals: Array, classes: list[list[Group]], groups: list[Group]) -> Array:
    """A row for each deal: the indexes of its cards' groups, ascending."""
    # The last column is for NO_CARD.
    group_of = np.full((len(classes), 53), len(groups), np.min_scalar_type(len(groups)))
    for slot, of_slot in enumerate(classes):
        for cards in of_slot:
            group_of[slot, cards[0]] = groups.index(cards)
    return np.sort(np.take_along_axis(group_of, deals, axis=1).T, axis=1)


def _paid_deals(
    conditions: Sequence[Expression], game: Game, choices: list[list[Card]], deals: Array, deals_so_far: int
) -> tuple[Array, Array, int]:
    """Carry on from `deals`.

    Returns `cards[slot, deal]` for every deal that matches a condition, the condition that each matches, and
    the new number of deals so far.
    """
    most_deals = min(MOST_DEALS, MOST_FACT_READINGS // (1 + sum(1 for _ in facts_in(*conditions))))
    paid, outcomes = [], []
    deals_so_far += deals.shape[1]
    while deals.size:
        waits = np.empty(deals.shape[1], np.int8)
        for start in range(0, len(waits), _DEALS_AT_A_TIME):
            some = deals[:, start : start + _DEALS_AT_A_TIME]
            match = first_match(conditions, game, some)
            waits[start : start + _DEALS_AT_A_TIME] = match.waits
            is_paid = (match.waits == KNOWN) & (match.value < len(conditions))
            paid.append(some[:, is_paid])
            outcomes.append(match.value[is_paid])

        waiting = [deals[:, waits == slot] for slot in range(len(choices))]
        deals_so_far += sum(
            each.shape[1] * len(choice) for each, choice in zip(waiting, choices, strict=True)
        )
        if deals_so_far > most_deals:
            raise _too_large(f"it has more than {most_deals:,} deals to tell apart")
        deals = np.hstack([_deal_next(each, slot, choices[slot]) for slot, each in enumerate(waiting)])
    return np.hstack(paid), np.concatenate(outcomes), deals_so_far


def _deal_next(deals: Array, slot: int, choices: list[Card]) -> Array:
    extended = np.repeat(deals, len(choices), axis=1)
    extended[slot] = np.tile(np.array(choices, np.int8), deals.shape[1])
    return extended


def _too_large(cause: str) -> InputError:
    return InputError(
        f"outcome: this bet is too large to price exactly: {cause}; read fewer cards by both rank and suit"
    )
