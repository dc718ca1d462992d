"""When to leave basic strategy, by the Hi-Lo true count."""

import numpy as np

from betverdict.blackjack.analyser.alternatives import Alternatives
from betverdict.blackjack.analyser.basic_strategy import KIND_NAMES
from betverdict.blackjack.analyser.hands import ACE, TEN
from betverdict.model.blackjack import HI_LO, Deviation
from betverdict.model.record import Estimate
from betverdict.model.tags import tags_by_card
from betverdict.runtime.arrays import Floats, Integers
from betverdict.simulate.surveyed import Survey

_MOST_DEVIATIONS = 12
_HI_LO_BY_VALUE = np.array(tags_by_card(HI_LO))[:40:4]


class LinearIndexes:
    """First-order estimates: a choice's gain is taken to be a straight line in the Hi-Lo true count."""

    def __init__(self, survey: Survey, true_counts: Floats, stakes: Floats, fresh: Integers) -> None:
        self.survey, self.true_counts, self.stakes, self.fresh = survey, true_counts, stakes, fresh

    def line(self, gain: float, effects: Floats, cards: Floats) -> tuple[float, float]:
        """The index, and the gain for each point of true count past it."""
        left = (self.fresh - cards).clip(0)
        tags, size = _HI_LO_BY_VALUE - np.average(_HI_LO_BY_VALUE, weights=left), left.sum()
        slope = (left * tags) @ effects / ((left * tags) @ tags or 1) * (size - 1) / 52
        return (_HI_LO_BY_VALUE @ cards * 52 / size - gain / slope, slope) if slope else (0, 0)

    def worth(self, chance: float, index: float, slope: float, some: slice = slice(None)) -> Floats:
        return np.asarray(
            100 * chance * self.stakes[some] * (slope * (self.true_counts[some] - index)).clip(0)
        )

    def gain(self, chance: float, index: float, slope: float) -> Estimate:
        return self.survey.ratio(self.worth(chance, index, slope), 1)

    def insurance(self) -> tuple[float | None, Estimate]:
        """Half a bet, paid 2 to 1 if the card under the ace is a ten."""
        ace, size = np.eye(10)[ACE], self.fresh.sum() - 1
        tens_after = (self.fresh[TEN] - np.eye(10)[TEN]) / (size - 1)
        index, slope = self.line(
            1.5 * self.fresh[TEN] / size - 0.5, 1.5 * (tens_after - self.fresh[TEN] / size), ace
        )
        return index if slope > 0 else None, self.gain(self.fresh[ACE] / self.fresh.sum(), index, slope)

    def most_valuable(self, alternatives: Alternatives) -> tuple[Deviation, ...]:
        rows = zip(
            alternatives.chances, alternatives.gains, alternatives.effects, alternatives.cards, strict=True
        )
        lines = {
            choice: (chance, *self.line(*rest))
            for choice, (chance, *rest) in zip(alternatives.choices, rows, strict=True)
        }
        a_tenth = slice(None, None, 10)
        shortlist = sorted(
            lines, key=lambda choice: -self.worth(*lines[choice], a_tenth) @ self.survey.weights[a_tenth]
        )[:_MOST_DEVIATIONS]
        deviations = [
            Deviation(
                kind=KIND_NAMES[choice.kind],
                number=choice.number,
                up=choice.up + 1,
                usual=choice.usual,
                instead=choice.instead,
                index=lines[choice][1],
                when_above=lines[choice][2] > 0,
                gain_per_100=self.gain(*lines[choice]),
            )
            for choice in shortlist
        ]
        return tuple(
            sorted(
                (each for each in deviations if each.gain_per_100.value > 0),
                key=lambda each: -each.gain_per_100.value,
            )
        )
