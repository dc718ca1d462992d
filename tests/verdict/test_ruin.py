"""The bankroll and the risk of ruin, from a bet's real pays."""

from dataclasses import replace
from math import exp, log

import numpy as np
import pytest

from betverdict.model.bet import Scenario
from betverdict.model.findings import AtCut, MainGame
from betverdict.model.record import Estimate
from betverdict.verdict.money import RISK_OF_RUIN, USUAL_BANKROLL, round_of, winnings_from
from betverdict.verdict.streams import BetMade, moment, streams_at

ALONE = Scenario(stake=1, main_bet=0, rounds_per_hour=100, main_edge=None)
COIN = MainGame(edge=Estimate(value=0.02, error=0), second_moment=1)
JACKPOT = BetMade(1, (1000, 9, -1), (0.0002, 0.1, 0.8998))


def at_cut(bet, frequency=1):
    mean, second = (frequency * np.dot(bet.chances, np.power(bet.pays, power)) for power in (1, 2))
    return AtCut(100 * mean, 0, frequency, second, 0, 0)


def long_run(result, *bets, scenario=ALONE):
    return winnings_from(round_of(result, scenario, COIN), scenario, bets).long_run


@pytest.mark.parametrize("frequency", [1, 0.01])
def test_the_gamblers_ruin(frequency):
    bet = BetMade(1, (1, -1), (0.6, 0.4))
    run = long_run(at_cut(bet, frequency), bet)
    assert log(run.risk_of_ruin.value) == pytest.approx(USUAL_BANKROLL * log(0.4 / 0.6))
    assert run.bankroll.value == pytest.approx(log(RISK_OF_RUIN) / log(0.4 / 0.6))


@pytest.mark.parametrize("main_bet", [0, 0.5])
def test_ruin_agrees_with_a_simulation_where_the_smooth_formula_does_not(main_bet):
    scenario, result, players = replace(ALONE, main_bet=main_bet), at_cut(JACKPOT), 4000
    random, money, ruined = np.random.default_rng(1), np.full(players, float(USUAL_BANKROLL)), 0
    while len(money):
        shape = (len(money), 200)
        won = random.choice(JACKPOT.pays, shape, p=JACKPOT.chances)
        paths = money[:, None] + np.cumsum(won + main_bet * np.where(random.random(shape) < 0.49, 1, -1), 1)
        is_broke = paths.min(axis=1) <= 0
        ruined += is_broke.sum()
        money = paths[~is_broke & (paths[:, -1] < 10 * USUAL_BANKROLL), -1]  # the rich are safe
    real, smooth = (long_run(result, *bets, scenario=scenario).risk_of_ruin.value for bets in ([JACKPOT], []))
    error = (real * (1 - real) / players) ** 0.5
    assert abs(ruined / players - real) < 3 * error
    assert smooth - real > 10 * error


def test_two_bets_that_cannot_both_win():
    """Their products enter to second order, which brings the answer far nearer to the joint pays'."""
    one, other = BetMade(1, (2, -1), (0.34, 0.66)), BetMade(1, (2, -1), (0.335, 0.665))
    joint = BetMade(1, (1, -2), (0.675, 0.325))
    together = at_cut(joint).second_moment - at_cut(one).second_moment - at_cut(other).second_moment
    exact = long_run(at_cut(joint), joint).bankroll.value
    assert long_run(at_cut(joint)._replace(together=together), one, other).bankroll.value == pytest.approx(
        exact, rel=0.03
    )
    assert long_run(at_cut(joint), one, other).bankroll.value > 1.5 * exact


def test_noise_in_a_jackpots_second_moment_does_not_reach_the_bankroll():
    scenario, result = replace(ALONE, main_bet=1), at_cut(JACKPOT)
    usual, noisy = (
        long_run(result._replace(second_moment=times * result.second_moment), JACKPOT, scenario=scenario)
        for times in (1, 1.2)
    )
    assert noisy.bankroll.value == usual.bankroll.value
    assert noisy.n0.value > 1.1 * usual.n0.value


def test_the_errors_follow_from_the_error_of_the_win():
    result = at_cut(JACKPOT)._replace(error=0.1)
    low, run, high = (
        long_run(result._replace(units_per_100=result.units_per_100 + change), JACKPOT)
        for change in (-0.1, 0, 0.1)
    )
    for figure in ("bankroll", "risk_of_ruin"):
        spread = (getattr(low, figure).value - getattr(high, figure).value) / 2
        assert getattr(run, figure).error == pytest.approx(spread, rel=0.01)


def test_the_pays_are_tilted_to_the_replays_mean():
    (stream,) = streams_at([JACKPOT], 0.03, 0.1)
    assert (moment(stream, 0), moment(stream, 1)) == pytest.approx((0.1, 0.03))
    assert stream[0][1] / stream[1][1] == pytest.approx(JACKPOT.chances[0] / JACKPOT.chances[1])


def test_a_bet_that_cannot_lose_needs_no_bankroll():
    bet = BetMade(1, (3, -1), (1, 0))
    run = long_run(at_cut(bet, 0.2)._replace(error=0.1), bet)
    assert run.bankroll == run.risk_of_ruin == Estimate(value=0, error=0)


def test_without_pays_the_smooth_formula_stands():
    run = long_run(AtCut(1, 0, 1, 4, 0, 0))
    assert run.risk_of_ruin.value == pytest.approx(exp(-2 * USUAL_BANKROLL * 0.01 / (4 - 0.01**2)))
