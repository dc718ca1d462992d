"""A blackjack file's [rules]."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from betverdict.betfile.fields import BlackjackPays, lower_case
from betverdict.betfile.section import Section
from betverdict.blackjack.model.rules import VARIANTS, BlackjackRules, DoubleOn, EarlySurrender, with_variant
from betverdict.errors import InputError, suggestion


def _variant(written: object) -> str:
    """Case and spaces make no difference, and neither does the word "blackjack"."""

    def plain(name: object) -> str:
        return "".join(filter(str.isalnum, str(name).lower().replace("blackjack", "")))

    for name in VARIANTS:
        if plain(name) == plain(written):
            return name
    raise InputError(f"{written!r} is not a game that has a name here; {suggestion(str(written), VARIANTS)}")


class BlackjackSection(Section):
    # A key that is left out takes its default from its variant, or from BlackjackRules.
    variant: Annotated[str, BeforeValidator(_variant), WithJsonSchema({"enum": [*VARIANTS]})] | None = None
    """A named set of the keys below. A key that is written beside it overrides the set's."""
    seats: Annotated[int, Field(ge=1, le=7)] | None = None
    hit_soft_17: bool | None = None
    double_on: Annotated[DoubleOn, BeforeValidator(lower_case)] | None = None
    double_after_split: bool | None = None
    max_hands: Annotated[int, Field(ge=1, le=4)] | None = None
    resplit_aces: bool | None = None
    hit_split_aces: bool | None = None
    late_surrender: bool | None = None
    early_surrender: Annotated[EarlySurrender, BeforeValidator(lower_case)] | None = None
    charlie: Annotated[int, Field(ge=5, le=7)] | None = None
    peek: bool | None = None
    blackjack_pays: BlackjackPays | None = None
    free_bet: bool | None = None
    free_split_fives: bool | None = None
    push_22: bool | None = None

    @property
    def rules(self) -> BlackjackRules:
        return with_variant(self.variant, {key: value for key, value in self if value is not None})

    @model_validator(mode="after")
    def _fives_need_free_bets(self) -> Self:
        if self.free_split_fives and not self.rules.free_bet:
            raise InputError("free_split_fives needs free_bet = true")
        return self
