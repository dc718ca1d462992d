"""The keys and fields that the tools' forms start with."""

from typing import NamedTuple

from betverdict.model.cards import RANKS
from betverdict.model.table import Shoe
from betverdict.verdict.stakes import StakeLimit

_HALF_A_DECK = 26
_SUIT_SYMBOLS = "♣♦♥♠"


class Key(NamedTuple):
    label: str
    cards: list[int]
    is_red: bool = False


def keypad(shoe: Shoe, by_suit: bool) -> list[Key]:
    cards_by_rank = {
        rank.replace("T", "10"): list(range(4 * number, 4 * number + 4)) for number, rank in enumerate(RANKS)
    }
    keys = [Key(rank, cards) for rank, cards in cards_by_rank.items()]
    if by_suit:
        keys = [
            Key(key.label + symbol, [key.cards[suit]], is_red=symbol in "♦♥")
            for suit, symbol in enumerate(_SUIT_SYMBOLS)
            for key in keys
        ]
    return [key for key in keys if any(shoe.cards[card] for card in key.cards)]


def cards_dealt_at_once(shoe: Shoe) -> int:
    return max(1, min(_HALF_A_DECK, shoe.size // 8))


def stake_field(stake: float, limit: StakeLimit | None) -> dict[str, str]:
    if limit is None:
        return number_field(stake)
    if limit.is_fixed:
        return number_field(stake, least=stake, most=stake) | {"readonly": ""}
    return number_field(stake, most=limit.most)


def number_field(value: float, least: float = 1, most: float = 10**9) -> dict[str, str]:
    """The limits give way to the bet file's own value."""
    limits = {"value": value, "min": min(least, value), "max": max(most, value)}
    written = {name: f"{number:.12g}" for name, number in limits.items()}
    return {"type": "number", **written, "step": "any", "required": ""}
