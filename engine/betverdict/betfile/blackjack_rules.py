"""A blackjack file's [rules]."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from betverdict.betfile.fields import BlackjackPays, lower_case
from betverdict.betfile.section import Section
from betverdict.blackjack.model.rules import MOST_HANDS, BlackjackRules, EarlySurrender, NoPeekLoses, Totals
from betverdict.blackjack.model.variants import VARIANTS, with_variant
from betverdict.errors import InputError, suggestion

_DOUBLE_ON = WithJsonSchema(
    {"type": ["string", "array"], "examples": ["any", "9-11", ["9-11", "soft 19-20"]]}
)
_TOTALS = re.compile(r"(?:(hard|soft) ?)?(\d{1,2})(?: ?(?:-|–|to) ?(\d{1,2}))?")


def _double_on(written: object) -> tuple[Totals, ...]:
    if lower_case(written) == "any":
        return ()
    found = set()
    for each in written if isinstance(written, list) and written else str(written).split(","):
        if not (parts := _TOTALS.fullmatch(str(each).strip().lower())):
            raise InputError('must be "any", totals such as "9-11", or a list such as ["9-11", "soft 19-20"]')
        totals = Totals(int(parts[2]), int(parts[3] or parts[2]), parts[1] == "soft")
        if not (12 if totals.is_soft else 4) <= totals.low <= totals.high <= 20:
            raise InputError(
                f"{each!r} cannot double; hard totals run from 4 to 20, and soft ones from 12 to 20"
            )
        found.add(totals)
    return tuple(sorted(found, key=lambda totals: (totals.is_soft, totals)))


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
    seats: Annotated[int, Field(ge=1, le=MOST_HANDS)] | None = None
    hit_soft_17: bool | None = None
    double_on: Annotated[tuple[Totals, ...], PlainValidator(_double_on), _DOUBLE_ON] | None = None
    double_after_split: bool | None = None
    max_hands: Annotated[int, Field(ge=1, le=4)] | None = None
    resplit_aces: bool | None = None
    hit_split_aces: bool | None = None
    late_surrender: bool | None = None
    early_surrender: Annotated[EarlySurrender, BeforeValidator(lower_case)] | None = None
    charlie: Annotated[int, Field(ge=5, le=7)] | None = None
    peek: bool | None = None
    no_peek_loses: Annotated[NoPeekLoses, BeforeValidator(lower_case)] | None = None
    blackjack_pays: BlackjackPays | None = None
    free_bet: bool | None = None
    free_split_fives: bool | None = None
    push_22: bool | None = None
    ties: Annotated[Literal["push", "lose"], BeforeValidator(lower_case)] | None = None
    blackjack_tie: Annotated[Literal["push", "wins"], BeforeValidator(lower_case)] | None = None
    twenty_one_wins: bool | None = None
    double_any_cards: bool | None = None
    doubles: Annotated[int, Field(ge=1, le=3)] | None = None
    double_up_to: Annotated[int, Field(ge=2, le=4)] | None = None
    double_ace_as_one: bool | None = None
    rescue: bool | None = None
    dealer_exposed: bool | None = None

    @property
    def rules(self) -> BlackjackRules:
        return with_variant(self.variant, {key: value for key, value in self if value is not None})

    @model_validator(mode="after")
    def _make_sense_together(self) -> Self:
        rules = self.rules
        for is_wrong, fault in (
            (rules.free_split_fives and not rules.free_bet, "free_split_fives needs free_bet = true"),
            (
                self.no_peek_loses not in (None, "all") and rules.peek,
                "no_peek_loses needs peek = false, since a dealer who peeks takes only the first bet",
            ),
            (
                rules.dealer_exposed and not rules.peek,
                "dealer_exposed cannot go with peek = false, since both of the dealer's cards are face up",
            ),
            (
                rules.dealer_exposed and rules.early_surrender,
                "dealer_exposed cannot go with early_surrender, since a natural is seen at once",
            ),
        ):
            if is_wrong:
                raise InputError(fault)
        return self
