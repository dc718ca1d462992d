"""Baccarat (punto banco): two hands, drawn by fixed rules."""

from collections.abc import Hashable

import numpy as np

from betverdict.games.game import KNOWN, NO_CARD, Game, Partial, Rounds, drawn_card, waits_for
from betverdict.model.cards import DECK, Composition, baccarat_value
from betverdict.model.conditions import CARD_NAMES, HandFact
from betverdict.model.table import BaccaratRules, GameName
from betverdict.runtime.arrays import Cards, Floats, Integers
from betverdict.runtime.kernel import inlined, kernel

PLAYER1, PLAYER2, BANKER1, BANKER2, PLAYER3, BANKER3 = range(6)
PLAYER_STOOD = 10

_VALUES = np.array([baccarat_value(card) for card in DECK], np.int8)

# BANKER_DRAWS[Banker's two-card total, Player's third card or PLAYER_STOOD], when neither has a natural.
BANKER_DRAWS = np.zeros((10, 11), np.bool_)
BANKER_DRAWS[:6, PLAYER_STOOD] = True
BANKER_DRAWS[:4, :10] = True
BANKER_DRAWS[3, 8] = False
BANKER_DRAWS[4, 2:8] = BANKER_DRAWS[5, 4:8] = BANKER_DRAWS[6, 6:8] = True

# The same rules for the dealing kernel, by both two-card totals and the value of the fifth card.
_PLAYER, _BANKER, _FIFTH = np.indices((10, 10, 10))
_NO_NATURAL = np.maximum(_PLAYER, _BANKER) < 8
_PLAYER_DRAWS = (_NO_NATURAL & (_PLAYER <= 5))[..., 0].astype(np.uint8)
_BANKER_DRAWS = (_NO_NATURAL & BANKER_DRAWS[_BANKER, np.where(_PLAYER <= 5, _FIFTH, PLAYER_STOOD)]).astype(
    np.uint8
)
_LAST_DIGITS = np.arange(19, dtype=np.uint8) % 10


class Baccarat(Game):
    name: GameName = "baccarat"
    slots = CARD_NAMES["baccarat"]
    fewest_cards_per_round = 4
    usual_cards_per_round = 5.0
    burn_per_round = 0
    safe_depth = 0

    def __init__(self, rules: BaccaratRules) -> None:
        player, banker, draws = np.indices((10, 10, 2))
        pays = np.where(
            (banker == 7) & (draws == 1), *(float(rules.banker_pays(each)) for each in (True, False))
        )
        # By both totals, and whether Banker drew.
        self._banker_results = pays * (banker > player) - (banker < player)

    @property
    def how_it_deals(self) -> Hashable:
        return tuple(self._banker_results.flat)

    def cards_needed(self, left: Composition) -> int:
        return 6

    def card(self, slot: int, cards: Cards) -> Partial:
        if slot < PLAYER3:
            return Partial(cards[slot], waits_for(cards, slot))
        return drawn_card(cards, slot, _player_draws(cards) if slot == PLAYER3 else _banker_draws(cards))

    def hand(self, fact: HandFact, cards: Cards) -> Partial:
        first, third = (PLAYER1, PLAYER3) if fact.hand == "player" else (BANKER1, BANKER3)
        two_cards = _two_card_total(cards, first)
        if fact.fact == "first_two":
            return two_cards
        if fact.fact == "natural":
            return Partial(two_cards.value >= 8, two_cards.waits)
        if fact.fact == "cards":
            draws = _player_draws(cards) if fact.hand == "player" else _banker_draws(cards)
            return Partial(2 + draws.value, draws.waits)
        card = self.card(third, cards)
        total = _last_digit(two_cards.value + ~card.absent * _VALUES.take(card.value))
        return Partial(total, np.minimum(two_cards.waits, card.waits))

    def slots_valued(self, name: str, fact: str) -> range:
        if fact in ("natural", "first_two"):
            return range(PLAYER1, BANKER1) if name == "player" else range(BANKER1, PLAYER3)
        if name == "player3" or (name, fact) == ("player", "cards"):
            return range(PLAYER3)
        return range(6) if name in ("player", "banker", "banker3") else range(0)

    def deal(self, shoes: Cards, first: Integers, rounds: Rounds) -> int:
        return _deal(shoes, first, self._banker_results, rounds)


