"""The scenario's stake, which limits and jackpots bind, and what an outcome pays at it."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from betverdict.betfile.values import LARGEST_NUMBER
from betverdict.errors import InputError
from betverdict.model.bet import Bet
from betverdict.model.pays import Jackpot, Limits, Pay, Prize, net_pay


def stake_of(given: Decimal | None, usual: float, limits: Limits, jackpot: Jackpot | None) -> float:
    key, stake = ("jackpot.stake", jackpot.stake) if jackpot else ("scenario.stake", given)
    if jackpot and given is not None and given != jackpot.stake:
        raise InputError(
            f"scenario.stake: {_dollars(given)} is not the jackpot's stake of {_dollars(jackpot.stake)}; "
            "leave it out, or change jackpot.stake"
        )
    if stake is None:
        return float(limits.max_bet) if limits.max_bet else usual
    if limits.max_bet and stake > limits.max_bet:
        raise InputError(
            f"{key}: {_dollars(stake)} is above limits.max_bet, which is {_dollars(limits.max_bet)}"
        )
    return float(stake)


def joint_stake(given: Decimal | None, bets: Sequence[Bet]) -> float:
    """Returns the one stake of bets that are played together. Each keeps the pays that its own page shows."""
    bound = [bet for bet in bets if bet.jackpot or bet.largest_uncapped_stake is not None]
    max_bets = {bet.slug: float(bet.limits.max_bet) for bet in bets if bet.limits.max_bet}
    if given is not None:
        key, stake, whose = "scenario.stake", float(given), ""
    elif bound:
        key, stake, whose = "combine", bound[0].scenario.stake, f"{bound[0].slug}'s stake of "
    else:
        return min([bets[0].scenario.stake, *max_bets.values()])
    for slug, max_bet in max_bets.items():
        if stake > max_bet:
            raise InputError(
                f"{key}: {whose}{_dollars(stake)} is above {slug}'s max_bet of {_dollars(max_bet)}"
            )
    for bet in bound:
        if stake != bet.scenario.stake:
            raise InputError(
                f"{key}: {whose}{_dollars(stake)} is not {bet.slug}'s stake of "
                f"{_dollars(bet.scenario.stake)}, on which its pays depend; combined bets have one stake"
            )
    return stake


def pays_at_stake(written: Pay, stake: float, limits: Limits, jackpot: Jackpot | None) -> Fraction:
    if isinstance(written, Prize) and not jackpot:
        raise InputError(
            "a prize needs a [jackpot], with its stake and meter; or write odds, such as '200 to 1'"
        )
    pays = net_pay(written, Fraction(str(stake)), jackpot.meter if jackpot else Fraction(0), limits)
    if pays > LARGEST_NUMBER:
        raise InputError(f"must be at most {LARGEST_NUMBER:,} times the stake")
    return pays


def _dollars(amount: Decimal | Fraction | float) -> str:
    return f"${float(amount):,.15g}"
