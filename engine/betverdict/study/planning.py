"""How much a replay is to do. All is settled on the fitting shoes, and none on the replay's own luck."""

from collections.abc import Sequence
from math import ceil

from betverdict.model.findings import (
    DEFAULT_PRECISION,
    MOST_SHOES,
    SHOE_STEP,
    SMALLEST_MEASURED_WIN,
    USUAL_MOST_SHOES,
)
from betverdict.simulate.totals import Total
from betverdict.study.fit import Noise

TWO_SIDED_95_PERCENT = 1.96
MARGIN = 1.15  # the fitting shoes give the win and its spread only roughly

_SHARE_PRICED = 0.06
_FEWEST_PRICED_IN_A_SHOE = 3
_FEWEST_PRICED_ROUNDS = 100_000

_EXACT_SAMPLE_ADDS = 0.3  # to the variance that the shoes themselves give a win
_MOST_EXACT_PER_SHOE = 1 / 60
_FEWEST_EXACT_ROUNDS = 100
_ONE_IN_IF_A_PLAN_LEADS = 8


def share_to_price(rounds_per_shoe: float, shoes: int = MOST_SHOES) -> float:
    """Of the rounds dealt. A short shoe, or a short replay, is priced whole."""
    return max(_SHARE_PRICED, max(_FEWEST_PRICED_IN_A_SHOE, _FEWEST_PRICED_ROUNDS / shoes) / rounds_per_shoe)


class Plan:
    def __init__(
        self, ceiling: Total, count: Total | None, noises: Sequence[Noise], a_plan_leads: bool = False
    ) -> None:
        """The wins are those of a replay of the fitting shoes, in which no estimate was corrected.

        Where a plan leads the page, a back-counter gets as many shoes, but a smaller exact sample.
        """
        self.one_in = _ONE_IN_IF_A_PLAN_LEADS if a_plan_leads else 1
        of_ceiling, of_count = sum(each.of_ceiling for each in noises), sum(each.of_count for each in noises)
        self.win, self.noise = (count, of_count) if count else (ceiling, of_ceiling)
        wanted = (
            noise / (_EXACT_SAMPLE_ADDS * max(_variance(win), 1e-12))
            for win, noise in ((ceiling, of_ceiling), (self.win, self.noise))
        )
        self.usual_exact_per_shoe = min(_MOST_EXACT_PER_SHOE, max(wanted))

    def exact_per_shoe(self, shoes: int) -> float:
        """It follows from the shoes alone, so that their number is enough to reproduce a study."""
        return max(self.usual_exact_per_shoe / self.one_in, _FEWEST_EXACT_ROUNDS / shoes)

    def shoes_for(self, precision: float) -> int:
        rounds = float(self.win.totals.rounds.mean)
        error = (
            precision * max(float(self.win.mean), SMALLEST_MEASURED_WIN / 100 * rounds) / TWO_SIDED_95_PERCENT
        )
        variance = _variance(self.win) + (self.noise and self.noise / self.usual_exact_per_shoe)
        most = min(MOST_SHOES, USUAL_MOST_SHOES * (DEFAULT_PRECISION / precision) ** 2)
        return SHOE_STEP * max(1, ceil(min(MARGIN * variance / error**2, most) / SHOE_STEP))


def _variance(win: Total) -> float:
    """Of one shoe's win, beyond what its number of rounds accounts for."""
    return (win.per_round().error * float(win.totals.rounds.mean)) ** 2 * win.totals.shoes
