"""A parsed condition: a small tree over the cards and hands of one round."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from betverdict.model.cards import DECK, baccarat_value, blackjack_value, color_of, rank_of, suit_of
from betverdict.model.table import GameName

Operator = Literal[
    "and", "or", "not",
    "==", "!=", "<", "<=", ">", ">=", "in", "not in",
    "+", "-", "*", "%", "abs", "min", "max",
    "straight", "total", "pairs",
]  # fmt: skip


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True)
class CardFact:
    """This is a fact about a card, such as `player1.rank`."""

    card: str
    fact: str


@dataclass(frozen=True)
class HandFact:
    """This is a fact about a hand, such as `banker.total`."""

    hand: str
    fact: str


@dataclass(frozen=True)
class Operation:
    """`straight` and `pairs` take ranks, and `total` blackjack values. `in` takes the needle first."""

    operator: Operator
    operands: tuple["Expression", ...]


Expression = Constant | CardFact | HandFact | Operation

FREE_BETS = HandFact("player", "free_bets")
# Written as same_suit(dealer) and same_color(dealer).
DEALER_SUITED, DEALER_ONE_COLOR = HandFact("dealer", "same_suit"), HandFact("dealer", "same_color")

CARD_FACTS = ("rank", "high", "value", "suit", "color")

CARD_NAMES: dict[GameName, tuple[str, ...]] = {
    "draw": ("card1", "card2", "card3", "card4", "card5", "card6"),
    "baccarat": ("player1", "player2", "banker1", "banker2", "player3", "banker3"),
    "blackjack": ("player1", "player2", "player3", "up", "hole", "dealer3", "dealer4"),
}

TRUTH = range(2)
_BACCARAT_HAND = {"total": range(10), "cards": range(2, 4), "natural": TRUTH, "first_two": range(10)}

# The values that each fact about a hand can take.
HAND_FACTS: dict[GameName, dict[str, dict[str, range]]] = {
    "draw": {},
    "baccarat": {"player": _BACCARAT_HAND, "banker": _BACCARAT_HAND},
    "blackjack": {
        "player": {"total": range(4, 22), "blackjack": TRUTH, "soft": TRUTH, "free_bets": range(8)},
        "dealer": {"total": range(17, 27), "cards": range(2, 14), "bust": TRUTH, "blackjack": TRUTH},
    },
}


def card_fact_values(fact: str, game: GameName) -> list[int]:
    """Returns the fact for each of the 52 cards."""
    if fact == "high":
        return [14 if rank_of(card) == 1 else rank_of(card) for card in DECK]
    read = {
        "rank": rank_of,
        "value": baccarat_value if game == "baccarat" else blackjack_value,
        "blackjack_value": blackjack_value,
        "suit": suit_of,
        "color": color_of,
    }[fact]
    return [read(card) for card in DECK]


def facts_in(*expressions: Expression) -> Iterator[CardFact | HandFact]:
    for expression in expressions:
        if isinstance(expression, Operation):
            yield from facts_in(*expression.operands)
        elif not isinstance(expression, Constant):
            yield expression


def reads_suits(*expressions: Expression) -> bool:
    return any(fact.fact in ("suit", "color", "same_suit", "same_color") for fact in facts_in(*expressions))


def last_draw_card(*expressions: Expression) -> int:
    """Returns the highest card number that conditions of the draw game name."""
    named = [fact.card for fact in facts_in(*expressions) if isinstance(fact, CardFact)]
    return max((CARD_NAMES["draw"].index(card) + 1 for card in named), default=1)
