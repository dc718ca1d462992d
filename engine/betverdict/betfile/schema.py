"""The keys of a bet file, format 1, and what each may hold."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.values import parse_number, parse_pays, parse_percent, parse_trigger, plain_number
from betverdict.errors import InputError, located
from betverdict.model.blackjack import WagerKind
from betverdict.model.cards import TypedCard, parse_cards
from betverdict.model.count_cards import Trigger
from betverdict.model.table import DoubleOn, GameName
from betverdict.model.tags import Tag, parse_tag_key

MOST_DECKS = 24
MOST_OUTCOMES = 64
MOST_COUNTS = 32
MOST_COMBINED = 6


def _lower_case(value: object) -> object:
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


def _burn(written: object) -> int | Literal["baccarat"]:
    if _lower_case(written) == "baccarat":
        return "baccarat"
    if type(written) is not int or written < 0:
        raise InputError('must be a number of cards, 0 or more, or "baccarat"')
    return written


def _tags(written: object) -> dict[str, Tag]:
    if not isinstance(written, dict):
        raise InputError("must be a table, such as { 4 = -1, 8 = 2 }")
    tags: dict[str, Tag] = {}
    for key, tag in written.items():
        name = parse_tag_key(key).name
        if name in tags:
            raise InputError(f"{name} is given twice")
        with located(key):
            tags[name] = plain_number(parse_number(tag))
    if not any(tags.values()):
        raise InputError("needs a tag that is not 0")
    return tags


def _condition(text: str, info: ValidationInfo) -> str:
    # Checked here so that one run reports it along with the file's other faults.
    if info.context:
        parse_condition(text, info.context)
    return text


def _written_as(*types: str, **more: object) -> WithJsonSchema:
    return WithJsonSchema({"type": list(types), **more})


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), AfterValidator(_plain_text)
]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000), AfterValidator(_plain_text)]
WebAddress = Annotated[Prose, AfterValidator(_web_address)]
Number = Annotated[Decimal, BeforeValidator(parse_number), _written_as("number", "string")]
Percent = Annotated[Decimal, PlainValidator(parse_percent), _written_as("string", examples=["7.611%"])]
Pays = Annotated[
    Fraction,
    PlainValidator(parse_pays),
    _written_as("number", "string", examples=["9 to 5", "13 for 1", "push"]),
]
Decks = Annotated[int, Field(ge=1, le=MOST_DECKS)]
TriggerText = Annotated[Trigger, PlainValidator(parse_trigger), _written_as("string", examples=[">= 4"])]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True, defer_build=True)

    def require_one_of(self, *keys: str) -> None:
        given = [key for key in keys if getattr(self, key) is not None]
        if len(given) != 1:
            found = f"has {' and '.join(given)}; keep one" if given else f"needs {' or '.join(keys)}"
            raise InputError(found)


class ShoeSection(Section):
    decks: Decks | None = None
    cards: Annotated[list[TypedCard], PlainValidator(_shoe_cards), _written_as("string")] | None = None
    """In place of decks: the cards themselves, such as "2 2 7 7 K K"."""
    cards_behind_cut: Annotated[int, Field(ge=0)] | None = None
    """A round starts while more cards than this are undealt."""
    extra_round: bool | None = None
    """One more round follows the last that starts before the cut."""
    burn: (
        Annotated[int | Literal["baccarat"], PlainValidator(_burn), _written_as("integer", "string")] | None
    ) = None
    """The cards burned unseen after the shuffle, or "baccarat"."""

    @model_validator(mode="after")
    def _has_cards(self) -> Self:
        self.require_one_of("decks", "cards")
        return self


class OutcomeSection(Section):
    name: Name | None = None
    when: Annotated[str, AfterValidator(_plain_text), AfterValidator(_condition)]
    """A condition, such as "banker.total == 7". The first outcome that matches is paid."""
    pays: Pays
    """The net win on one unit."""


class PublishedSection(Section):
    house_edge: Percent | None = None
    error: Percent | None = None
    basic_edge: Percent | None = None
    cut_card_edge: Percent | None = None
    ceiling_per_100: Number | None = None
    ceiling_per_shoe: Number | None = None
    capture: Percent | None = None
    count: Name | None = None
    source: Name = "Source not given"
    url: WebAddress | None = None
    decks: Decks | None = None
    disputed: Prose | None = None

    @model_validator(mode="after")
    def _has_a_figure(self) -> Self:
        self.require_one_of(
            "house_edge", "ceiling_per_100", "ceiling_per_shoe", "capture", "basic_edge", "cut_card_edge"
        )
        if self.error is not None and (self.house_edge is None or self.error <= 0):
            raise InputError("an error goes with a house_edge, and is above zero")
        if (self.capture is None) != (self.count is None):
            raise InputError("a capture goes with the name of a count, and nothing else does")
        return self


class AnyCountSection(Section):
    name: Name
    published_units_per_100: Number | None = None
    published_units_per_shoe: Number | None = None
    published_capture: Percent | None = None
    published_share: Percent | None = None
    published_correlation: Number | None = None
    source: Name | None = None
    disputed: Prose | None = None


class CombinedCountSection(AnyCountSection):
    counts: list[Name]


class CountSection(AnyCountSection):
    tags: Annotated[dict[str, Tag], PlainValidator(_tags), _written_as("object")] | None = None
    """Such as { 4 = -1, 8 = 2 }. T covers the faces too."""
    suits: Literal["richest minus poorest"] | None = None
    true_count: TriggerText | None = None
    """Bet when the running count per deck unseen meets this."""
    running_count: TriggerText | None = None
    start: Number = Decimal(0)

    @model_validator(mode="after")
    def _is_one_count(self) -> Self:
        self.require_one_of("tags", "suits")
        self.require_one_of("true_count", "running_count")
        if self.suits and (self.running_count or self.start):
            raise InputError("a count of suits takes a true_count, and no running_count or start")
        return self


class ScenarioSection(Section):
    stake: Annotated[Number, Field(gt=0)] | None = None
    main_bet: Annotated[Number, Field(ge=0)] | None = None
    """Dollars that must be bet on every round."""
    rounds_per_hour: Annotated[Number, Field(gt=0)] | None = None
    main_edge: Percent | None = None


class DrawSection(Section):
    cards_per_round: Annotated[int, Field(ge=1, le=52)] | None = None
    burn_per_round: Annotated[int, Field(ge=0, le=52)] = 0


class BaccaratSection(Section):
    """Baccarat's drawing rules are fixed."""


