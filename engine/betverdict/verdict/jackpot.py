"""A jackpot's EV as its meter grows."""

from fractions import Fraction
from itertools import pairwise

from betverdict.model.bet import Bet
from betverdict.model.pays import Prize
from betverdict.model.price import Price

_METERS_SHOWN = 6


def ev_at_meter(bet: Bet, price: Price, meter: Fraction) -> Fraction:
    return price.ev_with(bet.pays_at(meter=meter))


def reads_meter(bet: Bet) -> bool:
    return bool(_meter_prizes(bet))


def _meter_prizes(bet: Bet) -> list[Prize]:
    pays = (outcome.written for outcome in bet.outcomes)
    return [pay for pay in pays if isinstance(pay, Prize) and pay.share_of_meter]


def break_even_meter(bet: Bet, price: Price) -> Fraction | None:
    """Returns the least meter at which the house has no edge, if there is one.

    The EV is a straight line in the meter, which bends wherever a prize reaches the cap.
    """
    if bet.jackpot is None or not reads_meter(bet):
        return None
    if ev_at_meter(bet, price, Fraction(0)) >= 0:
        return Fraction(0)
    cap, stake = bet.limits.max_payout, bet.jackpot.stake
    bends = [(cap + stake - each.dollars) / each.share_of_meter for each in _meter_prizes(bet)] if cap else []
    meters = sorted({Fraction(0), Fraction(1), *(bend for bend in bends if bend > 0)})
    for low, high in pairwise(meters):
        at_low, at_high = (ev_at_meter(bet, price, meter) for meter in (low, high))
        if at_high >= 0 or (cap is None and at_high > at_low):
            return low - at_low * (high - low) / (at_high - at_low)
    return None


def evs_by_meter(bet: Bet, price: Price) -> dict[Fraction, Fraction]:
    """Returns the EVs at the file's meter, where it breaks even, and at round meters around both."""
    if bet.jackpot is None or not reads_meter(bet):
        return {}
    marks = {bet.jackpot.meter, break_even_meter(bet, price) or bet.jackpot.meter}
    steps = (digit * 10**power for power in range(100) for digit in (1, 2, 5))
    step = next(step for step in steps if step * (_METERS_SHOWN - 1) >= max(marks))
    meters = marks | {Fraction(step * times) for times in range(1, _METERS_SHOWN + 1)}
    return {meter: ev_at_meter(bet, price, meter) for meter in sorted(meters)}
