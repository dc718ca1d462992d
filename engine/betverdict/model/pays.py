"""Pays in dollars: jackpot prizes, and a table's limits."""

from dataclasses import dataclass
from fractions import Fraction

LARGEST_PLAIN_LOSS = 5  # stakes; a larger loss is more likely a slip, and must be written in words


@dataclass(frozen=True)
class Prize:
    """It does not return the stake."""

    dollars: Fraction = Fraction(0)
    share_of_meter: Fraction = Fraction(0)


Pay = Fraction | Prize  # a fraction is the net win on one unit


@dataclass(frozen=True)
class TurnedOdds:
    """This is what odds such as "1:11" would pay if they were printed with the stake first."""

    written: str
    win_first: str
    pays: Fraction
    is_usual: bool  # as they are written, they are a common pay, such as 1 to 2

    def in_words(self, as_written: Fraction) -> str:
        size = f"{abs(float(as_written)):.5g}"
        plainly = f"{size} to 1" if as_written > 0 else f"lose {size}"
        return (
            f"{self.written!r} seems to give the stake first; if so, write {self.win_first!r}, "
            f"and if the win is first, write {plainly!r}"
        )


@dataclass(frozen=True)
class Limits:
    max_bet: Fraction | None = None
    max_payout: Fraction | None = None  # dollars won on one bet


@dataclass(frozen=True)
class Jackpot:
    stake: Fraction
    meter: Fraction


def net_pay(pay: Pay, stake: Fraction, meter: Fraction, limits: Limits) -> Fraction:
    """Returns the net win on one unit."""
    uncapped = (pay.dollars + pay.share_of_meter * meter) / stake - 1 if isinstance(pay, Prize) else pay
    return uncapped if limits.max_payout is None else min(uncapped, limits.max_payout / stake)
