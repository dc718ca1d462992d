"""The Study: the findings, with the file's names, its published figures and its scenario applied."""

from typing import Literal

from betverdict.model.bet import Bet, BetFile, Wager
from betverdict.model.findings import BetFindings, Findings, WagerFindings
from betverdict.model.record import Estimate, Record
from betverdict.verdict.checks import Check, check
from betverdict.verdict.labels import Verdict, dying_cut, judge
from betverdict.verdict.money import WAYS, Way, Winnings, main_edge, winnings
from betverdict.version import __version__


class WayToPlay(Record):
    winnings: Winnings
    dies_at: int | None


class Dollars(Record):
    stake: float
    main_bet: float
    rounds_per_hour: float
    main_edge: Estimate
    blind_per_hour: Estimate  # on the bet alone, made every round
    count: Winnings
    oracle: Winnings
    ways: dict[Way, WayToPlay]  # of playing the best count, where there is a main bet

    @property
    def main_bet_cost(self) -> float:
        """In units of the stake per 100 rounds. A main bet that favours the player costs nothing."""
        return max(0, 100 * self.main_edge.value * self.main_bet / self.stake)


class Study(Findings):
    format: Literal[1] = 1
    version: str = __version__
    slug: str
    name: str
    checks: tuple[Check, ...]
    dollars: Dollars
    verdict: Verdict


class BetStudy(Study, BetFindings):
    """The study of a single bet."""


class WagerStudy(Study, WagerFindings):
    """The study of the blackjack main game, or of War Blackjack."""


def findings_type(bet: BetFile) -> type[Findings]:
    return BetFindings if isinstance(bet, Bet) else WagerFindings if isinstance(bet, Wager) else Findings


def conclude(bet: BetFile, findings: Findings) -> Study:
    """Arithmetic alone: this is all that runs when only prose or the scenario has changed."""
    findings = _with_given_names(bet, findings)
    scenario, cut, main_game = bet.scenario, findings.own_cut, findings.main_game
    shoes_per_hour = scenario.rounds_per_hour / findings.rounds_per_shoe
    ways = {
        way: WayToPlay(
            winnings=winnings(cut, "count", scenario, main_game, way),
            dies_at=dying_cut(findings, "count", scenario, way),
        )
        for way in (WAYS if scenario.main_bet and findings.best_count else ())
    }
    study = BetStudy if isinstance(bet, Bet) else WagerStudy if isinstance(bet, Wager) else Study
    return study(
        **dict(findings),
        slug=bet.slug,
        name=bet.name,
        checks=tuple(check(published, findings) for published in bet.published),
        dollars=Dollars(
            stake=scenario.stake,
            main_bet=scenario.main_bet,
            rounds_per_hour=scenario.rounds_per_hour,
            main_edge=main_edge(scenario, main_game),
            blind_per_hour=findings.blind_units_per_shoe.times(scenario.stake * shoes_per_hour),
            count=winnings(cut, "count", scenario, main_game),
            oracle=winnings(cut, "oracle", scenario, main_game),
            ways=ways,
        ),
        verdict=judge(findings, scenario),
    )


def _with_given_names(bet: BetFile, findings: Findings) -> Findings:
    """A given count keeps its name. A fitted count that has the same one gives way."""
    names = [count.name for count in bet.counts]

    def fitted_name(name: str) -> str:
        return fitted_name(f"{name} (fitted)") if name in names else name

    given = iter(names)
    counts = tuple(
        count.model_copy(update={"name": next(given) if count.origin == "given" else fitted_name(count.name)})
        for count in findings.counts
    )
    best_count = findings.best_count and fitted_name(findings.best_count)
    return findings.model_copy(update={"counts": counts, "best_count": best_count})
