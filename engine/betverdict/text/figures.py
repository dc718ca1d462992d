"""Figures as text. A simulated figure carries its error, and only the digits that it supports."""

import re
from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from math import floor, log10

from betverdict.model.findings import Span
from betverdict.model.pays import LARGEST_PLAIN_LOSS
from betverdict.model.record import Estimate

Number = float | Fraction

NO_FIGURE = "–"
_EXACT_DIGITS = 4
_MOST_PLACES = 8
_RARE_DIGITS = 3
_MOST_PLACES_OF_A_CHANCE = 10
_DIMES = re.compile(r"\.\d\b")  # $48.8 would not look like money
_ROUNDING = 1e-8  # an error below this is floating point's, not sampling's


def fixed(number: Number, places: int = 0, plus: bool = False) -> str:
    """Negative `places` round to tens, hundreds and so on."""
    rounded = round(float(number), places)
    sign = "−" if rounded < 0 else "+" if plus and rounded > 0 else ""
    return f"{sign}{abs(rounded):,.{max(0, places)}f}"


def signed(number: Number, places: int = 0) -> str:
    return fixed(number, places, plus=True)


def percent(number: Number, places: int = 1) -> str:
    return f"{fixed(100 * number, places)}%"


def significant(number: Number, plus: bool = False) -> str:
    """Returns six places, or as many more as it takes to keep the first digits of a small number."""
    places = max(6, _RARE_DIGITS - 1 - floor(log10(abs(float(number)) or 1)))
    if places > _MOST_PLACES_OF_A_CHANCE:
        return f"{float(number):{'+' if plus else ''}.{_RARE_DIGITS - 1}e}".replace("-", "−")
    return fixed(number, places, plus)


def chance(probability: float) -> str:
    """Returns a chance that is only worth knowing roughly.

    >>> chance(0.1996), chance(0.046), chance(0.0001)
    ('20%', '4.6%', 'under 0.1%')
    """
    if probability < 0.001 or probability > 0.995:
        return "under 0.1%" if probability < 0.5 else "over 99%"
    return percent(probability, int(probability < 0.0995))


def chance_in_percent(chance: Number) -> str:
    return percent(chance, max(4, _RARE_DIGITS - 1 - floor(log10(100 * chance or 1))))


def one_in(chance: Number) -> str:
    """Returns the N of "1 in N"."""
    if not chance:
        return NO_FIGURE
    tries = float(1 / chance)
    if tries >= 10**_MOST_PLACES_OF_A_CHANCE:
        return f"{tries:.{_RARE_DIGITS - 1}e}".replace("+", "")
    return _trimmed(fixed(tries, max(0, _RARE_DIGITS - 1 - floor(log10(tries)))))


def house_edge(ev: Number, places: int = 2) -> str:
    return percent(-ev, places)


def points(number: Number, places: int) -> str:
    """Returns percentage points, with a sign."""
    return signed(100 * number, places)


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


@lru_cache(maxsize=4096)
def plain(number: Number, plus: bool = False) -> str:
    """Returns the number with no trailing zeros.

    >>> plain(2.50), plain(3, plus=True)
    ('2.5', '+3')
    """
    return _trimmed(fixed(number, 13 - len(f"{abs(float(number)):.0f}"), plus))


def is_short(number: Fraction) -> bool:
    return number.denominator < 10_000


def fraction(number: Fraction, plus: bool = False) -> str:
    return f"{'+' if plus and number > 0 else ''}{number}".replace("-", "−")


def decimal_or_fraction(number: Fraction) -> str:
    return plain(number) if 10**6 % number.denominator == 0 else fraction(number)


def odds(pays: Fraction) -> str:
    """Returns a pay as a casino prints it.

    >>> odds(Fraction(3, 2)).split()
    ['3', 'to', '2']
    """
    if pays == 0:
        return "push"
    if pays < 0:
        return "loses" if pays == -1 else f"loses {decimal_or_fraction(-pays)}"
    if pays.denominator <= 10:
        return f"{pays.numerator:,} to {pays.denominator}".replace(" ", "\N{NO-BREAK SPACE}")
    return f"{decimal_or_fraction(pays)} to 1"


