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
from betverdict.counts.retuning import leads_in_steps, retuned_card, row_of
from betverdict.counts.sample import Sample
from betverdict.model.count_cards import CountCard
from betverdict.model.strategy import count_of
from betverdict.runtime.arrays import Floats

_SHARES_OF_THE_PRICE = np.arange(1, 9) / 7
_ROUNDS_TO_FIND_THE_PRICE = 3

CountCards = tuple[CountCard | None, ...]  # one for each bet on offer


class Counted(NamedTuple):
    """This is one bet's card, and the states on which it bets."""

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
        """Returns the win of a shoe, and the sum of its rounds' second moments."""
        weights = self.sample.weights * bets(count_of(card), self.sample.states)
        return np.array([weights @ self.sample.evs, weights @ self.second_moments])


def _price_of_risk(counted: Sequence[Counted]) -> float:
    """Returns the price of risk with no main bet."""
    price = 0.0
    for _ in range(_ROUNDS_TO_FIND_THE_PRICE):
        cards = (each.waiting(price) if price else each.card for each in counted)
        units, risk = sum(map(Counted.moments, counted, cards), np.zeros(2))
        if units <= 0 or risk <= 0:
            break
        price = units / (2 * risk)
    return price


def steadiness(card: CountCard, sample: Sample, second_moments: Floats) -> float:
    """Returns a shoe's win, squared, over its risk, at the best later triggers.

    It goes as one over the least N0.
    """
    count = count_of(card)
    leads = leads_in_steps(count, sample.states)
    if not len(made := np.flatnonzero(leads >= 0)):
        return 0
    steps, rows = leads[made].astype(np.int64), np.arange(len(count.thresholds))
    width = steps.max() + 2  # the last step is for never betting
    cells = row_of(count, sample.states.cards_left[made]) * width + steps
    wins, risks = (
        np.bincount(cells, each, len(rows) * width).reshape(-1, width)[:, ::-1].cumsum(axis=1)
        for each in (sample.gains[made], sample.weights[made] * second_moments[made])
    )
    price = best = 0.0
    for _ in range(_ROUNDS_TO_FIND_THE_PRICE):
        chosen = rows, (wins - price * risks).argmax(axis=1)
        units, risk = wins[chosen].sum(), risks[chosen].sum()
        if units <= 0 or risk <= 0:
            break
        price, best = units / (2 * risk), max(best, units**2 / risk)
    return best


def later_triggers(counted: Sequence[Counted | None]) -> list[CountCards]:
    """Returns the triggers, from the soonest to the latest.

    Each bets on fewer of the fitting states than the one before.
    """
    live = [each for each in counted if each]
    price = _price_of_risk(live)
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