class BlackjackSection(Section):
    # A key that is left out takes its default from BlackjackRules.
    seats: Annotated[int, Field(ge=1, le=7)] | None = None
    hit_soft_17: bool | None = None
    double_on: Annotated[DoubleOn, BeforeValidator(_lower_case)] | None = None
    double_after_split: bool | None = None
    max_hands: Annotated[int, Field(ge=1, le=4)] | None = None
    resplit_aces: bool | None = None
    late_surrender: bool | None = None
    peek: bool | None = None
    blackjack_pays: Pays | None = None
    free_bet: bool | None = None
    free_split_fives: bool | None = None

    @model_validator(mode="after")
    def _fives_need_free_bets(self) -> Self:
        if self.free_split_fives and not self.free_bet:
            raise InputError("free_split_fives needs free_bet = true")
        return self


class AnyFile(Section):
    format: Annotated[int, WithJsonSchema({"const": 1})]
    name: Name
    summary: Prose = ""
    published: list[PublishedSection] = Field(default_factory=list)
    scenario: ScenarioSection = ScenarioSection()


class CombinedFile(AnyFile):
    combine: Annotated[list[Name], Field(min_length=2, max_length=MOST_COMBINED)]
    count: Annotated[list[CombinedCountSection], Field(max_length=MOST_COUNTS)] = Field(default_factory=list)


class GameFile(AnyFile):
    game: Annotated[GameName, BeforeValidator(_lower_case)]
    shoe: ShoeSection
    rules: Section | dict[str, object] = Field(default_factory=dict)
    outcome: Annotated[list[OutcomeSection], Field(min_length=1, max_length=MOST_OUTCOMES)]
    count: Annotated[list[CountSection], Field(max_length=MOST_COUNTS)] = Field(default_factory=list)


class DrawFile(GameFile):
    rules: DrawSection = DrawSection()


class BaccaratFile(GameFile):
    rules: BaccaratSection = BaccaratSection()


class BlackjackFile(GameFile):
    rules: BlackjackSection = BlackjackSection()


class WagerFile(BlackjackFile):
    game: Annotated[Literal["blackjack"], BeforeValidator(_lower_case)]
    wager: Annotated[WagerKind, BeforeValidator(_lower_case)]
    outcome: list[OutcomeSection] = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_the_analysers(self) -> Self:
        if self.outcome:
            raise InputError("outcome: a file with a wager has no outcomes; its rules say what it pays")
        if self.rules.free_bet:
            raise InputError("rules.free_bet: the analyser does not price Free Bet, only its side bets")
        return self


FILE_FOR_GAME: dict[str, type[GameFile]] = {
    "draw": DrawFile,
    "baccarat": BaccaratFile,
    "blackjack": BlackjackFile,
}
