"""The short phrases in a bet file: pays, dollars, percentages and triggers."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import cast

from betverdict.errors import InputError
from betverdict.model.count_cards import Comparison, Trigger
from betverdict.model.findings import FINEST_PRECISION, ROUGHEST_PRECISION
from betverdict.model.pays import Pay, Prize

LARGEST_NUMBER = 10**9

_NUMBER = r"(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})"
_ODDS = re.compile(rf"({_NUMBER}) ?(to|for|-to-|-for-|:|/|-) ?({_NUMBER})")
_SIGNED = re.compile(rf"[+-]?{_NUMBER}")
_TRIGGER = re.compile(rf"(>=|<=|>|<) ?({_SIGNED.pattern})")
_OR_MORE = re.compile(rf"\+ ?({_NUMBER})|({_SIGNED.pattern})\+")
_SHARE_OF_METER = re.compile(rf"(?:({_NUMBER}) ?% of )?(?:the )?(?:meter|jackpot)")
_COMMA_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_POINT_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])")
_MONEYLINE = re.compile(r"[+-][1-9]\d{2,}")
_PAYS_IN_WORDS = {"push": 0, "even money": 1, "lose": -1, "loses": -1}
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


def _without_thousands(written: str) -> str:
    text = _COMMA_THOUSANDS.sub(lambda number: number[0].replace(",", ""), _plain(written))
    if "," in text:
        raise InputError(
            f"the comma in {written!r} does not mark thousands; "
            "use a point for decimals, and a comma only before groups of three digits"
        )
    return text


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
    text = _without_thousands(written)
    if text in _PAYS_IN_WORDS:
        return Fraction(_PAYS_IN_WORDS[text])
    if _SIGNED.fullmatch(text):
        return Fraction(parse_number(text))
    odds = _ODDS.fullmatch(text)
    if not odds:
        raise InputError(f"cannot read {written!r}; {_how_to_write_pays(text)}")
    win, stake = Fraction(parse_number(odds[1])), Fraction(parse_number(odds[3]))
    if stake == 0:
        raise InputError(f"{written!r} pays on a stake of zero")
    if win / stake > LARGEST_NUMBER:
        raise InputError(f"must be at most {LARGEST_NUMBER:,} to 1")
    return win / stake - 1 if "for" in odds[2] else win / stake


def _how_to_write_pays(text: str) -> str:
    if re.search(r"multipl|\d ?[x×]|[x×] ?\d", text):
        return "multipliers are not supported, so write a fixed pay, such as '9 to 1' or '10 for 1'"
    if re.search(r"[$%]|meter|jackpot|progressive", text):
        return "an outcome's prize is written '$200' or '10% of meter', and needs a [jackpot]"
    return "write '9 to 5', '9:5', '13 for 1', 'even money', 'push', 'lose' or a number"


def parse_pays_or_prize(written: object) -> Pay:
    text = _without_thousands(written) if isinstance(written, str) else ""
    if re.fullmatch(rf"\$ ?{_NUMBER}", text):
        return Prize(dollars=parse_dollars(written))
    if share := _SHARE_OF_METER.fullmatch(text):
        percent = Fraction(parse_number(share[1] or 100))
        if not 0 < percent <= 100:
            raise InputError("a share of the meter is above 0%, and at most 100%")
        return Prize(share_of_meter=percent / 100)
    return parse_pays(written)


def doubt_about_pays(written: object) -> str | None:
    """What else the writer may have meant by pays that can be read."""
    text = _plain(str(written))
    if "%" in text:
        return None
    if number := _POINT_THOUSANDS.search(text):
        return (
            f"the point in {text!r} is read as a decimal point; "
            f"if it marks thousands, write {number[0].replace('.', '')}"
        )
    if _MONEYLINE.fullmatch(text):
        size = text[1:]
        reading, odds = (
            (f"{size} to 1", f"{size} to 100")
            if text[0] == "+"
            else (f"a loss of {size} stakes", f"100 to {size}")
        )
        return f"{text!r} is read as {reading}; if it is a moneyline, write '{odds}'"
    return None


def parse_dollars(written: object) -> Fraction:
    """`5000` or `"$5,000"`."""
    if isinstance(written, str):
        written = _without_thousands(written).removeprefix("$")
    dollars = parse_number(written)
    if _POINT_THOUSANDS.fullmatch(str(dollars)):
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
    if _SIGNED.fullmatch(text):
        # Sources print "-5" both for a bet on low counts and for an unbalanced count that climbs to it.
        raise InputError(
            f"{text} does not say on which side to bet; write a comparison in quotes: "
            f'">= {text}" for that count or more, or "<= {text}" for that count or less'
        )
    raise InputError('write a comparison and a number in quotes, such as ">= 4" or "<= -5"')
