"""The rulebook's answers for every hand that can come up. A *state* is a hand's place in these tables.

A card's value is indexed from 0 for an ace to 9 for a ten, and its *kind* is that plus ten times its suit. A
*column* is what the dealer shows, as a chart lists it. A play is indexed by the `bit_length` of its flag, so
0 is to stand.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from betverdict.blackjack.model.chart import Row
from betverdict.blackjack.model.plays import EACH_FLAG, SPLIT
from betverdict.blackjack.model.rulebook import ACE, MANY_CARDS, TEN, Hand, Rulebook
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.cards import value_name

State = int
EMPTY = 0  # the state of a hand that has no cards yet
NATURAL, DEALER_BUSTS = 5, -1  # among the endings

_VALUES = range(ACE, TEN + 1)
_UP_CARDS = {value_name(up): Hand().plus(up, 1) for up in (*_VALUES[1:], ACE)}
_TWO_CARDS = {
    **{f"hard {total}": Hand(2, total) for total in range(4, 21)},
    **{f"soft {total}": Hand(2, total - 10, is_soft=True) for total in range(12, 21)},
}
_ENDINGS = {
    **{str(total): Hand(MANY_CARDS, total) for total in range(17, 22)},
    "Natural": Hand(2, ACE + TEN, is_soft=True),
    "22": Hand(MANY_CARDS, 22),
    "Bust": Hand(MANY_CARDS, 23),
}


class DealerTables(NamedTuple):
    """Each is by the dealer's state. A hand that has finished keeps its state, whatever card comes."""

    hands: tuple[Hand, ...]
    next: tuple[tuple[State, ...], ...]  # and by value
    draws: tuple[bool, ...]
    ending: tuple[int, ...]
    column: tuple[int, ...]  # of the cards that the dealer shows, and -1 in other states
    shows: int  # how many cards


class RuleTables(NamedTuple):
    dealer: DealerTables
    endings: list[str]
    columns: list[str]
    peeks: bool
    max_hands: int
    rows: list[Row]
    # The rest are by the player's state.
    hands: list[Hand]
    next: list[list[State]]  # and by kind, or only by value where the suit makes no difference
    allowed: list[list[int]]  # and by column
    after: list[list[State]]  # and by play
    split_off: list[State]
    pay: list[list[float]]  # and by ending
    waits: list[bool]  # its pay depends on the dealer's draw
    stops: list[bool]
    free: list[int]
    insisted_on: list[int]
    names: list[str]
    row: list[int]
    pair_row: list[int]  # -1 where the hand is no pair

    def state_of(self, *kinds: int, start: State = EMPTY) -> State:
        """Returns the state of a hand that is dealt these kinds of card.

        >>> tables = tables_of(BlackjackRules())
        >>> tables.hands[tables.state_of(0, 6)].total, tables.pay[tables.state_of(0, 9)][DEALER_BUSTS]
        (18, 1.5)
        """
        for kind in kinds:
            start = self.next[start][kind % len(self.next[start])]
        return start

    @property
    def insures(self) -> bool:
        return self.dealer.shows == 1

    @property
    def reads_suits(self) -> bool:
        return len(self.next[EMPTY]) > len(_VALUES)

    def most_hands(self, value: int) -> int:
        """Returns how many hands a pair can be split into, if it can be split at all."""
        again = self.state_of(value, value, start=self.split_off[self.state_of(value, value)])
        return self.max_hands if self.allowed[again][0] & SPLIT else 2


@lru_cache(maxsize=64)
def tables_of(rules: BlackjackRules) -> RuleTables:
    book = Rulebook(rules)
    shown = _UP_CARDS if book.dealer_shows == 1 else _TWO_CARDS

    @cache
    def follows(hand: Hand) -> tuple[list[Hand], list[Hand], list[int]]:
        allowed = [book.allowed(hand, dealer) for dealer in shown.values()]
        suits = range(4 if hand.draw.suit is not None or not hand.cards else 1)
        by_suit = [[book.with_a_card(hand, value, suit) for value in _VALUES] for suit in suits]
        longer = by_suit[0] if by_suit == by_suit[:1] * len(suits) else [*chain(*by_suit)]
        plays = [play * any(each & play for each in set(allowed)) for play in (0, *EACH_FLAG)]
        after = [book.after(hand, play) if play else hand for play in plays]
        other = book.split_off(hand) if SPLIT in plays else hand
        return longer, [*after, other], allowed

    state = _numbered(lambda hand: [*follows(hand)[0], *follows(hand)[1]])
    longer, after, allowed = map(list, zip(*map(follows, state), strict=True))
    pays = {name: [float(book.pay(hand, dealer)) for hand in state] for name, dealer in _ENDINGS.items()}
    if pays["22"] == pays["Bust"]:
        del pays["22"]
    pay = [list(each) for each in zip(*pays.values(), strict=True)]
    row_of = [*map(book.row_of, state)]
    with_their_usual = (each for row in row_of for each in (row.usual.usual, row.usual, row))
    rows = dict.fromkeys([*(Row("pair", value) for value in _VALUES), *with_their_usual])
    places = {row: place for place, row in enumerate(rows)}
    return RuleTables(
        dealer=_dealer_tables(book, [*pays], [*shown.values()]),
        endings=[*pays],
        columns=[*shown],
        peeks=rules.peek,
        max_hands=rules.max_hands,
        rows=[*rows],
        hands=[*state],
        next=[[state[hand] for hand in each] for each in longer],
        allowed=allowed,
        after=[[state[hand] for hand in each[:-1]] for each in after],
        split_off=[state[each[-1]] for each in after],
        pay=pay,
        waits=[len({*each[:NATURAL], *each[NATURAL + 1 :]}) > 1 for each in pay],
        stops=[*map(book.stops, state)],
        free=[book.free(hand) & open_[0] for hand, open_ in zip(state, allowed, strict=True)],
        insisted_on=[book.insisted_on(hand) & open_[0] for hand, open_ in zip(state, allowed, strict=True)],
        names=[*map(book.name_of, state)],
        row=[places[row] for row in row_of],
        pair_row=[hand.hard_total // 2 - 1 if hand.is_pair else -1 for hand in state],
    )


def _dealer_tables(book: Rulebook, endings: list[str], shown: list[Hand]) -> DealerTables:
    def longer(hand: Hand) -> list[Hand]:
        return [hand.plus(value, MANY_CARDS) if book.dealer_draws(hand) else hand for value in _VALUES]

    def ending(hand: Hand) -> int:
        name = "Natural" if hand.is_natural else str(hand.total)
        return endings.index(name if name in endings else "Bust")

    def column(hand: Hand) -> int:
        """Nobody plays against a natural that is shown, so any column will do for it."""
        return shown.index(hand) if hand in shown else len(shown) - 1 if hand.is_natural else -1

    state = _numbered(longer)
    return DealerTables(
        hands=tuple(state),
        next=tuple(tuple(state[each] for each in longer(hand)) for hand in state),
        draws=tuple(map(book.dealer_draws, state)),
        ending=tuple(map(ending, state)),
        column=tuple(map(column, state)),
        shows=book.dealer_shows,
    )


def _numbered(follows: Callable[[Hand], Iterable[Hand]]) -> dict[Hand, State]:
    """Numbers every hand that an empty one can become."""
    found, states = [Hand()], {Hand(): EMPTY}
    for hand in found:
        for each in follows(hand):
            if each not in states:
                states[each] = len(found)
                found.append(each)
    return states
