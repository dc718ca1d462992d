"""The wagers in which the player chooses, and the cheap estimates that make oracles of them."""

from dataclasses import dataclass, replace

import numpy as np

from betverdict.blackjack.analyser.alternatives import Alternatives, alternatives_to
from betverdict.blackjack.model.findings import WagerKind
from betverdict.blackjack.wagers.main import MainWager
from betverdict.blackjack.wagers.war import WarWager
from betverdict.games.states import States
from betverdict.oracle.expansion import Expansion
from betverdict.oracle.protocol import Map
from betverdict.oracle.sampled import SampledOracle, exact_prices
from betverdict.runtime.arrays import Floats

WAGERS: dict[WagerKind, type[MainWager]] = {"main": MainWager, "war": WarWager}


@dataclass(frozen=True)
class Estimates:
    basic: Expansion
    best: Expansion
    alternatives: Alternatives

    @classmethod
    def of(cls, wager: MainWager, each: Map) -> "Estimates":
        shoe = wager.table.shoe.cards
        wager.price(shoe)  # refuses a shoe that is too small

        def expanded(plays: str, order: int) -> Expansion:
            def evs(states: States) -> Floats:
                return np.asarray(getattr(exact_prices(wager, states, each), plays))

            return Expansion.of(evs, shoe, wager.classes, order)

        basic = expanded("basic", order=2)
        # Best play has a kink wherever a play changes, so its second differences say nothing of a deep shoe.
        best = replace(expanded("best", order=1), together=basic.together)
        return cls(basic, best, alternatives_to(wager.basic, wager.rules, wager.fresh_values))

    def oracle(self, wager: MainWager) -> SampledOracle:
        return SampledOracle(wager, self.basic, self.best, self.alternatives.likely_gain)
