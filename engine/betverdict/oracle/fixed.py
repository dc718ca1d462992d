"""The oracle of a bet that settles on fixed rules: its polynomial, with the pays applied last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from betverdict.errors import InputError
from betverdict.games.evaluate import first_match
from betverdict.games.game import KNOWN, Game, Rounds
from betverdict.games.sights import Shows
from betverdict.games.states import States
from betverdict.model.bet import PayTable
from betverdict.model.cards import Card, Composition, Partition, members
from betverdict.model.price import Price
from betverdict.oracle.expansion import Expansion
from betverdict.oracle.fast import fast_chances
from betverdict.oracle.polynomial import Polynomial
from betverdict.oracle.program import Program, program_for
from betverdict.oracle.protocol import Calibration, Map, Picked, Priced, Prices, SpotCheck
from betverdict.runtime.arrays import Floats

# An EV this near zero is a fair bet plus rounding, and the oracle must not bet on it.
_ROUNDING = {np.dtype(np.float64): 1e-12, np.dtype(np.float32): 3e-7}
_ENOUGH_STATES = 60_000


@dataclass(frozen=True)
class FixedOracle:
    pay_table: PayTable
    game: Game
    shoe: Composition
    polynomial: Polynomial

    @property
    def classes(self) -> Partition:
        return self.polynomial.classes

    @property
    def groups(self) -> Sequence[tuple[Card, ...]]:
        return self.polynomial.used_groups

    def price_of(self, left: Composition) -> Price:
        needed = self.game.cards_needed(left)
        if sum(left) < needed:
            cards = "1 card" if needed == 1 else f"{needed} cards"
            raise InputError(f"no price: a round may need {cards}, and the shoe is down to {sum(left)}")
        return self.price_unchecked(left)

    def price_unchecked(self, left: Composition) -> Price:
        probabilities = tuple(self.polynomial.probabilities(left))
        return Price(
            cards_left=sum(left),
            pays=self.pay_table.pays,
            probabilities=probabilities,
            cards_read=self.polynomial.degree_within(left),
        )

    @cached_property
    def program(self) -> Program:
        return program_for(self.polynomial)

    @cached_property
    def expansion(self) -> Expansion:
        return self._expanded(lambda states: self.evs(self.chances(states)))

    def _expanded(self, evs: Callable[[States], Floats]) -> Expansion:
        self.price_of(self.shoe)  # a shoe with no price is refused in those words
        spare = sum(self.shoe) - max(1, self.polynomial.degree_within(self.shoe))
        if spare < 1:
            raise InputError(
                "shoe: 1 card leaves nothing to count"
                if sum(self.shoe) == 1
                else f"shoe: {sum(self.shoe)} cards leave nothing to count; one round may need them all"
            )
        return Expansion.of(evs, self.shoe, self.classes, order=min(2, spare))

    @property
    def removal(self) -> Expansion:
        return self.expansion

    @property
    def best_expansion(self) -> Expansion:
        return self.expansion

    @cached_property
    def pays(self) -> Floats:
        """Returns the pay of each outcome, and then of a round that matches none."""
        return np.array([*self.pay_table.pays, -1], float)

    @property
    def returns(self) -> list[Fraction]:
        """Returns what one unit gets back on each of the polynomial's outcomes."""
        return [pays + 1 for pays in self.pay_table.pays]

    @property
    def has_formula(self) -> bool:
        return True

    def chances(self, states: States) -> Floats:
        groups = self.polynomial.groups
        left = states.unseen if members(states.classes) == groups else states.left_in(groups)
        return fast_chances(self.polynomial, self.program, left, states.cards_left)

    def fresh_evs(self, shown: Shows | None) -> Floats | float:
        return self.expansion.ev

    def evs(self, chances: Floats) -> Floats:
        evs: Floats = (self.pays[:-1] + 1) @ chances - 1
        evs[np.abs(evs) < _ROUNDING[chances.dtype]] = 0
        return evs

    def second_moments(self, chances: Floats) -> Floats:
        return np.asarray((self.pays[:-1] ** 2 - 1) @ chances + 1)

    def exact(self, states: States) -> Prices:
        prices = [self.price_of(states.composition(state)) for state in range(len(states))]
        evs, second_moments = (np.array([price.moment(power) for price in prices]) for power in (1, 2))
        return Prices(evs, evs, second_moments)

    def spot_check(self, states: States, weights: Floats, evs: Floats, each: Map) -> SpotCheck:
        """The quick price is the exact one. Neighbouring states are so alike that every few will do."""
        step = 1 + len(evs) // _ENOUGH_STATES
        some = np.arange(0, len(evs), step)
        prices = Prices(evs[some], evs[some])
        return SpotCheck(some, step * weights[some], prices, prices, Calibration())

    def price(
        self, picked: Picked, calibration: Calibration, exact_per_shoe: float, random: np.random.Generator
    ) -> Priced:
        chances = self.chances(picked.states)
        evs, second_moments = self.evs(chances), self.second_moments(chances)
        return Priced(np.arange(len(evs)), np.ones(len(evs)), Prices(evs, evs, second_moments))

    def settle(self, rounds: Rounds) -> Floats:
        match = first_match(self.pay_table.conditions, self.game, rounds.cards)
        if (match.waits != KNOWN).any():
            raise RuntimeError("the dealing kernel left out a card that the rules draw")
        return np.asarray(self.pays.take(match.value))

    def exported(self) -> dict[str, object]:
        """Returns the oracle without the pays, so one file serves any pay table."""
        polynomial = self.polynomial
        return {
            "kind": "polynomial",
            "groups": polynomial.groups,
            "terms": polynomial.exported(),
            **self._rounds(),
        }

    def _rounds(self) -> dict[str, int]:
        return {
            "cardsNeeded": self.game.cards_needed(self.shoe),
            "safeDepth": self.game.safe_depth,
            "shortestRound": self.game.fewest_cards_per_round,
        }
