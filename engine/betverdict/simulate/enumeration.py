"""Every state of a small draw shoe, with its exact chance."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

import numpy as np

from betverdict.games.dealing import deal
from betverdict.games.game import Array
from betverdict.games.shuffling import shuffle
from betverdict.games.states import States, class_counts
from betverdict.model.cards import Partition
from betverdict.model.table import Shoe
from betverdict.oracle.bet_oracle import Oracle

MOST_STATES = 20_000


@dataclass(frozen=True)
class Enumeration:
    """Arrays of Fractions, an entry for each state of each round. A bet that is not offered is worth 0."""

    states: States
    reach: Array
    offered: Array
    chances: Array
    evs: Array
    second_moments: Array


def enumerate_states(shoe: Shoe, oracle: Oracle, classes: Partition) -> Enumeration | None:
    """None unless the shoe is small, and deals every round at a depth that is known beforehand."""
    fresh = class_counts(shoe.cards, classes).tolist()
    if (
        oracle.game.name != "draw"
        or shoe.burn == "baccarat"
        or prod(count + 1 for count in fresh) > MOST_STATES
    ):
        return None
    any_shoe = deal(shoe, oracle.game, shuffle(shoe, 1, np.random.default_rng(0)))
    compositions = np.array(list(np.ndindex(*(count + 1 for count in fresh)))).T
    round_of, composition = np.nonzero(
        any_shoe.states(classes).cards_left[:, None] == compositions.sum(axis=0)
    )
    states = States.of(shoe.cards, classes, compositions[:, composition])
    offered = any_shoe.offered[round_of]

    chances, evs, second_moments = np.full((3, len(states)), Fraction())
    for state, left in enumerate(states.unseen.T.tolist()):
        chances[state] = Fraction(prod(map(comb, fresh, left)), comb(shoe.size, sum(left)))
        if offered[state]:
            price = oracle.price(states.composition(state))
            evs[state], second_moments[state] = price.ev, price.moment(2)
    return Enumeration(states, any_shoe.reach[round_of], offered, chances, evs, second_moments)
