"""The risk of ever going broke is exp(-t × bankroll), where E exp(-t X) = 1 for a round's result X.

That t is the adjustment coefficient of ruin theory. `js/core/ruin.js` is the same for the browser.
"""

from collections.abc import Sequence
from math import expm1, inf, log1p

from betverdict.verdict.streams import Stream, moment

_LARGEST_EXPONENT = 700  # exp() overflows soon after
_HALVINGS = 60


def adjustment_coefficient(
    streams: Sequence[Stream], mean: float, other_second_moment: float
) -> float | None:
    """Returns the coefficient in stakes, for a `mean` above zero.

    Infinite with no way to lose; None if the pays cannot say.

    The streams are taken in full. `other_second_moment` is all of the round's second moment that is not a
    stream's own: the main bet's, and the products of two bets. It is taken to second order.
    """
    if not streams:
        return None
    means = [moment(stream, 1) for stream in streams]
    drift = mean - sum(means)
    variance = other_second_moment - mean**2 + sum(each**2 for each in means)

    def is_past(t: float) -> bool:
        return sum(_cumulant(stream, -t) for stream in streams) - t * drift + t * t * variance / 2 > 0

    largest: float = _LARGEST_EXPONENT / max([1, *(-pays for stream in streams for pays, _ in stream)])
    # From below, since bets that hedge each other make the second-order term fall again at a large t.
    high = largest / 2.0**_HALVINGS
    while not is_past(high):
        if high >= largest:
            can_lose = any(pays < 0 < chance for stream in streams for pays, chance in stream)
            return None if can_lose else inf
        high *= 2
    low = high / 2
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return high


def _cumulant(stream: Stream, t: float) -> float:
    """Returns log E exp(t X)."""
    excess = sum(chance * expm1(t * pays) for pays, chance in stream)
    return log1p(excess) if excess > -1 else -inf
