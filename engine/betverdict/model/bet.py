"""A bet, as its file describes it."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from math import floor
from pathlib import Path
from typing import Literal

from betverdict.blackjack.model.findings import WagerKind
from betverdict.blackjack.model.plan import Plan
from betverdict.model.conditions import Expression
from betverdict.model.count_cards import GivenCard
from betverdict.model.findings import Request
from betverdict.model.pays import Jackpot, Limits, Pay, TurnedOdds, net_pay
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
    "score",
]


@dataclass(frozen=True)
class Outcome:
    name: str
    when: str
    condition: Expression
    pays: Fraction  # the net win on one unit, at the scenario's stake and the file's meter
    written: Pay
    turned: TurnedOdds | None = None


@dataclass(frozen=True)
class Shown:
    """This describes the cards on the table when the bet is made, and which rounds it is offered on."""

    cards: tuple[str, ...] = ()
    offered_when: Expression | None = None


@dataclass(frozen=True)
class PayTable:
    """This is what settles a bet, with none of its prose. The first condition that holds is paid."""

    conditions: tuple[Expression, ...]
    pays: tuple[Fraction, ...]
    shown: Shown = Shown()

    @property
    def all_it_reads(self) -> tuple[Expression, ...]:
        return (*self.conditions, *([self.shown.offered_when] if self.shown.offered_when else []))


@dataclass(frozen=True)
class Published:
    """This is someone else's figure, with its digits as printed.

    Edges, captures and shares are in percent.
    """

    measure: Measure
    figure: Decimal
    source: str
    url: str | None = None
    decks: int | None = None
    disputed: str | None = None
    count: str | None = None  # the count or plan that it is about; None for the bet itself, or perfect play
    error: Decimal | None = None  # of a house edge that was simulated
    changes: tuple[str, ...] = ()  # to the file, which give the source's conditions


@dataclass(frozen=True)
class GivenCount:
    name: str
    cards: tuple[GivenCard, ...]  # one for each bet that is played


@dataclass(frozen=True)
class Scenario:
    stake: float
    main_bet: float
    rounds_per_hour: float
    main_edge: float | None  # None: the main game's own
    bankroll: float | None = None
    trip_hours: float | None = None
    # What a defence costs the house.
    shuffle_minutes: float = 3
    typical_stake: float = 10  # dollars: the median of ordinary players' bets
    typical_main_bet: float = 25
    lost_per_point: float = 0.03  # of the action, for each point that is added to the house edge


Offer = PayTable | WagerKind  # what a player may bet on


@dataclass(frozen=True)
class Question:
    """This is all that the figures of a study depend on.

    Prose and the scenario stay out, so they replay nothing.
    """

    table: Table
    offers: tuple[Offer, ...]
    given: tuple[tuple[GivenCard, ...], ...]
    deck_counts: tuple[int, ...] = ()
    pays_by_stake: tuple[tuple[float, tuple[Fraction, ...]], ...] = ()  # where a cap makes the stake matter

    @property
    def pay_tables(self) -> tuple[PayTable, ...]:
        return tuple(offer for offer in self.offers if isinstance(offer, PayTable))

    @property
    def is_blackjack_side_bet(self) -> bool:
        return self.table.game == "blackjack" and "main" not in self.offers

    @property
    def shown(self) -> Shown:
        """Only a lone bet has shown cards."""
        return self.pay_tables[0].shown if self.pay_tables else Shown()

    @property
    def conditions(self) -> tuple[Expression, ...]:
        return tuple(each for pay_table in self.pay_tables for each in pay_table.all_it_reads)


_USUAL_STAKES = (1, 2, 5, 10, 15, 25, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000)
USUAL_DECK_COUNTS = (1, 2, 4, 6, 8)


STANDARD = "Standard"  # the name of the outcomes' own pays


@dataclass(frozen=True)
class Variant:
    """This is one of a file's verdicts: a pay table, at the deck count of the bet's shoe."""

    pay_table: str = STANDARD
    address: str = ""  # below the bet's own folder; empty for the standard table at the file's own decks
    number: int = 0  # of its `[[pay_table]]`; 0 for the standard table


def pay_key(table: int, outcome: int) -> str:
    """Returns where a file gives this pay.

    Both are numbered from 1, and table 0 is the outcomes' own pays.
    """
    return f"pay_table.{table}.pays.{outcome}" if table else f"outcome.{outcome}.pays"


@dataclass(frozen=True)
class _File:
    slug: str
    name: str
    summary: str
    table: Table
    published: tuple[Published, ...]
    counts: tuple[GivenCount, ...]
    scenario: Scenario
    text: str  # the file itself, without its comments
    limits: Limits = field(default=Limits(), kw_only=True)
    changes: tuple[str, ...] = field(default=(), kw_only=True, repr=False, compare=False)  # made to `text`
    other_names: tuple[str, ...] = field(default=(), kw_only=True)
    family: str | None = field(default=None, kw_only=True)
    variant: Variant = field(default=Variant(), kw_only=True)
    plans: tuple["NamedPlan", ...] = field(default=(), kw_only=True)  # of the main game; the first leads
    digest: str = field(default="", kw_only=True, repr=False, compare=False)  # SHA-256 of the file as saved
    folder: Path | None = field(default=None, kw_only=True, repr=False, compare=False)

    @property
    def key(self) -> str:
        """It tells this verdict from all others of a site: "buster", or "buster/b-2-decks"."""
        return "/".join(filter(None, (self.slug, self.variant.address)))

    def request(self, usual: Request) -> Request:
        """A variant is studied briefly, unless it has a simulated figure from print to match."""
        return usual.briefly() if self.variant.address and not self.has_a_simulation_to_match else usual

    @property
    def has_a_simulation_to_match(self) -> bool:
        return any(each.measure != "house_edge" and not each.changes for each in self.published)

    @property
    def side_bets(self) -> list["Bet"]:
        return [bet for plan in self.plans for bet in plan.side_bets]

    @property
    def given(self) -> tuple[tuple[GivenCard, ...], ...]:
        return tuple(count.cards for count in self.counts)

    @property
    def deck_counts(self) -> tuple[int, ...]:
        own = self.table.shoe.decks
        published = {figure.decks for figure in self.published if figure.decks}
        return tuple(sorted(published | ({*USUAL_DECK_COUNTS, own} if own else set())))


@dataclass(frozen=True)
class Bet(_File):
    outcomes: tuple[Outcome, ...]
    shown: Shown = Shown()
    offered_when: str | None = None  # as it is written
    jackpot: Jackpot | None = None

    @property
    def bets(self) -> tuple["Bet", ...]:
        return (self,)

    @property
    def pay_table(self) -> PayTable:
        return PayTable(
            conditions=tuple(outcome.condition for outcome in self.outcomes),
            pays=tuple(outcome.pays for outcome in self.outcomes),
            shown=self.shown,
        )

    def pays_at(self, stake: float | None = None, meter: Fraction | None = None) -> tuple[Fraction, ...]:
        """Returns the net pays at another stake, or with the jackpot at another meter."""
        dollars = Fraction(str(self.scenario.stake if stake is None else stake))
        if meter is None:
            meter = self.jackpot.meter if self.jackpot else Fraction(0)
        return tuple(net_pay(outcome.written, dollars, meter, self.limits) for outcome in self.outcomes)

    @property
    def largest_uncapped_stake(self) -> Fraction | None:
        """Returns None unless a cap makes the pays depend on the stake. A jackpot's stake is fixed."""
        top = max((each.written for each in self.outcomes if isinstance(each.written, Fraction)), default=0)
        if self.limits.max_payout is None or self.jackpot or top <= 0:
            return None
        return self.limits.max_payout / top

    @property
    def stakes(self) -> tuple[float, ...]:
        """Returns usual stakes for a capped bet, from the last that is paid in full until none would be."""
        if (uncapped := self.largest_uncapped_stake) is None or self.limits.max_payout is None:
            return ()
        wins = [
            each.written for each in self.outcomes if isinstance(each.written, Fraction) and each.written > 0
        ]
        most = self.limits.max_bet or 2 * self.limits.max_payout / min(wins)
        least = max((stake for stake in _USUAL_STAKES if stake <= min(uncapped, most)), default=0)
        marks = (self.limits.max_bet, floor(uncapped), *_USUAL_STAKES)
        usual = {float(stake) for stake in marks if stake and least <= stake <= most}
        return tuple(sorted(usual | {self.scenario.stake}))

    @property
    def question(self) -> Question:
        by_stake = tuple((stake, self.pays_at(stake)) for stake in self.stakes)
        return Question(self.table, (self.pay_table,), self.given, self.deck_counts, by_stake)


