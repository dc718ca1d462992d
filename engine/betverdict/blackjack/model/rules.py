"""A game's rules, as a bet file gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, Literal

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
    push_22: bool = False
    # This is no key. A side bet that counts free bets is priced for a player who takes every one.
    takes_free_bets: bool = False
    variant: str | None = field(default=None, compare=False)  # it only names the game

    @property
    def has_surrender(self) -> bool:
        return self.late_surrender or self.early_surrender is not None


VARIANTS: dict[str, dict[str, Any]] = {
    "Free Bet": {"free_bet": True, "hit_soft_17": True, "resplit_aces": True},
}


def with_variant(variant: str | None, keys: Mapping[str, Any]) -> BlackjackRules:
    """Returns the rules of a named set of keys, where these others override it.

    >>> rules = with_variant("Free Bet", {"hit_soft_17": False})
    >>> rules.free_bet, rules.hit_soft_17
    (True, False)
    """
    keys = {**(VARIANTS[variant] if variant else {}), **keys, "variant": variant}
    return BlackjackRules(**{"push_22": keys.get("free_bet", False), **keys})
