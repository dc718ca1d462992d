"""A way to play blackjack with a count: its bets, its changes of play, and what a replay finds of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from betverdict.blackjack.model.chart import HandKind, Row
from betverdict.blackjack.model.plays import Action
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.record import Estimate, Record
from betverdict.model.tags import tags_by_card

Rounding = Literal["floor", "truncate", "nearest"]
DepthRule = Literal["exact", "quarter deck", "half deck", "whole deck"]
CARDS_IN_A_STEP: dict[DepthRule, int] = {"exact": 1, "quarter deck": 13, "half deck": 26, "whole deck": 52}

LARGEST_COUNT = 200  # that a plan may name, either way
COUNTS = 2 * LARGEST_COUNT + 1
USUAL_INDICES, USUAL_SURRENDERS = 18, 4
UNITS_IN_A_STAKE = 10
MOST_UNITS = 1000
USUAL_ROUNDS_LOST = 6
CARDS_FOR_AN_ACE = 13

Steps = tuple[tuple[int, float], ...]  # units from each count up


class Ramp(NamedTuple):
    below: float = 1  # units, under the first step
    steps: Steps = ()
    spots: tuple[int, ...] = ()  # under the first step, and then from each; or nothing, for one spot always

    @property
    def units(self) -> list[float]:
        return [self.below, *(units for _, units in self.steps)]

    @property
    def spots_by_step(self) -> tuple[int, ...]:
        return self.spots or (1,) * len(self.units)


FLAT = Ramp()


class Risk(NamedTuple):
    """A ramp is fitted to win the most within this risk. Its unit is the table's minimum."""

    ruin: float
    bankroll: float  # dollars
    unit: float
    most_on_a_spot: float  # units
    most_in_all: float  # over the spots


def usual_below(steps: Steps) -> float:
    """Returns one unit, or the first step's bet if that is smaller.

    >>> usual_below(((1, 2), (3, 8))), usual_below(((0, 0.5),))
    (1, 0.5)
    """
    return min(1, steps[0][1]) if steps else 1


def could_be_dollars(bets: Sequence[float]) -> bool:
    """Judges by the sizes of a ramp's bets above zero.

    A ramp in units starts near 1, and one in dollars at a table's minimum.
    """
    return min(bets, default=0) >= 5 and max(bets) >= 20


def usual_spread(cards: int) -> int:
    """A small shoe is watched more closely, and needs less.

    >>> [usual_spread(52 * decks) for decks in (1, 2, 6)]
    [4, 8, 12]
    """
    return 4 if cards <= 52 else 8 if cards <= 156 else 12


NUMBERS: dict[HandKind, range] = {"hard": range(4, 21), "soft": range(12, 21), "pair": range(1, 11)}


class Cell(NamedTuple):
    """It is the place in a chart that an index is for. NUMBERS has the hands that can have one."""

    kind: HandKind
    number: int  # the total, or the value of the pair's card; an ace is 1
    up: str  # the column's name

    @property
    def row(self) -> Row:
        return Row(self.kind, self.number)

    @property
    def hand(self) -> str:
        return str(self.row).replace("Hard ", "").replace("Soft", "soft")

    @property
    def of_its_total(self) -> "Cell":
        return Cell(*self.row.of_its_total[:2], self.up)


class Index(Record):
    """This is a play, and the counts at which to make it."""

    cell: Cell | None  # None for insurance
    play: Action | Literal["insurance"]
    at_least: bool  # or else at most
    count: int | float  # only insurance may have a fraction, and it then goes by the unrounded count
    instead: Action | Literal["decline"] | None = None  # the play after `else`

    @property
    def choice(self) -> tuple[Cell | None, str]:
        """Returns what it settles.

        Hitting and standing are one choice, and so are all the sizes of double.
        """
        return self.cell, {"stand": "hit", "triple": "double", "quadruple": "double"}.get(
            self.play, self.play
        )

    @property
    def is_rounded(self) -> bool:
        return isinstance(self.count, int)

    def where_not_met(self, play: Action) -> "Index":
        count = self.count - 1 if self.at_least else self.count + 1
        return Index(cell=self.cell, play=play, at_least=not self.at_least, count=count)

    def is_met(self, count: float) -> bool:
        return count >= self.count if self.at_least else count <= self.count

    def __str__(self) -> str:
        cell = f"{self.cell.hand} v {self.cell.up} " if self.cell else ""
        instead = f" else {self.instead}" if self.instead else ""
        return f"{cell}{self.play} {'>=' if self.at_least else '<='} {self.count}{instead}"


