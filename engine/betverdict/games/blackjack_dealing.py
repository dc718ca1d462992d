"""Deals blackjack and plays every seat, so that each round uses the cards that it would at a table."""

from typing import NamedTuple

import numpy as np

from betverdict.games.blackjack_strategy import (
    ACE,
    CHARLIE_CHARTS,
    DOUBLE,
    HARD,
    HIT,
    KINDS,
    PAIR,
    SOFT,
    SPLIT,
    SURRENDER,
    TEN,
)
from betverdict.games.game import NO_CARD, Rounds
from betverdict.model.cards import DECK, blackjack_value
from betverdict.model.table import BlackjackRules
from betverdict.runtime.arrays import Cards, Integers
from betverdict.runtime.kernel import lean_kernel

UP = 2  # the slot of the dealer's first card
LONGEST_DEALER_HAND = 13
FIRST_SPLIT = (
    UP + LONGEST_DEALER_HAND
)  # from here on, if read: split hands' second cards as dealt, or player3
DEALER_PUSHES = 22  # in Free Bet
VALUES = np.array([blackjack_value(card) for card in DECK], np.int8)

# Tens past the end of the shoe let a round finish unchecked. If it has used one, it is void.
_SPARE_TENS = 256

# Totals that stand for hands which need no dealer's draw.
_NATURAL, _SURRENDERED, _SURRENDERED_EARLY, _CHARLIE = 99, 98, 97, 96

_NO_CHARLIE = 99  # more cards than any hand holds

_index = np.uint64  # spares numba the test for a negative index

# What is kept of a hand that has been played. The last two are the span of the shoe that held its second
# cards: a split hand that pairs again is given another.
_TOTAL, _STAKE, _OWN_STAKE, _SECONDS_FROM, _SECONDS_UNTIL = range(5)


class KernelRules(NamedTuple):
    seats: int
    hit_soft_17: bool
    lowest_double: int  # 0 where any two cards may double; otherwise hard totals from this to 11
    double_after_split: bool
    max_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    late_surrender: bool
    lowest_early_surrender: int  # of the up cards
    charlie: int
    peek: bool
    blackjack_pays: float
    dealer_always_draws: bool
    deals_player3: bool
    waits_for_play: bool  # the bet is void too, if the cards run out

    @classmethod
    def of(
        cls, rules: BlackjackRules, dealer_always_draws: bool, deals_player3: bool, waits_for_play: bool
    ) -> "KernelRules":
        return cls(
            seats=rules.seats,
            hit_soft_17=rules.hit_soft_17,
            lowest_double={"any": 0, "9-11": 9, "10-11": 10}[rules.double_on],
            double_after_split=rules.double_after_split,
            max_hands=rules.max_hands,
            resplit_aces=rules.resplit_aces,
            hit_split_aces=rules.hit_split_aces,
            late_surrender=rules.late_surrender,
            lowest_early_surrender=rules.lowest_early_surrender,
            charlie=rules.charlie or _NO_CHARLIE,
            peek=rules.peek,
            blackjack_pays=float(rules.blackjack_pays),
            dealer_always_draws=dealer_always_draws,
            deals_player3=deals_player3,
            waits_for_play=waits_for_play,
        )


class FreeBetRules(NamedTuple):
    """Other blackjack passes None for these, and numba compiles it without the branches that read them."""

    split_fives: bool


@lean_kernel
def _total(hard_total: int, has_ace: bool) -> int:
    return hard_total + 10 * (has_ace & (hard_total <= 11))


@lean_kernel
def _advice(chart: Integers, first_row: int, hard_total: int, has_ace: bool) -> int:
    total = _total(hard_total, has_ace)
    return int(
        chart[_index(first_row + (HARD if total == hard_total else SOFT)), _index(min(total, 21))]
    )  # 21 stands


@lean_kernel
def _pair_advice(chart: Integers, card: int) -> int:
    """It counts only where it says to split."""
    return int(chart[PAIR, _index(card)])


