"""What a defence costs the house, as a share of the bet's revenue. The scenario gives the inputs.

Revenue is ordinary players' action times the house edge. Their bets are log-normal about the typical
one, with a deviation of 1 in the logarithm: one in six bets over 2.7 times as much.
"""

from math import exp, log
from statistics import NormalDist

from betverdict.model.bet import Scenario

_below = NormalDist().cdf


def of_a_cut(rounds_per_shoe: float, usual_rounds_per_shoe: float, scenario: Scenario) -> float:
    """More of each hour goes on shuffles."""
    rounds_in_a_shuffle = scenario.shuffle_minutes * scenario.rounds_per_hour / 60
    now, before = (each / (each + rounds_in_a_shuffle) for each in (rounds_per_shoe, usual_rounds_per_shoe))
    return 1 - now / before


def of_a_limit(max_bet: float, scenario: Scenario) -> float:
    """Players who would bet more bet the limit. Today's is the scenario's stake."""

    def mean_bet(limit: float) -> float:
        above = log(limit / scenario.typical_stake)
        return scenario.typical_stake * exp(0.5) * _below(above - 1) + limit * _below(-above)

    return 1 - mean_bet(max_bet) / mean_bet(scenario.stake)


def of_a_main_bet(main_bet: float, scenario: Scenario) -> float:
    """Players whose main bet is smaller stop making the side bet."""
    now, before = (_below(log(scenario.typical_main_bet / each)) for each in (main_bet, scenario.main_bet))
    return 1 - now / (before or 1)


def of_a_higher_edge(added: float, scenario: Scenario) -> float:
    """No credit is taken for the edge itself, since players who lose sooner also stop sooner."""
    return float(1 - (1 - scenario.lost_per_point) ** (100 * added))
