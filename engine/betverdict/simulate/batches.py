"""Batches of shoes: their size and their seeds."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

import numpy as np

from betverdict.games.dealing import Deal, deal
from betverdict.games.game import Game
from betverdict.games.shuffling import shuffle
from betverdict.model.table import Shoe
from betverdict.runtime.arrays import Cards

Purpose = Literal["fit", "replay", "longer look", "main game"]
Use = Literal["shuffles", "surveyed rounds", "priced rounds", "missed cards", "exact sample", "counts"]

_ROUNDS_PER_BATCH = 160_000


@dataclass(frozen=True)
class Batches:
    shoe: Shoe
    game: Game
    seed: int
    purpose: Purpose
    shoes: int

    @classmethod
    def of_rounds(cls, shoe: Shoe, game: Game, seed: int, purpose: Purpose, rounds: int) -> "Batches":
        return cls(shoe, game, seed, purpose, _shoes_for(rounds, shoe, game))

    @property
    def shoes_per_batch(self) -> int:
        return _shoes_for(_ROUNDS_PER_BATCH, self.shoe, self.game)

    @property
    def indexes(self) -> range:
        return range(-(-self.shoes // self.shoes_per_batch))

    def random(self, index: int, use: Use) -> np.random.Generator:
        """The cut and the pays stay out of the seed, so changing them compares like shoes with like."""
        key = sha256(repr((self.game.name, self.shoe.cards, self.purpose, use)).encode()).digest()
        seeds = np.random.SeedSequence(self.seed, spawn_key=(int.from_bytes(key), index))
        return np.random.Generator(np.random.SFC64(seeds))

    def stacks(self, index: int) -> Cards:
        shoes = min(self.shoes_per_batch, self.shoes - index * self.shoes_per_batch)
        return shuffle(self.shoe, shoes, self.random(index, "shuffles"))

    def deal(self, index: int) -> Deal:
        return deal(self.shoe, self.game, self.stacks(index))


def _shoes_for(rounds: int, shoe: Shoe, game: Game) -> int:
    return max(1, round(rounds * game.usual_cards_per_round / shoe.size))
