"""Deals blackjack and plays every seat, so that each round uses the cards that it would at a table."""

import numpy as np

from betverdict.blackjack.dealing.counter import (
    Counter,
    note_dealers_card,
    note_hole_card,
    start_round,
    start_shoe,
    which_chart,
)
from betverdict.blackjack.dealing.seat import (
    NATURAL,
    SECONDS_UNTIL,
    STAKE,
    TOTAL,
    FreeBetRules,
    KernelRules,
    end_at_once,
    play_seat,
    record_second_cards,
    settle,
    total_of,
)
from betverdict.blackjack.model.strategy import (
    ACE,
    TEN,
)
from betverdict.games.game import NO_CARD, Rounds
from betverdict.model.cards import DECK, blackjack_value
from betverdict.runtime.arrays import Cards, Integers
from betverdict.runtime.kernel import kernel

UP = 2  # the slot of the dealer's first card
LONGEST_DEALER_HAND = 13
FIRST_SPLIT = (
    UP + LONGEST_DEALER_HAND
)  # from here on, if read: split hands' second cards as dealt, or player3
VALUES = np.array([blackjack_value(card) for card in DECK], np.int8)

# Tens past the end of the shoe let a round finish unchecked. If it has used one, it is void.
SPARE_TENS = 256

_index = np.uint64  # spares numba the test for a negative index


def deal_blackjack(
    shoes: Cards,
    first: Integers,
    strategy: Integers,
    rules: KernelRules,
    free: FreeBetRules | None,
    rounds: Rounds,
    counter: Counter | None = None,
) -> int:
    """A `counter` takes the first seat."""
    values = np.full(shoes.shape[1] + SPARE_TENS, 10, np.int64)
    hands = np.empty((rules.seats, rules.max_hands, SECONDS_UNTIL + 1), np.int64)
    charts = np.ascontiguousarray(strategy.transpose(2, 0, 1))
    scratch = values, hands, np.empty(rules.seats, np.int64)
    return _deal(shoes, first, charts, rules, free, counter, rounds, scratch)


@kernel
def _deal(
    shoes: Cards,
    first: Integers,
    charts: Integers,
    rules: KernelRules,
    free: FreeBetRules | None,
    counter: Counter | None,
    rounds: Rounds,
    scratch: tuple[Integers, Integers, Integers],
) -> int:
    size, seats, (values, hands, hand_counts) = shoes.shape[1], rules.seats, scratch
    filled = 0
    for shoe in range(len(shoes)):
        cards, start = shoes[shoe], first[shoe]
        for position in range(size):
            values[position] = VALUES[cards[position]]
        if counter is not None:
            start_shoe(counter, cards, values, start)
        while start + 2 * seats + 2 + rules.deals_player3 <= size:
            if counter is not None:
                if size - start < counter.least_undealt:
                    break
                start_round(counter, values, start, seats, filled)
            position = opening = start + 2 * seats + 2
            up, hole = values[_index(start + seats)], values[_index(position - 1)]
            hard_total, has_ace = up + hole, (up == ACE) | (hole == ACE)
            dealer_natural = total_of(hard_total, has_ace) == 21

            dealer_draws, is_early = rules.dealer_always_draws, up >= rules.lowest_early_surrender
            for seat in range(seats):
                dealt = values[_index(start + seat)], values[_index(start + seats + 1 + seat)]
                chart, own_hands = charts[_index(up)], hands[seat]
                natural = (dealt[0] + dealt[1] == ACE + TEN) & (dealt[0] * dealt[1] == ACE * TEN)
                if natural or (dealer_natural and rules.peek):
                    if counter is not None and seat == 0:
                        chart = counter.charts[which_chart(counter, position)]
                    end_at_once(dealt, natural, chart, is_early, rules, own_hands)
                    hand_counts[seat] = 1
                    position = max(position, opening + rules.deals_player3)
                    continue
                if counter is not None and seat == 0:
                    played = play_seat(
                        values, position, dealt, chart, is_early, rules, free, counter, own_hands
                    )
                else:
                    played = play_seat(values, position, dealt, chart, is_early, rules, free, None, own_hands)
                position, hand_counts[seat] = played
                position = max(position, opening + rules.deals_player3)
                for hand in range(hand_counts[seat]):
                    dealer_draws |= hands[seat, hand, TOTAL] <= 21

            if counter is not None:
                for hand in range(hand_counts[0]):
                    note_hole_card(counter, values, position, hands[0, hand, TOTAL], hands[0, hand, STAKE])
            first_draw = position
            while dealer_draws and (
                total_of(hard_total, has_ace) < 17 or (rules.hit_soft_17 and has_ace and hard_total == 7)
            ):
                if counter is not None:
                    for hand in range(hand_counts[0]):
                        total, stake = hands[0, hand, TOTAL], hands[0, hand, STAKE]
                        note_dealers_card(counter, values, position, (hard_total, has_ace), total, stake)
                hard_total += values[_index(position)]
                has_ace |= values[_index(position)] == ACE
                rounds.cards[_index(UP + 2 + position - first_draw), _index(filled)] = cards[
                    _index(min(position, size - 1))
                ]
                position += 1
            if position > size:
                rounds.cards[UP + 2 :, filled] = NO_CARD
                if rules.waits_for_play:
                    break
            if rules.deals_player3:
                rounds.cards[FIRST_SPLIT, _index(filled)] = cards[_index(opening)]

            for slot, offset in enumerate((0, seats + 1, seats, 2 * seats + 1)):
                rounds.cards[slot, _index(filled)] = cards[_index(start + offset)]
            if (
                free is not None
                and len(rounds.cards) > FIRST_SPLIT + rules.deals_player3
                and hand_counts[0] > 1
            ):
                record_second_cards(
                    cards, hands[0, : hand_counts[0]], rounds.cards[FIRST_SPLIT:, _index(filled)]
                )
            dealer_total = NATURAL if dealer_natural else total_of(hard_total, has_ace)
            rounds.main_result[_index(filled)] = (position <= size) * settle(
                hands[0, : hand_counts[0]], dealer_total, rules, free
            )
            rounds.shoe[_index(filled)] = shoe
            rounds.start[_index(filled)] = start
            filled += 1
            start = position
    return filled
