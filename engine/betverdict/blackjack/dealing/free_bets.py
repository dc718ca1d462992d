"""The count of a round's free splits and free doubles, for a player who takes every one.

It depends on two-card hands alone. The cards that hit or double those hands lie between their second cards in
the shoe, but change no chance, since every unseen position is alike.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from betverdict.blackjack.dealing.rounds import FIRST_SPLIT, UP
from betverdict.blackjack.model.plays import DOUBLE, SPLIT
from betverdict.blackjack.model.rule_tables import RuleTables
from betverdict.blackjack.rule_arrays import ACE, TEN, VALUES
from betverdict.games.game import KNOWN, NO_CARD, Case, Partial, waits_for
from betverdict.model.cards import BY_VALUE, ONE_CLASS, members, partition_by, refine
from betverdict.runtime.arrays import Cards

_ACE_TEN_OR_OTHER = partition_by(value if value in (ACE, TEN) else 1 for value in BY_VALUE)


class FreeBets:
    """Each table is indexed by the values of a hand's first and second cards."""

    def __init__(self, tables: RuleTables) -> None:
        self.tables, split = tables, tables.split_off[tables.state_of(ACE, ACE)]
        self.taken, after_a_split = (
            np.reshape(
                [
                    tables.insisted_on[tables.state_of(*two, start=start)]
                    for two in product(range(10), repeat=2)
                ],
                (10, 10),
            )
            for start in (0, split if tables.max_hands > 1 else 0)
        )
        self.resplits, self.doubles = (
            (after_a_split & SPLIT > 0) & (tables.max_hands > 2),
            after_a_split & DOUBLE > 0,
        )
        # Each split leaves two hands that want a second card.
        self.slots = range(FIRST_SPLIT, FIRST_SPLIT + 2 * (tables.max_hands - 1))

    def cases(self, case: Case) -> Iterator[Case]:
        """Yields a case for each first card, since ten values in each of six slots are too many deals.

        All that matters of a card dealt to half of a pair is whether it splits again or doubles.
        """
        of_the_dealer = _ACE_TEN_OR_OTHER if self.tables.peeks else ONE_CLASS
        unsplit = [
            refine(classes, of_the_dealer) if slot in (UP, UP + 1) else classes
            for slot, classes in enumerate(case.partitions[:FIRST_SPLIT])
        ]
        for pair, cards in enumerate(members(BY_VALUE)):
            classes = partition_by((self.resplits[pair, each], self.doubles[pair, each]) for each in BY_VALUE)
            partitions = unsplit + [classes] * len(self.slots)
            yield case._replace(partitions=partitions, allowed={**case.allowed, 0: cards}, always_dealt=(0,))

    def count(self, cards: Cards, dealer_natural: Partial) -> Partial:
        first, second = VALUES[cards[0]], VALUES[cards[1]]
        waits = waits_for(cards, 0, 1)
        earns = (waits == KNOWN) & (self.taken[first, second] > 0)
        if self.tables.peeks:
            waits = np.where(earns, dealer_natural.waits, waits)
            earns &= (dealer_natural.waits == KNOWN) & ~dealer_natural.value

        count = earns.astype(np.int8)
        hands = np.full(len(count), 2, np.int8)
        unfinished = 2 * (earns & (self.taken[first, second] & SPLIT > 0)).astype(np.int8)
        can_resplit, can_double = self.resplits.any(axis=1)[first], self.doubles.any(axis=1)[first]
        for slot in self.slots:
            has_room = hands < self.tables.max_hands
            matters = (unfinished > 0) & (waits == KNOWN) & (can_double | (can_resplit & has_room))
            waits[matters & (cards[slot] == NO_CARD)] = slot
            dealt, second = matters & (cards[slot] != NO_CARD), VALUES[cards[slot]]
            resplit = dealt & has_room & self.resplits[first, second]
            count += resplit | (dealt & self.doubles[first, second])
            hands += resplit
            unfinished += resplit
            unfinished -= dealt & ~resplit
        return Partial(count, waits)
