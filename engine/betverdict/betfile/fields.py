"""The kinds of value that a key may hold: how each is read, and how the JSON Schema describes it."""

import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    StringConstraints,
    ValidationInfo,
    WithJsonSchema,
)

from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.pays import TypedPay, parse_blackjack_pays, parse_pay
from betverdict.betfile.shown import parse_shown
from betverdict.betfile.tags import parse_system, parse_tags, refuse_plural_ranks
from betverdict.betfile.values import (
    parse_dollars,
    parse_number,
    parse_percent,
    parse_trigger,
)
from betverdict.errors import InputError
from betverdict.model.cards import DECK, Card, TypedCard, card_name, parse_cards
from betverdict.model.count_cards import Trigger
from betverdict.model.systems import SYSTEMS
from betverdict.model.tags import Tag

MOST_DECKS = 24


def lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _plain_text(text: str) -> str:
    """A terminal would obey these, and a chart cannot hold them."""
    if found := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]", text):
        raise InputError(f"holds the control character {found[0]!a}; for a backslash, write two")
    return text


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc:
        raise InputError("must start with http:// or https://")
    return url


def _shoe_cards(written: object) -> list[TypedCard]:
    if not isinstance(written, str):
        raise InputError('write the cards in quotes, such as "2 2 7 7 K K"')
    cards = parse_cards(written)
    if not 0 < len(cards) <= 52 * MOST_DECKS:
        raise InputError(f"holds {len(cards)} cards; a shoe has from 1 to {52 * MOST_DECKS}")
    return cards


def _cards_of_a_deck(written: object) -> tuple[Card, ...]:
    if not isinstance(written, str):
        raise InputError('write the cards in quotes, such as "T" or "2 3 Qh"')
    refuse_plural_ranks(re.findall(r"[^\s,;]+", written))
    cards = Counter(card for typed in parse_cards(written) for card in typed.candidates)
    if twice := [card for card, times in cards.items() if times > 1]:
        raise InputError(
            f"names {card_name(twice[0])} twice; each card is taken from every deck, so name it once"
        )
    if len(cards) == len(DECK):
        raise InputError("leaves no cards in a deck")
    return tuple(sorted(cards))


class Depth(NamedTuple):
    amount: Fraction
    unit: str  # "%", "deck" or "card"


def _dealt(written: object) -> Depth:
    parts = (
        re.fullmatch(r"\s*(.+?)\s*(%|deck|card)s?\s*", written.lower()) if isinstance(written, str) else None
    )
    if not parts:
        raise InputError(
            'write how much of the shoe is dealt, in quotes, such as "75%", "4.5 decks" or "234 cards"'
        )
    depth = Depth(Fraction(parse_number(parts[1])), parts[2])
    if depth.unit == "%" and not 0 < depth.amount <= 100:
        raise InputError("must be above 0%, and at most 100%")
    return depth


def _a_cent_or_more(written: object) -> Fraction:
    if (dollars := parse_dollars(written)) < Fraction(1, 100):
        raise InputError("must be 0.01 or more")
    return dollars


def _burn(written: object) -> int | Literal["baccarat"]:
    if lower_case(written) == "baccarat":
        return "baccarat"
    if type(written) is not int or written < 0:
        raise InputError('must be a number of cards, 0 or more, or "baccarat"')
    return written


def _trigger(written: object) -> Trigger | Literal["best"]:
    return "best" if lower_case(written) == "best" else parse_trigger(written)


def _condition(text: str, info: ValidationInfo) -> str:
    # Checked here so that one run reports it along with the file's other faults.
    if info.context:
        parse_condition(text, info.context)
    return text


def _shown_cards(written: object, info: ValidationInfo) -> tuple[str, ...]:
    return parse_shown(written, info.context) if info.context else ()


def _written_as(*types: str, **more: object) -> WithJsonSchema:
    return WithJsonSchema({"type": list(types), **more})


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), AfterValidator(_plain_text)
]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000), AfterValidator(_plain_text)]
WebAddress = Annotated[Prose, AfterValidator(_web_address)]
Number = Annotated[Decimal, BeforeValidator(parse_number), _written_as("number", "string")]
Percent = Annotated[Decimal, PlainValidator(parse_percent), _written_as("string", examples=["7.611%"])]
_ODDS = ["9 to 5", "13 for 1", "1,000 to 1", "even money", "push", "lose", "lose half"]
BlackjackPays = Annotated[
    Fraction,
    PlainValidator(parse_blackjack_pays),
    _written_as("number", "string", examples=["3 to 2", "6 to 5"]),
]
PaysOrPrize = Annotated[
    TypedPay,
    PlainValidator(parse_pay),
    _written_as("number", "string", examples=[*_ODDS, "$200", "10% of meter"]),
]
Dollars = Annotated[Fraction, PlainValidator(_a_cent_or_more), _written_as("number", "string", minimum=0.01)]
Meter = Annotated[Fraction, PlainValidator(parse_dollars), _written_as("number", "string", minimum=0)]
ShoeCards = Annotated[list[TypedCard], PlainValidator(_shoe_cards), _written_as("string")]
CardsOfADeck = Annotated[
    tuple[Card, ...], PlainValidator(_cards_of_a_deck), _written_as("string", examples=["T"])
]
Dealt = Annotated[Depth, PlainValidator(_dealt), _written_as("string", examples=["75%", "4.5 decks"])]
Burn = Annotated[int | Literal["baccarat"], PlainValidator(_burn), _written_as("integer", "string")]
Condition = Annotated[str, AfterValidator(_plain_text), AfterValidator(_condition)]
ShownCards = Annotated[
    tuple[str, ...], PlainValidator(_shown_cards), _written_as("array", minItems=1, uniqueItems=True)
]
TagTable = Annotated[
    dict[str, Tag],
    PlainValidator(parse_tags),
    _written_as("object", "array", minItems=10, maxItems=10, items={"type": ["number", "string"]}),
]
Decks = Annotated[int, Field(ge=1, le=MOST_DECKS)]
TriggerText = Annotated[
    Trigger | Literal["best"],
    PlainValidator(_trigger),
    _written_as("string", examples=[">= 4", "+4", "best"]),
]
SystemName = Annotated[str, PlainValidator(parse_system), _written_as("string", examples=list(SYSTEMS))]
