"""A player who keeps a count: how many spots they take, which chart they play by, and their luck.

A card's luck is what the hand is worth once it has come, less the mean of that over the cards still undealt.
Luck averages zero whatever the table of worths, so a result less its luck is an unbiased estimate of the EV.

The hole card's luck comes in two parts: whether it makes a natural, at the start, and what it is, once the
hands are played. Were it known sooner, each play that an index changes would be worth far more or less than
the table says, which would double the estimate's variance.
"""

from typing import NamedTuple

import numpy as np

from betverdict.blackjack.model.plan import CARDS_FOR_AN_ACE, LARGEST_COUNT
from betverdict.blackjack.model.rule_tables import EMPTY
from betverdict.blackjack.model.rules import CARDS_FOR_A_HAND
from betverdict.blackjack.rule_arrays import ACE, TEN, VALUES, RuleArrays
from betverdict.runtime.arrays import Cards, Floats, Integers
from betverdict.runtime.kernel import inlined, kernel
from betverdict.runtime.vectors import filled, load, store

FLOOR, TRUNCATE, NEAREST = range(3)
_ON_THE_STEP = 1e-9  # tags may be decimals

# What a counter keeps between the calls of one shoe.
_BURNED, _ACES_BURNED, _HOLE_AT, _ROUND, _SIZE, _COLUMN, _HIDDEN, _NOT_THE_HOLE, SEATS = PLACES = range(9)
# These stand in for the value that the hole card is known not to have. After a natural, no card matters.
_NO_VALUE, _A_NATURAL = 10, -1

VALUES_IN_A_ROW = 16  # a vector holds them, with some to spare
_ONE_CARD = np.eye(VALUES_IN_A_ROW)

_index = np.uint64  # spares numba the test for a negative index


class Worth(NamedTuple):
    """It is for one unit. Each table ends with the value of the next card, and then a zero for no value."""

    first: Floats
    up: Floats  # by the first card
    second: Floats  # and the up card
    hole: Floats  # and the second card; if it is hidden, only whether it makes a natural counts here
    drawn: Floats  # by the column and the hand's state, against a dealer who has no natural
    dealer: Floats  # by the hand's state and the dealer's


class Arithmetic(NamedTuple):
    depth_step: int  # in cards; 0 for a running count
    rounding: int


class Insures(NamedTuple):
    """These are the counts at which insurance is taken."""

    least: float
    most: float
    is_rounded: bool


class Counter(NamedTuple):
    tags: Floats  # by card
    start: float
    ace_weight: float  # of a side count, or zero
    arithmetic: Arithmetic
    spots_by_count: Integers  # from -LARGEST_COUNT up
    safe_depth: int  # for one spot
    lowest: int  # the count of the first chart
    charts: Integers  # (counts, columns, states)
    insures: Insures
    worth: Worth
    shown_at_the_burn: int
    least_undealt: int  # no round is dealt that starts later
    # Working space.
    values: Integers  # at each position
    running: Floats  # before each position
    undealt: Floats  # (positions, VALUES_IN_A_ROW): the cards of each value from there on
    places: Integers
    # Filled in for each round.
    counts: Integers  # before it, for the bet
    spots: Integers
    luck: Floats
    insurance: Floats  # what it won


