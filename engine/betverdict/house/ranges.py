"""What a search for pay tables may vary, as people type it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from betverdict.betfile.values import parse_number
from betverdict.errors import InputError, located
from betverdict.model.bet import Bet
from betverdict.model.pay_steps import ROUND_PAYS

_RANGE = re.compile(r"\s*(.+?)\s*(?:\.{2,3}|…|–|\bto\b|(?<=[\d%])\s*-)\s*(.+?)\s*")


def parse_edges(typed: str) -> tuple[Fraction, Fraction]:
    ends = _RANGE.fullmatch(typed)
    if not ends or not ends[2].endswith("%"):
        raise InputError(f"{typed!r} is not a range of house edges; write one such as 5%..8%")
    low, high = (Fraction(parse_number(end.removesuffix("%"))) / 100 for end in ends.groups())
    if low > high:
        raise InputError(f"{typed!r} runs downwards; put the lower edge first")
    if high > 1:
        raise InputError(f"{typed!r} passes 100%, which is the most that a house edge can be")
    return low, high


def choices_of(bet: Bet, vary: Sequence[str], keep: Sequence[int | str]) -> list[list[Fraction] | None]:
    """Returns, for each outcome, the pays to try, rising. A prize has None."""
    own = [each.written if isinstance(each.written, Fraction) else None for each in bet.outcomes]
    steps = sorted({*ROUND_PAYS, *(pays for pays in own if pays and pays > 0)})
    choices = [
        None if pays is None else [each for each in steps if pays / 2 <= each <= 2 * pays] or [pays]
        for pays in own
    ]
    named: set[int] = set()

    def line_of(typed: object) -> int:
        if not re.fullmatch(r"[0-9]{1,3}", str(typed).strip()) or not 1 <= (number := int(str(typed))) <= len(
            own
        ):
            raise InputError(f"there is no outcome {typed!r}; they are numbered from 1 to {len(own)}")
        if number in named:
            raise InputError(f"outcome {number} is named twice")
        named.add(number)
        return number - 1

    for typed in vary:
        with located(f"--vary {typed}"):
            number, _, span = typed.partition("=")
            if not (ends := _RANGE.fullmatch(span)):
                raise InputError("write an outcome's number and a range of pays, such as 1=25..200")
            low, high = (Fraction(parse_number(end)) for end in ends.groups())
            if own[line := line_of(number)] is None:
                raise InputError("that outcome pays a prize, and only odds can be varied")
            choices[line] = [each for each in steps if low <= each <= high]
            if not choices[line]:
                raise InputError("runs downwards" if low > high else "holds no round pay; widen it")
    for kept in keep:
        with located("--keep"):
            pays = own[line := line_of(kept)]
        choices[line] = None if pays is None else [pays]
    return choices
