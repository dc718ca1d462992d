"""Which kinds of file have pays to work on."""

from betverdict.errors import InputError
from betverdict.model.bet import Bet, BetFile, Wager


def with_outcomes(file: BetFile, work: str) -> Bet:
    if isinstance(file, Bet):
        return file
    kind = "a wager" if isinstance(file, Wager) else "a combination"
    raise InputError(f"{work} needs a file with outcomes, and this one is {kind}; use price")
