"""What a hand must remember of its cards while a bonus is within its reach."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from betverdict.blackjack.model.bonus import ANY_ONE_SUIT, Bonus
from betverdict.model.cards import SUITS, value_name


class Draw(NamedTuple):
    values: tuple[int, ...] | None = ()  # those held, while they are part of some bonus's ranks
    suit: int | None = None  # of every card held, while some bonus may need it


class BonusDraws:
    NONE = Draw(None, None)

    def __init__(self, bonuses: Sequence[Bonus]) -> None:
        self.bonuses = bonuses
        self.cards_counted = max(
            (each.cards + (not each.or_more) for each in bonuses if each.cards), default=0
        )
        self.mind_a_split = not all(each.after_split for each in bonuses)
        self.after = cache(self._after)

    def _after(self, draw: Draw, cards: int, value: int, suit: int) -> Draw:
        values = None if draw.values is None else tuple(sorted((*draw.values, value)))
        one_suit = suit if not cards or draw.suit == suit else None
        within_reach = [
            each
            for each in self.bonuses
            if (not each.ranks or (values is not None and Counter(values) <= Counter(each.ranks)))
            and (each.suit is None or (one_suit is not None and each.suit in (ANY_ONE_SUIT, one_suit)))
        ]
        return Draw(
            values if any(each.ranks for each in within_reach) else None,
            one_suit if any(each.suit is not None for each in within_reach) else None,
        )

    def best(self, draw: Draw, total: int, cards: int, is_split: bool) -> Bonus | None:
        """Returns the highest bonus that an undoubled hand is paid if it wins."""
        matches = (
            each
            for each in self.bonuses
            if each.total in (None, total)
            and (not each.cards or cards == each.cards or (each.or_more and cards > each.cards))
            and each.ranks in ((), draw.values)
            and (each.suit is None or (draw.suit is not None and each.suit in (ANY_ONE_SUIT, draw.suit)))
            and not (is_split and (each.is_for_naturals or not each.after_split))
        )
        return max(matches, key=lambda each: each.pays, default=None)

    def in_words(self, draw: Draw) -> str | None:
        """Returns what a chart calls it, such as "6-8 in one suit"."""
        is_named = any(each.suit == draw.suit for each in self.bonuses)
        suit = "" if draw.suit is None else f" in {SUITS[draw.suit]}" if is_named else " in one suit"
        return ("-".join(map(value_name, draw.values or ())) + suit).strip() or None
