"""What a study needs of any oracle: states in, EVs out."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from betverdict.games.game import Game, Rounds
from betverdict.games.sights import Shows
from betverdict.games.states import States
from betverdict.model.cards import Card, Partition
from betverdict.oracle.expansion import Expansion
from betverdict.runtime.arrays import Floats, Indexes, Mask, Numbers

Map = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]


class Prices(NamedTuple):
    """These are the prices of one unit in each state. The two EVs differ only where the player chooses."""

    basic: Numbers  # to a person who plays by a card
    best: Numbers
    second_moments: Numbers | None = None  # None where only real payouts tell

    def take(self, which: Indexes) -> "Prices":
        squares = self.second_moments
        return Prices(self.basic[which], self.best[which], None if squares is None else squares[which])


class Calibration(NamedTuple):
    """This is what an oracle that is dear learns on the fitting shoes.

    The defaults are those of any other.
    """

    gain_scale: float = 1  # what best play really adds, over the estimate of it
    interest_per_shoe: float = 1


class SpotCheck(NamedTuple):
    """These are some of the fitting states, priced both quickly and exactly."""

    which: Indexes
    weights: Floats  # how many times a shoe each stands for
    quick: Prices
    exact: Prices
    calibration: Calibration


class Picked(NamedTuple):
    """These are the rounds of a replay that are to be priced."""

    states: States
    shoe_of: Indexes
    weights: Floats  # how many rounds each stands for
    played: Mask  # before the table's own cut


class Priced(NamedTuple):
    """These are rows that stand for the picked rounds.

    The weighted sum of any function of them is unbiased.
    """

    round_of: Indexes  # ascending; a round may have several rows
    weights: Floats  # those of one round add up to 1
    prices: Prices


class Oracle(Protocol):
    """This is one bet at one table."""

    @property
    def game(self) -> Game: ...

    @property
    def classes(self) -> Partition: ...

    @property
    def groups(self) -> Sequence[tuple[Card, ...]]:
        """Returns the sets of cards whose numbers left it reads."""

    @property
    def expansion(self) -> Expansion:
        """Returns a cheap estimate of the basic EV."""

    @property
    def best_expansion(self) -> Expansion: ...

    @property
    def removal(self) -> Expansion:
        """Returns the effects of removal under best play and before any card is shown."""

    def fresh_evs(self, shown: Shows | None) -> Floats | float:
        """Returns the basic EV of the fresh shoe, with each round's shown cards."""

    def chances(self, states: States) -> Floats:
        """Returns (lines, states): all that the basic EV needs of the states, whatever the pays."""

    def evs(self, chances: Floats) -> Floats:
        """Applies the pays."""

    def exact(self, states: States) -> Prices:
        """Returns the exact price, however long it takes, and in Fractions where there are any."""

    def spot_check(self, states: States, weights: Floats, evs: Floats, each: Map) -> SpotCheck: ...

    def price(
        self, picked: Picked, calibration: Calibration, exact_per_shoe: float, random: np.random.Generator
    ) -> Priced:
        """An oracle that is dear prices about `exact_per_shoe` rounds exactly, and estimates the rest."""

    def settle(self, rounds: Rounds) -> Floats:
        """Returns what one unit wins on real rounds, by their cards alone."""

    def exported(self) -> dict[str, object]:
        """Returns the oracle as `site_src/js/core/oracle.js` evaluates it."""
