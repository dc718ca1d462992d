"""A second way to compile, for a bet that has too many deals when each card is dealt whole.

A card comes by its rank, and gets a suit only when no rank is awaited and a condition still asks for one.
Deals that hold the same cards, and that no condition can any longer tell apart, go on as one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from betverdict.errors import InputError
from betverdict.games.evaluate import Read, evaluate, fact_table, first_match_as_read, reader
from betverdict.games.game import KNOWN, NO_CARD, Case, Game, Partial
from betverdict.model.cards import BY_VALUE, ONE_CLASS, Composition, refine
from betverdict.model.conditions import (
    CardFact,
    Constant,
    Expression,
    HandFact,
    Operation,
    facts_in,
    reads_suits,
)
from betverdict.oracle.compiler import DEALS_AT_A_TIME, Compiler, PaidDeals, compile_conditions, too_large
from betverdict.oracle.fineness import cases, slots_valued_for
from betverdict.oracle.polynomial import Polynomial
from betverdict.runtime.arrays import Cards, Indexes, Integers, Mask

MOST_OPEN_DEALS = 1_000_000  # at one time, since they are sorted to find those that are alike
_SUIT_OF = 64  # a wait for a slot's suit is this plus the slot, so it comes after every wait for a rank


def compile_either_way(conditions: Sequence[Expression], game: Game, shoe: Composition) -> Polynomial:
    try:
        return compile_conditions(conditions, game, shoe)
    except InputError:
        with suppress(InputError):
            if len(cases(conditions, game)) == 1:  # a game that splits its rounds has chosen how to deal them
                return RanksFirst(conditions, game, shoe).polynomial()
        raise


class _Deals(NamedTuple):
    cards: Cards  # (slots, deals)
    has_suit: Mask  # (slots, deals)
    orders: Integers  # how many deals each stands for

    def take(self, which: Indexes | slice) -> "_Deals":
        return _Deals(*(each[..., which] for each in self))


def _joined(parts: Sequence[_Deals]) -> _Deals:
    return _Deals(*map(np.hstack, zip(*parts, strict=True)))


class RanksFirst:
    def __init__(self, conditions: Sequence[Expression], game: Game, shoe: Composition) -> None:
        self.conditions, self.game = conditions, game
        facts = set(facts_in(*conditions))
        named = {fact for fact in facts if isinstance(fact, CardFact)}
        valued = BY_VALUE if any(slots_valued_for(fact, game) for fact in facts) else ONE_CLASS
        tables = {fact: fact_table(fact.fact, game.name).tolist() for fact in named}
        by_rank = refine(valued, *(tables[fact] for fact in named if not reads_suits(fact)))
        coarse = [by_rank if any(fact.card == slot for fact in named) else valued for slot in game.slots]
        fine = [refine(by_rank, *tables.values())] * len(coarse)
        self.rank_of = np.array(by_rank)
        self.compiler = Compiler(game, [Case(coarse), Case(fine)], shoe)
        self.classes = [classes for _, classes in self.compiler.by_case]
        self.group_of = [self.compiler.group_of(classes) for classes in self.classes]

    def polynomial(self) -> Polynomial:
        shape, paid = (len(self.game.slots), 1), []
        deals = _Deals(np.full(shape, NO_CARD, np.int8), np.zeros(shape, bool), np.ones(1, np.int64))
        while len(deals.orders):
            still_open, open_deals = [], 0
            for start in range(0, len(deals.orders), DEALS_AT_A_TIME):
                some = deals.take(slice(start, start + DEALS_AT_A_TIME))
                outcomes, waits, _ = self._match(some)
                won = some.take(is_paid := (waits == KNOWN) & (outcomes < len(self.conditions)))
                paid.append(PaidDeals(won.cards, self._groups(won), outcomes[is_paid], won.orders))
                still_open.append(some.take(waits != KNOWN))
                if (open_deals := open_deals + len(still_open[-1].orders)) > MOST_OPEN_DEALS:
                    raise too_large(f"it has more than {MOST_OPEN_DEALS:,} deals open at once")
            deals = self._dealt_on(self._merged(_joined(still_open))) if open_deals else still_open[0]
        return self.compiler.polynomial(
            PaidDeals(*map(np.hstack, zip(*paid, strict=True))), len(self.conditions)
        )

    def _reader(self, deals: _Deals) -> Read:
        as_dealt = reader(self.game, deals.cards)

        def read(fact: CardFact | HandFact) -> Partial:
            found = as_dealt(fact)
            if not (isinstance(fact, CardFact) and reads_suits(fact)):
                return found
            slot = self.game.slots.index(fact.card)
            lacks_suit = (found.waits == KNOWN) & ~found.absent & ~deals.has_suit[slot]
            return found._replace(waits=np.where(lacks_suit, np.int8(_SUIT_OF + slot), found.waits))

        return read

    def _match(self, deals: _Deals) -> Partial:
        return first_match_as_read(self.conditions, self._reader(deals), len(deals.orders))

    def _groups(self, deals: _Deals) -> Indexes:
        by_rank, by_suit = (np.take_along_axis(each, deals.cards, axis=1) for each in self.group_of)
        return np.where(deals.has_suit, by_suit, by_rank)

    def _merged(self, deals: _Deals) -> _Deals:
        groups, read = self._groups(deals), self._reader(deals)
        still_read, everywhere = np.zeros(groups.shape, bool), np.ones(len(deals.orders), bool)

        def settled_parts(part: Expression, matters: Mask) -> Iterator[Integers]:
            """Yields the values of the largest parts that are known.

            It notes the slots that the others read.
            """
            found = evaluate(part, read)
            is_open = matters & (found.waits != KNOWN)
            yield np.where(matters & ~is_open, 2 * found.value + 1, 0) * ~found.absent
            yield is_open
            if isinstance(part, Operation):
                for operand in part.operands if is_open.any() else ():
                    yield from settled_parts(operand, is_open)
            elif not isinstance(part, Constant):
                own = [self.game.slots.index(part.card)] if isinstance(part, CardFact) else []
                still_read[[*own, *slots_valued_for(part, self.game)]] |= is_open

        parts = [part for each in self.conditions for part in settled_parts(each, everywhere)]
        keys = *np.sort(groups, axis=0), *np.where(still_read, groups, len(self.compiler.groups)), *parts
        order = np.lexsort(told_apart := [key for key in keys if key.min() < key.max()] or [everywhere])
        is_new = np.any([np.diff(key[order], prepend=~key[order[0]]) != 0 for key in told_apart], axis=0)
        firsts = np.flatnonzero(is_new)
        return deals.take(order[firsts])._replace(orders=np.add.reduceat(deals.orders[order], firsts))

    def _dealt_on(self, deals: _Deals) -> _Deals:
        """Each deal gets what it waits for, in every way that it can come."""
        waits, longer = self._match(deals).waits, []
        for wait in np.unique(waits).tolist():
            is_suit, slot = divmod(wait, _SUIT_OF)
            some, choices = (
                deals.take(waits == wait),
                np.array([each[0] for each in self.classes[is_suit][slot]]),
            )
            fits = (self.rank_of[some.cards[slot], None] == self.rank_of[choices]) | (not is_suit)
            self.compiler.allow(int(fits.sum()), self.conditions)
            which, choice = np.nonzero(fits)
            longer.append(some.take(which))
            longer[-1].cards[slot], longer[-1].has_suit[slot] = choices[choice], is_suit
        return _joined(longer)
