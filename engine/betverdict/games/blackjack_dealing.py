"""Deals blackjack and plays every seat, so that each round uses the cards that it would at a table."""

from typing import NamedTuple

import numpy as np

from betverdict.games.blackjack_strategy import ACE, DOUBLE, HARD, HIT, PAIR, SOFT, SPLIT, SURRENDER
from betverdict.games.game import Array, Rounds
from betverdict.kernel import kernel
from betverdict.model.cards import DECK, blackjack_value
from betverdict.model.table import BlackjackRules

UP = 2  # the slot of the dealer's first card
LONGEST_DEALER_HAND = 13
VALUES = np.array([blackjack_value(card) for card in DECK], np.int8)

# Tens past the end of the shoe let a round finish unchecked. If it has used one, it is void.
_SPARE_TENS = 256

# Totals that stand for hands which need no dealer's draw.
_NATURAL, _SURRENDERED = 99, 98


class KernelRules(NamedTuple):
    seats: int
    hit_soft_17: bool
    lowest_double: int  # 0 where any two cards may double; otherwise hard totals from this to 11
    double_after_split: bool
    max_hands: int
    resplit_aces: bool
    late_surrender: bool
    peek: bool
    blackjack_pays: float
    dealer_always_draws: bool

    @classmethod
    def of(cls, rules: BlackjackRules, dealer_always_draws: bool) -> "KernelRules":
        return cls(
            seats=rules.seats,
            hit_soft_17=rules.hit_soft_17,
            lowest_double={"any": 0, "9-11": 9, "10-11": 10}[rules.double_on],
            double_after_split=rules.double_after_split,
            max_hands=rules.max_hands,
            resplit_aces=rules.resplit_aces,
            late_surrender=rules.late_surrender,
            peek=rules.peek,
            blackjack_pays=float(rules.blackjack_pays),
            dealer_always_draws=dealer_always_draws,
        )


@kernel
def _total(hard_total: int, has_ace: bool) -> int:
    return hard_total + 10 if has_ace and hard_total <= 11 else hard_total


@kernel
def _advice(chart: Array, hard_total: int, has_ace: bool) -> int:
    total = _total(hard_total, has_ace)
    return 0 if total > 21 else int(chart[HARD if total == hard_total else SOFT, total])


@kernel
def _play_seat(
    values: Array, position: int, dealt: tuple[int, int], chart: Array, rules: KernelRules, hands: Array
) -> tuple[int, int]:
    """Fill `hands[hand] = total, stake`. Returns the next position in the shoe and the number of hands."""
    first, second = dealt
    played, in_play = 0, 1
    while played < in_play:
        was_split = in_play > 1
        if was_split:
            second = values[position]
            position += 1
        hard_total, has_ace, stake = first + second, first == ACE or second == ACE, 1
        split_aces = was_split and first == ACE
        advice = 0 if split_aces else _advice(chart, hard_total, has_ace)
        may_split = first == second and in_play < rules.max_hands and (rules.resplit_aces or not split_aces)
        if may_split and chart[PAIR, first] & SPLIT:
            advice = chart[PAIR, first]
        if advice & SURRENDER and rules.late_surrender and not was_split:
            hands[0, 0], hands[0, 1] = _SURRENDERED, 1
            return position, 1
        if advice & SPLIT:
            in_play += 1
            continue

        total_may_double = rules.lowest_double == 0 or (
            not has_ace and rules.lowest_double <= hard_total <= 11
        )
        if advice & DOUBLE and total_may_double and (rules.double_after_split or not was_split):
            stake, advice = 2, HIT
        while advice & HIT:
            hard_total += values[position]
            has_ace = has_ace or values[position] == ACE
            position += 1
            advice = 0 if stake == 2 else _advice(chart, hard_total, has_ace)
        hands[played, 0], hands[played, 1] = _total(hard_total, has_ace), stake
        played += 1
    return position, in_play


@kernel
def _settle(hands: Array, dealer_total: int, rules: KernelRules) -> float:
    result = 0.0
    for hand in range(len(hands)):
        total, stake = hands[hand, 0], hands[hand, 1]
        if dealer_total == _NATURAL:
            result -= 0 if total == _NATURAL else stake
        elif total == _NATURAL:
            result += rules.blackjack_pays
        elif total == _SURRENDERED:
            result -= 0.5
        elif total > 21 or total < dealer_total <= 21:
            result -= stake
        elif total != dealer_total:
            result += stake
    return result


@kernel
def deal_blackjack(shoes: Array, first: Array, strategy: Array, rules: KernelRules, rounds: Rounds) -> int:
    size, seats = shoes.shape[1], rules.seats
    values = np.full(size + _SPARE_TENS, 10, np.int64)
    hands = np.empty((seats, rules.max_hands, 2), np.int64)
    hand_counts = np.empty(seats, np.int64)
    filled = 0
    for shoe in range(len(shoes)):
        cards, start = shoes[shoe], first[shoe]
        for position in range(size):
            values[position] = VALUES[cards[position]]
        while start < size:
            position = start + 2 * seats + 2
            up, hole = values[start + seats], values[position - 1]
            hard_total, has_ace = up + hole, up == ACE or hole == ACE
            dealer_natural = _total(hard_total, has_ace) == 21

            dealer_draws = rules.dealer_always_draws
            for seat in range(seats):
                dealt = values[start + seat], values[start + seats + 1 + seat]
                natural = min(dealt) == ACE and max(dealt) == 10
                if natural or (dealer_natural and rules.peek):
                    hands[seat, 0, 0], hands[seat, 0, 1], hand_counts[seat] = _NATURAL if natural else 0, 1, 1
                    continue
                position, hand_counts[seat] = _play_seat(
                    values, position, dealt, strategy[:, :, up], rules, hands[seat]
                )
                for hand in range(hand_counts[seat]):
                    dealer_draws = dealer_draws or hands[seat, hand, 0] <= 21

            first_draw = position
            while dealer_draws and (
                _total(hard_total, has_ace) < 17 or (rules.hit_soft_17 and has_ace and hard_total == 7)
            ):
                hard_total += values[position]
                has_ace = has_ace or values[position] == ACE
                position += 1
            if position > size:
                break

            for slot, offset in enumerate((0, seats + 1, seats, 2 * seats + 1)):
                rounds.cards[slot, filled] = cards[start + offset]
            for draw in range(position - first_draw):
                rounds.cards[UP + 2 + draw, filled] = cards[first_draw + draw]
            dealer_total = _NATURAL if dealer_natural else _total(hard_total, has_ace)
            rounds.main_result[filled] = _settle(hands[0, : hand_counts[0]], dealer_total, rules)
            rounds.shoe[filled] = shoe
            rounds.start[filled] = start
            filled += 1
            start = position
    return filled
