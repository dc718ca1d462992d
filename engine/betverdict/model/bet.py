"""A bet, as its file describes it."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from betverdict.model.conditions import Expression
from betverdict.model.count_cards import CountCard
from betverdict.model.table import Table

Measure = Literal["house_edge", "units_per_100", "units_per_shoe", "capture"]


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
    """Someone else's figure. Edges and captures are in percent; `figure` keeps the digits as printed."""

    measure: Measure
    figure: Decimal
    source: str
    url: str | None = None
    decks: int | None = None
    disputed: str | None = None
    count: str | None = None  # the count that it is about; None for the bet itself, or perfect play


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


@dataclass(frozen=True)
class Question:
    """All that the figures of a study depend on. Prose and the scenario stay out, so they replay nothing."""

    table: Table
    pay_tables: tuple[PayTable, ...]
    given: tuple[tuple[CountCard, ...], ...]
    deck_counts: tuple[int, ...] = ()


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
        deck_counts = {figure.decks for figure in self.published if figure.decks}
        if self.table.shoe.decks:
            deck_counts |= {*_USUAL_DECK_COUNTS, self.table.shoe.decks}
        given = tuple(count.cards for count in self.counts)
        return Question(self.table, (self.pay_table,), given, tuple(sorted(deck_counts)))


@dataclass(frozen=True)
class Combination(_File):
    """Bets that are played together, on the same shoes."""

    bets: tuple[Bet, ...]

    @property
    def question(self) -> Question:
        pay_tables = tuple(bet.pay_table for bet in self.bets)
        return Question(self.table, pay_tables, tuple(count.cards for count in self.counts))


BetFile = Bet | Combination