@inlined
def _unrounded(running: float, unseen: int, step: int) -> float:
    if not step:
        return running
    return running * 52 / (unseen if step == 1 else max(step, (2 * unseen + step) // (2 * step) * step))


@inlined
def count_from(running: float, unseen: int, arithmetic: Arithmetic) -> int:
    count = _unrounded(running, unseen, arithmetic.depth_step)
    if arithmetic.rounding == TRUNCATE and count < 0:
        return -int(_ON_THE_STEP - count)
    return int(np.floor(count + 0.5 * (arithmetic.rounding == NEAREST) + _ON_THE_STEP))


@kernel
def fill_counts(running: Floats, unseen: Integers, arithmetic: Arithmetic, counts: Integers) -> None:
    for each in range(len(counts)):
        counts[each] = count_from(running[each], unseen[each], arithmetic)


@inlined
def start_shoe(counter: Counter, cards: Cards, first: int) -> None:
    shown, running = min(first, counter.shown_at_the_burn), counter.start
    for position in range(len(cards)):
        counter.values[position], counter.running[position] = VALUES[_index(cards[position])], running
        running += 0 if shown <= position < first else counter.tags[_index(cards[position])]
    for position in range(len(cards), len(counter.running)):
        counter.running[position] = running
    counter.places[_BURNED], counter.places[_SIZE] = first - shown, len(cards)
    counter.places[_ACES_BURNED] = 0
    for position in range(shown, min(first, len(cards))):
        counter.places[_ACES_BURNED] += counter.values[position] == ACE
    undealt = filled(0.0, VALUES_IN_A_ROW)
    store(counter.undealt, len(cards), undealt)
    for position in range(len(cards) - 1, -1, -1):
        undealt += load(_ONE_CARD, counter.values[position], VALUES_IN_A_ROW)
        store(counter.undealt, position, undealt)


@inlined
def _in_play(counter: Counter, position: int) -> tuple[float, int]:
    """Returns the running count and the cards unseen, once all but the hole card so far is seen."""
    places, running = counter.places, counter.running
    hole = _index(places[_HOLE_AT])
    seen = running[_index(position)] - (running[hole + _index(1)] - running[hole]) * places[_HIDDEN]
    return seen, max(1, places[_SIZE] - position + places[_BURNED] + places[_HIDDEN])


@inlined
def which_chart(counter: Counter, position: int) -> tuple[np.uint64, np.uint64]:
    running, unseen = _in_play(counter, position)
    level = count_from(running, unseen, counter.arithmetic) - counter.lowest
    return _index(min(max(level, 0), len(counter.charts) - 1)), _index(counter.places[_COLUMN])


@inlined
def _insures(counter: Counter, position: int) -> bool:
    (running, unseen), insures = _in_play(counter, position), counter.insures
    count = _unrounded(running, unseen, counter.arithmetic.depth_step)
    if insures.is_rounded:
        count = count_from(running, unseen, counter.arithmetic)
    return insures.least - _ON_THE_STEP <= count <= insures.most + _ON_THE_STEP


@inlined
def _worth_of_all(undealt: Floats, worth: Floats) -> float:
    low, high = 0.0, 0.0  # two sums, which the processor works on side by side
    for value in range(5):
        low += worth[value] * undealt[value]
        high += worth[value + 5] * undealt[value + 5]
    return low + high


@inlined
def _worth_of_the_hole(counter: Counter, position: int, worth: Floats, of_all: float) -> float:
    """Returns the hole card's worth on average.

    It may be any card from this position on, or itself, that makes no natural.
    """
    places = counter.places
    barred, of_the_hole = (
        _index(places[_NOT_THE_HOLE]),
        worth[_index(counter.values[_index(places[_HOLE_AT])])],
    )
    cards = counter.undealt[_index(position), barred]
    return float((of_all + of_the_hole - worth[barred] * cards) / (places[_SIZE] - position + 1 - cards))


@inlined
def _add_luck(counter: Counter, position: int, worth: Floats, hole_is_down: bool) -> None:
    places, cards = counter.places, counter.places[_SIZE] - position
    if cards > 0 and places[_NOT_THE_HOLE] != _A_NATURAL:
        of_all = _worth_of_all(counter.undealt[_index(position)], worth)
        if hole_is_down:
            of_the_hole = worth[_index(counter.values[_index(places[_HOLE_AT])])]
            of_all += of_the_hole - _worth_of_the_hole(counter, position, worth, of_all)
        luck = worth[_index(counter.values[_index(position)])] - of_all / cards
        counter.luck[_index(places[_ROUND])] += luck


@inlined
def spots_at(counter: Counter, start: int, number: int) -> int:
    """Takes the count for the bet. Too deep in a shoe for all its spots, a plan plays fewer."""
    places, undealt = counter.places, counter.places[_SIZE] - start
    unseen, aces = undealt + places[_BURNED], counter.undealt[_index(start), ACE] + places[_ACES_BURNED]
    running = counter.running[_index(start)] + counter.ace_weight * (aces - unseen / CARDS_FOR_AN_ACE)
    count = counter.counts[number] = count_from(running, unseen, counter.arithmetic)
    wanted = counter.spots_by_count[min(max(count, -LARGEST_COUNT), LARGEST_COUNT) + LARGEST_COUNT]
    spots = counter.spots[number] = max(
        1, min(wanted, 1 + (undealt - counter.safe_depth) // CARDS_FOR_A_HAND)
    )
    return int(spots)


@inlined
def start_round(counter: Counter, rules: RuleArrays, start: int, seats: int, number: int) -> None:
    """Deals the opening cards, and settles insurance."""
    places, worth, hole_at, spots = (
        counter.places,
        counter.worth,
        start + 2 * seats + 1,
        counter.spots[number],
    )
    up, hole = counter.values[_index(start + seats)], counter.values[_index(hole_at)]
    places[_HOLE_AT], places[_ROUND], places[_NOT_THE_HOLE], places[SEATS] = hole_at, number, _NO_VALUE, seats
    shown = rules.dealer_next[EMPTY, up]
    places[_COLUMN] = rules.column[rules.dealer_next[shown, hole] if rules.shows_both else shown]
    places[_HIDDEN] = not rules.shows_both
    counter.luck[number] = counter.insurance[number] = 0
    hole_matters = up in (ACE, TEN) or rules.shows_both
    for first_at in range(start, start + spots):
        first, second = counter.values[_index(first_at)], counter.values[_index(first_at + seats + 1)]
        _add_luck(counter, first_at, worth.first, False)
        _add_luck(counter, start + seats, worth.up[first], False)
        _add_luck(counter, first_at + seats + 1, worth.second[first, up], False)
        if hole_matters:
            _add_luck(counter, hole_at, worth.hole[first, up, second], False)
    if hole_matters:
        places[_NOT_THE_HOLE] = (
            _A_NATURAL if up + hole == TEN and up * hole == 0 else _NO_VALUE if rules.shows_both else TEN - up
        )
    if up == ACE and not rules.shows_both and _insures(counter, hole_at + 1):
        tens = counter.undealt[hole_at, TEN] / (places[_SIZE] - hole_at)
        counter.insurance[number] = spots * (1.5 * (hole == TEN) - 0.5)
        counter.luck[number] += spots * 1.5 * ((hole == TEN) - tens)


@inlined
def note_card(counter: Counter, position: int, state: int) -> None:
    _add_luck(
        counter,
        position,
        counter.worth.drawn[_index(counter.places[_COLUMN]), state],
        counter.places[_HIDDEN] > 0,
    )


@inlined
def note_hole_card(counter: Counter, position: int, hands: Integers, shown: int) -> None:
    """It is called once all the hands are played. `position` is that of the next card."""
    places, cards = counter.places, counter.places[_SIZE] - position
    for state in (
        hands if cards >= 0 and places[_HIDDEN] and places[_NOT_THE_HOLE] != _A_NATURAL else hands[:0]
    ):
        worth = counter.worth.dealer[state, shown]
        of_all = _worth_of_all(counter.undealt[_index(position)], worth)
        usual = _worth_of_the_hole(counter, position, worth, of_all)
        counter.luck[_index(places[_ROUND])] += worth[counter.values[_index(places[_HOLE_AT])]] - usual


@inlined
def note_dealers_card(counter: Counter, position: int, hands: Integers, dealer: int) -> None:
    for state in hands:
        _add_luck(counter, position, counter.worth.dealer[state, dealer], False)
