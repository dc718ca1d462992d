"""The oracle of a bet that settles on fixed rules: its polynomial, with the pays applied."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from betverdict.errors import InputError
from betverdict.games.evaluate import first_match
from betverdict.games.game import KNOWN, Array, Game
from betverdict.games.states import States
from betverdict.model.bet import PayTable
from betverdict.model.cards import Composition, Partition
from betverdict.model.price import Price
from betverdict.model.table import Table
from betverdict.oracle.compiler import compile_conditions
from betverdict.oracle.expansion import Expansion
from betverdict.oracle.fast import FastSum
from betverdict.oracle.polynomial import Polynomial
from betverdict.study.tables import game_at

# A float EV this near zero is a fair bet plus rounding, and the oracle must not bet on it.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Oracle:
    pay_table: PayTable
    game: Game
    polynomial: Polynomial

    @classmethod
    def compile(cls, table: Table, pay_table: PayTable) -> "Oracle":
        game = game_at(table, pay_table.conditions)
        return cls(pay_table, game, compile_conditions(pay_table.conditions, game, table.shoe.cards))

    @property
    def classes(self) -> Partition:
        return self.polynomial.classes

    def price(self, left: Composition) -> Price:
        needed = self.game.cards_needed(left)
        if sum(left) < needed:
            raise InputError(
                f"no price: a round may need {needed} cards, and the shoe is down to {sum(left)}"
            )
        return self.price_unchecked(left)

    def price_unchecked(self, left: Composition) -> Price:
        probabilities = tuple(self.polynomial.probabilities(left))
        return Price(cards_left=sum(left), pays=self.pay_table.pays, probabilities=probabilities)

    def evs(self, states: States) -> Array:
        evs = self.fast_ev(states)
        evs[np.abs(evs) < _ROUNDING] = 0
        return evs

    def expansion(self, shoe: Composition) -> Expansion:
        spare = sum(shoe) - max(1, self.polynomial.degree_within(shoe))
        if spare < 1:
            raise InputError(f"shoe: {sum(shoe)} cards leave nothing to count; one round may need them all")
        return Expansion.of(self.evs, shoe, self.classes, order=min(2, spare))

    @cached_property
    def fast_ev(self) -> FastSum:
        return FastSum(self.polynomial, [pays + 1 for pays in self.pay_table.pays], Fraction(-1))

    @cached_property
    def second_moments(self) -> FastSum:
        return FastSum(self.polynomial, [pays**2 - 1 for pays in self.pay_table.pays], Fraction(1))

    def outcome_chances(self, states: States) -> Array:
        """(outcomes, states)."""
        outcomes = range(len(self.pay_table.pays))
        indicators = ([Fraction(each == outcome) for each in outcomes] for outcome in outcomes)
        return np.array([FastSum(self.polynomial, values, Fraction())(states) for values in indicators])

    def settle(self, cards: Array) -> Array:
        """What one unit wins on real rounds, `cards[slot, round]`. This does not use the polynomial."""
        match = first_match(self.pay_table.conditions, self.game, cards)
        if (match.waits != KNOWN).any():
            raise RuntimeError("the dealing kernel left out a card that the rules draw")
        return np.asarray(np.take([*map(float, self.pay_table.pays), -1.0], match.value))
