"""How finely the compiler must look at the card in each slot."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import prod

from betverdict.games.evaluate import evaluate, fact_table
from betverdict.games.game import Case, Game, Partial
from betverdict.model.cards import BY_VALUE, ONE_CLASS, Partition, refine
from betverdict.model.conditions import CardFact, Expression, HandFact, Operation, facts_in


def cases(conditions: Sequence[Expression], game: Game) -> list[Case]:
    """Every round is in one case. Of any two of its partitions one refines the other, as a term needs."""
    return [
        case._replace(partitions=_nested(case.partitions))
        for case in game.cases(needed_classes(conditions, game))
    ]


def needed_classes(conditions: Sequence[Expression], game: Game) -> list[Partition]:
    """Returns the coarsest partition that would do for each slot alone."""

    def on_every_card(fact: CardFact | HandFact) -> Partial:
        return Partial(fact_table(fact.fact, game.name))

    needed = [ONE_CLASS] * len(game.slots)
    for fact in set(facts_in(*conditions)):
        for slot in slots_valued_for(fact, game):
            needed[slot] = BY_VALUE
    for card, feature in {each for condition in conditions for each in _features(condition)}:
        slot = game.slots.index(card)
        needed[slot] = refine(needed[slot], evaluate(feature, on_every_card).value.tolist())
    return needed


def slots_valued_for(fact: CardFact | HandFact, game: Game) -> range:
    return game.slots_valued(fact.card if isinstance(fact, CardFact) else fact.hand, fact.fact)


def _nested(needed: list[Partition]) -> list[Partition]:
    return min(_nestings(needed), key=lambda nested: prod(max(partition) + 1 for partition in nested))


def _features(expression: Expression) -> Iterator[tuple[str, Expression]]:
    """Yields the largest parts that read one card and nothing else.

    `card1.rank == K` needs only two classes.
    """
    read = {fact.card if isinstance(fact, CardFact) else None for fact in facts_in(expression)}
    if len(read) == 1 and (card := read.pop()) is not None:
        yield card, expression
    elif isinstance(expression, Operation):
        for operand in expression.operands:
            yield from _features(operand)


def _nestings(needed: list[Partition]) -> Iterator[list[Partition]]:
    """Yields each way to refine the partitions into a chain."""
    for order in permutations(sorted(set(needed) - {ONE_CLASS})):
        nested, so_far = {ONE_CLASS: ONE_CLASS}, ONE_CLASS
        for partition in order:
            nested[partition] = so_far = refine(so_far, partition)
        yield [nested[partition] for partition in needed]
