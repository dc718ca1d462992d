"""How finely the compiler must look at the card in each slot."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import prod
from typing import NamedTuple

from betverdict.games.blackjack import HOLE, Blackjack
from betverdict.games.blackjack_dealing import UP
from betverdict.games.evaluate import evaluate, fact_table
from betverdict.games.game import Game, Partial
from betverdict.model.cards import BY_VALUE, ONE_CLASS, Card, Partition, blackjack_value, members, refine
from betverdict.model.conditions import CardFact, Expression, HandFact, Operation, facts_in


class Case(NamedTuple):
    """Rounds that are all looked at alike."""

    first_cards: tuple[Card, ...] | None  # what the first slot holds in these rounds; None for anything
    partitions: list[Partition]  # by slot. Of any two, one refines the other, which lets a term mix them


def cases(conditions: Sequence[Expression], game: Game) -> list[Case]:
    """Every round is in one case. Most bets have only one."""
    needed = _needed(conditions, game)
    if not (isinstance(game, Blackjack) and (free_bets := game.free_bets)):
        return [Case(None, _nested(needed))]

    # What matters of a split hand's card depends on the pair. Ten values in each of six slots would make
    # millions of deals.
    for slot in (UP, HOLE):
        needed[slot] = refine(needed[slot], free_bets.dealer_classes)
    shared = _nested(needed)[: free_bets.split_slots.start]
    by_pair = []
    for cards in members(BY_VALUE):
        of_splits = _fitted_among(shared, free_bets.split_classes(blackjack_value(cards[0])))
        by_pair.append(Case(cards, shared + [of_splits] * len(free_bets.split_slots)))
    return by_pair


def _needed(conditions: Sequence[Expression], game: Game) -> list[Partition]:
    """The coarsest partition that would do for each slot alone."""

    def on_every_card(fact: CardFact | HandFact) -> Partial:
        return Partial(fact_table(fact.fact, game.name))

    needed = [ONE_CLASS] * len(game.slots)
    for fact in set(facts_in(*conditions)):
        for slot in game.slots_valued(fact.card if isinstance(fact, CardFact) else fact.hand, fact.fact):
            needed[slot] = BY_VALUE
    for card, feature in {each for condition in conditions for each in _features(condition)}:
        slot = game.slots.index(card)
        needed[slot] = refine(needed[slot], evaluate(feature, on_every_card).value.tolist())
    return needed


def _nested(needed: list[Partition]) -> list[Partition]:
    return min(_nestings(needed), key=lambda nested: prod(max(partition) + 1 for partition in nested))


def _fitted_among(chain: list[Partition], needed: Partition) -> Partition:
    """The coarsest refinement of `needed` that keeps the chain a chain."""
    return refine(needed, *(each for each in chain if refine(each, needed) != each))


def _features(expression: Expression) -> Iterator[tuple[str, Expression]]:
    """The largest parts that read one card and nothing else. `card1.rank == K` needs only two classes."""
    read = {fact.card if isinstance(fact, CardFact) else None for fact in facts_in(expression)}
    if len(read) == 1 and (card := read.pop()) is not None:
        yield card, expression
    elif isinstance(expression, Operation):
        for operand in expression.operands:
            yield from _features(operand)


def _nestings(needed: list[Partition]) -> Iterator[list[Partition]]:
    """Each way to refine the partitions into a chain."""
    for order in permutations(sorted(set(needed) - {ONE_CLASS})):
        nested, so_far = {ONE_CLASS: ONE_CLASS}, ONE_CLASS
        for partition in order:
            nested[partition] = so_far = refine(so_far, partition)
        yield [nested[partition] for partition in needed]
