"""A blackjack file's [[bonus]] tables."""

import re
from typing import Annotated, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from betverdict.betfile.fields import BlackjackPays, Name
from betverdict.betfile.section import Section
from betverdict.blackjack.model.bonus import ANY_ONE_SUIT, Bonus
from betverdict.errors import InputError, suggestion
from betverdict.model.cards import SUITS, best_total, parse_cards

MOST_BONUSES, _MOST_CARDS = 16, 12
_SUITS = {"same": ANY_ONE_SUIT, **{name: suit for suit, name in enumerate(SUITS)}}


def _cards(written: object) -> tuple[int, bool]:
    parts = re.fullmatch(r"(\d{1,2}) ?(\+|or more)?", str(written).strip().lower())
    if not parts or not 2 <= int(parts[1]) <= _MOST_CARDS:
        raise InputError(f'must be a number from 2 to {_MOST_CARDS}, such as 5, or "7+" for seven or more')
    return int(parts[1]), bool(parts[2])


def _ranks(written: object) -> tuple[int, ...]:
    text = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    cards = parse_cards(text.replace("-", " "))
    if any(card.suit is not None or card.rank > 10 for card in cards):
        raise InputError(
            'takes ranks alone, with T for any card that counts ten, as in "A T"; a suit goes in suits'
        )
    values = tuple(sorted(card.rank for card in cards))
    if not 2 <= len(values) <= _MOST_CARDS or sum(values) > 21:
        raise InputError(f'must be 2 to {_MOST_CARDS} cards that total 21 or less, such as "6 7 8"')
    return values


def _suits(written: object) -> int:
    if (name := str(written).strip().lower().replace("suited", "same")) not in _SUITS:
        raise InputError(f"{written!r} is neither same nor a suit; {suggestion(name, _SUITS)}")
    return _SUITS[name]


class BonusSection(Section):
    """A bonus replaces the usual pay of a hand that wins and has not doubled.

    The highest that matches is paid.
    """

    name: Name | None = None
    total: Annotated[int, Field(ge=4, le=21)] | None = None
    cards: (
        Annotated[tuple[int, bool], PlainValidator(_cards), WithJsonSchema({"type": ["integer", "string"]})]
        | None
    ) = None
    """How many cards the hand has, such as 5 or "7+"."""
    ranks: (
        Annotated[tuple[int, ...], PlainValidator(_ranks), WithJsonSchema({"type": ["string", "array"]})]
        | None
    ) = None
    """The hand is exactly these, in any order. "A T" is a natural."""
    suits: Annotated[int, PlainValidator(_suits), WithJsonSchema({"enum": [*_SUITS]})] | None = None
    after_split: bool = True
    pays: BlackjackPays

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        (cards, or_more), ranks = self.cards or (None, False), self.ranks
        if self.pays <= 0:
            raise InputError("pays must be a win, such as '3 to 2'")
        if not (self.total or cards or ranks) and self.suits is None:
            raise InputError("names no hand; give it a total, cards, ranks or suits")
        if ranks and self.total not in (None, total := best_total(sum(ranks), 1 in ranks)):
            raise InputError(f"total and ranks disagree, since those ranks total {total}")
        if ranks and cards and (len(ranks) < cards or (len(ranks) > cards and not or_more)):
            raise InputError(f"cards and ranks disagree, since those ranks are {len(ranks)} cards")
        return self

    @property
    def bonus(self) -> Bonus:
        """Its ranks, if it has any, already say what its total and its cards are."""
        total, (cards, or_more) = (
            (None, (None, False)) if self.ranks else (self.total, self.cards or (None, False))
        )
        return Bonus(
            self.pays, total, cards, or_more, self.ranks or (), self.suits, self.after_split, self.name or ""
        )
