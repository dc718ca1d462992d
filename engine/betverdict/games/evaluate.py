"""Evaluates conditions on many rounds at once, whole or partly dealt.

The compiler and the settling of real rounds share this, so a condition means one thing.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from itertools import combinations
from typing import Any

import numpy as np

from betverdict.games.game import KNOWN, Game, Partial
from betverdict.model.cards import best_total
from betverdict.model.conditions import CardFact, Constant, Expression, HandFact, Operator, card_fact_values
from betverdict.model.table import GameName
from betverdict.runtime.arrays import Cards, Integers

_FOLDS: dict[Operator, Callable[[Any, Any], Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "%": np.mod,
    "min": np.minimum,
    "max": np.maximum,
}
_COMPARISONS: dict[Operator, Callable[[Any, Any], Any]] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}

Read = Callable[[CardFact | HandFact], Partial]


def first_match(
    conditions: Sequence[Expression], game: Game, cards: Cards, assumed: Mapping[HandFact, bool] | None = None
) -> Partial:
    """Returns the index of the first condition that holds in each round, or len(conditions) for none."""
    return first_match_as_read(conditions, reader(game, cards, assumed), cards.shape[1])


def reader(game: Game, cards: Cards, assumed: Mapping[HandFact, bool] | None = None) -> Read:
    @cache
    def read(fact: CardFact | HandFact) -> Partial:
        if isinstance(fact, HandFact):
            hand = game.hand(fact, cards)
            return hand._replace(value=np.bool_(assumed[fact])) if assumed and fact in assumed else hand
        card = game.card(game.slots.index(fact.card), cards)
        return card._replace(value=fact_table(fact.fact, game.name).take(card.value))

    return read


def first_match_as_read(conditions: Sequence[Expression], read: Read, rounds: int) -> Partial:
    outcome = np.full(rounds, len(conditions), np.int8)
    waits = np.full(rounds, KNOWN)
    undecided = np.ones(rounds, bool)
    for index, condition in enumerate(conditions):
        test = evaluate(condition, read)
        np.copyto(waits, test.waits, where=undecided)
        undecided &= test.waits == KNOWN
        outcome[undecided & (test.value != 0)] = index
        undecided &= test.value == 0
    return Partial(outcome, waits)


@cache
def fact_table(fact: str, game: GameName) -> Integers:
    return np.array(card_fact_values(fact, game), np.int32)


def evaluate(expression: Expression, read: Read) -> Partial:
    if isinstance(expression, Constant):
        return Partial(np.int32(expression.value))
    if isinstance(expression, CardFact | HandFact):
        return read(expression)
    return _apply(expression.operator, [evaluate(operand, read) for operand in expression.operands])


def _apply(operator: Operator, operands: list[Partial]) -> Partial:
    waits = reduce(np.minimum, (operand.waits for operand in operands))
    if operator == "not":
        return Partial(operands[0].value == 0, waits)
    if operator in ("and", "or"):
        # One false operand settles an `and`, and one true operand an `or`, whatever the rest wait for.
        decisive = operator == "or"
        settled = reduce(
            np.logical_or, ((each.waits == KNOWN) & (each.value == decisive) for each in operands)
        )
        return Partial(settled == decisive, np.where(settled, KNOWN, waits))

    absent = reduce(np.logical_or, (operand.absent for operand in operands))
    waits = np.where(absent, KNOWN, waits)
    first, *rest = values = [np.asarray(operand.value, np.int32) for operand in operands]
    if operator in _COMPARISONS:
        return Partial(_COMPARISONS[operator](first, rest[0]) & ~absent, waits)
    if operator in ("in", "not in"):
        found = reduce(np.logical_or, (first == each for each in rest))
        return Partial((found == (operator == "in")) & ~absent, waits)
    if operator == "straight":
        possible = _could_be_straight(operands)
        return Partial(possible & ~absent, np.where(possible, waits, KNOWN))
    if operator == "total":
        return Partial(best_total(reduce(np.add, values), reduce(np.minimum, values) == 1), waits, absent)
    if operator == "pairs":
        return Partial(
            sum(np.equal(*pair).astype(np.int32) for pair in combinations(values, 2)), waits, absent
        )
    if operator == "abs":
        return Partial(np.abs(first), waits, absent)
    with np.errstate(all="ignore"):  # a round that still waits holds arbitrary values
        return Partial(reduce(_FOLDS[operator], values), waits, absent)


def _could_be_straight(ranks: list[Partial]) -> Any:
    """Returns whether the ranks known so far differ, and fit in a straight as long as the whole list."""
    bits = [np.where(rank.waits == KNOWN, 1 << rank.value, 0) for rank in ranks]
    held = reduce(np.bitwise_or, bits)
    runs = [
        sum(1 << (rank - 1) % 13 + 1 for rank in range(low, low + len(ranks)))
        for low in range(1, 16 - len(ranks))
    ]
    return (held == reduce(np.add, bits)) & reduce(np.logical_or, (held & ~run == 0 for run in runs))