@lean_kernel
def _surrenders(chart: Integers, dealt: tuple[int, int], rules: KernelRules) -> bool:
    """What `_play_seat` would decide, for a hand that the peek ends before it is played."""
    first, second = dealt
    advice = _advice(chart, 0, first + second, (first == ACE) | (second == ACE))
    if first == second and rules.max_hands > 1 and _pair_advice(chart, first) & SPLIT:
        advice = _pair_advice(chart, first)
    return advice & SURRENDER != 0


@lean_kernel
def _play_seat(
    values: Integers,
    position: int,
    dealt: tuple[int, int],
    chart: Integers,
    may_surrender_early: bool,
    rules: KernelRules,
    free: FreeBetRules | None,
    hands: Integers,
) -> tuple[int, int]:
    """Fill a row of `hands` for each hand. Returns the next position in the shoe and the number of hands."""
    first, second = dealt
    played, in_play = 0, 1
    if free is not None:
        hands[0, _SECONDS_FROM] = position
    while played < in_play:
        was_split = in_play > 1
        if was_split:
            second = values[_index(position)]
            position += 1
            if free is not None:
                hands[_index(played), _SECONDS_UNTIL] = position
        hard_total, has_ace, stake = first + second, (first == ACE) | (second == ACE), 1
        split_aces = was_split and first == ACE
        own_stake, first_row = 1, 0
        if free is not None and played > 0:
            # A free hand has its own chart, the strategy's last.
            own_stake, first_row = 0, len(chart) - KINDS
        advice = (
            0 if split_aces and not rules.hit_split_aces else _advice(chart, first_row, hard_total, has_ace)
        )
        doubles_free = free is not None and not has_ace and max(9, rules.lowest_double) <= hard_total <= 11
        if doubles_free and (rules.double_after_split or not was_split):
            advice = DOUBLE
        may_split = first == second and in_play < rules.max_hands and (rules.resplit_aces or not split_aces)
        if free is not None:
            if may_split and first != TEN and (first != 5 or free.split_fives):
                advice = SPLIT
        elif may_split and _pair_advice(chart, first) & SPLIT:
            advice = _pair_advice(chart, first)
        if advice & SURRENDER and (rules.late_surrender or may_surrender_early) and not was_split:
            hands[0, _TOTAL] = _SURRENDERED_EARLY if may_surrender_early else _SURRENDERED
            hands[0, _STAKE] = hands[0, _OWN_STAKE] = 1
            return position, 1
        if advice & SPLIT:
            in_play += 1
            continue

        total_may_double = rules.lowest_double == 0 or (
            not has_ace and rules.lowest_double <= hard_total <= 11
        )
        if advice & DOUBLE and total_may_double and (rules.double_after_split or not was_split):
            stake, advice = 2, HIT
            own_stake += 0 if doubles_free else 1
        short = rules.charlie - 2  # the cards that the hand lacks for a Charlie
        while advice & HIT:
            hard_total += values[_index(position)]
            has_ace |= values[_index(position)] == ACE
            position += 1
            short -= 1
            if short < CHARLIE_CHARTS:
                first_row = KINDS * (CHARLIE_CHARTS - short)
            advice = 0 if stake == 2 or short == 0 else _advice(chart, first_row, hard_total, has_ace)
        is_charlie = short == 0 and hard_total <= 21
        hands[_index(played), _TOTAL] = _CHARLIE if is_charlie else _total(hard_total, has_ace)
        hands[_index(played), _STAKE], hands[_index(played), _OWN_STAKE] = stake, own_stake
        played += 1
        if free is not None and played < in_play:
            hands[_index(played), _SECONDS_FROM] = position
    return position, in_play


@lean_kernel
def _settle(hands: Integers, dealer_total: int, rules: KernelRules, free: FreeBetRules | None) -> float:
    result = 0.0
    for hand in range(len(hands)):
        total, stake, own_stake = hands[hand, _TOTAL], hands[hand, _STAKE], hands[hand, _OWN_STAKE]
        if total == _SURRENDERED_EARLY:
            result -= 0.5
        elif dealer_total == _NATURAL:
            result -= 0 if total == _NATURAL else own_stake
        elif total == _NATURAL:
            result += rules.blackjack_pays
        elif total == _SURRENDERED:
            result -= 0.5
        elif total == _CHARLIE:
            result += stake
        else:
            loses = (total > 21) | (total < dealer_total) & (dealer_total <= 21)
            pushes = (total == dealer_total) | (free is not None and dealer_total == DEALER_PUSHES)
            result += stake * (not (loses | pushes)) - own_stake * loses
    return result


