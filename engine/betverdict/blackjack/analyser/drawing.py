"""What each play is worth, worked back from the longest hands."""

from typing import NamedTuple

import numpy as np

from betverdict.blackjack.analyser.graph import PLAYS, Nodes
from betverdict.blackjack.analyser.standing import Weights
from betverdict.blackjack.model.plays import HIT, QUADRUPLE, SPLIT
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask
from betverdict.runtime.kernel import kernel
from betverdict.runtime.vectors import filled, load, store

_index = np.uint64  # spares numba the test for a negative index
_DRAWING_PLAYS = QUADRUPLE.bit_length()


class Choices(NamedTuple):
    """Each ends with the sights."""

    allowed: Integers  # by state
    flags: Integers  # by node of bank 0
    by_play: Floats  # (plays, nodes of bank 0 and one to spare); a split's weights are given
    played: Floats  # by node: the weight of the play that it makes


@kernel
def work_back(
    nodes: Nodes,
    some: Indexes,
    playing: Floats,
    weights: Weights,
    choices: Choices,
    barred: int,
    choose: bool,
) -> None:
    """Fills in some nodes, which come longest first.

    With `choose`, flags each play that beats those below.
    """
    allowed, flags, by_play, played = choices
    sights, spare = _index(played.shape[1]), _index(by_play.shape[1] - 1)
    pairs = sights >> _index(1)  # two sights are worked on at a time
    for node in some:
        state, lane, chooser = nodes.state[node], nodes.lane[node], nodes.chooser[node]
        open_ = 0
        for sight in range(sights):
            played[node, sight] = weights.standing[node, sight]
            open_ |= allowed[state, sight] if node == chooser else flags[chooser, sight]
        for play in range(1, PLAYS):
            flag, move, own = 1 << play - 1, _index(node * PLAYS + play), min(_index(node), spare)
            if flag > open_:
                break
            if not open_ & flag & ~barred:
                continue
            weight = by_play[play, own]
            for pair in range(pairs if flag != SPLIT else _index(0)):
                both = filled(playing[state, play, 0], 2) * load(weights.dealt, lane * pairs + pair, 2)
                both += filled(playing[state, play, 1], 2) * load(weights.natural, lane * pairs + pair, 2)
                for edge in range(nodes.first_edge[move], nodes.first_edge[move + _index(1)]):
                    both += filled(nodes.share[edge], 2) * load(played, nodes.child[edge] * pairs + pair, 2)
                store(weight, pair, both)
            for sight in range(sights if choose else _index(0)):
                is_better = weight[sight] > played[node, sight]
                flags[node, sight] = flags[node, sight] & ~flag | flag * is_better & allowed[state, sight]
            for sight in range(sights):
                played[node, sight] = weight[sight] if flags[chooser, sight] & flag else played[node, sight]


@kernel
def follow_splits(
    nodes: Nodes, shortest_first: Indexes, flags: Integers, under: Integers, ends: Mask
) -> None:
    """Sets a bit in `under` for each sight at which a node is reached, and marks where a hand may stop."""
    for node in shortest_first:
        left, chooser = under[node], nodes.chooser[node]
        for play in range(_DRAWING_PLAYS, 0, -1):
            flag, move, made = 1 << play - 1, _index(node * PLAYS + play), 0
            if not left or nodes.first_edge[move] == nodes.first_edge[move + _index(1)]:
                continue
            for sight in range(flags.shape[1]):
                made |= ((flags[chooser, sight] & ~SPLIT) >> play - 1 == 1) << sight
            for edge in range(nodes.first_edge[move], nodes.first_edge[move + _index(1)]):
                under[nodes.child[edge]] |= under[node] & made
            left &= ~made if flag == HIT else left
        ends[nodes.lane[node]] |= left != 0
