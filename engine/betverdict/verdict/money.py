"""From units to dollars, and the long run."""

from math import exp, hypot, log, sqrt
from typing import Literal, get_args

from betverdict.model.bet import Scenario
from betverdict.model.findings import Cut, MainGame, Player
from betverdict.model.record import Estimate, Record

RISK_OF_RUIN = 0.05
USUAL_BANKROLL = 100  # stakes

# How the main bet is made: on every round; only with the side bet; or every round, and raised to match the
# side bet, at a table that caps the side bet at the main bet.
Way = Literal["every-round", "sitting-out", "capped"]
WAYS: tuple[Way, ...] = get_args(Way)


class LongRun(Record):
    n0: Estimate  # rounds until the expected win equals one standard deviation
    score: Estimate
    bankroll: Estimate  # dollars, for RISK_OF_RUIN
    risk_of_ruin: Estimate  # with USUAL_BANKROLL


class Winnings(Record):
    """A strategy's result in a scenario. Net figures pay for the main bet."""

    gross_per_100: Estimate  # units of the stake
    net_per_100: Estimate
    gross_per_hour: Estimate  # dollars
    net_per_hour: Estimate
    deviation_per_hour: float
    long_run: LongRun | None  # None unless it wins on average


def main_edge(scenario: Scenario, main_game: MainGame) -> Estimate:
    return main_game.edge if scenario.main_edge is None else Estimate(value=scenario.main_edge, error=0)


def _main_bets(scenario: Scenario, way: Way, betting: float) -> tuple[float, float, float]:
    """In stakes: on a round that is bet, then the mean and the mean square over all rounds."""
    main = scenario.main_bet / scenario.stake
    when_betting, when_passing = (
        max(1, main) if way == "capped" else main,
        0 if way == "sitting-out" else main,
    )
    mean, square = (betting * when_betting**power + (1 - betting) * when_passing**power for power in (1, 2))
    return when_betting, mean, square


def gross_and_net(
    cut: Cut, player: Player, scenario: Scenario, main_game: MainGame, way: Way = "every-round"
) -> tuple[Estimate, Estimate]:
    """Units per 100 rounds."""
    gross, edge = cut.per_100(player), main_edge(scenario, main_game)
    main = 100 * _main_bets(scenario, way, getattr(cut, player).bet_frequency)[1]
    return gross, Estimate(value=gross.value - main * edge.value, error=hypot(gross.error, main * edge.error))


def winnings(
    cut: Cut, player: Player, scenario: Scenario, main_game: MainGame, way: Way = "every-round"
) -> Winnings:
    gross_per_100, net_per_100 = gross_and_net(cut, player, scenario, main_game, way)
    gross, net, moments = gross_per_100.times(0.01), net_per_100.times(0.01), getattr(cut, player)
    main_when_betting, _, main_square = _main_bets(scenario, way, moments.bet_frequency)
    second_moment = moments.second_moment + main_square * main_game.second_moment
    second_moment += 2 * main_when_betting * moments.main_product
    variance = max(0.0, second_moment - net.value**2)
    hourly = scenario.stake * scenario.rounds_per_hour
    return Winnings(
        gross_per_100=gross_per_100,
        net_per_100=net_per_100,
        gross_per_hour=gross.times(hourly),
        net_per_hour=net.times(hourly),
        deviation_per_hour=scenario.stake * sqrt(variance * scenario.rounds_per_hour),
        long_run=_long_run(net, variance, scenario.stake) if net.value > 0 and variance > 0 else None,
    )


def _long_run(mean: Estimate, variance: float, stake: float) -> LongRun:
    def of_mean_to_the(power: int, value: float) -> Estimate:
        return Estimate(value=value, error=value * abs(power) * mean.error / mean.value)

    n0, exponent = variance / mean.value**2, 2 * USUAL_BANKROLL * mean.value / variance
    return LongRun(
        n0=of_mean_to_the(-2, n0),
        score=of_mean_to_the(2, 1_000_000 / n0),
        bankroll=of_mean_to_the(-1, stake * -log(RISK_OF_RUIN) * variance / (2 * mean.value)),
        risk_of_ruin=Estimate(
            value=exp(-exponent), error=exp(-exponent) * exponent * mean.error / mean.value
        ),
    )
