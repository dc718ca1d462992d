"""Pays as people write them. A pay that could mean two things is refused, with a spelling for each."""

import re
from fractions import Fraction
from typing import NamedTuple

from betverdict.betfile.values import (
    LARGEST_NUMBER,
    NUMBER,
    POINT_THOUSANDS,
    SIGNED,
    parse_dollars,
    parse_number,
    without_thousands,
)
from betverdict.errors import InputError
from betverdict.model.pays import LARGEST_PLAIN_LOSS, Pay, Prize, TurnedOdds

_ODDS = re.compile(rf"({NUMBER}) ?(to|for|-to-|-for-|:|/|-) ?({NUMBER})")
_SHARE_OF_METER = re.compile(rf"(?:({NUMBER}) ?% of )?(?:the )?(?:meter|jackpot)")
_LOSS = re.compile(rf"loses? ({NUMBER})(?: stakes?| units?)?")
_MONEYLINE = re.compile(r"[+-][1-9]\d{2,}")
_IN_WORDS = {"push": "0", "even money": "1", "lose": "-1", "loses": "-1"}
_IN_WORDS |= dict.fromkeys(("lose half", "loses half"), "-0.5")
_SHORTEST_USUAL_ODDS = Fraction(1, 3)


class TypedPay(NamedTuple):
    """This is a pay, with what its spelling leaves open until the rest of the file is known."""

    pay: Pay
    bare_number: str | None = None  # beside a jackpot, it could be dollars
    turned: TurnedOdds | None = None


def parse_pay(written: object) -> TypedPay:
    text = without_thousands(written) if isinstance(written, str) else f"{parse_number(written):f}"
    if re.fullmatch(rf"\$ ?{NUMBER}", text):
        return TypedPay(Prize(dollars=parse_dollars(written)))
    if share := _SHARE_OF_METER.fullmatch(text):
        percent = Fraction(parse_number(share[1] or 100))
        if not 0 < percent <= 100:
            raise InputError("a share of the meter is above 0%, and at most 100%")
        return TypedPay(Prize(share_of_meter=percent / 100))
    _refuse_point_thousands(str(written))
    if text in _IN_WORDS:
        return TypedPay(Fraction(_IN_WORDS[text]))
    if loss := _LOSS.fullmatch(text):
        return TypedPay(-Fraction(parse_number(loss[1])))
    if SIGNED.fullmatch(text):
        return _number(text)
    if odds := _ODDS.fullmatch(text):
        return _odds(text, *odds.groups())
    raise InputError(f"cannot read {written!r}; {_how_to_write_pays(text)}")


def parse_blackjack_pays(written: object) -> Fraction:
    pay, _, turned = parse_pay(written)
    if isinstance(pay, Prize):
        raise InputError("must be odds, such as '3 to 2', and not a prize")
    if turned and pay < 1:
        raise InputError(turned.in_words(pay))
    return pay


def _refuse_point_thousands(written: str) -> None:
    if number := POINT_THOUSANDS.search(written):
        as_thousands, as_decimals = number[0].replace(".", ""), f"{number[0]}0"
        raise InputError(
            f"the point in {written!r} could mark thousands or decimals; write "
            f"{written.replace(number[0], as_thousands)!r} for thousands, "
            f"or {written.replace(number[0], as_decimals)!r} for decimals"
        )


def _number(text: str) -> TypedPay:
    pay, size = Fraction(parse_number(text)), text.lstrip("+-")
    as_a_win, as_a_loss = f"'{size} to 1' for that many times the stake", f"'lose {size} stakes' for a loss"
    if _MONEYLINE.fullmatch(text):
        line, other = (f"{size} to 100", as_a_win) if pay > 0 else (f"100 to {size}", as_a_loss)
        raise InputError(f"{text!r} could be a moneyline; write '{line}' for the moneyline, or {other}")
    if pay < -LARGEST_PLAIN_LOSS:
        raise InputError(
            f"{text!r} would lose {size} times the stake; write {as_a_loss} of that size, "
            f"'lose' for the stake alone, or '{size} to 1' for a win"
        )
    return TypedPay(pay, bare_number=size if pay >= 0 else None)


def _odds(text: str, first: str, word: str, second: str) -> TypedPay:
    win, stake = Fraction(parse_number(first)), Fraction(parse_number(second))
    if stake == 0:
        raise InputError(f"{text!r} pays on a stake of zero")
    if win / stake > LARGEST_NUMBER:
        raise InputError(f"must be at most {LARGEST_NUMBER:,} to 1")
    stake_included = int("for" in word)
    pay, are_whole = win / stake - stake_included, win.denominator == stake.denominator == 1
    if stake == 1 or win in (0, stake) or (win > stake and stake.denominator == 1):
        return TypedPay(pay)
    turned = TurnedOdds(
        written=text,
        win_first=f"{second} {'for' if stake_included else 'to'} {first}",
        pays=stake / win - stake_included,
        is_usual=are_whole and win / stake >= _SHORTEST_USUAL_ODDS,
    )
    return TypedPay(pay, turned=turned)


def _how_to_write_pays(text: str) -> str:
    if re.search(r"multipl|\d ?[x×]|[x×] ?\d", text):
        return "multipliers are not supported, so write a fixed pay, such as '9 to 1' or '10 for 1'"
    if re.search(r"[$%]|meter|jackpot|progressive", text):
        return "an outcome's prize is written '$200' or '10% of meter', and needs a [jackpot]"
    return "write '9 to 5', '9:5', '13 for 1', 'even money', 'push', 'lose', 'lose half' or a number"
