"""What the study needs of any oracle: compositions in, EVs out."""

from typing import Protocol

from betverdict.games.game import Array, Game
from betverdict.games.states import States
from betverdict.model.cards import Composition, Partition
from betverdict.oracle.expansion import Expansion


class Pricer(Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def classes(self) -> Partition: ...

    def evs(self, states: States) -> Array:
        """What one unit is worth to a person who plays by a card."""

    def expansion(self, shoe: Composition) -> Expansion: ...
