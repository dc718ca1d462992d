"""Makes an oracle of one whose exact price is too dear for every round.

Every round gets a cheap estimate, and a sample is also priced exactly. A sampled round adds its exact price
and takes away its estimate, both over its chance of being picked. This difference estimator leaves every sum
unbiased, and since the corrections land in the totals of their shoes, the errors include the sampling.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from betverdict.games.game import Game, Rounds
from betverdict.games.sights import Shows
from betverdict.games.states import States
from betverdict.model.cards import Card, Composition, Partition, members
from betverdict.oracle.expansion import Expansion
from betverdict.oracle.protocol import Calibration, Map, Picked, Priced, Prices, SpotCheck
from betverdict.runtime.arrays import Floats
from betverdict.runtime.sampling import pick, rate_for

SPOT_CHECKS = 64
_NEARLY_GOOD = -0.005
_POOR_ROUND_INTEREST = 0.2
_PAST_THE_CUT_INTEREST = 0.15
_DEEPEST_INTEREST = 6


class DearOracle(Protocol):
    @property
    def game(self) -> Game: ...

    def exact(self, left: Composition) -> tuple[float, float]:
        """Returns the basic EV, and the best."""

    def settle(self, rounds: Rounds) -> Floats: ...


def exact_prices(dear: DearOracle, states: States, each: Map) -> Prices:
    shoes = [states.composition(state) for state in range(len(states))]
    basic, best = np.reshape(list(each(dear.exact, shoes)), (-1, 2)).T
    return Prices(basic, best)


@dataclass(frozen=True)
class SampledOracle:
    dear: DearOracle
    expansion: Expansion
    best_expansion: Expansion
    likely_gain: Callable[[States], Floats]  # of best play, to within a scale

    @property
    def game(self) -> Game:
        return self.dear.game

    @property
    def classes(self) -> Partition:
        return self.expansion.classes

    @property
    def groups(self) -> Sequence[tuple[Card, ...]]:
        return members(self.classes)

    @property
    def removal(self) -> Expansion:
        return self.best_expansion

    def fresh_evs(self, shown: Shows | None) -> Floats | float:
        return self.expansion.ev

    def chances(self, states: States) -> Floats:
        """There are no pays to apply, so the one line is the estimate itself."""
        return self.expansion(states)[None]

    def evs(self, chances: Floats) -> Floats:
        return np.asarray(chances[0], float)

    def exact(self, states: States) -> Prices:
        return exact_prices(self.dear, states, map)

    def spot_check(self, states: States, weights: Floats, evs: Floats, each: Map) -> SpotCheck:
        """The states are picked as a replay picks them, so that their surprises tell how noisy it will be."""
        interest = weights * self._interest(states, evs)
        chances = np.minimum(1, interest * rate_for(interest, SPOT_CHECKS))
        which = pick(chances, np.zeros(len(evs), np.int32), np.random.default_rng(0))
        some, stands_for = states.take(which), weights[which] / chances[which]
        exact, likely_gain = exact_prices(self.dear, some, each), self.likely_gain(some)
        scale = stands_for @ (exact.best - exact.basic) / (stands_for @ likely_gain or 1)
        quick = Prices(evs[which], evs[which] + scale * likely_gain)
        return SpotCheck(which, stands_for, quick, exact, Calibration(scale, interest.sum()))

    def price(
        self, picked: Picked, calibration: Calibration, exact_per_shoe: float, random: np.random.Generator
    ) -> Priced:
        states, basic = picked.states, self.expansion(picked.states)
        best = basic + calibration.gain_scale * self.likely_gain(states)
        interest = picked.weights * self._interest(states, basic)
        interest *= np.where(picked.played, 1, _PAST_THE_CUT_INTEREST)
        chances = np.minimum(1, interest * exact_per_shoe / calibration.interest_per_shoe)
        sampled = pick(chances, picked.shoe_of, random)
        exact, estimate_weights = self.exact(states.take(sampled)), np.ones(len(states))
        estimate_weights[sampled] -= 1 / chances[sampled]
        return Priced(
            np.insert(np.arange(len(states)), sampled, sampled),
            np.insert(estimate_weights, sampled, 1 / chances[sampled]),
            Prices(np.insert(basic, sampled, exact.basic), np.insert(best, sampled, exact.best)),
        )

    def _interest(self, states: States, evs: Floats) -> Floats:
        """The estimate errs most where the shoe is deep, and that matters most where the bet may be good."""
        depth = np.minimum(_DEEPEST_INTEREST, self.expansion.fresh.sum() / states.cards_left - 0.9)
        return np.asarray(depth * np.where(evs > _NEARLY_GOOD, 1, _POOR_ROUND_INTEREST))

    def settle(self, rounds: Rounds) -> Floats:
        return self.dear.settle(rounds)

    def exported(self) -> dict[str, object]:
        return {
            "kind": "expansion",
            "cardsNeeded": self.game.safe_depth,
            "classes": self.expansion.classes,
            "fresh": self.expansion.fresh.tolist(),
            "ev": self.expansion.ev,
            "effects": self.expansion.effects.tolist(),
            "together": self.expansion.together.tolist(),
        }
