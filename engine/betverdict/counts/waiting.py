"""Later triggers for a count, among which is the one with the least N0.

N0 is the variance over the square of the mean, so it is least when a round is bet only if its EV passes its
second moment times mean / (2 variance). The main bet's cost lowers that price of risk, and is not known
here. So triggers are fitted at several prices, from nothing to a little past that of a game with no main bet.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from betverdict.counts.play import bets
from betverdict.counts.retuning import retuned_card
from betverdict.counts.sample import Sample
from betverdict.model.count_cards import CountCard
from betverdict.model.strategy import count_of
from betverdict.runtime.arrays import Floats

_SHARES_OF_THE_PRICE = np.arange(1, 9) / 7
_ROUNDS_TO_FIND_THE_PRICE = 3

CountCards = tuple[CountCard | None, ...]  # one for each bet on offer


class Counted(NamedTuple):
    """One bet's card, and the states on which it bets."""

    card: CountCard
    sample: Sample
    second_moments: Floats

    @classmethod
    def of(cls, card: CountCard, sample: Sample, second_moments: Floats) -> "Counted | None":
        made = np.flatnonzero(bets(count_of(card), sample.states))
        return cls(card, sample.take(made), second_moments[made]) if len(made) else None

    def waiting(self, price_of_risk: float) -> CountCard:
        charged = self.sample.evs - price_of_risk * self.second_moments
        return retuned_card(self.card, replace(self.sample, evs=charged))

    def moments(self, card: CountCard) -> Floats:
        """The win of a shoe, and the sum of its rounds' second moments."""
        weights = self.sample.weights * bets(count_of(card), self.sample.states)
        return np.array([weights @ self.sample.evs, weights @ self.second_moments])


def _price_of_risk(counted: Sequence[Counted]) -> tuple[float, float]:
    """With no main bet. Then the most steadiness met on the way to it."""
    price = best = 0.0
    for _ in range(_ROUNDS_TO_FIND_THE_PRICE):
        cards = (each.waiting(price) if price else each.card for each in counted)
        units, risk = sum(map(Counted.moments, counted, cards), np.zeros(2))
        if units <= 0 or risk <= 0:
            break
        price, best = units / (2 * risk), max(best, units**2 / risk)
    return price, best


def steadiness(counted: Counted | None) -> float:
    """It goes as one over the least N0 that the count can reach."""
    return _price_of_risk([counted])[1] if counted else 0


def later_triggers(counted: Sequence[Counted | None]) -> list[CountCards]:
    """From the soonest to the latest. Each bets on fewer of the fitting states than the one before."""
    live = [each for each in counted if each]
    price, _ = _price_of_risk(live)
    later, least_risk = [], sum(each.moments(each.card)[1] for each in live)
    for share in _SHARES_OF_THE_PRICE if price else ():
        cards = tuple(each and each.waiting(share * price) for each in counted)
        units, risk = sum(
            (each.moments(card) for each, card in zip(counted, cards, strict=True) if each and card),
            np.zeros(2),
        )
        if units > 0 and risk < least_risk:
            later.append(cards)
            least_risk = risk
    return later
