"""What the blackjack analyser reports: prices, charts, and the details of its two wagers."""

from dataclasses import replace
from typing import Literal, get_args

from pydantic import Field

from betverdict.model.record import Estimate, Record
from betverdict.model.table import BlackjackRules

Action = Literal["stand", "hit", "double", "split", "surrender"]
ACTIONS: tuple[Action, ...] = get_args(Action)
HandKind = Literal["hard", "soft", "pair"]
WagerKind = Literal["main", "war"]

# Harvey Dubner's count, against which true counts and strategy indexes are stated in the literature.
HI_LO = {"2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "T": -1, "A": -1}

_HITS_SOFT_17 = BlackjackRules(hit_soft_17=True)
COMMON_TABLES = {
    "Six decks, dealer stands on soft 17": (6, BlackjackRules()),
    "Six decks, dealer hits soft 17": (6, _HITS_SOFT_17),
    "Six decks, dealer hits soft 17, late surrender": (6, replace(_HITS_SOFT_17, late_surrender=True)),
    "Six decks, dealer stands on soft 17, no peek": (6, BlackjackRules(peek=False)),
    "Two decks, dealer hits soft 17": (2, _HITS_SOFT_17),
    "One deck, dealer hits soft 17": (1, _HITS_SOFT_17),
}


class WagerPrice(Record):
    cards_left: int
    ev: float  # under best play for the cards left
    basic_ev: float  # under the fresh shoe's basic strategy


class HandPrice(Record):
    plays: dict[Action, float]  # a split is split again whenever it can be
    split_once: float | None  # with no resplit; None if the hand cannot split
    most_hands: int  # that the split in `plays` can make
    before_the_peek: bool  # as early surrender is, so the dealer may yet have a natural


class ChartCell(Record):
    action: Action
    otherwise: Action | None  # when the action is not allowed, as after a hit
    evs: dict[Action, float]  # of this row's hands of two cards, or of its `cards`, played on by the chart


class ChartRow(Record):
    kind: HandKind
    number: int  # the total, or the value of the pair's card with an ace as 1
    # Near a Charlie: the row is for hands of just this many cards, which follow it and not their total's.
    cards: int | None = Field(default=None, exclude_if=lambda cards: cards is None)
    cells: tuple[ChartCell, ...]  # for up cards from 2 to ace


class Chart(Record):
    rows: tuple[ChartRow, ...]
    ev: float
    best_ev: float


class TrueCountRow(Record):
    low: int | None  # the true count, rounded down; None is an open end
    high: int | None
    share: Estimate
    basic_ev: Estimate
    best_ev: Estimate


class MainDetails(Record):
    """Gains are units per 100 rounds."""

    by_true_count: tuple[TrueCountRow, ...]
    from_betting: Estimate  # perfect betting, with basic strategy
    from_play: Estimate  # the rest of the ceiling
    betting_share: Estimate | None


class WarLegs(Record):
    """Mean EVs of one bet."""

    tie_leg: Estimate
    option: Estimate


class WarDetails(Record):
    adds: tuple[
        tuple[bool, ...], ...
    ]  # by first card and up card, ace to ten: add the winnings to the main bet
    fresh: WarLegs
    perfect: WarLegs | None  # on the rounds that perfect play bets
    hi_lo: WarLegs | None  # on the rounds that Hi-Lo bets
    hi_lo_trigger: int
    hi_lo_capture: Estimate | None
    hi_lo_explains_tie_leg: Estimate  # shares of each leg's variance
    hi_lo_explains_option: Estimate
