"""Burns and deals whole shoes, and says what had been seen before each round."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from betverdict.games.evaluate import first_match
from betverdict.games.game import NO_CARD, Game, Rounds
from betverdict.games.sights import Shows
from betverdict.games.states import States, class_counts
from betverdict.model.cards import DECK, Partition, blackjack_value
from betverdict.model.table import Shoe
from betverdict.runtime.arrays import Cards, Indexes, Integers, Mask
from betverdict.runtime.kernel import kernel

HIDDEN = 52  # stands for a card that leaves the shoe unseen
_CARDS_BURNED_AFTER = np.array([blackjack_value(card) for card in DECK])


@dataclass(frozen=True)
class Deal:
    """These are shoes dealt to their very end, so that one pass serves every cut."""

    shoe: Shoe
    game: Game
    stacks: Cards  # (shoes, cards)
    rounds: Rounds

    @cached_property
    def undealt(self) -> Integers:
        return self.shoe.size - self.rounds.start

    @cached_property
    def reach(self) -> Integers:
        """A round is played when its reach is more than the cards behind the cut."""
        reach = self.undealt.copy()
        if self.shoe.extra_round:
            np.copyto(reach[1:], self.undealt[:-1], where=self.rounds.shoe[1:] == self.rounds.shoe[:-1])
        return reach

    @cached_property
    def played(self) -> Mask:
        """Returns whether the round comes before the table's own cut."""
        return self.reach > self.shoe.cards_behind_cut

    @cached_property
    def has_price(self) -> Mask:
        """Returns whether enough cards are undealt to be sure of settling the bet."""
        return self.undealt >= max(self.game.cards_needed(self.shoe.cards), self.game.safe_depth)

    @cached_property
    def is_open(self) -> Mask:
        """Returns whether the round comes before the table closes the bet."""
        last_round = self.game.timing.last_round
        return np.ones(len(self.rounds.shoe), bool) if last_round is None else self.numbers <= last_round

    @cached_property
    def numbers(self) -> Integers:
        """Returns the number of each round in its shoe, from 1."""
        shoe_of = self.rounds.shoe
        firsts = np.searchsorted(shoe_of, np.arange(len(self.stacks) + 1)).astype(np.int32)
        return np.arange(1, len(shoe_of) + 1, dtype=np.int32) - firsts[:-1].repeat(np.diff(firsts))

    @cached_property
    def before_the_shuffle(self) -> Indexes | slice:
        """Returns the rounds that a table deals, if it shuffles after a number of them."""
        return np.flatnonzero(self.numbers <= self.shoe.rounds) if self.shoe.rounds else slice(None)

    @property
    def until_the_shuffle(self) -> "Deal":
        return replace(self, rounds=self.rounds.take(self.before_the_shuffle)) if self.shoe.rounds else self

    @cached_property
    def offered(self) -> Mask:
        offered = self.has_price & self.is_open
        if condition := self.game.timing.offered_when:
            offered &= first_match([condition], self.game, self.rounds.cards).value == 0
        return offered

    @property
    def left_out(self) -> Mask:
        return np.asarray(self.is_open & ~self.has_price)

    def shows(self, which: Indexes | slice = slice(None)) -> Shows | None:
        timing = self.game.timing
        return Shows(self.rounds.cards[list(timing.shown)][:, which], timing.sights) if timing.shown else None

    @cached_property
    def visible(self) -> Cards:
        """Returns the stacks, with HIDDEN in place of each card that is burned unseen."""
        visible, shown = self.stacks.copy(), 1 if self.shoe.burn == "baccarat" else 0
        first = first_positions(self.shoe, self.stacks)
        burned = np.arange(shown, min(first.max(), self.shoe.size))
        visible[:, shown : shown + len(burned)][burned < first[:, None]] = HIDDEN
        for burn in range(self.game.burn_per_round):
            visible[self.rounds.shoe, self.rounds.start + burn] = HIDDEN
        return visible

    def states(
        self, classes: Partition, which: Indexes | None = None, visible: Cards | None = None
    ) -> States:
        """Returns the states of the rounds `which`, ascending, or of all.

        `visible` is for a counter who misses some cards.
        """
        which = np.arange(len(self.rounds.shoe)) if which is None else which
        fresh = class_counts(self.shoe.cards, classes)
        unseen = np.empty((len(fresh), len(which)), np.int16)
        # Hidden cards get a class of their own, which is not recorded.
        class_of, fresh = np.array([*classes, len(fresh)], np.uint8), np.append(fresh, 0)
        seen = self.visible if visible is None else visible
        _follow(
            seen, self.rounds.shoe[which], self.rounds.start[which], class_of, fresh, fresh.copy(), unseen
        )
        for cards in shown.cards if (shown := self.shows(which)) else ():
            drawn = np.flatnonzero(cards != NO_CARD)
            unseen[class_of[cards[drawn]], drawn] -= 1
        return States.of(self.shoe.cards, classes, unseen, shown)


def first_positions(shoe: Shoe, stacks: Cards) -> Integers:
    """Returns where each stack's first round starts."""
    if shoe.burn == "baccarat":
        return np.asarray(1 + _CARDS_BURNED_AFTER[stacks[:, 0]])
    return np.full(len(stacks), shoe.burn)


def room_for_rounds(shoe: Shoe, game: Game, shoes: int) -> Rounds:
    room = shoes * (shoe.size // game.fewest_cards_per_round)
    return Rounds(
        shoe=np.empty(room, np.int32),
        start=np.empty(room, np.int32),
        cards=np.full((len(game.slots), room), NO_CARD, np.int8),
        main_result=np.zeros(room),
    )


def deal(shoe: Shoe, game: Game, stacks: Cards) -> Deal:
    rounds = room_for_rounds(shoe, game, len(stacks))
    filled = game.deal(stacks, first_positions(shoe, stacks), rounds)
    return Deal(shoe, game, stacks, rounds.first(filled)).until_the_shuffle


@kernel
def _follow(
    visible: Cards,
    shoe_of: Indexes,
    starts: Integers,
    class_of: Indexes,
    fresh: Integers,
    left: Integers,
    unseen: Integers,
) -> None:
    """Fills `unseen[class, round]`."""
    shoe, position = -1, 0
    for index in range(len(shoe_of)):
        if shoe_of[index] != shoe:
            shoe, position = shoe_of[index], 0
            for each in range(len(fresh)):
                left[each] = fresh[each]
        for card in visible[shoe, position : starts[index]]:
            left[class_of[np.uint8(card)]] -= 1
        position = starts[index]
        for each in range(len(unseen)):
            unseen[each, index] = left[each]
