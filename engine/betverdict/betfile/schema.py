"""The keys of a bet file, format 1, and what each may hold."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from betverdict.betfile.blackjack_rules import BlackjackSection
from betverdict.betfile.bonuses import MOST_BONUSES, BonusSection
from betverdict.betfile.fields import (
    MOST_DECKS,
    Burn,
    CardsOfADeck,
    Condition,
    Dealt,
    Decks,
    Dollars,
    Meter,
    Name,
    Number,
    PaysOrPrize,
    Percent,
    Prose,
    ShoeCards,
    ShownCards,
    SystemName,
    TagTable,
    TriggerText,
    WebAddress,
    lower_case,
)
from betverdict.betfile.plan_schema import MOST_PLANS, PlanSection
from betverdict.betfile.section import Section
from betverdict.blackjack.model.findings import WagerKind
from betverdict.errors import InputError
from betverdict.model.table import BaccaratVariant, GameName

MOST_OUTCOMES = 64
MOST_COUNTS = 32
MOST_COMBINED = 6
MOST_PAY_TABLES = 32
MOST_DECK_COUNTS = 8
MOST_OTHER_NAMES = 16
MOST_CHANGES = 16

DeckCounts = Annotated[list[Decks], Field(max_length=MOST_DECK_COUNTS)]
Changes = Annotated[list[Prose], Field(max_length=MOST_CHANGES)]


class ShoeSection(Section):
    decks: Decks | None = None
    other_decks: DeckCounts = Field(default_factory=list)
    """Every pay table gets a verdict at these deck counts too."""
    cards: ShoeCards | None = None
    """In place of decks: the cards themselves, such as "2 2 7 7 K K"."""
    without: CardsOfADeck | None = None
    """Cards taken from every deck. "T", the ten-spots alone, makes a Spanish shoe."""
    cards_behind_cut: Annotated[int, Field(ge=0)] | None = None
    """A round starts while more cards than this are undealt."""
    dealt: Dealt | None = None
    """In place of cards_behind_cut: how much of the shoe is in front of the cut."""
    rounds: Annotated[int, Field(ge=1, le=13 * MOST_DECKS)] | None = None
    """In place of a cut, at blackjack: the shoe is shuffled after this many rounds."""
    extra_round: bool | None = None
    """One more round follows the last that starts before the cut."""
    burn: Burn | None = None
    """The cards burned unseen after the shuffle, or "baccarat"."""

    @model_validator(mode="after")
    def _has_cards(self) -> Self:
        self.require_one_of("decks", "cards")
        if self.dealt is not None:
            self.require_one_of("cards_behind_cut", "dealt")
        if self.rounds is not None:
            self.require_one_of("cards_behind_cut", "dealt", "rounds")
            if self.extra_round:
                raise InputError("extra_round: follows a cut, and a shoe with rounds has none")
        return self


class LimitsSection(Section):
    max_bet: Dollars | None = None
    """The scenario's stake defaults to it, and may not pass it."""
    max_payout: Dollars | None = None
    """The most dollars won on one bet. Pays are cut to it at the scenario's stake."""
    last_round: Annotated[int, Field(ge=1, le=52 * MOST_DECKS)] | None = None
    """The bet is offered on this many rounds of each shoe, and the game goes on."""


class JackpotSection(Section):
    stake: Dollars
    """The fixed wager, which is also the scenario's."""
    meter: Meter
    """The dollars on the meter."""


class OutcomeSection(Section):
    name: Name | None = None
    when: Condition
    """A condition, such as "banker.total == 7". The first outcome that matches is paid."""
    pays: PaysOrPrize
    """The net win on one unit or, with a [jackpot], a prize that does not return the stake."""


class PayTableSection(Section):
    name: Name
    pays: Annotated[list[PaysOrPrize], Field(max_length=MOST_OUTCOMES)]
    """One for each outcome, in order."""
    decks: Annotated[DeckCounts, Field(min_length=1)] | None = None
    """It gets a verdict at these deck counts alone."""


class PublishedSection(Section):
    house_edge: Percent | None = None
    error: Percent | None = None
    basic_edge: Percent | None = None
    cut_card_edge: Percent | None = None
    ceiling_per_100: Number | None = None
    ceiling_per_shoe: Number | None = None
    capture: Percent | None = None
    count: Name | None = None
    score: Number | None = None
    plan: Name | None = None
    """The plan that a score is about. By default, the first."""
    source: Name = "Source not given"
    url: WebAddress | None = None
    decks: Decks | None = None
    pay_table: Name | None = None
    disputed: Prose | None = None
    set: Changes = Field(default_factory=list)
    """The source's conditions, each written as for --set. The figure is checked under them."""

    @model_validator(mode="after")
    def _has_a_figure(self) -> Self:
        self.require_one_of(
            *("house_edge", "ceiling_per_100", "ceiling_per_shoe", "capture", "basic_edge", "cut_card_edge"),
            "score",
        )
        if self.decks and self.set:
            raise InputError(f'give decks or set, not both; write "shoe.decks={self.decks}" in set')
        if self.plan is not None and self.score is None:
            raise InputError("a plan goes with a score, and nothing else does")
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
    set: Changes = Field(default_factory=list)
    """The conditions of its published figures, each written as for --set."""

    @model_validator(mode="after")
    def _sets_for_a_figure(self) -> Self:
        if self.set and all(value is None for key, value in self if key.startswith("published_")):
            raise InputError("set applies only to a count's published figures, and this count has none")
        return self


class CombinedCountSection(AnyCountSection):
    counts: list[Name]


