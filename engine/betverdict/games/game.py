"""What every game provides.

A round has a fixed list of *slots*, such as `player1` or `banker3`. Many rounds are held as one array,
`cards[slot, round]`, with NO_CARD where a slot is not dealt, or not dealt yet.
"""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from betverdict.games.sights import Sight
from betverdict.model.cards import Card, Composition, Partition
from betverdict.model.conditions import Expression, HandFact
from betverdict.model.table import GameName
from betverdict.runtime.arrays import Cards, Floats, Indexes, Integers

NO_CARD = -1
KNOWN = np.int8(127)  # above every slot, so the minimum of two waits is the earlier card


class Partial(NamedTuple):
    """This is a value for each of many rounds, some of which are only partly dealt.

    Scalars stand for every round.
    """

    value: Any  # meaningless where it waits or is absent
    waits: Any = KNOWN  # the slot that must be dealt before the value is known
    absent: Any = np.False_  # it involves a card that the rules do not draw


def waits_for(cards: Cards, *slots: int) -> Indexes:
    """Returns the first of these slots that has no card, or KNOWN."""
    waits = np.full(cards.shape[1], KNOWN)
    for slot in slots:
        np.minimum(waits, KNOWN - (KNOWN - np.int8(slot)) * (cards[slot] == NO_CARD), out=waits)
    return waits


def drawn_card(cards: Cards, slot: int, is_drawn: Partial) -> Partial:
    """Returns the card in a slot that the rules only sometimes fill."""
    absent = (is_drawn.waits == KNOWN) & ~is_drawn.value
    waits = np.where(absent, KNOWN, np.minimum(is_drawn.waits, waits_for(cards, slot)))
    return Partial(cards[slot], waits, absent)


class Rounds(NamedTuple):
    """This is what a dealing kernel fills: an entry for each round that was finished, shoe by shoe."""

    shoe: Indexes  # (rounds,) its row of the stacked shoes
    start: Integers  # (rounds,) how many cards had left the shoe before it
    cards: Cards  # (slots, rounds)
    main_result: Floats  # (rounds,) what one unit on the main bet won

    def first(self, rounds: int) -> "Rounds":
        return Rounds(*(field[..., :rounds] for field in self))

    def take(self, which: Indexes | slice) -> "Rounds":
        return Rounds(*(np.ascontiguousarray(field[..., which]) for field in self))


class Case(NamedTuple):
    """These are rounds whose cards can all be told apart alike.

    With their signs, cases add up to every round.
    """

    partitions: list[Partition]  # by slot
    allowed: Mapping[int, Collection[Card]] = {}  # what these slots hold, if they are dealt
    assumed: Mapping[HandFact, bool] = {}  # in place of what the cards say
    sign: int = 1
    always_dealt: tuple[int, ...] = ()  # even where no condition waits for them


@dataclass(frozen=True)
class Timing:
    """When the bet is made, and on which rounds."""

    shown: tuple[int, ...] = ()  # slots
    sights: tuple[Sight, ...] = ()
    offered_when: Expression | None = None
    last_round: int | None = None


class Game(Protocol):
    name: GameName
    slots: tuple[str, ...]
    fewest_cards_per_round: int
    usual_cards_per_round: float
    burn_per_round: int
    safe_depth: int  # with fewer undealt, players' choices could run the shoe out, so no bet is made
    timing: Timing = Timing()
    has_fixed_rounds: bool = False  # every round takes the same number of cards

    @property
    def how_it_deals(self) -> Hashable:
        """Games that agree in this fill the same rounds from the same shoes."""

    def cards_needed(self, left: Composition) -> int:
        """With fewer cards than this, a round from `left` may not finish, and has no price."""

    def card(self, slot: int, cards: Cards) -> Partial: ...

    def hand(self, fact: HandFact, cards: Cards) -> Partial: ...

    def slots_valued(self, name: str, fact: str) -> range:
        """Returns the slots whose point values the rules need, to know this fact about a hand or a card."""

    def cases(self, needed: list[Partition]) -> list[Case]:
        """Splits the rounds where that spares the compiler work. `needed` is what the conditions read."""
        return [Case(needed)]

    def deal(self, shoes: Cards, first: Integers, rounds: Rounds) -> int:
        """Plays each of `shoes[shoe, position]` from `first[shoe]` to its end. Returns the rounds filled."""
