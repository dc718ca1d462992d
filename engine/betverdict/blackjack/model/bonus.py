"""A pay that replaces the usual one when a certain hand wins."""

from dataclasses import dataclass
from fractions import Fraction

from betverdict.model.cards import SUITS, value_name

ANY_ONE_SUIT = -1


@dataclass(frozen=True)
class Bonus:
    pays: Fraction
    total: int | None = None
    cards: int | None = None
    or_more: bool = False  # cards
    ranks: tuple[int, ...] = ()  # values, rising from an ace as 1
    suit: int | None = None  # of every card, or ANY_ONE_SUIT
    after_split: bool = True
    name: str = ""

    @property
    def is_for_naturals(self) -> bool:
        return self.ranks == (1, 10)

    def __str__(self) -> str:
        """Describes its hands.

        >>> str(Bonus(Fraction(3), ranks=(6, 7, 8), suit=3)), str(Bonus(Fraction(3), 21, 7, or_more=True))
        ('6-7-8 in spades', '21 in 7 or more cards')
        """
        cards = f"{self.cards}{' or more' * self.or_more} cards"
        hand = "natural" if self.is_for_naturals else "-".join(map(value_name, self.ranks))
        hand = hand or " in ".join([str(self.total or "any hand"), *[cards] * bool(self.cards)])
        if self.suit is not None:
            hand += " in one suit" if self.suit == ANY_ONE_SUIT else f" in {SUITS[self.suit]}"
        return hand + " before any split" * (not self.after_split)
