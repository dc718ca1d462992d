"""Every state of a small shoe, with its exact chance."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

import numpy as np

from betverdict.games.dealing import deal
from betverdict.games.game import Game
from betverdict.games.shuffling import shuffle
from betverdict.games.states import States, class_counts
from betverdict.model.cards import Partition
from betverdict.model.table import Shoe
from betverdict.runtime.arrays import Integers, Mask, Numbers

MOST_STATES = 20_000


@dataclass(frozen=True)
class Enumeration:
    """This is an entry for each state of each round."""

    states: States
    reach: Integers
    numbers: Integers
    offered: Mask
    left_out: Mask
    chances: Numbers


def can_enumerate(shoe: Shoe, game: Game, classes: Partition) -> bool:
    """The shoe must be small, and deal every round at a depth that is known beforehand."""
    states = prod(count + 1 for count in class_counts(shoe.cards, classes).tolist())
    return (
        game.has_fixed_rounds and not game.timing.shown and shoe.burn != "baccarat" and states <= MOST_STATES
    )


def enumerate_states(shoe: Shoe, game: Game, classes: Partition) -> Enumeration:
    fresh = class_counts(shoe.cards, classes).tolist()
    any_shoe = deal(shoe, game, shuffle(shoe, 1, np.random.default_rng(0)))
    compositions = np.array(list(np.ndindex(*(count + 1 for count in fresh)))).T
    round_of, composition = np.nonzero(
        any_shoe.states(classes).cards_left[:, None] == compositions.sum(axis=0)
    )
    states = States.of(shoe.cards, classes, compositions[:, composition])
    chances = [
        Fraction(prod(map(comb, fresh, left)), comb(shoe.size, sum(left)))
        for left in states.unseen.T.tolist()
    ]
    return Enumeration(
        states,
        any_shoe.reach[round_of],
        any_shoe.numbers[round_of],
        any_shoe.offered[round_of],
        any_shoe.left_out[round_of],
        np.array(chances, object),
    )
