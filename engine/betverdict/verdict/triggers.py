"""The choice of the steadiest trigger, which depends on the scenario's main bet."""

from betverdict.model.bet import Scenario
from betverdict.model.findings import AtCut, LaterTrigger, Replay
from betverdict.verdict.labels import makes_the_least_win
from betverdict.verdict.money import round_of


def steadier_trigger(replay: Replay, scenario: Scenario) -> LaterTrigger | None:
    """Of the triggers that make the least win on the fitting shoes, the one with the least N0 there.

    None stands for the count's own, which also takes a tie.
    """
    if replay.fitting_own_cut is None:
        return None
    triggers: list[tuple[LaterTrigger | None, AtCut]] = [(None, replay.fitting_own_cut.of("count"))]
    triggers += [(each, each.on_fitting_shoes) for each in replay.later_triggers]
    rounds = [(trigger, round_of(result, scenario, replay.main_game)) for trigger, result in triggers]
    winning = [(trigger, each.n0) for trigger, each in rounds if makes_the_least_win(each)]
    return min(winning, key=lambda each: each[1])[0] if winning else None
