"""The main bet that a side bet's player is made to place."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import hypot

import numpy as np

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.counts.play import any_bets
from betverdict.counts.waiting import CountCards
from betverdict.games.game import Game
from betverdict.model.bet import USUAL_DECK_COUNTS, PayTable
from betverdict.model.cards import refine
from betverdict.model.conditions import Constant, HandFact, Operation
from betverdict.model.findings import NO_SHIFT, MainGame, Request
from betverdict.model.record import Estimate
from betverdict.model.strategy import Count, count_of
from betverdict.model.table import BaccaratRules, Table
from betverdict.oracle.fixed import FixedOracle
from betverdict.runtime.arrays import Floats
from betverdict.simulate.batches import Batches
from betverdict.simulate.totals import BLIND, FIRST_STRATEGY, OFFERS, Totals
from betverdict.simulate.workers import Workers
from betverdict.study.compile import compile_pay_table
from betverdict.study.game_at_table import game_at
from betverdict.study.stages import Key, Stages

_ROUNDS_FOR_A_VARIANCE = 1_000_000  # the analyser gives blackjack's edge, but not its variance
_ROUNDS_FOR_A_SHIFT = {"baccarat": 160_000, "blackjack": 3_200_000}
_BRIEF_ONE_IN = 6  # as a brief win is known 2.5 times as roughly
_FEWEST_ROUNDS_FOR_A_SHIFT = 30  # fewer give no error, and cost next to nothing

_TOTALS = (HandFact("banker", "total"), HandFact("player", "total"))
_THREE_CARD_7 = tuple(
    Operation("==", (HandFact("banker", fact), Constant(number)))
    for fact, number in (("total", 7), ("cards", 3))
)


def _banker(table: Table, stages: Stages) -> FixedOracle:
    assert isinstance(table.rules, BaccaratRules)
    wins = Operation(">", _TOTALS)
    conditions = Operation("and", (wins, *_THREE_CARD_7)), wins, Operation("==", _TOTALS)
    pays = table.rules.banker_pays(True), table.rules.banker_pays(False), Fraction(0)
    return compile_pay_table(table, PayTable(conditions, pays), stages)[1]


def price_main_game(table: Table, seed: int, stages: Stages) -> MainGame:
    table = replace(table, last_round=None)  # the game goes on when the side bet closes
    return stages.run(Key.of(__name__, table, seed), MainGame, lambda: _main_game(table, seed, stages))


def _main_game(table: Table, seed: int, stages: Stages) -> MainGame:
    if table.game == "draw":
        return MainGame(edge=Estimate.exactly(Fraction(0)), second_moment=1)
    if table.game == "baccarat":
        price = _banker(table, stages).price_of(table.shoe.cards)
        return MainGame(edge=Estimate.exactly(-price.ev), second_moment=float(price.moment(2)))
    from betverdict.blackjack.analyser.basic_strategy import strategy_for

    rules, workers = table.rules, stages.workers
    assert isinstance(rules, BlackjackRules)
    return MainGame(
        edge=Estimate(value=-strategy_for(rules, table.shoe).play.ev, error=0),
        second_moment=dealt_main_game(table, _ROUNDS_FOR_A_VARIANCE, seed, workers).second_moment,
    )


def edges_by_decks(table: Table, stages: Stages) -> dict[int, float]:
    """Returns the house edge of baccarat or blackjack, at each usual number of decks."""
    shoes = {decks: table.shoe.with_decks(decks) for decks in USUAL_DECK_COUNTS}
    if not isinstance(table.rules, BlackjackRules):
        return {decks: -float(_banker(table, stages).price_of(shoes[decks].cards).ev) for decks in shoes}
    from betverdict.blackjack.analyser.basic_strategy import strategy_for

    return {decks: -strategy_for(table.rules, shoes[decks]).play.ev for decks in shoes}


def dealt_main_game(table: Table, about_rounds: int, seed: int, workers: Workers) -> MainGame:
    """Real results are as good as uncorrelated, unlike EVs, so their error needs no per-shoe totals."""
    batches = Batches.of_rounds(table.shoe, game_at(table), seed, "main game", about_rounds)
    rounds, won, squares = np.sum(
        list(workers.map("main game", partial(_play, batches), batches.indexes)), axis=0
    )
    edge = Estimate(value=-won / rounds, error=np.sqrt(squares) / rounds)
    return MainGame(edge=edge, second_moment=squares / rounds)


def _play(batches: Batches, index: int) -> Floats:
    dealt = batches.deal(index)
    results = dealt.rounds.main_result[dealt.offered & dealt.played]
    return np.array([len(results), results.sum(), results @ results])


def main_edge_shift(
    table: Table, game: Game, cards: CountCards, usual: MainGame, request: Request, stages: Stages
) -> Estimate:
    """Returns what the main bet's edge gains on the rounds that a count bets, where it may be raised.

    Banker's EVs are exact. Blackjack's would be too slow, so those rounds are settled.
    """
    counts = [count_of(card) for card in cards if card]
    if table.game == "draw" or game.timing.shown or not counts:  # once cards are shown, it cannot be raised
        return NO_SHIFT
    banker = _banker(table, stages) if table.game == "baccarat" else None
    rounds = _ROUNDS_FOR_A_SHIFT[table.game] // (_BRIEF_ONE_IN if request.brief else 1)
    batches = Batches.of_rounds(table.shoe, game, request.seed, request.purpose, rounds)
    by_shoe = stages.workers.map(
        "main game", partial(_when_betting, batches, counts, banker), batches.indexes
    )
    totals = Totals.of_shoes((), np.vstack(list(by_shoe)))
    ev = totals.blind.over(totals.offers)
    if ev is None or totals.offers.mean * totals.shoes < _FEWEST_ROUNDS_FOR_A_SHIFT:
        return NO_SHIFT
    return Estimate(value=-ev.value - usual.edge.value, error=hypot(ev.error, usual.edge.error))


def _when_betting(
    batches: Batches, counts: Sequence[Count], banker: FixedOracle | None, index: int
) -> Floats:
    """Returns each shoe's Totals: the rounds that the counts bet, as offers, and the main bet's result."""
    dealt = batches.deal(index)
    rounds = np.flatnonzero(dealt.offered & dealt.played)
    states = dealt.states(refine(*(count.classes for count in counts)), rounds)
    rounds = rounds[any_bets(counts, states)]
    if banker:
        rounds = rounds[dealt.undealt[rounds] >= banker.game.cards_needed(batches.shoe.cards)]
        results = banker.evs(banker.chances(dealt.states(banker.classes, rounds)))
    else:
        results = dealt.rounds.main_result[rounds]
    by_shoe, shoe_of = np.zeros((len(dealt.stacks), FIRST_STRATEGY)), dealt.rounds.shoe[rounds]
    by_shoe[:, OFFERS] = np.bincount(shoe_of, minlength=len(by_shoe))
    by_shoe[:, BLIND] = np.bincount(shoe_of, results, len(by_shoe))
    return by_shoe
