"""A game's rules, as a bet file gives them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal

DoubleOn = Literal["any", "9-11", "10-11"]
EarlySurrender = Literal["ten", "any"]


@dataclass(frozen=True)
class BlackjackRules:
    game: ClassVar[Literal["blackjack"]] = "blackjack"
    seats: int = 1
    hit_soft_17: bool = False
    double_on: DoubleOn = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    late_surrender: bool = False
    early_surrender: EarlySurrender | None = None
    charlie: int | None = None  # a hand of this many cards wins, split or not
    peek: bool = True
    blackjack_pays: Fraction = Fraction(3, 2)
    free_bet: bool = False
    free_split_fives: bool = False

    @property
    def lowest_early_surrender(self) -> int:
        """Early surrender is offered against up cards from this value on. An ace is 1, and 11 is no card."""
        return {"any": 1, "ten": 2, None: 11}[self.early_surrender]

    def may_surrender(self, up: int) -> bool:
        return self.late_surrender or up >= self.lowest_early_surrender

    def may_double(self, total: int, is_soft: bool) -> bool:
        lowest = {"9-11": 9, "10-11": 10}.get(self.double_on)
        return total < 21 if lowest is None else not is_soft and lowest <= total <= 11
