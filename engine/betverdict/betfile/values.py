"""The short phrases in a bet file: numbers, dollars, percentages and triggers."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import cast

from betverdict.errors import InputError
from betverdict.model.count_cards import Comparison, Trigger
from betverdict.model.findings import FINEST_PRECISION, ROUGHEST_PRECISION

LARGEST_NUMBER = 10**9

NUMBER = r"(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})"
SIGNED = re.compile(rf"[+-]?{NUMBER}")
POINT_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])")
_TRIGGER = re.compile(rf"(>=|<=|>|<) ?({SIGNED.pattern})")
_OR_MORE = re.compile(rf"\+ ?({NUMBER})|({SIGNED.pattern})\+")
_COMMA_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<="})


def _plain(text: str) -> str:
    """Returns the text in lower case, with single spaces and the signs on a keyboard."""
    return " ".join(text.lower().translate(_TYPOGRAPHY).split())


def _refuse_comma(text: str) -> None:
    if "," in text:
        raise InputError(
            f"the comma in {text!r} could mark decimals or thousands; "
            "use a point for decimals, and nothing between thousands"
        )


def without_thousands(written: str) -> str:
    text = _COMMA_THOUSANDS.sub(lambda number: number[0].replace(",", ""), _plain(written))
    if "," in text:
        raise InputError(
            f"the comma in {written!r} does not mark thousands; "
            "use a point for decimals, and a comma only before groups of three digits"
        )
    return text


def parse_number(written: object) -> Decimal:
    """Reads a TOML number, bare or in quotes. A bare one comes as a Decimal, and so keeps its digits."""
    if isinstance(written, str):
        _refuse_comma(written)
        if not SIGNED.fullmatch(_plain(written)):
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


def parse_dollars(written: object) -> Fraction:
    """Reads `5000` or `"$5,000"`."""
    if isinstance(written, str):
        written = without_thousands(written).removeprefix("$")
    dollars = parse_number(written)
    if POINT_THOUSANDS.fullmatch(str(dollars)):
        raise InputError(
            f"the point in {dollars} could mark decimals or thousands; "
            f"write {str(dollars).replace('.', '')}, or dollars and cents"
        )
    if dollars < 0:
        raise InputError("must be 0 or more")
    return Fraction(dollars)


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
    text = _plain(str(written))
    if isinstance(written, str):
        _refuse_comma(written)
    if match := _TRIGGER.fullmatch(text):
        return Trigger(comparison=cast(Comparison, match[1]), threshold=plain_number(parse_number(match[2])))
    if match := _OR_MORE.fullmatch(text):
        return Trigger(comparison=">=", threshold=plain_number(parse_number(match[1] or match[2])))
    if SIGNED.fullmatch(text):
        # Sources print "-5" both for a bet on low counts and for an unbalanced count that climbs to it.
        raise InputError(
            f"{text} does not say on which side to bet; write a comparison in quotes: "
            f'">= {text}" for that count or more, or "<= {text}" for that count or less'
        )
    raise InputError('write a comparison and a number in quotes, such as ">= 4" or "<= -5"')
