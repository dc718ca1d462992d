"""The Study: the findings, with the file's names, its published figures and its scenario applied."""

from math import hypot
from typing import Literal, Self

from pydantic import Field

from betverdict.model.bet import STANDARD, Bet, BetFile, Combination, Wager
from betverdict.model.findings import AtCut, BetFindings, CountResult, Findings, LaterTrigger, WagerFindings
from betverdict.model.record import Estimate, Record
from betverdict.verdict.checks import Check
from betverdict.verdict.grounds import wins_after
from betverdict.verdict.labels import Verdict
from betverdict.verdict.money import Way, Winnings
from betverdict.verdict.plans import PlanResult
from betverdict.version import __version__

_ROUNDING = 1e-9


def withholds_offers(findings: Findings) -> bool:
    """Returns whether the table itself withholds the bet on some rounds that we could price."""
    return findings.offered.value + findings.left_out.value < 1 - _ROUNDING


class WayToPlay(Record):
    winnings: Winnings
    dies_at: int | None


class Dollars(Record):
    stake: float
    main_bet: float
    rounds_per_hour: float
    main_edge: Estimate
    main_bet_cost: float = 0  # in units of the stake per 100 rounds
    blind_per_hour: Estimate  # on the bet alone, made every round
    count: Winnings  # at its own trigger, which is set for the most money
    steadiest: Winnings | None  # at `verdict.steadiest`
    oracle: Winnings
    ways: dict[Way, WayToPlay]  # of playing the best count at its own trigger, where there is a main bet

    @property
    def headline(self) -> Winnings:
        """Returns the count at the trigger that the verdict goes by."""
        return self.steadiest or self.count

    def net_per_hour(self, units_per_100: Estimate, stake: float | None = None) -> Estimate:
        """Returns the net win of a gross win. At another stake, the main bet stays the scenario's."""
        gross = units_per_100.times((stake or self.stake) * self.rounds_per_hour / 100)
        cost = self.main_edge.times(float(self.main_bet * self.rounds_per_hour))
        return Estimate(value=gross.value - cost.value, error=hypot(gross.error, cost.error))


class Study(Findings):
    format: Literal[1] = 1
    version: str = __version__
    slug: str
    name: str
    pay_table: str = STANDARD
    decks: int | None = None
    shoe_size: int  # in cards
    checks: tuple[Check, ...]
    dollars: Dollars
    verdict: Verdict
    plans: tuple[PlanResult, ...] = ()
    # Another table may call for another trigger, which is chosen on the fitting shoes.
    other_triggers: tuple[LaterTrigger, ...] = Field(default=(), exclude_if=lambda each: not each)
    count_when_fitted: dict[int, AtCut] = Field(default_factory=dict, exclude_if=lambda each: not each)

    def as_published(self) -> Self:
        """Returns the study without the triggers for other tables, which would nearly double it."""
        return self.model_copy(update={"other_triggers": (), "count_when_fitted": {}})

    @property
    def team_wins(self) -> bool:
        return self.team is not None and wins_after(self.dollars.main_bet_cost, self.team.units_per_100)

    @property
    def steadier(self) -> LaterTrigger | None:
        """Returns the steadiest trigger, unless that is the count's own."""
        return self.later_triggers[0] if self.later_triggers else None

    @property
    def headline(self) -> CountResult | LaterTrigger | None:
        """Returns the best count at the trigger that the verdict goes by."""
        return self.steadier or self.count_named(self.best_count)


class BetStudy(Study, BetFindings):
    """This is the study of a single bet."""


class WagerStudy(Study, WagerFindings):
    """This is the study of the blackjack main game, or of War Blackjack."""


def findings_type(bet: BetFile) -> type[Findings]:
    return _TYPES[type(bet)][0]


def study_type(bet: BetFile) -> type[Study]:
    return _TYPES[type(bet)][1]


_TYPES: dict[type, tuple[type[Findings], type[Study]]] = {
    Bet: (BetFindings, BetStudy),
    Wager: (WagerFindings, WagerStudy),
    Combination: (Findings, Study),
}
