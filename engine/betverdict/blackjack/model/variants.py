"""Games that have a name. Each is only a set of keys, and no code asks for one by its name."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from betverdict.blackjack.model.bonus import ANY_ONE_SUIT, Bonus
from betverdict.blackjack.model.rules import BlackjackRules, Totals
from betverdict.model.cards import SUITS


class Variant(NamedTuple):
    keys: dict[str, Any]
    without: tuple[int, ...] = ()  # the ranks that its decks lack


_PAYS = (Fraction(3, 2), Fraction(2), Fraction(3))
_SPANISH: dict[str, Any] = {
    **dict.fromkeys(("twenty_one_wins", "double_any_cards", "rescue", "late_surrender"), True),
    **dict.fromkeys(("resplit_aces", "hit_split_aces"), True),
    "blackjack_tie": "wins",
    "bonuses": tuple(
        bonus
        for pays, cards, suit in zip(
            _PAYS, (5, 6, 7), (None, ANY_ONE_SUIT, SUITS.index("spades")), strict=True
        )
        for bonus in (
            Bonus(pays, 21, cards, or_more=cards == 7),
            Bonus(pays, ranks=(6, 7, 8), suit=suit),
            Bonus(pays, ranks=(7, 7, 7), suit=suit),
        )
    ),
}
_PONTOON = {"hit_soft_17": True, "peek": False, "no_peek_loses": "original and busted", "max_hands": 3}
_EXPOSED = {"dealer_exposed": True, "ties": "lose", "blackjack_pays": Fraction(1), "blackjack_tie": "wins"}

VARIANTS = {
    "Spanish 21": Variant(_SPANISH, without=(10,)),
    "Australian Pontoon": Variant(
        _SPANISH | _PONTOON | {"double_ace_as_one": True, "hit_split_aces": False}, (10,)
    ),
    "Free Bet": Variant({"free_bet": True, "hit_soft_17": True, "resplit_aces": True}),
    "Double Exposure": Variant(
        _EXPOSED | {"double_on": (Totals(9, 11), Totals(19, 20, True)), "max_hands": 2}
    ),
    "Power Blackjack": Variant({"double_up_to": 4, "max_hands": 2}, without=(9, 10)),
}


def with_variant(variant: str | None, keys: Mapping[str, Any]) -> BlackjackRules:
    """Returns the rules of a named set of keys, where these others override it.

    >>> rules = with_variant("Free Bet", {"hit_soft_17": False})
    >>> rules.free_bet, rules.push_22, rules.hit_soft_17
    (True, True, False)
    """
    keys = {**(VARIANTS[variant].keys if variant else {}), **keys, "variant": variant}
    if keys.get("peek", True):
        keys.pop("no_peek_loses", None)
    return BlackjackRules(**{"push_22": keys.get("free_bet", False), **keys})
