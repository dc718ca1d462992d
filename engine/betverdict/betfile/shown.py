"""The cards that are on the table when a bet is made."""

from betverdict.betfile.hints import hint_for_name
from betverdict.errors import InputError
from betverdict.model.conditions import CARD_NAMES, HAND_FACTS
from betverdict.model.table import GameName

_FIRST_FOUR = ("player1", "player2", "banker1", "banker2")

# Seeing whether a card was drawn tells something of the cards that decided it, so those must be shown too.
_DECIDED_BY: dict[GameName, dict[str, tuple[str, ...]]] = {
    "draw": {},
    "baccarat": {"player3": _FIRST_FOUR, "banker3": (*_FIRST_FOUR, "player3")},
    "blackjack": {"dealer3": ("up", "hole"), "dealer4": ("up", "hole", "dealer3")},
}


def showable_cards(game: GameName) -> list[str]:
    return [card for card in CARD_NAMES[game] if (game, card) != ("blackjack", "player3")]


def parse_shown(written: object, game: GameName) -> tuple[str, ...]:
    if not isinstance(written, list) or not all(isinstance(name, str) for name in written):
        first, second, *_ = CARD_NAMES[game]
        raise InputError(f'must be a list of cards, each in quotes, such as ["{first}", "{second}"]')
    if not written:
        raise InputError("is empty; leave it out for a bet that is made before the deal")
    cards: list[str] = []
    for name in written:
        card = _card_named(name, game)
        if card in cards:
            raise InputError(f"names {card} twice")
        cards.append(card)
    for card in cards:
        if missing := [other for other in _DECIDED_BY[game].get(card, ()) if other not in cards]:
            raise InputError(
                f"whether {card} is drawn depends on cards that are not shown; add {', '.join(missing)}"
            )
    return tuple(cards)


def _card_named(name: str, game: GameName) -> str:
    card, showable = name.strip().lower(), showable_cards(game)
    if card in showable:
        return card
    if card in CARD_NAMES[game]:
        raise InputError(
            f"{card} cannot be shown, since whether it is drawn depends on how the hand is played"
        )
    if card in HAND_FACTS[game]:
        raise InputError(f"{name!r} is a hand; list its cards, from {', '.join(showable)}")
    raise InputError(f"{game} has no card {name!r}; {hint_for_name(name, showable, game)}")
