"""What is particular to the main game: EV by true count, a bet spread, and when to leave basic strategy."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from betverdict.blackjack.analyser.alternatives import Alternatives
from betverdict.blackjack.analyser.basic_strategy import KIND_NAMES
from betverdict.blackjack.analyser.hands import ACE, TEN
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.blackjack import HI_LO, SPREAD, Deviation, MainDetails, TrueCountRow
from betverdict.model.record import Estimate
from betverdict.model.tags import tags_by_card
from betverdict.simulate.totals import BETS, UNITS, Entries, Totals
from betverdict.study.lineup import ORACLE, ROUNDS
from betverdict.study.sampled_replay import Estimated
from betverdict.study.survey import Survey

_FLOORS = range(-3, 9)  # true counts are rounded down, with an open row at each end
_ROWS = len(_FLOORS) + 1
_FEWEST_ROUNDS_IN_A_ROW = 1000
_MOST_DEVIATIONS = 12
_HI_LO_BY_VALUE = np.array(tags_by_card(HI_LO))[:40:4]


def hi_lo_true_count(states: States) -> Array:
    return np.asarray(states.running_count(tags_by_card(HI_LO)) * 52 / states.cards_left)


def _row_of(states: States) -> Array:
    return np.searchsorted(_FLOORS, hi_lo_true_count(states), side="right")


@dataclass(frozen=True)
class MainExtras:
    ramp: Array  # the bet in each row, from 1 to SPREAD

    @classmethod
    def fit(cls, survey: Survey) -> "MainExtras":
        """Bets follow the edge, as Kelly's do, at the scale that gives the best ratio of win to deviation."""
        sample, row = survey.sample, _row_of(survey.sample.states)
        rounds, gains = np.bincount(row, sample.weights, _ROWS), np.bincount(row, sample.gains, _ROWS)
        edges = np.maximum.accumulate(np.divide(gains, rounds, out=np.full(_ROWS, -1.0), where=rounds > 0))
        ramps = [(edges * scale).round().clip(1, SPREAD) for scale in np.geomspace(100, 10_000, 60)]
        return cls(max(ramps, key=lambda ramp: ramp @ gains / np.sqrt(ramp**2 @ rounds)))

    def __call__(self, estimated: Estimated) -> list[Entries]:
        """The spread, perfect betting with basic strategy, then each row under basic and under best play."""
        row, best = _row_of(estimated.states), estimated.unbiased(lambda best, basic: best)
        betting = estimated.unbiased(lambda best, basic: basic.clip(0))
        entries = [
            estimated.entries(self.ramp[row] / SPREAD),
            estimated.entries(estimated.rough[1] > 0, betting),
        ]
        for each in range(_ROWS):
            entries += [estimated.entries(row == each), estimated.entries(row == each, best * (row == each))]
        return entries

    def details(
        self, totals: Totals, first: int, survey: Survey, alternatives: Alternatives, fresh: Array
    ) -> MainDetails:
        """`first` is the spread's place among the strategies."""
        betting, per_100 = (first + 1, UNITS), 100 / totals.mean(ROUNDS)
        indexes = _Indexes(survey, self.ramp[_row_of(survey.sample.states)] / SPREAD, fresh)
        insurance_index, insurance_gain = indexes.insurance()
        return MainDetails(
            by_true_count=tuple(self._rows(totals, first + 2)),
            from_betting=totals.per_shoe(betting).times(per_100),
            from_play=totals.combination((1, (ORACLE, UNITS)), (-1, betting)).times(per_100),
            betting_share=totals.ratio(betting, (ORACLE, UNITS)),
            insurance_index=insurance_index,
            insurance_gain=insurance_gain,
            deviations=indexes.most_valuable(alternatives),
        )

    def _rows(self, totals: Totals, first: int) -> Iterator[TrueCountRow]:
        for row, (low, above) in enumerate(pairwise([None, *_FLOORS, None])):
            basic, rounds = first + 2 * row, (first + 2 * row, BETS)
            if totals.mean(rounds) * totals.shoes >= _FEWEST_ROUNDS_IN_A_ROW:
                yield TrueCountRow.model_validate(
                    {
                        "low": low,
                        "high": None if above is None else above - 1,
                        "share": totals.ratio(rounds, ROUNDS),
                        "basic_ev": totals.ratio((basic, UNITS), rounds),
                        "best_ev": totals.ratio((basic + 1, UNITS), rounds),
                        "bet": self.ramp[row],
                    }
                )


class _Indexes:
    """First-order estimates: a choice's gain is taken to be a straight line in the Hi-Lo true count."""

    def __init__(self, survey: Survey, stakes: Array, fresh: Array) -> None:
        self.survey, self.stakes, self.fresh = survey, stakes, fresh
        self.true_counts = hi_lo_true_count(survey.sample.states)

    def line(self, gain: float, effects: Array, cards: Array) -> tuple[float, float]:
        """The index, and the gain for each point of true count past it."""
        left = (self.fresh - cards).clip(0)
        tags, size = _HI_LO_BY_VALUE - np.average(_HI_LO_BY_VALUE, weights=left), left.sum()
        slope = (left * tags) @ effects / ((left * tags) @ tags or 1) * (size - 1) / 52
        return (_HI_LO_BY_VALUE @ cards * 52 / size - gain / slope, slope) if slope else (0, 0)

    def worth(self, chance: float, index: float, slope: float, some: slice = slice(None)) -> Array:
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
        shortlist = sorted(lines, key=lambda choice: -self.worth(*lines[choice], a_tenth).sum())[
            :_MOST_DEVIATIONS
        ]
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
