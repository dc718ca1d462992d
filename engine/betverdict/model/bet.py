"""A bet, as its file describes it."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from betverdict.model.blackjack import WagerKind
from betverdict.model.conditions import Expression
from betverdict.model.count_cards import CountCard
from betverdict.model.table import Table

Measure = Literal[
    "house_edge",
    "basic_edge",
    "cut_card_edge",
    "units_per_100",
    "units_per_shoe",
    "capture",
    "correlation",
    "share",
]


@dataclass(frozen=True)
class Outcome:
    name: str
    when: str
    condition: Expression
    pays: Fraction


@dataclass(frozen=True)
class PayTable:
    """What settles a bet, with none of its prose. The first condition that holds is paid."""

    conditions: tuple[Expression, ...]
    pays: tuple[Fraction, ...]


@dataclass(frozen=True)
class Published:
    """Someone else's figure, with its digits as printed. Edges, captures and shares are in percent."""

    measure: Measure
    figure: Decimal
    source: str
    url: str | None = None
    decks: int | None = None
    disputed: str | None = None
    count: str | None = None  # the count that it is about; None for the bet itself, or perfect play
    error: Decimal | None = None  # of a house edge that was simulated


@dataclass(frozen=True)
class GivenCount:
    name: str
    cards: tuple[CountCard, ...]  # one for each bet that is played


@dataclass(frozen=True)
class Scenario:
    stake: float
    main_bet: float
    rounds_per_hour: float
    main_edge: float | None  # None: the main game's own


Offer = PayTable | WagerKind  # what a player may bet on


@dataclass(frozen=True)
class Question:
    """All that the figures of a study depend on. Prose and the scenario stay out, so they replay nothing."""

    table: Table
    offers: tuple[Offer, ...]
    given: tuple[tuple[CountCard, ...], ...]
    deck_counts: tuple[int, ...] = ()

    @property
    def conditions(self) -> tuple[Expression, ...]:
        return tuple(
            each for offer in self.offers if isinstance(offer, PayTable) for each in offer.conditions
        )


_USUAL_DECK_COUNTS = (1, 2, 4, 6, 8)


@dataclass(frozen=True)
class _File:
    slug: str
    name: str
    summary: str
    table: Table
    published: tuple[Published, ...]
    counts: tuple[GivenCount, ...]
    scenario: Scenario
    text: str  # the file itself

    @property
    def given(self) -> tuple[tuple[CountCard, ...], ...]:
        return tuple(count.cards for count in self.counts)

    @property
    def deck_counts(self) -> tuple[int, ...]:
        own = self.table.shoe.decks
        published = {figure.decks for figure in self.published if figure.decks}
        return tuple(sorted(published | ({*_USUAL_DECK_COUNTS, own} if own else set())))


@dataclass(frozen=True)
class Bet(_File):
    outcomes: tuple[Outcome, ...]

    @property
    def bets(self) -> tuple["Bet", ...]:
        return (self,)

    @property
    def pay_table(self) -> PayTable:
        return PayTable(
            conditions=tuple(outcome.condition for outcome in self.outcomes),
            pays=tuple(outcome.pays for outcome in self.outcomes),
        )

    @property
    def question(self) -> Question:
        return Question(self.table, (self.pay_table,), self.given, self.deck_counts)


@dataclass(frozen=True)
class Wager(_File):
    """A blackjack bet in which the player chooses, so that the analyser prices it."""

    kind: WagerKind

    @property
    def bets(self) -> tuple["Wager", ...]:
        return (self,)

    @property
    def question(self) -> Question:
        return Question(self.table, (self.kind,), self.given, self.deck_counts)


@dataclass(frozen=True)
class Combination(_File):
    """Bets that are played together, on the same shoes."""

    bets: tuple[Bet, ...]

    @property
    def question(self) -> Question:
        return Question(self.table, tuple(bet.pay_table for bet in self.bets), self.given)


BetFile = Bet | Wager | Combination
