"""Compiles a bet that is made after cards are shown: a polynomial for each bet that they can leave."""

from dataclasses import dataclass
from itertools import compress, pairwise
from math import prod

import numpy as np

from betverdict.games.game import Game
from betverdict.games.patterns import pattern_that_decides
from betverdict.games.sights import Sight
from betverdict.model.bet import PayTable
from betverdict.model.cards import Composition, refine
from betverdict.model.conditions import Constant, Operation
from betverdict.oracle.compiler import Compiler, too_large
from betverdict.oracle.fineness import cases
from betverdict.oracle.polynomial import Polynomial
from betverdict.runtime.arrays import Cards, Indexes, Integers

MOST_SHOWINGS = 4_000_000
MOST_BETS_LEFT = 2_000
_SHOWINGS_TRIED = 30_000


@dataclass(frozen=True)
class ShownPolynomials:
    """In each, the outcomes count only where the bet is offered, and one more outcome is the offer itself."""

    whole: Polynomial  # before any card is shown
    bets_left: tuple[Polynomial, ...]  # over the other cards, once the shown ones have gone
    class_of: Integers  # (cards shown, 53), where the last column is for a card that is not drawn
    showings: Integers  # the codes of those that can be offered, ascending
    bet_left_by: Indexes  # for each of those

    def bet_left(self, shown: Cards) -> Indexes:
        """Returns -1 where the bet is never offered."""
        codes = _codes(self.class_of, shown)
        places = np.searchsorted(self.showings, codes)
        return np.where(
            np.append(self.showings, -1)[places] == codes, np.append(self.bet_left_by, -1)[places], -1
        )


def compile_shown(pay_table: PayTable, game: Game, shoe: Composition) -> ShownPolynomials:
    offer, slots = pay_table.shown.offered_when or Constant(1), list(game.timing.shown)
    lists = [Operation("and", (offer, each)) for each in pay_table.conditions], [offer]
    by_case, outcome_count = cases(pay_table.all_it_reads, game), len(pay_table.conditions) + 1

    # A shown card must have one class in every case. It is in no term, so that class need nest with no other.
    shown = {slot: refine(*(case.partitions[slot] for case in by_case)) for slot in slots}
    class_of = np.array([[*classes, max(classes) + 1] for classes in shown.values()])
    if (showings := prod(len(set(compress(classes, shoe))) for classes in shown.values())) > MOST_SHOWINGS:
        raise too_large(f"its shown cards fall {showings:,} ways, and the limit is {MOST_SHOWINGS:,}")
    showing = [
        case._replace(
            partitions=[shown.get(slot, classes) for slot, classes in enumerate(case.partitions)],
            always_dealt=(*case.always_dealt, *slots),
        )
        for case in by_case
    ]
    compiler = Compiler(game, showing, shoe)
    deals = compiler.paid_deals(*lists)
    deals.groups[slots] = len(compiler.groups)
    rows, orders = compiler.like_terms(deals, _codes(class_of, deals.cards[slots]))

    codes, firsts = np.unique(rows[:, 0], return_index=True)
    numbers: dict[bytes, int] = {}
    bets_left: list[Polynomial] = []
    bet_left_by = []
    for first, last in pairwise([*firsts, len(rows)]):
        own_rows, own_orders = rows[first:last, 1:], orders[first:last]
        bet_left_by.append(numbers.setdefault(own_rows.tobytes() + own_orders.tobytes(), len(numbers)))
        if len(numbers) > MOST_BETS_LEFT:
            raise too_large(f"its shown cards can leave more than {MOST_BETS_LEFT:,} different bets")
        if len(numbers) > len(bets_left):
            bets_left.append(
                Polynomial(compiler.groups, own_rows[:, :-1], own_rows[:, -1], own_orders, outcome_count)
            )

    compiler = Compiler(game, by_case, shoe)
    whole = compiler.polynomial(compiler.paid_deals(*lists), outcome_count)
    return ShownPolynomials(whole, tuple(bets_left), class_of, codes, np.array(bet_left_by, np.int64))


def simplest_sights(compiled: ShownPolynomials, game: Game, shoe: Composition) -> tuple[Sight, ...]:
    """Returns one pattern in place of a draw's several cards, if it tells as much.

    It is tried on a sample. A pattern that passed wrongly would cost some capture, and falsify nothing.
    """
    sights = game.timing.sights
    if game.name != "draw" or len(sights) < 2:
        return sights
    size = len(game.timing.shown), _SHOWINGS_TRIED
    shown = np.random.default_rng(0).choice(np.flatnonzero(shoe), size).astype(np.int8)
    bet_of = compiled.bet_left(shown)
    joint = np.array([each.in_an_endless_shoe(shoe) for each in compiled.bets_left]).reshape(
        -1, compiled.whole.outcome_count
    )
    chances = (joint / joint[:, -1:])[bet_of[bet_of >= 0]]
    pattern = pattern_that_decides(tuple(each.places[0] for each in sights), shown[:, bet_of >= 0], chances)
    return (pattern,) if pattern and len(chances) else sights


def _codes(class_of: Integers, shown: Cards) -> Integers:
    classes = np.take_along_axis(class_of, shown, axis=1)
    return np.asarray(np.ravel_multi_index(tuple(classes), tuple(class_of[:, -1] + 1)))
