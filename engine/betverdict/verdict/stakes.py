"""What a table's limits make of the stake."""

from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple

from betverdict.model.bet import Bet, BetFile
from betverdict.model.price import Price


class StakeLimit(NamedTuple):
    """These are the stakes that the table takes, and pays as it pays the scenario's."""

    cause: Literal["jackpot", "pays-are-cut", "max_payout", "max_bet"]
    most: float

    @property
    def is_fixed(self) -> bool:
        return self.cause in ("jackpot", "pays-are-cut")


def stake_limit(file: BetFile) -> StakeLimit | None:
    stake, bets = file.scenario.stake, [bet for bet in file.bets if isinstance(bet, Bet)]
    if any(bet.jackpot for bet in bets):
        return StakeLimit("jackpot", stake)
    paid_in_full = [most for bet in bets if (most := bet.largest_uncapped_stake) is not None]
    if any(Fraction(str(stake)) > most for most in paid_in_full):
        return StakeLimit("pays-are-cut", stake)
    max_bets = [each.limits.max_bet for each in (file, *file.bets)]
    limits = [StakeLimit("max_bet", float(most)) for most in max_bets if most]
    limits += [StakeLimit("max_payout", max(stake, floor(100 * most) / 100)) for most in paid_in_full]
    return min(limits, key=lambda limit: limit.most, default=None)


def evs_by_stake(bet: Bet, price: Price) -> dict[float, Fraction]:
    return {stake: price.ev_with(bet.pays_at(stake=stake)) for stake in bet.stakes}
