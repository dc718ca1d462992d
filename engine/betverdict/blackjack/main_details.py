"""What is particular to the main game: EV by true count, a bet spread, and when to leave basic strategy."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import get_args

import numpy as np

from betverdict.blackjack.analyser.alternatives import Alternatives
from betverdict.blackjack.indexes import LinearIndexes
from betverdict.blackjack.main_wager import MainWager
from betverdict.blackjack.wager_details import WagerDetails
from betverdict.counts.sample import Sample
from betverdict.model.blackjack import HI_LO, SPREAD, MainDetails, TrueCountRow
from betverdict.model.strategy import ALWAYS, PERFECT_PLAY, Plays, Step, Strategy, true_count_from
from betverdict.runtime.arrays import Floats, Indexes
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.surveyed import Survey
from betverdict.simulate.totals import Totals

_FLOORS = range(-3, 9)  # true counts are rounded down, with an open row at each end
_FROM_ROW = (
    ALWAYS,
    *(true_count_from(HI_LO, floor) for floor in _FLOORS),
)  # each holds in its row and those above
_ROWS = len(_FROM_ROW)
_FEWEST_ROUNDS_IN_A_ROW = 1000


class MainWagerDetails(WagerDetails):
    followed = ("spread",)

    def __init__(self, wager: MainWager, alternatives: Alternatives, survey: Survey, sample: Sample) -> None:
        super().__init__(wager, alternatives, survey, sample)
        self.row_of = np.searchsorted(_FLOORS, self.true_counts, side="right")
        self.bets = _best_bets(self.row_of, sample)
        self.strategies = {
            "spread": Strategy((tuple(map(Step, _FROM_ROW, self.bets / SPREAD)),)),
            "every row": Strategy(((Step(ALWAYS),),)),
            "perfect betting": Strategy.perfect(1, "basic"),
            **{
                f"row {row} {plays}": _only_in(row, plays)
                for row, plays in product(range(_ROWS), get_args(Plays))
            },
        }

    def described(self, replayed: Replayed, deck_counts: tuple[int, ...]) -> dict[str, object]:
        totals, stakes = replayed.totals, self.bets[self.row_of] / SPREAD
        betting, ceiling = totals["perfect betting"].units, totals[PERFECT_PLAY].units
        indexes = LinearIndexes(self.survey, self.true_counts, stakes, self.wager.fresh_values)
        insurance_index, insurance_gain = indexes.insurance()
        main = MainDetails(
            by_true_count=tuple(self._rows(totals)),
            from_betting=betting.per_100(),
            from_play=(ceiling - betting).per_100(),
            betting_share=betting.over(ceiling),
            insurance_index=insurance_index,
            insurance_gain=insurance_gain,
            deviations=indexes.most_valuable(self.alternatives),
        )
        spread = replayed.by_cut.cuts(PERFECT_PLAY, "spread")
        return super().described(replayed, deck_counts) | {"main": main, "spread": spread}

    def _rows(self, totals: Totals) -> Iterator[TrueCountRow]:
        for row, (low, above) in enumerate(pairwise([None, *_FLOORS, None])):
            basic, best = totals[f"row {row} basic"], totals[f"row {row} best"]
            if basic.bets.mean * totals.shoes >= _FEWEST_ROUNDS_IN_A_ROW:
                yield TrueCountRow.model_validate(
                    {
                        "low": low,
                        "high": None if above is None else above - 1,
                        "share": basic.bets.over(totals["every row"].bets),
                        "basic_ev": basic.units.over(basic.bets),
                        "best_ev": best.units.over(best.bets),
                        "bet": self.bets[row],
                    }
                )


def _only_in(row: int, plays: Plays) -> Strategy:
    return Strategy((tuple(map(Step, _FROM_ROW[row : row + 2], (1, 0))),), plays)


def _best_bets(row_of: Indexes, sample: Sample) -> Floats:
    """From 1 to SPREAD. They follow the edge, as Kelly's do, at the scale with the best SCORE."""
    rounds, gains = np.bincount(row_of, sample.weights, _ROWS), np.bincount(row_of, sample.gains, _ROWS)
    edges = np.maximum.accumulate(np.divide(gains, rounds, out=np.full(_ROWS, -1.0), where=rounds > 0))
    ramps = [(edges * scale).round().clip(1, SPREAD) for scale in np.geomspace(100, 10_000, 60)]
    return np.asarray(max(ramps, key=lambda ramp: ramp @ gains / np.sqrt(ramp**2 @ rounds)))
