"""The short phrases in a bet file: pays, percentages and triggers."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import cast

from betverdict.errors import InputError
from betverdict.model.count_cards import Comparison, Trigger
from betverdict.model.findings import FINEST_PRECISION, ROUGHEST_PRECISION

LARGEST_NUMBER = 10**9

_NUMBER = r"(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})"
_ODDS = re.compile(rf"({_NUMBER}) ?(to|for|-to-|-for-|:|/|-) ?({_NUMBER})")
_SIGNED = re.compile(rf"[+-]?{_NUMBER}")
_TRIGGER = re.compile(rf"(>=|<=|>|<) ?({_SIGNED.pattern})")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<="})


def _plain(text: str) -> str:
    """Lower case, with single spaces and the signs on a keyboard."""
    return " ".join(text.lower().translate(_TYPOGRAPHY).split())


def _refuse_comma(text: str) -> None:
    if "," in text:
        raise InputError(
            f"the comma in {text!r} could mark decimals or thousands; "
            "use a point for decimals, and nothing between thousands"
        )


def parse_number(written: object) -> Decimal:
    """A TOML number, which is read as a Decimal so that it keeps its digits, or the same in quotes."""
    if isinstance(written, str):
        _refuse_comma(written)
        if not _SIGNED.fullmatch(_plain(written)):
            raise InputError(f"{written!r} is not a number")
        written = Decimal(_plain(written))
    if isinstance(written, bool) or not isinstance(written, int | Decimal):
        raise InputError("must be a number")
    number = Decimal(written)
    if not number.is_finite() or number.copy_abs() > LARGEST_NUMBER or abs(number.adjusted()) > 30:
        raise InputError(f"must be at most {LARGEST_NUMBER:,} either way, with at most 30 decimal places")
    return number


def plain_number(number: Decimal) -> int | float:
    return int(number) if number == math.floor(number) else float(number)


def parse_pays(written: object) -> Fraction:
    """The net win on one unit."""
    if not isinstance(written, str):
        return Fraction(parse_number(written))
    _refuse_comma(written)
    text = _plain(written)
    if text == "push":
        return Fraction(0)
    if _SIGNED.fullmatch(text):
        return Fraction(parse_number(text))
    odds = _ODDS.fullmatch(text)
    if not odds:
        raise InputError(f"cannot read {written!r}; write '9 to 5', '9:5', '13 for 1', 'push' or a number")
    win, stake = Fraction(parse_number(odds[1])), Fraction(parse_number(odds[3]))
    if stake == 0:
        raise InputError(f"{written!r} pays on a stake of zero")
    if win / stake > LARGEST_NUMBER:
        raise InputError(f"must be at most {LARGEST_NUMBER:,} to 1")
    return win / stake - 1 if "for" in odds[2] else win / stake


def parse_percent(written: object) -> Decimal:
    """`"7.611%"` is 7.611. The sign is required, since 0.5 alone could be 0.5% or 50%."""
    if not isinstance(written, str) or not written.strip().endswith("%"):
        raise InputError('write a percentage in quotes and with its sign, such as "7.611%"')
    return parse_number(written.strip().removesuffix("%"))


def parse_precision(written: object) -> float:
    precision = float(parse_percent(written) / 100)
    if not FINEST_PRECISION <= precision <= ROUGHEST_PRECISION:
        raise InputError(f"must be from {FINEST_PRECISION:.1%} to {ROUGHEST_PRECISION:.0%}")
    return precision


def parse_trigger(written: object) -> Trigger:
    if isinstance(written, str):
        _refuse_comma(written)
        if match := _TRIGGER.fullmatch(_plain(written)):
            threshold = plain_number(parse_number(match[2]))
            return Trigger(comparison=cast(Comparison, match[1]), threshold=threshold)
    raise InputError('write a comparison and a number in quotes, such as ">= 4" or "<= -5"')
