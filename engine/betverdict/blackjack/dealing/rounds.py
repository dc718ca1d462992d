"""Deals blackjack and plays every seat, so that each round uses the cards that it would at a table."""

from typing import NamedTuple

import numpy as np

from betverdict.blackjack.dealing.counter import (
    SEATS,
    Counter,
    note_card,
    note_dealers_card,
    note_hole_card,
    spots_at,
    start_round,
    start_shoe,
    which_chart,
)
from betverdict.blackjack.model.plays import EARLY_SURRENDER, HIT, RESCUE, SPLIT, SURRENDER
from betverdict.blackjack.model.rule_tables import EMPTY, NATURAL
from betverdict.blackjack.model.rules import CARDS_FOR_A_HAND, MOST_HANDS
from betverdict.blackjack.rule_arrays import ACE, TEN, RuleArrays
from betverdict.games.game import NO_CARD, Rounds
from betverdict.runtime.arrays import Cards, Integers
from betverdict.runtime.kernel import inlined, kernel

UP = 2  # the slot of the dealer's first card
LONGEST_DEALER_HAND = 13
FIRST_SPLIT = (
    UP + LONGEST_DEALER_HAND
)  # from here on, if read: player3, or split hands' second cards as dealt

# Tens past the end of the shoe let a round finish unchecked. If it has used one, it is void.
SPARE_TENS = 256

_PLAY_OF = np.array([flags.bit_length() for flags in range(256)], np.uint8)
_index = np.uint64  # spares numba the test for a negative index


class Needs(NamedTuple):
    """This is what the bet needs of a round, beyond its rules."""

    seats: int
    dealer_always_draws: bool
    deals_player3: bool
    splits_read: int
    waits_for_play: bool  # the bet is void too, if the cards run out
    reserve: int  # for the draws of the dealer and one player


def deal_blackjack(
    shoes: Cards,
    first: Integers,
    strategy: Integers,
    rules: RuleArrays,
    needs: Needs,
    rounds: Rounds,
    counter: Counter | None = None,
) -> int:
    """Returns the number of rounds that it filled. A `counter` takes the first seats."""
    kinds = np.full(shoes.shape[1] + SPARE_TENS, TEN, np.uint8)
    hands, seconds = (
        np.empty(MOST_HANDS * rules.max_hands, np.uint64),
        np.empty(2 * rules.max_hands, np.int64),
    )
    scratch = kinds, hands, np.empty(rules.max_hands, np.uint8), seconds
    return _deal(shoes, first, strategy, rules, needs, counter, rounds, scratch)


