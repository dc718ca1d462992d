"""Batches of shoes: their size and their seeds."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

import numpy as np

from betverdict.games.dealing import Deal, deal
from betverdict.games.game import Game, Rounds
from betverdict.games.shuffling import shuffle
from betverdict.model.table import Shoe
from betverdict.runtime.arrays import Cards
from betverdict.runtime.recent import Recent

Purpose = Literal["fit", "replay", "longer look", "main game", "lab"]
Use = Literal["shuffles", "surveyed rounds", "priced rounds", "missed cards", "exact sample", "counts"]

_ROUNDS_PER_BATCH = 160_000
_BATCHES_SHARED = 11
_DEALS = Recent(most_bytes=140_000_000)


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
        return shuffle(self.shoe, self._shoes_in(index), self.random(index, "shuffles"))

    def deal(self, index: int) -> Deal:
        """The first few batches serve every stage, pay table and cut, and most bets at the same table."""
        shoe, game = self.shoe, self.game
        if index >= _BATCHES_SHARED or self.purpose in ("longer look", "lab"):
            return deal(shoe, game, self.stacks(index))

        def dealt() -> tuple[Cards, Rounds]:
            found = deal(shoe, game, self.stacks(index))
            return found.stacks, Rounds(*map(np.array, found.rounds))  # without the room to spare

        how = shoe.cards, shoe.burn, shoe.rounds, game.how_it_deals
        key = how, self.seed, self.purpose, index, self._shoes_in(index)
        return Deal(shoe, game, *_DEALS.fetch(key, dealt, lambda found: (found[0], *found[1])))

    def _shoes_in(self, index: int) -> int:
        return min(self.shoes_per_batch, self.shoes - index * self.shoes_per_batch)


def _shoes_for(rounds: int, shoe: Shoe, game: Game) -> int:
    return max(1, round(rounds * game.usual_cards_per_round / shoe.size))