@dataclass(frozen=True)
class PlanQuestion:
    """This is all that the figures of a plan depend on."""

    table: Table
    plan: Plan
    side_bets: tuple[tuple[PayTable, float], ...]  # each with its stake, in units


@dataclass(frozen=True)
class NamedPlan:
    name: str
    count_name: str
    unit: float  # dollars
    plan: Plan
    side_bets: tuple[Bet, ...] = ()
    is_brief: bool = False  # ours, and only there to compare

    def question(self, table: Table) -> PlanQuestion:
        side_bets = ((bet.pay_table, bet.scenario.stake / self.unit) for bet in self.side_bets)
        return PlanQuestion(table, self.plan, tuple(side_bets))


@dataclass(frozen=True)
class Wager(_File):
    """This is a blackjack bet in which the player chooses, so that the analyser prices it."""

    kind: WagerKind

    @property
    def bets(self) -> tuple["Wager", ...]:
        return (self,)

    @property
    def question(self) -> Question:
        return Question(self.table, (self.kind,), self.given, self.deck_counts)


@dataclass(frozen=True)
class Combination(_File):
    """These are bets that are played together, on the same shoes."""

    bets: tuple[Bet, ...]

    @property
    def question(self) -> Question:
        return Question(self.table, tuple(bet.pay_table for bet in self.bets), self.given)


BetFile = Bet | Wager | Combination
