"""The rules that give a bet its label."""

from typing import Literal, get_args

from betverdict.model.bet import Scenario
from betverdict.model.findings import PLAYERS, Cut, Player, Replay
from betverdict.model.record import Estimate, Record
from betverdict.verdict.money import Way, Winnings, gross_and_net, winnings

Label = Literal["beatable", "marginal", "computer-only", "unbeatable"]

LABELS: tuple[Label, ...] = get_args(Label)

LEAST_WIN_PER_100 = 0.01
LONGEST_N0 = 150_000
ERRORS_FOR_95_PERCENT = 1.645  # one-sided
CLOSE_CALL_ERRORS = 2


class Verdict(Record):
    label: Label
    count: str | None  # the recommended count, where one wins
    close_to: Label | None  # the label that sampling error could have given instead
    dies_at: int | None  # the fewest cards behind the cut at which the winning strategy stops winning


def judge(replay: Replay, scenario: Scenario) -> Verdict:
    count, oracle = (winnings(replay.own_cut, player, scenario, replay.main_game) for player in PLAYERS)
    label = _label(count, oracle)
    neighbours = (_label(count, oracle, errors) for errors in (-CLOSE_CALL_ERRORS, CLOSE_CALL_ERRORS))
    return Verdict(
        label=label,
        count=replay.best_count if wins(count) else None,
        close_to=next((other for other in neighbours if other != label), None),
        dies_at=dying_cut(replay, "count" if wins(count) else "oracle", scenario),
    )


def dying_cut(replay: Replay, player: Player, scenario: Scenario, way: Way = "every-round") -> int | None:
    """Moves the cut card forward until the win is too small. None if the player never wins, or never stops.

    The cut is chosen on the fitting shoes, by their mean win.
    """

    def results(cut: Cut) -> tuple[Estimate, Estimate]:
        return gross_and_net(cut, player, scenario, replay.main_game, way)

    if not _clears(results(replay.own_cut)):
        return None
    losing = (
        cut for cut in replay.fitting_cuts if min(each.value for each in results(cut)) < LEAST_WIN_PER_100
    )
    return next((cut.cards_behind_cut for cut in losing), None)


def wins(result: Winnings, errors: float = 0) -> bool:
    """`errors` moves the estimate first. A main bet that favours the player earns the side bet no credit."""
    return _clears((result.gross_per_100, result.net_per_100), errors)


def _clears(both: tuple[Estimate, Estimate], errors: float = 0) -> bool:
    worse = min(reversed(both), key=lambda estimate: estimate.value)
    value = worse.value + errors * worse.error
    return value >= LEAST_WIN_PER_100 and value > ERRORS_FOR_95_PERCENT * worse.error


def _label(count: Winnings, oracle: Winnings, errors: float = 0) -> Label:
    if not wins(count, errors):
        return "computer-only" if wins(oracle, errors) else "unbeatable"
    if count.long_run is None:
        return "beatable" if count.deviation_per_hour == 0 else "marginal"
    n0 = count.long_run.n0
    return "beatable" if n0.value - errors * n0.error <= LONGEST_N0 else "marginal"
