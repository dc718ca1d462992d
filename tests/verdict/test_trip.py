"""A trip's chances, against the normal formula and against playing every round out."""

from statistics import NormalDist

import numpy as np
import pytest

from betverdict.verdict.trip import Swings, chance_behind, chance_of_ruin, trip_of
from builders import catalogue_bet, study_of


def round_by_round(stream, rounds, bankroll):
    """The chances of ending behind, and of ruin on the way."""
    results = [*stream, (0, 1 - sum(chance for _, chance in stream))]
    size = 2 * (rounds + bankroll)  # beyond this, nothing can be lost again
    anyhow, solvent = np.zeros((2, size))
    anyhow[rounds], solvent[bankroll] = 1, 1

    def after_a_round(chances):
        places = np.arange(size)
        return sum(
            np.bincount((places + pays).clip(0, size - 1), chances * each, size) for pays, each in results
        )

    for _ in range(rounds):
        anyhow, solvent = after_a_round(anyhow), after_a_round(solvent)
        solvent[0] = 0
    return anyhow[:rounds].sum(), 1 - solvent.sum()


def test_a_plans_trip_is_as_published():
    trip = trip_of(Swings((), 0.0171, 3.908**2), 2000, 200)
    assert trip.ruin == pytest.approx(0.1996, abs=0.0001)
    assert trip.behind == pytest.approx(NormalDist(2000 * 0.0171, 3.908 * 2000**0.5).cdf(0), abs=0.001)


@pytest.mark.parametrize(
    "stream",
    [
        [(40, 0.0026), (-1, 0.09)],
        [(1000, 0.00004), (125, 0.0003), (9, 0.002), (-1, 0.06)],
        [(20_000, 0.00003), (10, 0.05), (-1, 0.94)],
        [(1, 0.47), (-1, 0.5)],
    ],
)
@pytest.mark.parametrize(("rounds", "bankroll"), [(30, 4), (80, 100), (400, 20), (1600, 60), (3000, 1200)])
def test_real_pays_give_what_playing_every_round_does(stream, rounds, bankroll):
    behind, ruin = round_by_round(stream, rounds, bankroll)
    assert chance_behind(Swings([stream], 0, 0), rounds) == pytest.approx(behind, abs=0.002)
    assert chance_of_ruin(Swings([stream], 0, 0), rounds, bankroll) == pytest.approx(ruin, abs=0.002)


def test_a_bet_that_cannot_lose_has_no_risk():
    assert dict(trip_of(Swings([[(1, 0.1)]], 0, 0), 100, 5)) == {"behind": 0, "ruin": 0}


@pytest.mark.usefixtures("quick_fit")
def test_a_side_bets_verdict_has_its_ruin_and_its_trip():
    changes = "scenario.bankroll=10000", "scenario.trip_hours=2"
    plain, study = (study_of(catalogue_bet("dragon-7", *each), shoes=2000) for each in ((), changes))
    assert not {"ruin", "trip"} & plain.verdict.model_dump().keys()
    result = study.dollars.headline
    assert study.verdict.ruin == pytest.approx(result.long_run.risk_of_ruin.value)
    # Two hours often pass with no win at 40 to 1, which a normal curve cannot know.
    normal = NormalDist(2 * result.net_per_hour.value, 2**0.5 * result.deviation_per_hour).cdf(0)
    assert study.verdict.trip.behind > normal + 0.15
    assert study.verdict.trip.ruin < 0.001
