"""Free Bet blackjack, and the count of a round's free splits and free doubles.

Every one on offer is taken, so the count depends on two-card hands alone. The cards that hit or double those
hands lie between their second cards in the shoe, but change no chance, since every unseen position is alike.
"""

from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from betverdict.blackjack.dealing.free_bet_strategy import free_bet_strategy
from betverdict.blackjack.dealing.game import HOLE, Blackjack
from betverdict.blackjack.dealing.rounds import FIRST_SPLIT, UP, VALUES
from betverdict.blackjack.dealing.seat import FreeBetRules
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import ACE, TEN
from betverdict.games.game import KNOWN, NO_CARD, Case, Partial, waits_for
from betverdict.model.cards import (
    BY_VALUE,
    ONE_CLASS,
    Composition,
    Partition,
    blackjack_value,
    members,
    partition_by,
    refine,
)
from betverdict.model.conditions import FREE_BETS, Expression, HandFact
from betverdict.runtime.arrays import Cards

_ACE_TEN_OR_OTHER = partition_by(value if value in (ACE, TEN) else 0 for value in VALUES.tolist())


class FreeBetBlackjack(Blackjack):
    def __init__(self, rules: BlackjackRules, conditions: Sequence[Expression]) -> None:
        super().__init__(rules, conditions, partial(free_bet_strategy, rules))
        # It splits far more often, and its longest rounds earn the most free bets. With these spare cards,
        # about one round in 100,000 runs out.
        self.safe_depth += 8 * self.waits_for_play
        self.free_bet_rules, self.free_bets = FreeBetRules(rules.free_split_fives), FreeBets(rules)
        self.counts_free_bets = FREE_BETS in self.facts
        self.splits_read = len(self.free_bets.split_slots) if self.counts_free_bets else 0
        self.slots += tuple(f"split{number + 1}" for number in range(self.splits_read))

    def cards_needed(self, left: Composition) -> int:
        return super().cards_needed(left) + self.splits_read

    def hand(self, fact: HandFact, cards: Cards) -> Partial:
        return self.free_bets.count(cards) if fact == FREE_BETS else super().hand(fact, cards)

    def cases(self, needed: list[Partition]) -> list[Case]:
        """What matters of a split hand's card depends on the pair.

        Ten values in each of six slots would make millions of deals.
        """
        if not self.counts_free_bets:
            return super().cases(needed)
        cases = []
        for case, cards in product(super().cases(needed), members(BY_VALUE)):
            unsplit = [
                refine(classes, self.free_bets.dealer_classes) if slot in (UP, HOLE) else classes
                for slot, classes in enumerate(case.partitions[:FIRST_SPLIT])
            ]
            splits = [self.free_bets.split_classes(blackjack_value(cards[0]))] * self.splits_read
            cases.append(
                case._replace(
                    partitions=unsplit + splits, allowed={**case.allowed, 0: cards}, always_dealt=(0,)
                )
            )
        return cases


class FreeBets:
    """What the rules give free. Each table is indexed by the values of a hand's first and second cards."""

    def __init__(self, rules: BlackjackRules) -> None:
        self.rules = rules
        first, second = np.indices((TEN + 1, TEN + 1))
        lowest = 10 if rules.double_on == "10-11" else 9
        hard = (first != ACE) & (second != ACE)
        self.doubles = hard & (lowest <= first + second) & (first + second <= 11)
        self.doubles_after_split = self.doubles & rules.double_after_split
        pairs = (first == second) & (first != TEN) & ((first != 5) | rules.free_split_fives)
        self.splits = pairs & (rules.max_hands > 1)
        self.resplits = pairs & (rules.max_hands > 2) & ((first != ACE) | rules.resplit_aces)
        # Each split leaves two hands that want a second card.
        self.split_slots = range(FIRST_SPLIT, FIRST_SPLIT + 2 * (rules.max_hands - 1))
        self.dealer_classes = _ACE_TEN_OR_OTHER if rules.peek else ONE_CLASS

    def split_classes(self, pair: int) -> Partition:
        """All that matters of a card dealt to half of this pair is whether it splits again or doubles."""
        return partition_by(
            (self.resplits[pair, each], self.doubles_after_split[pair, each]) for each in VALUES
        )

    def count(self, cards: Cards) -> Partial:
        first, second = VALUES[cards[0]], VALUES[cards[1]]
        waits = waits_for(cards, 0, 1)
        earns = (waits == KNOWN) & (self.splits | self.doubles)[first, second]
        if self.rules.peek:
            natural = _dealer_natural(cards)
            waits = np.where(earns, natural.waits, waits)
            earns &= (natural.waits == KNOWN) & ~natural.value

        count = earns.astype(np.int8)
        hands = np.full(len(count), 2, np.int8)
        unfinished = 2 * (earns & self.splits[first, second]).astype(np.int8)
        can_resplit, can_double = (
            self.resplits.any(axis=1)[first],
            self.doubles_after_split.any(axis=1)[first],
        )
        for slot in self.split_slots:
            has_room = hands < self.rules.max_hands
            matters = (unfinished > 0) & (waits == KNOWN) & (can_double | (can_resplit & has_room))
            waits[matters & (cards[slot] == NO_CARD)] = slot
            dealt, second = matters & (cards[slot] != NO_CARD), VALUES[cards[slot]]
            resplit = dealt & has_room & self.resplits[first, second]
            count += resplit | (dealt & self.doubles_after_split[first, second])
            hands += resplit
            unfinished += resplit
            unfinished -= dealt & ~resplit
        return Partial(count, waits)


def _dealer_natural(cards: Cards) -> Partial:
    up, hole = VALUES[cards[UP]], VALUES[cards[HOLE]]
    ruled_out = (cards[UP] != NO_CARD) & (up != ACE) & (up != TEN)
    return Partial(
        ~ruled_out & (up + hole == ACE + TEN), np.where(ruled_out, KNOWN, waits_for(cards, UP, HOLE))
    )
