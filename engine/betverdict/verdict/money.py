"""From units to dollars, and the long run."""

from collections.abc import Sequence
from math import exp, hypot, inf, log, sqrt
from typing import Literal, NamedTuple, get_args

from betverdict.model.bet import Scenario
from betverdict.model.findings import NO_SHIFT, AtCut, Cut, MainGame, Player
from betverdict.model.record import Estimate, Record
from betverdict.verdict.ruin import adjustment_coefficient
from betverdict.verdict.streams import BetMade, Stream, moment, streams_at
from betverdict.verdict.trip import Swings, Trip, trip_of

RISK_OF_RUIN = 0.05
USUAL_BANKROLL = 100  # stakes
_NUDGE = 1e-4  # of the mean, to see how ruin moves with it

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
    """This is a strategy's result in a scenario. Net figures pay for the main bet."""

    gross_per_100: Estimate  # units of the stake
    net_per_100: Estimate
    gross_per_hour: Estimate  # dollars
    net_per_hour: Estimate
    deviation_per_hour: float
    long_run: LongRun | None  # None unless it wins on average


class Round(NamedTuple):
    """This is the result of one round dealt, in stakes."""

    gross: Estimate
    cost: Estimate  # of the main bet
    bet_frequency: float
    variance: float
    other_second_moment: float  # the main bet's, and the products of two bets: all but each side bet's own
    streams: Sequence[Stream] = ()  # of a plan's side bets. A count's come from the bets that it makes

    @property
    def net(self) -> Estimate:
        return Estimate(
            value=self.gross.value - self.cost.value, error=hypot(self.gross.error, self.cost.error)
        )

    @property
    def n0(self) -> float:
        return self.variance / self.net.value**2


def main_edge(scenario: Scenario, main_game: MainGame) -> Estimate:
    return main_game.edge if scenario.main_edge is None else Estimate(value=scenario.main_edge, error=0)


def main_bet_cost(scenario: Scenario, main_game: MainGame) -> float:
    """Returns the cost in units of the stake per 100 rounds.

    A main bet that favours the player costs nothing.
    """
    return max(0, 100 * main_edge(scenario, main_game).value * scenario.main_bet / scenario.stake)


def round_of(
    result: AtCut,
    scenario: Scenario,
    main_game: MainGame,
    way: Way = "every-round",
    edge_shift: Estimate = NO_SHIFT,
) -> Round:
    """`edge_shift` is what the main bet's edge gains on the rounds that are bet."""
    main, betting, edge = (
        scenario.main_bet / scenario.stake,
        result.bet_frequency,
        main_edge(scenario, main_game),
    )
    when_betting = max(1, main) if way == "capped" else main
    when_passing = 0 if way == "sitting-out" else main
    # What is staked on every round meets the usual edge, whichever rounds the count picks.
    added = betting * (when_betting - when_passing)
    staked = when_passing + added
    cost = Estimate(
        value=staked * edge.value + added * edge_shift.value,
        error=hypot(staked * edge.error, added * edge_shift.error),
    )
    gross = Estimate(value=result.units_per_100 / 100, error=result.error / 100)
    main_square = betting * when_betting**2 + (1 - betting) * when_passing**2
    of_main = main_square * main_game.second_moment + 2 * when_betting * result.main_product
    variance = max(0.0, result.second_moment + of_main - (gross.value - cost.value) ** 2)
    return Round(gross, cost, betting, variance, of_main + result.together)


def winnings(
    cut: Cut,
    player: Player,
    scenario: Scenario,
    main_game: MainGame,
    way: Way = "every-round",
    bets: Sequence[BetMade] = (),
    edge_shift: Estimate = NO_SHIFT,
) -> Winnings:
    result = winnings_from(round_of(cut.of(player), scenario, main_game, way, edge_shift), scenario, bets)
    return result.model_copy(update={"gross_per_100": cut.per_100(player)})  # with its exact fraction


def winnings_from(result: Round, scenario: Scenario, bets: Sequence[BetMade] = ()) -> Winnings:
    """Without the `bets` and their pays, ruin is by the smooth formula."""
    gross, net, hourly = result.gross, result.net, scenario.stake * scenario.rounds_per_hour
    return Winnings(
        gross_per_100=gross.times(100),
        net_per_100=net.times(100),
        gross_per_hour=gross.times(hourly),
        net_per_hour=net.times(hourly),
        deviation_per_hour=scenario.stake * sqrt(result.variance * scenario.rounds_per_hour),
        long_run=_long_run(result, bets, scenario.stake) if net.value > 0 and result.variance > 0 else None,
    )


def ruin_with(bankroll: float, run: LongRun) -> float:
    """Returns the chance of ever losing these dollars."""
    return float(RISK_OF_RUIN ** (bankroll / run.bankroll.value)) if run.bankroll.value else 0


def risks(result: Round, scenario: Scenario, bets: Sequence[BetMade] = ()) -> dict[str, float | Trip]:
    """Returns `ruin` and `trip`, as far as the scenario asks for them."""
    if scenario.bankroll is None:
        return {}
    run = winnings_from(result, scenario, bets).long_run
    ruin = ruin_with(scenario.bankroll, run) if run else float(result.variance > 0 or result.net.value < 0)
    if scenario.trip_hours is None:
        return {"ruin": ruin}
    streams = result.streams or streams_at(bets, result.gross.value, result.bet_frequency)
    mean = result.net.value - sum(moment(each, 1) for each in streams)
    of_the_rest = (
        result.other_second_moment + sum(moment(each, 1) ** 2 for each in streams) - result.net.value**2
    )
    variance = of_the_rest if streams else result.variance
    rounds = round(scenario.trip_hours * scenario.rounds_per_hour)
    trip = trip_of(Swings(streams, mean, max(0, variance)), rounds, scenario.bankroll / scenario.stake)
    return {"ruin": ruin, "trip": trip.model_copy(update={"ruin": min(ruin, trip.ruin)})}


def _long_run(result: Round, bets: Sequence[BetMade], stake: float) -> LongRun:
    def with_error(value: float, share: float) -> Estimate:
        return Estimate(value=value, error=value * share if value else 0)

    n0_error = 2 * result.net.error / result.net.value
    coefficient, its_error = _coefficient(result, bets)
    exponent = coefficient * USUAL_BANKROLL
    return LongRun(
        n0=with_error(result.n0, n0_error),
        score=with_error(1_000_000 / result.n0, n0_error),
        bankroll=with_error(stake * -log(RISK_OF_RUIN) / coefficient, its_error),
        risk_of_ruin=with_error(exp(-exponent), exponent * its_error),
    )


def _coefficient(result: Round, bets: Sequence[BetMade]) -> tuple[float, float]:
    """Returns the adjustment coefficient, and its error as a share of itself.

    A rare, large pay bends it away from proportion to the mean, so its slopes are measured.
    """
    net = result.net

    def solved(more_won: float = 0, less_cost: float = 0) -> float:
        mean = net.value + more_won + less_cost
        streams = result.streams or streams_at(bets, result.gross.value + more_won, result.bet_frequency)
        return adjustment_coefficient(streams, mean, result.other_second_moment) or 2 * mean / result.variance

    usual, nudge = solved(), _NUDGE * net.value
    nudged = solved(more_won=nudge), solved(less_cost=nudge)
    if inf in (usual, *nudged):
        return usual, 0
    by_win, by_cost = (each / usual - 1 for each in nudged)
    return usual, hypot(by_win * result.gross.error, by_cost * result.cost.error) / nudge
