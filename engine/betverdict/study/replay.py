"""Step 6, where every round can be priced exactly: plays printed cards on shoes they were not fitted to."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from betverdict.games.game import Array
from betverdict.model.table import Shoe
from betverdict.oracle.bet_oracle import Oracle
from betverdict.runtime.kernel import lean_kernel
from betverdict.simulate.batches import Batches
from betverdict.simulate.enumeration import Enumeration, enumerate_states
from betverdict.simulate.totals import (
    BETS,
    MEASURES,
    MEASURES_OF_A_ROUND,
    SECOND_MOMENT,
    STAKES,
    UNITS,
    Entries,
    Totals,
    add_up,
    merged,
)
from betverdict.simulate.workers import Workers
from betverdict.study.lineup import ORACLE, Lineup


class Priced(NamedTuple):
    """A batch of rounds. The first three are (bets on offer, rounds)."""

    evs: Array
    second_moments: Array
    payouts: Array
    main_result: Array


def replay(oracles: Sequence[Oracle], lineup: Lineup, batches: Batches, workers: Workers) -> Totals:
    """Enumeration knows neither how two bets move together nor which cards are missed: those need dealing."""
    may_enumerate = len(oracles) == 1 and not any(strategy.flaw for strategy in lineup.strategies)
    if may_enumerate and (every := enumerate_states(batches.shoe, oracles[0], lineup.classes)):
        return _exact_totals(lineup, every, batches.shoe)
    for oracle in oracles:
        _ = oracle.second_moments  # laid out once, before the oracle is sent to any worker
    return merged(workers.map("replaying", partial(replay_batch, oracles, lineup, batches), batches.indexes))


def replay_batch(oracles: Sequence[Oracle], lineup: Lineup, batches: Batches, index: int) -> Totals:
    dealt = batches.deal(index)
    states, offered = dealt.states(lineup.classes), dealt.offered
    evs = np.array([oracle.evs(states) * offered for oracle in oracles])
    decisions = _decisions(
        evs, offered, lineup.count_bets(dealt, states, batches.random(index, "missed cards"))
    )

    second_moments, payouts = np.zeros((2, *evs.shape))
    ever_bet = np.logical_or.reduce(decisions[ORACLE:])
    for bet, oracle in enumerate(oracles):
        second_moments[bet, ever_bet[bet]] = oracle.second_moments(states.subset(ever_bet[bet]))
        payouts[bet, offered] = oracle.settle(dealt.rounds.cards.compress(offered, axis=1))
    priced = Priced(evs, second_moments, payouts, dealt.rounds.main_result)
    entries = [entries_of(bets, priced) for bets in decisions]
    return add_up(entries, dealt.rounds.shoe, dealt.reach, len(dealt.stacks), dealt.shoe)


def _decisions(evs: Array, offered: Array, count_bets: list[Array]) -> list[Array]:
    return [np.ones(evs.shape, bool), *(offered & wants for wants in (evs > 0, *count_bets))]


def entries_of(bets: Array, priced: Priced) -> Entries:
    """`bets[bet, round]` says where one strategy bets."""
    rounds = np.flatnonzero(bets.any(axis=0))
    entries = Entries(rounds, np.empty((MEASURES_OF_A_ROUND, len(rounds))))
    _measure(bets, priced, entries)
    return entries


@lean_kernel
def _measure(bets: Array, priced: Priced, entries: Entries) -> None:
    for entry, index in enumerate(entries.rounds):
        units = stakes = payout = second_moment = 0.0
        for bet in range(len(bets)):
            if bets[bet, index]:
                # The oracle gives each bet's own second moment; only real payouts give their products.
                second_moment += priced.second_moments[bet, index] + 2 * payout * priced.payouts[bet, index]
                units += priced.evs[bet, index]
                payout += priced.payouts[bet, index]
                stakes += 1
        values = (units, 1.0, stakes, payout - units, second_moment, payout * priced.main_result[index])
        for measure, value in enumerate(values):
            entries.values[measure, entry] = value


def _exact_totals(lineup: Lineup, every: Enumeration, shoe: Shoe) -> Totals:
    count_bets = [strategy.bets(every.states) for strategy in lineup.strategies]
    decisions = _decisions(every.evs[None], every.offered, count_bets)
    measures = {
        UNITS: every.chances * every.evs,
        BETS: every.chances,
        SECOND_MOMENT: every.chances * every.second_moments,
    }
    by_reach = np.full((len(decisions), shoe.size + 1, MEASURES), Fraction())
    for strategy, (is_bet,) in enumerate(decisions):
        for measure, values in measures.items():
            np.add.at(by_reach[strategy, :, measure], every.reach[is_bet], values[is_bet])
    by_reach[..., STAKES] = by_reach[..., BETS]
    return Totals(1, shoe.cards_behind_cut, by_reach, None)