class CountSection(AnyCountSection):
    tags: TagTable | None = None
    """A list from ace to ten, or a table such as { "2-6" = 1, T = -1 }. T covers the faces too."""
    system: SystemName | None = None
    """In place of tags: a well-known count."""
    suits: Literal["richest minus poorest"] | None = None
    true_count: TriggerText | None = None
    """Bet when the running count per deck unseen meets this. With "best", or no trigger, it is fitted."""
    running_count: TriggerText | None = None
    start: Number | None = None
    pay_table: Name | None = None
    """The one pay table that this count is for."""

    @model_validator(mode="after")
    def _is_one_count(self) -> Self:
        self.require_one_of("tags", "system", "suits")
        if self.true_count and self.running_count:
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
    bankroll: Dollars | None = None
    """With it, the study gives the chance of ever losing it."""
    trip_hours: Annotated[Number, Field(gt=0, le=100_000)] | None = None
    """With a bankroll, the study gives the chances of ending such a trip behind, and of ruin during it."""
    shuffle_minutes: Annotated[Number, Field(ge=0, le=60)] | None = None
    """This and the keys below set what a defence costs the house."""
    typical_stake: Annotated[Number, Field(gt=0)] | None = None
    typical_main_bet: Annotated[Number, Field(gt=0)] | None = None
    lost_per_point: Percent | None = None
    """The share of the action that leaves for each point that is added to the house edge."""

    @model_validator(mode="after")
    def _loses_a_share(self) -> Self:
        if not 0 <= (self.lost_per_point or 0) <= 100:
            raise InputError("lost_per_point: must be from 0% to 100%")
        if self.trip_hours and not self.bankroll:
            raise InputError("trip_hours: needs a bankroll beside it, such as bankroll = 10000")
        return self


class DrawSection(Section):
    cards_per_round: Annotated[int, Field(ge=1, le=52)] | None = None
    burn_per_round: Annotated[int, Field(ge=0, le=52)] = 0


def _baccarat_variant(written: object) -> object:
    return "EZ Baccarat" if lower_case(written) in ("ez", "ez baccarat") else written


class BaccaratSection(Section):
    """Baccarat's drawing rules are fixed."""

    variant: Annotated[BaccaratVariant, BeforeValidator(_baccarat_variant)] | None = None
    """The game that the main bet is made on. By default, Banker pays a 5% commission."""


class AnyFile(Section):
    format: Annotated[int, WithJsonSchema({"const": 1})]
    name: Name
    summary: Prose = ""
    other_names: Annotated[list[Name], Field(max_length=MOST_OTHER_NAMES)] = Field(default_factory=list)
    """What else casinos call the bet. The site's search knows them."""
    family: Name | None = None
    """The list of bets folds those of one family under the best of them."""
    published: list[PublishedSection] = Field(default_factory=list)
    scenario: ScenarioSection = ScenarioSection()


class CombinedFile(AnyFile):
    combine: Annotated[list[Name], Field(min_length=2, max_length=MOST_COMBINED)]
    count: Annotated[list[CombinedCountSection], Field(max_length=MOST_COUNTS)] = Field(default_factory=list)


class GameFile(AnyFile):
    game: Annotated[GameName, BeforeValidator(lower_case)]
    shown: ShownCards | None = None
    """The cards on the table when the bet is made."""
    offered_when: Condition | None = None
    """The rounds on which a bet with shown cards is offered. It may read a hidden card."""
    shoe: ShoeSection
    limits: LimitsSection = LimitsSection()
    jackpot: JackpotSection | None = None
    rules: Section | dict[str, object] = Field(default_factory=dict)
    outcome: Annotated[list[OutcomeSection], Field(min_length=1, max_length=MOST_OUTCOMES)]
    pay_table: Annotated[list[PayTableSection], Field(max_length=MOST_PAY_TABLES)] = Field(
        default_factory=list
    )
    count: Annotated[list[CountSection], Field(max_length=MOST_COUNTS)] = Field(default_factory=list)


class DrawFile(GameFile):
    rules: DrawSection = DrawSection()


class BaccaratFile(GameFile):
    rules: BaccaratSection = BaccaratSection()


class BlackjackFile(GameFile):
    rules: BlackjackSection = BlackjackSection()
    bonus: Annotated[list[BonusSection], Field(max_length=MOST_BONUSES)] | None = None
    """These replace the bonuses of the variant, so `bonus = []` removes them."""


class WagerFile(BlackjackFile):
    game: Annotated[Literal["blackjack"], BeforeValidator(lower_case)]
    wager: Annotated[WagerKind, BeforeValidator(lower_case)]
    outcome: list[OutcomeSection] = Field(default_factory=list)
    plan: Annotated[list[PlanSection], Field(max_length=MOST_PLANS)] = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_the_analysers(self) -> Self:
        if self.outcome:
            raise InputError("outcome: a file with a wager has no outcomes; its rules say what it pays")
        if self.pay_table:
            raise InputError("pay_table: a file with a wager has no pay tables; its rules say what it pays")
        if self.plan and self.wager != "main":
            raise InputError('plan: only a file with wager = "main" has plans')
        if self.wager == "war" and self.rules.rules.dealer_exposed:
            raise InputError(
                'rules.dealer_exposed: cannot go with wager = "war", which is against one up card'
            )
        for key in ("shown", "offered_when"):
            if getattr(self, key) is not None:
                raise InputError(f"{key}: a wager is made before any card is dealt; only outcomes can wait")
        if self.jackpot:
            raise InputError("jackpot: a file with a wager has no prizes; its rules say what it pays")
        if self.limits.max_payout:
            raise InputError(
                "limits.max_payout: only the pays of outcomes can be capped, and a wager has none"
            )
        return self


FILE_FOR_GAME: dict[GameName, type[GameFile]] = {
    "draw": DrawFile,
    "baccarat": BaccaratFile,
    "blackjack": BlackjackFile,
}
