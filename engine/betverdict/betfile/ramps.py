"""A plan's ramp as players write it, in units or in dollars."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from betverdict.betfile.values import parse_dollars, parse_number
from betverdict.blackjack.model.plan import LARGEST_COUNT, MOST_UNITS, Ramp, could_be_dollars, usual_below
from betverdict.blackjack.model.rules import MOST_HANDS
from betverdict.errors import InputError, located

MOST_STEPS = 24


class TypedRamp(NamedTuple):
    ramp: Ramp
    unit: Fraction | None  # of a ramp in dollars


class _Bet(NamedTuple):
    size: Fraction
    marked: str  # "$", "units", or empty for a bare number
    spots: int = 1


def parse_ramp(written: object) -> TypedRamp:
    if not isinstance(written, dict):
        raise InputError("must be a table of counts and units, such as { 1 = 2, 2 = 4, 3 = 8 }")
    if len(written) > MOST_STEPS:
        raise InputError(f"has {len(written)} steps; the most is {MOST_STEPS}")
    bets: dict[int | None, _Bet] = {}
    for key, bet in written.items():
        if isinstance(bet, dict):  # TOML reads the key 1.5 as a table 1 that holds 5
            key = f"{key}.{next(iter(bet), '')}"
        if (count := _count(key)) in bets:
            raise InputError(f"{'below' if count is None else f'the count {count}'} is given twice")
        with located(key):
            bets[count] = _bet(bet)
    unit = _unit(bets.values())
    units = {count: _plain(bet.size / (unit or 1)) for count, bet in bets.items()}
    if not all(0 <= each <= MOST_UNITS for each in units.values()):
        raise InputError(f"each bet must be from 0 to {MOST_UNITS:,} units")
    steps = tuple(sorted((count, bet) for count, bet in units.items() if count is not None))
    spots = tuple(bets[count].spots if units.get(count) else 1 for count in (None, *dict(steps)))
    return TypedRamp(Ramp(units.get(None, usual_below(steps)), steps, spots * (max(spots) > 1)), unit)


def _count(key: str) -> int | None:
    """None stands for every count below the first step."""
    if key.strip().lower() == "below":
        return None
    whole = re.fullmatch(r"([+-]?[0-9]{1,3})\+?", key.strip().replace("−", "-"))
    if not whole or abs(int(whole[1])) > LARGEST_COUNT:
        raise InputError(f"{key!r} is not a whole count within {LARGEST_COUNT} of zero, or the word below")
    return int(whole[1])


def _bet(written: object) -> _Bet:
    text = written.strip().lower() if isinstance(written, str) else ""
    if several := re.fullmatch(r"([0-9]{1,9}) ?[x×*] ?([^x×*]+)", text):
        if not 1 <= int(several[1]) <= MOST_HANDS:
            raise InputError(
                f"{written!r} is {several[1]} spots, and a table has from 1 to {MOST_HANDS} hands"
            )
        return _bet(several[2])._replace(spots=int(several[1]))
    if re.search("[x×*]", text):
        raise InputError(f'{written!r} cannot be read; write two spots of three units each as "2x3"')
    if text.startswith("$"):
        return _Bet(parse_dollars(text), "$")
    if units := re.fullmatch(r"(.+?) ?units?", text):
        return _Bet(Fraction(parse_number(units[1])), "units")
    return _Bet(Fraction(parse_number(written)), "")


def _unit(bets: Collection[_Bet]) -> Fraction | None:
    made = [bet for bet in bets if bet.size]
    marks, smallest = {bet.marked for bet in made}, min((bet.size for bet in made), default=Fraction(1))
    if marks == {"$"}:
        return smallest
    if "$" in marks:
        raise InputError(
            'mixes dollars and units; write every bet in dollars, such as "$25", or none of them'
        )
    if marks == {""} and could_be_dollars([float(bet.size) for bet in made]):
        size = _plain(smallest)
        raise InputError(
            f"its smallest bet is {size}, so its bets could be dollars or units; "
            f'write each like "${size}" for dollars, or like "{size} units" for units'
        )
    return None


def _plain(units: Fraction) -> float:
    return int(units) if units.denominator == 1 else float(units)
