"""Second-order statistics: how unevenly the cards left fall into suits, or into ranks."""

from collections.abc import Sequence

import numpy as np

from betverdict.games.states import States
from betverdict.model.cards import COLORS, RANKS, SUITS, Composition, Partition, cards_of_rank
from betverdict.model.tags import cards_by_key
from betverdict.runtime.arrays import Floats, Integers


def suit_tallies(classes: Partition, shoe: Composition) -> dict[str, int]:
    """Returns the starting tally of each suit, or colour, that a bet with these classes tells apart."""
    by_suit = [classes[suit::4] for suit in range(4)]
    if len(set(by_suit)) == 1:
        return {}
    clubs, diamonds, hearts, spades = by_suit
    return _starting(COLORS if clubs == spades and diamonds == hearts else SUITS, shoe)


def rank_tallies(classes: Partition, shoe: Composition) -> dict[str, int]:
    """Returns the starting tally of each rank, if the bet tells ranks apart. Tens and faces may be as one."""
    kinds = {name: classes[4 * index : 4 * index + 4] for index, name in enumerate(RANKS)}
    names = [name for rank, name in enumerate(RANKS, 1) if any(shoe[card] for card in cards_of_rank(rank))]
    if "T" in names and all(kinds[name] == kinds["T"] for name in names if name in "JQK"):
        names = [name for name in names if name not in "JQK"]
    if len(names) < 2 or len({kinds[name] for name in names}) < len(names):
        return {}
    return _starting(names, shoe)


def _starting(keys: Sequence[str], shoe: Composition) -> dict[str, int]:
    return {
        key: sum(shoe[card] for card in cards) for key, cards in zip(keys, cards_by_key(keys), strict=True)
    }


def tallied(states: States, tallies: dict[str, int]) -> Integers:
    """Returns (tallies, states): what each tally stands at."""
    return states.left_in(cards_by_key(tallies)).astype(np.int32)


def squared_excess(left: Integers) -> Floats:
    """Returns the sum of each tally's squared distance from their mean.

    With two or four tallies it is exact.
    """
    squares: Floats = (left * left).sum(axis=0) - left.sum(axis=0) ** 2 / len(left)
    return squares


def pair_sum(left: Integers) -> Integers:
    """Returns the sum of n(n-1): the ordered pairs of cards that share a tally."""
    pairs: Integers = (left * (left - 1)).sum(axis=0)
    return pairs


def all_pairs(left: Integers) -> Integers:
    return pair_sum(left.sum(axis=0, keepdims=True))


def pair_chance(left: Integers) -> Floats:
    chance: Floats = pair_sum(left) / np.maximum(1, all_pairs(left))
    return chance
