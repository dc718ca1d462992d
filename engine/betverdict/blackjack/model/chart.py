"""A basic strategy chart, and the common games that have one on every site."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from pydantic import Field

from betverdict.blackjack.model.plays import Action
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.cards import value_name
from betverdict.model.record import Record

HandKind = Literal["hard", "soft", "pair"]
Stake = Literal["free", "doubled"]  # a hand on the player's own first bet has neither

_HITS_SOFT_17 = BlackjackRules(hit_soft_17=True)
COMMON_TABLES = {
    "Six decks, dealer stands on soft 17": (6, BlackjackRules()),
    "Six decks, dealer hits soft 17": (6, _HITS_SOFT_17),
    "Six decks, dealer hits soft 17, late surrender": (6, replace(_HITS_SOFT_17, late_surrender=True)),
    "Six decks, dealer stands on soft 17, no peek": (6, BlackjackRules(peek=False)),
    "Two decks, dealer hits soft 17": (2, _HITS_SOFT_17),
    "One deck, dealer hits soft 17": (1, _HITS_SOFT_17),
}


class Row(NamedTuple):
    """These are the hands that a chart plays alike."""

    kind: HandKind
    number: int  # the total, or the value of the pair's card with an ace as 1
    cards: int | None = None  # hands of this many cards follow this row, and not their total's
    stake: Stake | None = None
    draw: str | None = None  # the cards held, where they may yet make a bonus

    @property
    def usual(self) -> "Row":
        """Returns the row to which this one is an exception."""
        return self._replace(draw=None) if self.draw else self._replace(cards=None)

    @property
    def of_its_total(self) -> "Row":
        """Returns the row that a pair follows if it is not split."""
        if self.kind != "pair":
            return self
        return Row("soft", 12) if self.number == 1 else Row("hard", 2 * self.number)

    def __str__(self) -> str:
        """Names it as a chart does.

        >>> str(Row("pair", 1)), str(Row("hard", 15, cards=4))
        ('A,A', 'Hard 15, 4 cards')
        """
        if self.kind == "pair":
            return f"{value_name(self.number)},{value_name(self.number)}"
        name = f"{self.stake or ''} {self.kind} {self.number}".strip().capitalize()
        return ", ".join(filter(None, [name, f"{self.cards} cards" * bool(self.cards), self.draw]))


def _left_out_if_unset() -> Any:
    return Field(default=None, exclude_if=lambda value: not value)


class ChartCell(Record):
    action: Action
    otherwise: Action | None  # when the action is not allowed, as after a hit
    evs: dict[Action, float]  # of this row's shortest hands, played on by the chart
    is_free: bool | None = _left_out_if_unset()  # the house pays for the action


class ChartRow(Record):
    kind: HandKind
    number: int
    cards: int | None = _left_out_if_unset()
    stake: Stake | None = _left_out_if_unset()
    draw: str | None = _left_out_if_unset()
    cells: tuple[ChartCell, ...]

    @property
    def row(self) -> Row:
        return Row(self.kind, self.number, self.cards, self.stake, self.draw)


class Chart(Record):
    columns: tuple[str, ...]  # what the dealer shows
    rows: tuple[ChartRow, ...]
    ev: float
    best_ev: float
    flags: str  # the strategy by column and state, in hexadecimal, for the browser
