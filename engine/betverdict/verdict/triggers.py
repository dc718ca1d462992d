"""The choice of the steadiest trigger, which depends on the table: its cut, and its main bet."""

from collections.abc import Mapping, Sequence

from betverdict.model.bet import Scenario
from betverdict.model.findings import AtCut, MainGame, Replay, cuts_to_choose_at
from betverdict.verdict.labels import makes_the_least_win
from betverdict.verdict.money import round_of


def on_the_fitting_shoes(replay: Replay, shoe_size: int) -> dict[int, AtCut]:
    """Returns the best count at its own trigger, by the cards behind the cut."""
    wanted = cuts_to_choose_at(replay.cards_behind_cut, shoe_size)
    cuts = filter(None, (replay.fitting_own_cut, *replay.fitting_cuts))
    return {cut.cards_behind_cut: cut.count for cut in cuts if cut.cards_behind_cut in wanted}


def steadiest_of(
    fitted: Sequence[Mapping[int, AtCut]], cards_behind_cut: int, scenario: Scenario, main_game: MainGame
) -> int:
    """Returns the place of the least N0, among the triggers that make the least win on the fitting shoes.

    The count's own comes first, and also takes a tie. Each is judged at the next cut that is no deeper.
    """
    cut = min((each for each in fitted[0] if each >= cards_behind_cut), default=None)
    rounds = [round_of(each[cut], scenario, main_game) for each in fitted] if cut is not None else []
    winning = [place for place, each in enumerate(rounds) if makes_the_least_win(each)]
    return min(winning, key=lambda place: rounds[place].n0, default=0)
