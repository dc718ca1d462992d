"""Pays in dollars: jackpot prizes, and a table's limits."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Prize:
    """It does not return the stake."""

    dollars: Fraction = Fraction(0)
    share_of_meter: Fraction = Fraction(0)


Pay = Fraction | Prize  # a fraction is the net win on one unit


@dataclass(frozen=True)
class Limits:
    max_bet: Fraction | None = None
    max_payout: Fraction | None = None  # dollars won on one bet


@dataclass(frozen=True)
class Jackpot:
    stake: Fraction
    meter: Fraction


def net_pay(pay: Pay, stake: Fraction, meter: Fraction, limits: Limits) -> Fraction:
    """The net win on one unit."""
    uncapped = (pay.dollars + pay.share_of_meter * meter) / stake - 1 if isinstance(pay, Prize) else pay
    return uncapped if limits.max_payout is None else min(uncapped, limits.max_payout / stake)