def typed_pays(pays: Fraction) -> str:
    """Returns the pay as a bet file would give it, with no rounding."""
    # "1 to 2" could have the stake first, and the point in "1.125" could mark thousands.
    if pays <= 0:
        size = in_full(-pays) + "0" * ((1000 * pays).denominator == 1 < (100 * pays).denominator)
        return "push" if not pays else f"lose {size}" if pays < -LARGEST_PLAIN_LOSS else f"-{size}"
    is_decimal = 10**6 % pays.denominator == 0 and (
        pays < 1 or (pays.denominator > 10 and (100 * pays).denominator == 1)
    )
    return f"{in_full(pays)} to 1" if is_decimal else f"{pays.numerator} to {pays.denominator}"


def in_full(number: Fraction) -> str:
    """Returns a decimal from a bet file, with every digit."""
    with localcontext(prec=60):
        return f"{Decimal(number.numerator) / number.denominator:f}"


def _is_simulated(figure: Estimate) -> bool:
    return figure.error > _ROUNDING


def _value_and_error(figure: Estimate, plus: bool, most_places: int) -> tuple[str, str]:
    """Keeps digits as far as the error's first, or its second after a 1. An exact figure has no error."""
    if _is_simulated(figure):
        places = min(most_places, -floor(log10(figure.error / 2)))
        error = fixed(max(figure.error, 10**-places), places)
        return fixed(figure.value, places, plus), f"±\N{NO-BREAK SPACE}{error}"
    places = max(0, min(most_places, _EXACT_DIGITS - 1 - floor(log10(abs(figure.value) or 1))))
    return _trimmed(fixed(figure.value, places, plus)), ""


def estimate(figure: Estimate | None, plus: bool = False) -> str:
    return NO_FIGURE if figure is None else " ".join(_value_and_error(figure, plus, _MOST_PLACES)).rstrip()


def ceiling(units_per_100: Estimate) -> str:
    """Returns the ceiling for a headline, where a string of zeros would only distract."""
    return "under 0.001" if 0 < units_per_100.value < 0.001 else estimate(units_per_100)


def share_in_parts(figure: Estimate, plus: bool = False, most_places: int = 2) -> tuple[str, str]:
    """Returns the percentage and its error, for a crowded table that prints them on two lines."""
    value, error = _value_and_error(figure.times(100), plus, most_places if _is_simulated(figure) else 1)
    return f"{value}%", error


def share(figure: Estimate | None) -> str:
    return NO_FIGURE if figure is None else " ".join(share_in_parts(figure, most_places=4)).rstrip()


def _with_dollar_sign(text: str) -> str:
    return f"−${text[1:]}" if text.startswith("−") else f"${text}"


def money(amount: Number) -> str:
    return _with_dollar_sign(fixed(amount, 2).removesuffix(".00"))


def dollars(figure: Estimate | None) -> str:
    if figure is None:
        return NO_FIGURE
    if not _is_simulated(figure):
        return money(figure.value)
    return _with_dollar_sign(_DIMES.sub(r"\g<0>0", " ".join(_value_and_error(figure, False, 2))))


def wins_or_loses(figure: Estimate) -> str:
    """Returns the win or loss in dollars. A minus sign is too easily missed in a sentence."""
    return f"loses {dollars(figure.times(-1))}" if figure.value < 0 else f"wins {dollars(figure)}"


def hours(rounds: Estimate, rounds_per_hour: float) -> str:
    """Returns the time in hours, or in rounds, where it is not two hours."""
    if rounds.value < 2 * rounds_per_hour:
        return f"{estimate(rounds)} rounds"
    return f"{estimate(rounds.times(1 / rounds_per_hour))} hours"


def dealt(cards_behind_cut: int, size: int) -> str:
    return f"{percent(1 - cards_behind_cut / size, 0)} dealt"


def roughly(amount: float) -> str:
    """Returns dollars to two digits."""
    return money(round(amount, 1 - floor(log10(amount or 1))))


def span(numbers: Span, plus: bool = False) -> str:
    return between(numbers.low, numbers.high, plus)


def between(least: int | None, most: int | None, plus: bool = False) -> str:
    low, high = (None if end is None else fixed(end, 0, plus) for end in (least, most))
    if low is None or high is None:
        return "any" if low == high else f"≤ {high}" if low is None else f"≥ {low}"
    return low if low == high else f"{low} to {high}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: float, noun: str) -> str:
    """Returns a number with its noun.

    >>> counted(1, "deck"), counted(1200, "shoe")
    ('1 deck', '1,200 shoes')
    """
    return f"{number:,.15g} {noun}{'' if number == 1 else 's'}"
