"""The value of every choice, for one shoe: under best play, or under a fixed strategy.

A hand that comes from a split is played as its cards and its stake would be with no other hand on the table.
If a pair is split, it is split again whenever it can be.
"""

from dataclasses import dataclass

import numpy as np

from betverdict.blackjack.analyser.dealer import DealerHands, dealer_hands
from betverdict.blackjack.analyser.drawing import Choices, follow_splits, work_back
from betverdict.blackjack.analyser.graph import PLAYS, Graph, graph_of
from betverdict.blackjack.analyser.standing import Standing, Weights
from betverdict.blackjack.analyser.suits import Suits
from betverdict.blackjack.model.plays import EACH_FLAG, EARLY_SURRENDER, FLAGS, SPLIT, Action, action_of
from betverdict.blackjack.model.rule_tables import NATURAL, tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.rule_arrays import arrays_of
from betverdict.runtime.arrays import Floats, Indexes, Integers


@dataclass(frozen=True)
class Play:
    """A strategy and what it is worth. Arrays are (nodes of bank 0, sights), unless they say otherwise."""

    graph: Graph
    dealer: DealerHands
    states: int
    flags: Integers
    allowed: Integers
    at_stake: Floats  # the chance of coming to the choice; a weight over this is an EV
    weights: dict[Action, Floats]  # a play that is not allowed has the weight of standing
    rounds: Floats  # by the first card and the sight

    @property
    def ev(self) -> float:
        return float(self.rounds.sum())

    def evs_of(self, node: int, sight: int) -> dict[Action, float]:
        """Returns the EV of each play that is allowed, after any peek that comes before the choice."""
        return {
            action: float(weight[node, sight] / self.at_stake[node, sight])
            for action, weight in self.weights.items()
            if action == "stand" or self.allowed[node, sight] & FLAGS[action]
        }

    def by_state(self, weights: Floats) -> Floats:
        """Returns their sums by state and column."""
        columns = self.dealer.columns[-1] + 1
        places = self.graph.nodes.state[: len(weights), None] * columns + self.dealer.columns
        return np.bincount(places.ravel(), weights.ravel(), self.states * columns).reshape(-1, columns)


class Analysis:
    def __init__(self, rules: BlackjackRules, left: Integers, suits: Suits = ()) -> None:
        """`left` counts the cards of each value, from ace to ten."""
        assert bool(suits) == tables_of(rules).reads_suits
        self.arrays, self.graph = arrays_of(rules), (graph := graph_of(rules, suits))
        self.dealer = dealer_hands(tables_of(rules).dealer)
        self.allowed = np.ascontiguousarray(self.arrays.allowed[:, self.dealer.columns])
        self.state = graph.nodes.state[: len(graph.hand)]
        # One block, as the allocator hands several back to the system, and fresh pages would double the time.
        sizes = [len(graph.lanes.sizes)] * 2 + [len(graph.nodes.lane)] * 2
        *weights, self.played = np.split(np.zeros((sum(sizes), self.allowed.shape[1])), np.cumsum(sizes[:-1]))
        self.weights = Weights(*weights)
        self.standing = Standing(left, graph, self.dealer, self.weights)
        self.standing.work_out(np.arange(sizes[0]) < graph.lanes.first_of_bank[1])

    def rounds(self, flags: Integers | None = None) -> Floats:
        """Returns the weight of a round, by its first card and the sight.

        `flags` are by node of bank 0 and sight. With none, each hand makes its best play.
        """
        return self._work_back(flags)[1]

    def play(self, flags: Integers | None = None) -> Play:
        """Returns the same, with the weight of every choice."""
        (choices, rounds), nodes = self._work_back(flags), slice(len(self.state))
        allowed, lanes = self.allowed[self.state], self.graph.nodes.lane[nodes]
        # A pair that comes from a split has no choice about splitting again.
        allowed[np.setdiff1d(np.arange(len(allowed)), self.graph.starts)] &= ~np.uint8(SPLIT)
        # Where a hand may surrender early, every play is chosen while the dealer may still have a natural.
        is_early = allowed & EARLY_SURRENDER > 0
        at_stake = self.weights.dealt[lanes] - (self.arrays.peeks & ~is_early) * self.weights.natural[lanes]
        base = self._of_busting(nodes) + is_early * self._at_the_peek(nodes)
        weights = dict.fromkeys(FLAGS, self.weights.standing[nodes] + base)
        for flag in EACH_FLAG:
            action, is_allowed = action_of(flag), allowed & flag > 0
            if is_allowed.any():
                weights[action] = weights[action].copy()
                np.add(choices.by_play[flag.bit_length(), nodes], base, weights[action], where=is_allowed)
        return Play(
            self.graph, self.dealer, len(self.allowed), choices.flags, allowed, at_stake, weights, rounds
        )

    def _at_the_peek(self, nodes: Indexes | slice) -> Floats:
        pays = self.arrays.peeks * self.arrays.pay[self.state[nodes], NATURAL, None]
        return np.asarray(pays * self.weights.natural[self.graph.nodes.lane[nodes]])

    def _of_busting(self, nodes: Indexes | slice) -> Floats:
        """Returns the weights from which these nodes' others are counted."""
        lanes, pays = self.graph.nodes.lane[nodes], self.graph.pays.busting[self.graph.nodes.state[nodes]]
        return np.asarray(pays[:, :1] * self.weights.dealt[lanes] + pays[:, 1:] * self.weights.natural[lanes])

    def _work_back(self, flags: Integers | None) -> tuple[Choices, Floats]:
        """Bank 0 comes first, as its flags say which split hands are reached.

        Then pairs are weighed again.
        """
        graph, nodes, starts = self.graph, self.graph.nodes, self.graph.starts
        choose, flags = flags is None, np.zeros_like(self.allowed[self.state]) if flags is None else flags
        choices = Choices(self.allowed, flags, np.empty((PLAYS, len(flags) + 1, flags.shape[1])), self.played)
        whole, split = np.split(graph.longest_first, [len(flags)])
        work_back(nodes, whole, graph.pays.playing, self.weights, choices, SPLIT, choose)

        under, ends = np.zeros(len(nodes.lane), np.int64), np.zeros(len(graph.lanes.sizes), bool)
        under[graph.split_starts], ends[nodes.lane[graph.split_starts]] = (1 << flags.shape[1]) - 1, True
        follow_splits(nodes, split[::-1].copy(), flags, under, ends)
        self.standing.work_out(ends)
        work_back(nodes, split[under[split] != 0], graph.pays.playing, self.weights, choices, SPLIT, False)

        of_split_hands = self.played[graph.split_starts] + self._of_busting(graph.split_starts)
        splits = choices.by_play[SPLIT.bit_length()]
        splits[starts] = graph.split_into @ of_split_hands - self._of_busting(starts)
        work_back(nodes, starts, graph.pays.playing, self.weights, choices, 0, choose)
        whole_rounds = self.played[starts] + self._of_busting(starts) + self._at_the_peek(starts)
        return choices, graph.by_first_card @ whole_rounds
