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

# What the exact sample may add to the variance that the shoes themselves give a win, as a share of that.
_ADDS_TO_A_HEADLINE, _ADDS_TO_THE_WORKING = 0.3, 4
_MOST_EXACT_PER_SHOE = 1 / 60
_FEWEST_EXACT_ROUNDS = 100


def share_to_price(rounds_per_shoe: float, shoes: int = MOST_SHOES) -> float:
    """Returns the share of the rounds dealt. A short shoe, or a short replay, is priced whole."""
    return max(_SHARE_PRICED, max(_FEWEST_PRICED_IN_A_SHOE, _FEWEST_PRICED_ROUNDS / shoes) / rounds_per_shoe)


class ReplaySize:
    def __init__(
        self, ceiling: Total, count: Total | None, noises: Sequence[Noise], a_plan_leads: bool = False
    ) -> None:
        """The wins are those of a replay of the fitting shoes, in which no estimate was corrected."""
        of_ceiling, of_count = sum(each.of_ceiling for each in noises), sum(each.of_count for each in noises)
        self.win, self.noise = (count, of_count) if count else (ceiling, of_ceiling)

        def exact_to_add(share: float, win: Total, noise: float) -> float:
            return min(_MOST_EXACT_PER_SHOE, noise / (share * max(_variance(win), 1e-12)))

        self.exact_for_a_headline = exact_to_add(_ADDS_TO_A_HEADLINE, self.win, self.noise)
        self.usual_exact_per_shoe = max(
            exact_to_add(_ADDS_TO_THE_WORKING, ceiling, of_ceiling),
            exact_to_add(_ADDS_TO_THE_WORKING if a_plan_leads else _ADDS_TO_A_HEADLINE, self.win, self.noise),
        )

    def exact_per_shoe(self, shoes: int) -> float:
        """It follows from the shoes alone, so that their number is enough to reproduce a study."""
        return max(self.usual_exact_per_shoe, _FEWEST_EXACT_ROUNDS / shoes)

    def shoes_for(self, precision: float) -> int:
        rounds = float(self.win.totals.rounds.mean)
        error = (
            precision * max(float(self.win.mean), SMALLEST_MEASURED_WIN / 100 * rounds) / TWO_SIDED_95_PERCENT
        )
        variance = _variance(self.win) + (self.noise and self.noise / self.exact_for_a_headline)
        most = min(MOST_SHOES, USUAL_MOST_SHOES * (DEFAULT_PRECISION / precision) ** 2)
        return SHOE_STEP * max(1, ceil(min(MARGIN * variance / error**2, most) / SHOE_STEP))


def _variance(win: Total) -> float:
    """Returns the variance of one shoe's win, beyond what its number of rounds accounts for."""
    return (win.per_round().error * float(win.totals.rounds.mean)) ** 2 * win.totals.shoes
