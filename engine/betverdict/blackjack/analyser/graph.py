"""Every hand that an analysis must price, and how each grows into the others.

A *node* is a multiset of cards in one state of the rule tables, within a *bank*. Bank 0 holds every hand as
it would be in the whole shoe. Each other bank holds what one sort of split hand can grow into, and has its
own split coefficients. A *lane* is a multiset within a bank, and its nodes share the work on the dealer's
hands.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.splits import NO_SPLIT, split_coefficients
from betverdict.blackjack.analyser.suits import Suits, SuitShares
from betverdict.blackjack.model.plays import DRAWS, EACH_FLAG, EARLY_SURRENDER, SPLIT
from betverdict.blackjack.model.rule_tables import DEALER_BUSTS, EMPTY, NATURAL, RuleTables, tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.rule_arrays import TEN, RuleArrays, arrays_of
from betverdict.runtime.arrays import Floats, Indexes, Integers

PLAYS = 1 + len(EACH_FLAG)


class Lanes(NamedTuple):
    first_of_bank: Indexes  # (banks + 1,)
    pair_card: Integers  # (banks,)
    coefficients: Floats  # (banks, pair cards in other hands)
    counts: Integers  # (values, lanes)
    sizes: Integers
    endings: Integers  # a bit for each ending that any of its nodes is paid differently for
    first_node: Indexes  # (lanes + 1,)


class Nodes(NamedTuple):
    lane: Indexes
    state: Indexes
    chooser: Indexes  # the node of bank 0 whose plays it makes
    first_edge: Indexes  # (nodes * PLAYS + 1,) into `child`; a card that busts the hand has no edge
    child: Indexes
    share: Floats  # of the cards of its value, where their suits lead to different nodes


class Pays(NamedTuple):
    """Each is by state. The analyser counts from what the hand would lose by busting, so a bust adds nothing.

    A pay is a sum over the dealer's endings, where the place of the dealer's bust stands for every round.
    """

    standing: Floats  # (states, endings)
    busting: Floats  # (states, 2): in every round, and against a natural
    playing: Floats  # (states, plays, 2): what a play changes of that


class Graph(NamedTuple):
    lanes: Lanes
    nodes: Nodes
    pays: Pays
    longest_first: Indexes  # the nodes of bank 0, and then the rest
    hand: Indexes  # of each node of bank 0
    starts: Indexes  # the nodes that a round can start with
    by_first_card: Floats  # (values, starts): in how many orders each is dealt
    split_starts: Indexes  # the two-card nodes of the other banks
    split_into: Floats  # (starts, split_starts)

    def node_of(self, hand: int, state: int) -> int | None:
        found = np.flatnonzero((self.hand == hand) & (self.nodes.state[: len(self.hand)] == state))
        return int(found[0]) if len(found) else None


class _Bank(NamedTuple):
    card: int
    coefficients: Floats
    empty: int  # the state of its hands before their first card
    seconds: range


@lru_cache(maxsize=8)
def graph_of(rules: BlackjackRules, suits: Suits) -> Graph:
    tables, arrays, pays = tables_of(rules), arrays_of(rules), _pays(arrays_of(rules))
    banks, shape = (
        [_Bank(0, NO_SPLIT, EMPTY, range(0)), *_banks(tables)],
        (len(hands.HANDS), len(tables.hands)),
    )

    share_of = SuitShares(tables, suits)

    def two_card_hands(of_banks: Iterable[tuple[int, int, int, int]]) -> tuple[Integers, Integers, Floats]:
        """Returns each one's first card, key and share, from a bank, an empty state and two values."""
        found: dict[tuple[int, int], float] = defaultdict(float)
        for bank, empty, first, second in of_banks:
            for state, share in share_of.two_cards(empty, first, second):
                found[first, (bank * shape[0] + hands.index_of(first, second)) * shape[1] + state] += share
        firsts, keys = np.array([*found], np.int64).reshape(-1, 2).T
        return firsts, keys, np.array([*found.values()])

    firsts, dealt, of_dealt = two_card_hands(product([0], [EMPTY], hands.VALUES, hands.VALUES))
    _, split, of_split = two_card_hands(
        (number, bank.empty, bank.card, each) for number, bank in enumerate(banks) for each in bank.seconds
    )
    two_cards = np.hstack([dealt, split, split % np.prod(shape)])
    keys, parents, plays, children, shares = _grown(arrays, share_of, two_cards, shape)
    bank, hand, state = np.unravel_index(keys, (len(banks), *shape))

    # Lanes that meet the same endings lie side by side, so that the others can be skipped together.
    lane_keys, first, lane = np.unique(keys // shape[1], return_index=True, return_inverse=True)
    bits = (pays.standing != 0) @ (1 << np.arange(len(tables.endings))) | 1 << NATURAL
    endings = np.bitwise_or.reduceat(bits[state], first) | 1 << len(tables.endings) - 1
    lane_order = np.lexsort((-endings, lane_keys // shape[0]))
    lane = np.argsort(lane_order)[lane]
    order = np.argsort(lane, kind="stable")
    place = np.argsort(order)

    def nodes_of(some: Integers) -> Indexes:
        return np.asarray(place[np.searchsorted(keys, some)], np.uint32)

    moves = nodes_of(parents).astype(np.int64) * PLAYS + plays
    by_move = np.argsort(moves, kind="stable")
    lane_bank, lane_hand = np.divmod(lane_keys[lane_order], shape[0])
    starts, start_of = np.unique(nodes_of(dealt), return_inverse=True)
    by_first_card = np.zeros((10, len(starts)))
    np.add.at(by_first_card, (firsts, start_of), of_dealt)
    pair_cards = np.array([each.card for each in banks])
    return Graph(
        lanes=Lanes(
            first_of_bank=np.searchsorted(lane_bank, np.arange(len(banks) + 1)),
            pair_card=pair_cards,
            coefficients=np.array([each.coefficients for each in banks]),
            counts=np.ascontiguousarray(hands.COUNTS[lane_hand].T, np.uint32),
            sizes=hands.SIZES[lane_hand].astype(np.uint32),
            endings=endings[lane_order],
            first_node=_firsts(lane, len(lane_keys)),
        ),
        nodes=Nodes(
            lane=lane[order].astype(np.uint32),
            state=state[order].astype(np.uint32),
            chooser=nodes_of(keys[order] % np.prod(shape)),
            first_edge=_firsts(moves, len(keys) * PLAYS),
            child=nodes_of(children)[by_move],
            share=shares[by_move],
        ),
        pays=pays,
        longest_first=place[np.lexsort((-hand, bank))].astype(np.uint32),
        hand=hand[order][bank[order] == 0],
        starts=starts,
        by_first_card=by_first_card,
        split_starts=nodes_of(split),
        split_into=of_split
        * (hands.COUNTS[hand[order][starts]] == 2)[:, pair_cards[split // np.prod(shape)]],
    )


def _firsts(groups: Integers, number: int) -> Indexes:
    return np.append(0, np.bincount(groups, minlength=number).cumsum()).astype(np.uint32)


def _banks(tables: RuleTables) -> Iterator[_Bank]:
    for card in hands.VALUES:
        pair = tables.state_of(card, card)
        if tables.allowed[pair][0] & SPLIT:
            own, other = tables.after[pair][SPLIT.bit_length()], tables.split_off[pair]
            first, later = split_coefficients(tables.most_hands(card))
            for empty, both in ({own: first, other: later} if own != other else {own: first + later}).items():
                for coefficients, seconds in zip(both, (hands.VALUES, range(card, card + 1)), strict=True):
                    if coefficients.any():
                        yield _Bank(card, coefficients, empty, seconds)


def _grown(
    arrays: RuleArrays, share_of: SuitShares, keys: Integers, shape: tuple[int, int]
) -> list[Integers]:
    """Returns the keys of all that these nodes can become, then each edge's parent, play, child and share."""
    may = np.bitwise_or.reduce(arrays.allowed, axis=1)
    draws = np.array([0, *EACH_FLAG]) & DRAWS
    levels: list[tuple[Integers, ...]] = []
    while len(keys := np.unique(keys)):
        rest, state = np.divmod(keys, shape[1])
        parent, play = np.nonzero(may[state, None] & draws)
        hand = rest[parent] % shape[0]
        move, value = np.nonzero(hands.AFTER_A_HIT[hand] != hands.BUST)
        named = arrays.after[state[parent], play]
        edge, kind, share = share_of.draws(named[move], value, hands.COUNTS[hand[move], value])
        move, value = move[edge], value[edge]
        parent, play, hand = parent[move], play[move], hand[move]
        children = (rest[parent] - hand + hands.AFTER_A_HIT[hand, value]) * shape[1] + arrays.next[
            named[move], kind
        ]
        levels.append((keys, keys[parent], play, children, share))
        keys = children
    found, *edges = map(np.concatenate, zip(*levels, strict=True))
    return [np.sort(found), *edges]


def _pays(arrays: RuleArrays) -> Pays:
    """Where the dealer peeks, only a play that comes before the peek can meet a natural."""
    pay = arrays.pay.copy()
    busted = arrays.next[arrays.next[arrays.next[:, TEN], TEN], TEN]
    if arrays.peeks:
        may = np.flatnonzero((arrays.allowed & EARLY_SURRENDER).any(axis=1))
        early, pay[:, NATURAL] = arrays.after[may, EARLY_SURRENDER.bit_length()], 0
        pay[early, NATURAL] = arrays.pay[early, NATURAL] - arrays.pay[may, NATURAL]
    pay[:, :DEALER_BUSTS] -= pay[:, DEALER_BUSTS:]
    busting = pay[busted][:, [DEALER_BUSTS, NATURAL]].copy()
    return Pays(pay - pay[busted], busting, busting[arrays.after] - busting[:, None])
