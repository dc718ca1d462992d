"""What is particular to the main game: EV by true count, and where its ceiling comes from."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import get_args

from betverdict.blackjack.model.findings import MainDetails, TrueCountRow
from betverdict.blackjack.wagers.details import WagerDetails
from betverdict.blackjack.wagers.main import MainWager
from betverdict.blackjack.wagers.rule_worth import worth_of_rules
from betverdict.counts.sample import Sample
from betverdict.model.strategy import ALWAYS, PERFECT_PLAY, Plays, Step, Strategy, true_count_from
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.surveyed import Survey
from betverdict.simulate.totals import Totals

_FLOORS = range(-3, 9)  # from a fresh shoe's true count, rounded down, with an open row at each end
_FEWEST_ROUNDS_IN_A_ROW = 1000


class MainWagerDetails(WagerDetails):
    def __init__(self, wager: MainWager, survey: Survey, sample: Sample) -> None:
        super().__init__(wager, survey, sample)
        self.floors = [floor + round(self.hi_lo.start * 52 / wager.table.shoe.size) for floor in _FLOORS]
        # Each of these holds in its own row and in those above.
        from_row = (ALWAYS, *(true_count_from(self.hi_lo, floor) for floor in self.floors))
        self.strategies = {
            "every row": Strategy(((Step(ALWAYS),),)),
            "perfect betting": Strategy.perfect(1, "basic"),
            **{
                f"row {row} {plays}": Strategy((tuple(map(Step, from_row[row : row + 2], (1, 0))),), plays)
                for row, plays in product(range(len(from_row)), get_args(Plays))
            },
        }

    def described(self, replayed: Replayed, deck_counts: tuple[int, ...]) -> dict[str, object]:
        totals = replayed.totals
        betting, ceiling = totals["perfect betting"].units, totals[PERFECT_PLAY].units
        main = MainDetails(
            worth_of_rules=worth_of_rules(self.wager.rules, self.wager.table.shoe),
            by_true_count=tuple(self._rows(totals)),
            from_betting=betting.per_100(),
            from_play=(ceiling - betting).per_100(),
            betting_share=betting.over(ceiling),
        )
        return super().described(replayed, deck_counts) | {"main": main}

    def _rows(self, totals: Totals) -> Iterator[TrueCountRow]:
        for row, (low, above) in enumerate(pairwise([None, *self.floors, None])):
            basic, best = totals[f"row {row} basic"], totals[f"row {row} best"]
            if basic.bets.mean * totals.shoes >= _FEWEST_ROUNDS_IN_A_ROW:
                yield TrueCountRow.model_validate(
                    {
                        "low": low,
                        "high": None if above is None else above - 1,
                        "share": basic.bets.over(totals["every row"].bets),
                        "basic_ev": basic.units.over(basic.bets),
                        "best_ev": best.units.over(best.bets),
                    }
                )
