"""What the blackjack analyser reports: prices, and the details of its two wagers."""

from typing import Literal

from betverdict.blackjack.model.plays import Action
from betverdict.model.record import Estimate, Record

WagerKind = Literal["main", "war"]


class WagerPrice(Record):
    cards_left: int
    ev: float  # under best play for the cards left
    basic_ev: float  # under the fresh shoe's basic strategy


class HandPrice(Record):
    plays: dict[Action, float]  # a split is split again whenever it can be
    split_once: float | None  # with no resplit; None if the hand cannot split
    most_hands: int  # that the split in `plays` can make
    before_the_peek: bool  # as early surrender is, so the dealer may yet have a natural
    assumes_mixed_suits: bool


class TrueCountRow(Record):
    low: int | None  # the true count, rounded down; None is an open end
    high: int | None
    share: Estimate
    basic_ev: Estimate
    best_ev: Estimate


class MainDetails(Record):
    """Gains from betting and from play are units per 100 rounds."""

    worth_of_rules: dict[str, float]  # by key: the EV with the rule, less the EV without it
    by_true_count: tuple[TrueCountRow, ...]
    from_betting: Estimate  # perfect betting, with basic strategy
    from_play: Estimate  # the rest of the ceiling
    betting_share: Estimate | None


class WarLegs(Record):
    """These are the mean EVs of one bet."""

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