def _last_digit(total: Integers) -> Integers:
    return np.asarray(total - np.int8(10) * (total >= 10))


def _two_card_total(cards: Cards, first: int) -> Partial:
    total = _last_digit(_VALUES.take(cards[first]) + _VALUES.take(cards[first + 1]))
    return Partial(total, waits_for(cards, first, first + 1))


def _player_draws(cards: Cards) -> Partial:
    player, banker = _two_card_total(cards, PLAYER1), _two_card_total(cards, BANKER1)
    stands = (player.waits == KNOWN) & (player.value >= 6)
    waits = np.where(stands, KNOWN, np.minimum(player.waits, banker.waits))
    return Partial((player.value <= 5) & (banker.value < 8), waits)


def _banker_draws(cards: Cards) -> Partial:
    player, banker = _two_card_total(cards, PLAYER1), _two_card_total(cards, BANKER1)
    third = drawn_card(cards, PLAYER3, _player_draws(cards))
    draws = BANKER_DRAWS.take(
        banker.value * np.int8(11)
        + np.maximum(_VALUES.take(third.value), np.int8(PLAYER_STOOD) * third.absent)
    )
    third_matters = (banker.value >= 3) & (banker.value <= 6)
    waits = np.minimum(np.minimum(player.waits, banker.waits), np.where(third_matters, third.waits, KNOWN))
    return Partial(draws & (player.value < 8), waits)


@kernel
def _deal(shoes: Cards, first: Integers, banker_results: Floats, rounds: Rounds) -> int:
    """Deals with no branch on the cards, which a processor cannot foresee."""
    size, filled = shoes.shape[1], np.uint64(0)
    for shoe in range(len(shoes)):
        cards, start = shoes[shoe], first[shoe]
        while start + 4 <= size:
            player1, banker1 = cards[np.uint64(start)], cards[np.uint64(start + 1)]
            player2, banker2 = cards[np.uint64(start + 2)], cards[np.uint64(start + 3)]
            fifth, sixth = (
                cards[np.uint64(min(start + 4, size - 1))],
                cards[np.uint64(min(start + 5, size - 1))],
            )
            player, banker = _plus(_value(player1), player2), _plus(_value(banker1), banker2)
            player_draws, banker_draws = (
                _PLAYER_DRAWS[player, banker],
                _BANKER_DRAWS[player, banker, _value(fifth)],
            )
            end = start + 4 + np.int64(player_draws + banker_draws)
            if end > size:
                break
            banker3 = sixth if player_draws else fifth
            player = _LAST_DIGITS[player + player_draws * _value(fifth)]
            banker = _LAST_DIGITS[banker + banker_draws * _value(banker3)]
            for slot, card in enumerate((player1, player2, banker1, banker2)):
                rounds.cards[slot, filled] = card
            rounds.cards[PLAYER3, filled] = fifth if player_draws else NO_CARD
            rounds.cards[BANKER3, filled] = banker3 if banker_draws else NO_CARD
            rounds.shoe[filled], rounds.start[filled] = shoe, start
            rounds.main_result[filled] = banker_results[player, banker, banker_draws]
            filled += np.uint64(1)
            start = end
    return np.int64(filled)  # type: ignore[return-value]


@inlined
def _value(card: int) -> np.uint8:
    return np.uint8(_VALUES[np.uint8(card)])


@inlined
def _plus(total: np.uint8, card: int) -> np.uint8:
    return np.uint8(_LAST_DIGITS[total + _value(card)])