@dataclass(frozen=True)
class Counting:
    card: TagCard  # its trigger stands for nothing; with no tags, they are to be fitted to the game
    depth: DepthRule = "exact"
    rounding: Rounding = "floor"
    counts_aces: bool = False  # on the side, for betting

    @property
    def ace_weight(self) -> float:
        """Returns what each surplus ace adds to the running count for a bet."""
        return abs(float(tags_by_card(self.card.tags)[-1])) * self.counts_aces

    @property
    def is_divided(self) -> bool:
        return self.card.kind != "running-count"


@dataclass(frozen=True)
class Plan:
    counting: Counting
    bets: Ramp | Risk | int = FLAT  # or the spread for which the best ramp is fitted
    indices: tuple[Index, ...] | int = ()  # or how many to derive
    sit_out_below: int | None = None
    most_spots: int = 1  # of a fitted ramp
    leave_below: int | None = None
    rounds_lost: float = USUAL_ROUNDS_LOST


class Moments(Record):
    """These are the moments of one round dealt, in units."""

    win: Estimate
    second_moment: float
    mean_bet: float  # on the main bet, over the spots
    # Each side bet's pays, with their chances. They are part of the figures above.
    side_pays: tuple[tuple[tuple[float, float], ...], ...] = ()


class Rows(Record):
    """These are the results for one unit on each spot, by row of counts. Each is per 100 rounds dealt."""

    rounds: tuple[float, ...]
    hands: tuple[float, ...]  # the spots played
    wins: tuple[float, ...]
    squares: tuple[float, ...]
    covariances: tuple[tuple[float, ...], ...] = ()  # of the wins' errors: each row's with those up to it
    # Where the plan has any: their wins, those times the hand's result, and their squares, in its own units.
    side_bets: tuple[tuple[float, ...], ...] = ()


class PlanAtCut(Record):
    cards_behind_cut: int
    whole: Moments  # of the plan as it is written, side bets and all
    rows: Rows
    fitting_rounds: tuple[float, ...]  # by which another spread's ramp is chosen
    fitting_wins: tuple[float, ...]


class RankedIndex(Record):
    index: Index
    otherwise: Action | None  # what a hand does when it is not met; None for insurance
    part_of: Index | None = None  # an index with `else` that settles two choices is played as two
    gain_per_100: float  # units, with the plan's ramp, by the analyser's reckoning


class SideBetResult(Record):
    bet: str = ""  # its slug
    trigger: Trigger | None  # None: at no count does it make the least win, and it is never made
    adds_per_100: Estimate  # in the plan's units
    bet_frequency: float


class Leaving(Record):
    below: int | None  # None for a player who never leaves
    whole: Moments


class Changes(Record):
    """This is what a plan's indices do to the chart's flags, for the browser."""

    lowest: int  # the count of the first step
    steps: tuple[dict[int, int], ...]  # the flags that differ from the count below, by their place


class PlanFindings(Record):
    shoes: int
    fitting_shoes: int = 1
    card: TagCard  # the count that was kept
    floors: tuple[int, ...]  # the least count of each row but the first
    bets: tuple[float, ...]  # on each spot, in each row
    spots: tuple[int, ...]
    plays: tuple[RankedIndex, ...]  # the most valuable first
    changes: Changes
    side_bets: tuple[SideBetResult, ...]
    by_cut: tuple[PlanAtCut, ...]
    leaving: tuple[Leaving, ...] = ()  # the same bets, for each count at which one might leave
    best_leave_below: int | None = None  # as the fitting shoes have it
    payout_gap: Estimate  # real payouts less the estimates, per round

    def at(self, cards_behind_cut: int) -> PlanAtCut:
        """Returns the results at this cut, or at the nearest cut that was measured."""
        return min(self.by_cut, key=lambda cut: abs(cut.cards_behind_cut - cards_behind_cut))
