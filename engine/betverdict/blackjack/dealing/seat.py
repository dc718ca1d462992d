"""Plays and settles one seat's hands in blackjack."""

from typing import NamedTuple

import numpy as np

from betverdict.blackjack.dealing.counter import (
    Counter,
    note_hit,
    note_second_card,
    which_chart,
)
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import (
    ACE,
    CHARLIE_CHARTS,
    DOUBLE,
    HARD,
    HIT,
    KINDS,
    OWN_ROW,
    PAIR,
    SOFT,
    SPLIT,
    SURRENDER,
    TEN,
)
from betverdict.runtime.arrays import Cards, Integers
from betverdict.runtime.kernel import inlined

DEALER_PUSHES = 22  # in Free Bet

# Totals that stand for hands which need no dealer's draw.
NATURAL, _SURRENDERED, _SURRENDERED_EARLY, _CHARLIE = 99, 98, 97, 96

_NO_CHARLIE = 99  # more cards than any hand holds

_index = np.uint64  # spares numba the test for a negative index

# What is kept of a hand that has been played. The last two are the span of the shoe that held its second
# cards: a split hand that pairs again is given another.
TOTAL, STAKE, OWN_STAKE, SECONDS_FROM, SECONDS_UNTIL = range(5)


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


@inlined
def total_of(hard_total: int, has_ace: bool) -> int:
    return hard_total + 10 * (has_ace & (hard_total <= 11))


@inlined
def _advice(chart: Integers, first_row: int, hard_total: int, has_ace: bool) -> int:
    total = total_of(hard_total, has_ace)
    return int(
        chart[_index(first_row + (HARD if total == hard_total else SOFT)), _index(min(total, 21))]
    )  # 21 stands


@inlined
def _pair_advice(chart: Integers, card: int) -> int:
    """It counts only where it says to split, or is marked as the pair's own."""
    return int(chart[PAIR, _index(card)])


@inlined
def end_at_once(
    dealt: tuple[int, int],
    natural: bool,
    chart: Integers,
    is_early: bool,
    rules: KernelRules,
    hands: Integers,
) -> None:
    """For a natural, or a hand that the peek ends. That one may have been surrendered first."""
    first, second = dealt
    hands[0, TOTAL], hands[0, STAKE], hands[0, OWN_STAKE] = NATURAL * natural, 1, 1
    if is_early and not natural:
        advice = _advice(chart, 0, first + second, (first == ACE) | (second == ACE))
        if first == second and _pair_advice(chart, first) & (SPLIT * (rules.max_hands > 1) | OWN_ROW):
            advice = _pair_advice(chart, first)
        hands[0, TOTAL] = _SURRENDERED_EARLY if advice & SURRENDER else 0


@inlined
def play_seat(
    values: Integers,
    position: int,
    dealt: tuple[int, int],
    chart: Integers,
    may_surrender_early: bool,
    rules: KernelRules,
    free: FreeBetRules | None,
    counter: Counter | None,
    hands: Integers,
) -> tuple[int, int]:
    """Fill a row of `hands` for each hand. Returns the next position in the shoe and the number of hands."""
    first, second = dealt
    played, in_play = 0, 1
    if free is not None:
        hands[0, SECONDS_FROM] = position
    while played < in_play:
        was_split = in_play > 1
        if was_split:
            second = values[_index(position)]
            if counter is not None:
                note_second_card(counter, values, position, first)
            position += 1
            if free is not None:
                hands[_index(played), SECONDS_UNTIL] = position
        hard_total, has_ace, stake = first + second, (first == ACE) | (second == ACE), 1
        split_aces = was_split and first == ACE
        own_stake, first_row = 1, 0
        if free is not None and played > 0:
            # A free hand has its own chart, the strategy's last.
            own_stake, first_row = 0, len(chart) - KINDS
        if counter is not None:
            chart = counter.charts[which_chart(counter, position)]
        may_draw = rules.hit_split_aces or not split_aces
        advice = _advice(chart, first_row, hard_total, has_ace) if may_draw else 0
        if counter is not None and may_draw and first == second and _pair_advice(chart, first) & OWN_ROW:
            advice = _pair_advice(chart, first)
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
            hands[0, TOTAL] = _SURRENDERED_EARLY if may_surrender_early else _SURRENDERED
            hands[0, STAKE] = hands[0, OWN_STAKE] = 1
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
            if counter is not None:
                note_hit(counter, values, position, hard_total, has_ace, stake)
                chart = counter.charts[which_chart(counter, position + 1)]
            hard_total += values[_index(position)]
            has_ace |= values[_index(position)] == ACE
            position += 1
            short -= 1
            if short < CHARLIE_CHARTS:
                first_row = KINDS * (CHARLIE_CHARTS - short)
            advice = 0 if stake == 2 or short == 0 else _advice(chart, first_row, hard_total, has_ace)
        is_charlie = short == 0 and hard_total <= 21
        hands[_index(played), TOTAL] = _CHARLIE if is_charlie else total_of(hard_total, has_ace)
        hands[_index(played), STAKE], hands[_index(played), OWN_STAKE] = stake, own_stake
        played += 1
        if free is not None and played < in_play:
            hands[_index(played), SECONDS_FROM] = position
    return position, in_play


@inlined
def settle(hands: Integers, dealer_total: int, rules: KernelRules, free: FreeBetRules | None) -> float:
    result = 0.0
    for hand in range(len(hands)):
        total, stake, own_stake = hands[hand, TOTAL], hands[hand, STAKE], hands[hand, OWN_STAKE]
        if total == _SURRENDERED_EARLY:
            result -= 0.5
        elif dealer_total == NATURAL:
            result -= 0 if total == NATURAL else own_stake
        elif total == NATURAL:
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


@inlined
def record_second_cards(cards: Cards, hands: Integers, slots: Cards) -> None:
    slot = 0
    for hand in range(len(hands)):
        for position in range(hands[hand, SECONDS_FROM], hands[hand, SECONDS_UNTIL]):
            slots[slot] = cards[position]
            slot += 1