@lean_kernel
def _record_second_cards(cards: Cards, hands: Integers, slots: Cards) -> None:
    slot = 0
    for hand in range(len(hands)):
        for position in range(hands[hand, _SECONDS_FROM], hands[hand, _SECONDS_UNTIL]):
            slots[slot] = cards[position]
            slot += 1


def deal_blackjack(
    shoes: Cards,
    first: Integers,
    strategy: Integers,
    rules: KernelRules,
    free: FreeBetRules | None,
    rounds: Rounds,
) -> int:
    values = np.full(shoes.shape[1] + _SPARE_TENS, 10, np.int64)
    hands = np.empty((rules.seats, rules.max_hands, _SECONDS_UNTIL + 1), np.int64)
    charts = np.ascontiguousarray(strategy.transpose(2, 0, 1))
    return _deal(shoes, first, charts, rules, free, rounds, (values, hands, np.empty(rules.seats, np.int64)))


@lean_kernel
def _deal(
    shoes: Cards,
    first: Integers,
    charts: Integers,
    rules: KernelRules,
    free: FreeBetRules | None,
    rounds: Rounds,
    scratch: tuple[Integers, Integers, Integers],
) -> int:
    size, seats, (values, hands, hand_counts) = shoes.shape[1], rules.seats, scratch
    filled = 0
    for shoe in range(len(shoes)):
        cards, start = shoes[shoe], first[shoe]
        for position in range(size):
            values[position] = VALUES[cards[position]]
        while start + 2 * seats + 2 + rules.deals_player3 <= size:
            position = opening = start + 2 * seats + 2
            up, hole = values[_index(start + seats)], values[_index(position - 1)]
            hard_total, has_ace = up + hole, (up == ACE) | (hole == ACE)
            dealer_natural = _total(hard_total, has_ace) == 21

            dealer_draws, is_early = rules.dealer_always_draws, up >= rules.lowest_early_surrender
            for seat in range(seats):
                dealt = values[_index(start + seat)], values[_index(start + seats + 1 + seat)]
                natural = (dealt[0] + dealt[1] == ACE + TEN) & (dealt[0] * dealt[1] == ACE * TEN)
                if natural or (dealer_natural and rules.peek):
                    hands[seat, 0, _TOTAL] = _NATURAL if natural else 0
                    if is_early and not natural and _surrenders(charts[_index(up)], dealt, rules):
                        hands[seat, 0, _TOTAL] = _SURRENDERED_EARLY
                    hands[seat, 0, _STAKE] = hands[seat, 0, _OWN_STAKE] = hand_counts[seat] = 1
                    position = max(position, opening + rules.deals_player3)
                    continue
                position, hand_counts[seat] = _play_seat(
                    values, position, dealt, charts[_index(up)], is_early, rules, free, hands[seat]
                )
                position = max(position, opening + rules.deals_player3)
                for hand in range(hand_counts[seat]):
                    dealer_draws |= hands[seat, hand, _TOTAL] <= 21

            first_draw = position
            while dealer_draws and (
                _total(hard_total, has_ace) < 17 or (rules.hit_soft_17 and has_ace and hard_total == 7)
            ):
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
                _record_second_cards(
                    cards, hands[0, : hand_counts[0]], rounds.cards[FIRST_SPLIT:, _index(filled)]
                )
            dealer_total = _NATURAL if dealer_natural else _total(hard_total, has_ace)
            rounds.main_result[_index(filled)] = (position <= size) * _settle(
                hands[0, : hand_counts[0]], dealer_total, rules, free
            )
            rounds.shoe[_index(filled)] = shoe
            rounds.start[_index(filled)] = start
            filled += 1
            start = position
    return filled
