"""Burns and deals whole shoes, and says what had been seen before each round."""

from dataclasses import dataclass

import numpy as np

from betverdict.games.game import NO_CARD, Array, Game, Rounds
from betverdict.games.states import States, class_counts
from betverdict.model.cards import DECK, Partition, blackjack_value
from betverdict.model.table import Shoe
from betverdict.runtime.kernel import kernel

_CARDS_BURNED_AFTER = np.array([blackjack_value(card) for card in DECK])


@dataclass(frozen=True)
class Deal:
    """Shoes dealt to their very end, so that one pass serves every cut."""

    shoe: Shoe
    game: Game
    stacks: Array  # (shoes, cards)
    rounds: Rounds

    @property
    def undealt(self) -> Array:
        return self.shoe.size - self.rounds.start

    @property
    def reach(self) -> Array:
        """A round is played when its reach is more than the cards behind the cut."""
        reach = self.undealt
        if self.shoe.extra_round:
            follows = self.rounds.shoe[1:] == self.rounds.shoe[:-1]
            reach[1:] = np.where(follows, reach[:-1], reach[1:])
        return reach

    @property
    def offered(self) -> Array:
        """Whether enough cards are undealt for the round to have a price."""
        return self.undealt >= max(self.game.cards_needed(self.shoe.cards), self.game.safe_depth)

    def states(self, classes: Partition, missed: Array | None = None) -> States:
        """`missed[shoe, position]` marks cards that the counter fails to see."""
        seen = np.ones(self.stacks.shape, np.bool_) if missed is None else ~missed
        for burn in range(self.game.burn_per_round):
            seen[self.rounds.shoe, self.rounds.start + burn] = False
        shown = 1 if self.shoe.burn == "baccarat" else 0
        fresh = class_counts(self.shoe.cards, classes)
        unseen = np.empty((len(fresh), len(self.rounds.shoe)), np.int16)
        _follow(self.stacks, seen, shown, self.rounds, np.array(classes), fresh, unseen)
        return States.of(self.shoe.cards, classes, unseen)


def deal(shoe: Shoe, game: Game, stacks: Array) -> Deal:
    if shoe.burn == "baccarat":
        first = 1 + _CARDS_BURNED_AFTER[stacks[:, 0]]
    else:
        first = np.full(len(stacks), shoe.burn)
    room = len(stacks) * (shoe.size // game.fewest_cards_per_round)
    rounds = Rounds(
        shoe=np.empty(room, np.int64),
        start=np.empty(room, np.int64),
        cards=np.full((len(game.slots), room), NO_CARD, np.int8),
        main_result=np.zeros(room),
    )
    filled = game.deal(stacks, first, rounds)
    return Deal(shoe, game, stacks, Rounds(*(np.ascontiguousarray(field[..., :filled]) for field in rounds)))


@kernel
def _follow(
    stacks: Array, seen: Array, shown: int, rounds: Rounds, classes: Array, fresh: Array, unseen: Array
) -> None:
    """Fill `unseen[class, round]`. Of the cards before a shoe's first round, only `shown` are seen."""
    left = np.empty_like(fresh)
    for index in range(len(rounds.shoe)):
        shoe = rounds.shoe[index]
        if index == 0 or shoe != rounds.shoe[index - 1]:
            for each in range(len(fresh)):
                left[each] = fresh[each]
            since, until = 0, shown
        else:
            since, until = rounds.start[index - 1], rounds.start[index]
        for position in range(since, until):
            left[classes[stacks[shoe, position]]] -= seen[shoe, position]
        for each in range(len(fresh)):
            unseen[each, index] = left[each]