@kernel
def _deal(
    shoes: Cards,
    first: Integers,
    strategy: Integers,
    rules: RuleArrays,
    needs: Needs,
    counter: Counter | None,
    rounds: Rounds,
    scratch: tuple[Integers, Integers, Integers, Integers],
) -> int:
    size, (kinds, hands, firsts, seconds) = shoes.shape[1], scratch
    filled = 0
    for shoe in range(len(shoes)):
        cards, start = shoes[shoe], first[shoe]
        for position in range(size):
            kinds[position] = rules.kind[_index(cards[position])]
        if counter is not None:
            start_shoe(counter, cards, start)
        while start + 2 * needs.seats + 2 + needs.deals_player3 <= size:
            spots = 1
            if counter is not None:
                if size - start < counter.least_undealt:
                    break
                spots = spots_at(counter, start, filled)
                start_round(counter, rules, start, needs.seats + spots - 1, filled)
            seats = needs.seats + spots - 1
            position = opening = start + 2 * seats + 2
            shown = rules.dealer_next[EMPTY, kinds[_index(start + seats)]]
            dealer = rules.dealer_next[shown, kinds[_index(opening - 1)]]
            column = _index(rules.column[dealer if rules.shows_both else shown])

            open_ = EARLY_SURRENDER if rules.peeks and rules.ending[dealer] == NATURAL else -1
            dealer_draws, own_hands, own_end, chart = needs.dealer_always_draws, 0, 0, strategy[column]
            for seat in range(seats):
                dealt = kinds[_index(start + seat)], kinds[_index(start + seats + 1 + seat)]
                room = hands[own_hands:], firsts, seconds
                if counter is not None and seat < spots:
                    position, played = _play_spot(
                        kinds, position, dealt, opening, open_, rules, counter, room
                    )
                else:
                    position, played = _play_seat(kinds, position, dealt, chart, open_, rules, None, room)
                position = max(position, opening + needs.deals_player3)
                for hand in range(played):
                    dealer_draws |= rules.waits[hands[_index(own_hands + hand)]]
                if seat < spots:
                    own_hands, own_end = own_hands + played, position
                for slot in range(min(needs.splits_read, 2 * played - 2) if seat == 0 else 0):
                    rounds.cards[FIRST_SPLIT + slot, _index(filled)] = cards[min(seconds[slot], size - 1)]

            # Where other players might use up the shoe, the dealer draws as if they had taken no card.
            # That changes no chance, and leaves no round void on their account.
            draw = own_end if size - start < CARDS_FOR_A_HAND * seats + needs.reserve else position
            if counter is not None:
                note_hole_card(counter, draw, hands[:own_hands], shown)
            slot = UP + 2
            while dealer_draws & rules.dealer_draws[dealer]:
                if counter is not None:
                    note_dealers_card(counter, draw, hands[:own_hands], dealer)
                dealer = rules.dealer_next[dealer, kinds[_index(draw)]]
                rounds.cards[_index(slot), _index(filled)] = cards[_index(min(draw, size - 1))]
                position, draw, slot = position + 1, draw + 1, slot + 1
            if draw > size:
                rounds.cards[UP + 2 :, filled] = NO_CARD
                if needs.waits_for_play:
                    break
            if needs.deals_player3:
                rounds.cards[FIRST_SPLIT, _index(filled)] = cards[_index(opening)]

            for slot, offset in enumerate((0, seats + 1, seats, 2 * seats + 1)):
                rounds.cards[slot, _index(filled)] = cards[_index(start + offset)]
            result = 0.0
            for hand in range(own_hands if draw <= size else 0):
                result += rules.pay[hands[hand], rules.ending[dealer]]
            rounds.main_result[_index(filled)] = result
            rounds.shoe[_index(filled)] = shoe
            rounds.start[_index(filled)] = start
            filled += 1
            start = position
    return filled


@inlined
def _play_spot(
    kinds: Integers,
    position: int,
    dealt: tuple[int, int],
    opening: int,
    open_: int,
    rules: RuleArrays,
    counter: Counter,
    room: tuple[Integers, Integers, Integers],
) -> tuple[int, int]:
    """A surrender before the peek goes by the count before any spot has drawn."""
    chart = counter.charts[which_chart(counter, opening)]
    if rules.peeks and counter.values[_index(opening - 2 - counter.places[SEATS])] in (ACE, TEN):
        state = rules.next[rules.next[EMPTY, dealt[0]], dealt[1]]
        if chart[state] & EARLY_SURRENDER:
            room[0][0] = rules.after[state, _PLAY_OF[EARLY_SURRENDER]]
            return position, 1
        open_ &= ~EARLY_SURRENDER
    return _play_seat(kinds, position, dealt, chart, open_, rules, counter, room)


@inlined
def _play_seat(
    kinds: Integers,
    position: int,
    dealt: tuple[int, int],
    chart: Integers,
    open_: int,
    rules: RuleArrays,
    counter: Counter | None,
    room: tuple[Integers, Integers, Integers],
) -> tuple[int, int]:
    """Returns the next position in the shoe and the number of hands.

    In `room`, it fills in the state that each hand ends in, each split hand's first card, and the position of
    its second.
    """
    (first, card), (hands, firsts, seconds), played, in_play = dealt, room, 0, 1
    state = rules.next[rules.next[EMPTY, first], card]
    while True:
        if counter is not None:
            chart = counter.charts[which_chart(counter, position)]
        flags = chart[state] & open_
        if not flags:
            hands[_index(played)] = state
            played += 1
            if played == in_play:
                return position, played
            state, seconds[played + in_play - 2] = np.uint16(hands[_index(played)]), position
            first = firsts[_index(played)]
        elif flags != HIT:
            before, state = state, rules.after[state, _PLAY_OF[_index(flags)]]
            if flags == RESCUE or flags & SURRENDER:  # the hand is given up
                continue
            if flags & SPLIT:
                state, hands[in_play] = rules.next[state, first], rules.next[rules.split_off[before], card]
                firsts[in_play] = card
                in_play += 1
                seconds[played + in_play - 2] = position
                open_ &= ~(SPLIT * (in_play == rules.max_hands))
        if counter is not None:
            note_card(counter, position, state)
        card = kinds[_index(position)]
        state, position = rules.next[state, card], position + 1
