"""A basic strategy chart, and the common games that have one on every site."""

from dataclasses import replace
from typing import Literal, get_args

from pydantic import Field

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.record import Record

Action = Literal["stand", "hit", "double", "split", "surrender"]
ACTIONS: tuple[Action, ...] = get_args(Action)
HandKind = Literal["hard", "soft", "pair"]

_HITS_SOFT_17 = BlackjackRules(hit_soft_17=True)
COMMON_TABLES = {
    "Six decks, dealer stands on soft 17": (6, BlackjackRules()),
    "Six decks, dealer hits soft 17": (6, _HITS_SOFT_17),
    "Six decks, dealer hits soft 17, late surrender": (6, replace(_HITS_SOFT_17, late_surrender=True)),
    "Six decks, dealer stands on soft 17, no peek": (6, BlackjackRules(peek=False)),
    "Two decks, dealer hits soft 17": (2, _HITS_SOFT_17),
    "One deck, dealer hits soft 17": (1, _HITS_SOFT_17),
}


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
