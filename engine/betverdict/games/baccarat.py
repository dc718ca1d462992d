"""Baccarat (punto banco): two hands, drawn by fixed rules."""

import numpy as np

from betverdict.games.game import KNOWN, Array, Partial, Rounds, drawn_card, waits_for
from betverdict.model.cards import DECK, Composition, baccarat_value
from betverdict.model.conditions import CARD_NAMES, HandFact
from betverdict.model.table import GameName
from betverdict.runtime.kernel import lean_kernel

PLAYER1, PLAYER2, BANKER1, BANKER2, PLAYER3, BANKER3 = range(6)
PLAYER_STOOD = 10
BANKER_PAYS = 0.95

_VALUES = np.array([baccarat_value(card) for card in DECK], np.int8)

# BANKER_DRAWS[Banker's two-card total, Player's third card or PLAYER_STOOD], when neither has a natural.
BANKER_DRAWS = np.zeros((10, 11), np.bool_)
BANKER_DRAWS[:6, PLAYER_STOOD] = True
BANKER_DRAWS[:4, :10] = True
BANKER_DRAWS[3, 8] = False
BANKER_DRAWS[4, 2:8] = BANKER_DRAWS[5, 4:8] = BANKER_DRAWS[6, 6:8] = True


class Baccarat:
    name: GameName = "baccarat"
    slots = CARD_NAMES["baccarat"]
    fewest_cards_per_round = 4
    usual_cards_per_round = 5.0
    burn_per_round = 0
    safe_depth = 0

    def cards_needed(self, left: Composition) -> int:
        return 6

    def card(self, slot: int, cards: Array) -> Partial:
        if slot < PLAYER3:
            return Partial(cards[slot], waits_for(cards, slot))
        return drawn_card(cards, slot, _player_draws(cards) if slot == PLAYER3 else _banker_draws(cards))

    def hand(self, fact: HandFact, cards: Array) -> Partial:
        first, third = (PLAYER1, PLAYER3) if fact.hand == "player" else (BANKER1, BANKER3)
        two_cards = _two_card_total(cards, first)
        if fact.fact == "natural":
            return Partial(two_cards.value >= 8, two_cards.waits)
        if fact.fact == "cards":
            draws = _player_draws(cards) if fact.hand == "player" else _banker_draws(cards)
            return Partial(2 + draws.value, draws.waits)
        card = self.card(third, cards)
        total = _last_digit(two_cards.value + ~card.absent * _VALUES.take(card.value))
        return Partial(total, np.minimum(two_cards.waits, card.waits))

    def slots_valued(self, name: str, fact: str) -> range:
        if fact == "natural":
            return range(PLAYER1, BANKER1) if name == "player" else range(BANKER1, PLAYER3)
        if name == "player3" or (name, fact) == ("player", "cards"):
            return range(PLAYER3)
        return range(6) if name in ("player", "banker", "banker3") else range(0)

    def deal(self, shoes: Array, first: Array, rounds: Rounds) -> int:
        return _deal(shoes, first, rounds)


def _last_digit(total: Array) -> Array:
    return np.asarray(total - np.int8(10) * (total >= 10))


def _two_card_total(cards: Array, first: int) -> Partial:
    total = _last_digit(_VALUES.take(cards[first]) + _VALUES.take(cards[first + 1]))
    return Partial(total, waits_for(cards, first, first + 1))


def _player_draws(cards: Array) -> Partial:
    player, banker = _two_card_total(cards, PLAYER1), _two_card_total(cards, BANKER1)
    stands = (player.waits == KNOWN) & (player.value >= 6)
    waits = np.where(stands, KNOWN, np.minimum(player.waits, banker.waits))
    return Partial((player.value <= 5) & (banker.value < 8), waits)


def _banker_draws(cards: Array) -> Partial:
    player, banker = _two_card_total(cards, PLAYER1), _two_card_total(cards, BANKER1)
    third = drawn_card(cards, PLAYER3, _player_draws(cards))
    draws = BANKER_DRAWS.take(
        banker.value * np.int8(11)
        + np.maximum(_VALUES.take(third.value), np.int8(PLAYER_STOOD) * third.absent)
    )
    third_matters = (banker.value >= 3) & (banker.value <= 6)
    waits = np.minimum(np.minimum(player.waits, banker.waits), np.where(third_matters, third.waits, KNOWN))
    return Partial(draws & (player.value < 8), waits)


@lean_kernel
def _deal(shoes: Array, first: Array, rounds: Rounds) -> int:
    size = shoes.shape[1]
    filled = 0
    for shoe in range(len(shoes)):
        cards, start = shoes[shoe], first[shoe]
        while start + 4 <= size:
            player = (_VALUES[cards[start]] + _VALUES[cards[start + 2]]) % 10
            banker = (_VALUES[cards[start + 1]] + _VALUES[cards[start + 3]]) % 10
            natural = player >= 8 or banker >= 8
            end, third = start + 4, PLAYER_STOOD
            player_draws = not natural and player <= 5
            if player_draws:
                if end == size:
                    break
                third = _VALUES[cards[end]]
                player = (player + third) % 10
                end += 1
            if not natural and BANKER_DRAWS[banker, third]:
                if end == size:
                    break
                rounds.cards[BANKER3, filled] = cards[end]
                banker = (banker + _VALUES[cards[end]]) % 10
                end += 1
            if player_draws:
                rounds.cards[PLAYER3, filled] = cards[start + 4]
            for offset, slot in enumerate((PLAYER1, BANKER1, PLAYER2, BANKER2)):
                rounds.cards[slot, filled] = cards[start + offset]
            rounds.shoe[filled] = shoe
            rounds.start[filled] = start
            rounds.main_result[filled] = BANKER_PAYS * (banker > player) - (banker < player)
            filled += 1
            start = end
    return filled
