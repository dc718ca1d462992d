"""The main bet that a side bet's player is made to place."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from betverdict.games.baccarat import BANKER_PAYS
from betverdict.model.bet import PayTable
from betverdict.model.conditions import HandFact, Operation
from betverdict.model.findings import MainGame
from betverdict.model.record import Estimate
from betverdict.model.table import BlackjackRules, Table
from betverdict.runtime.arrays import Floats
from betverdict.simulate.batches import Batches
from betverdict.simulate.workers import Workers
from betverdict.study.compile import compile_pay_table
from betverdict.study.stages import Key, Stages
from betverdict.study.tables import game_at

# The analyser gives blackjack's edge, but not Free Bet's, and not the variance. Those are dealt.
_ROUNDS_FOR_AN_EDGE = 12_000_000
_ROUNDS_FOR_A_VARIANCE = 1_000_000

_TOTALS = (HandFact("banker", "total"), HandFact("player", "total"))
_BANKER = PayTable(
    (Operation(">", _TOTALS), Operation("==", _TOTALS)), (Fraction(str(BANKER_PAYS)), Fraction(0))
)


def price_main_game(table: Table, seed: int, stages: Stages) -> MainGame:
    table = replace(table, last_round=None)  # the game goes on when the side bet closes
    return stages.run(Key.of(__name__, table, seed), MainGame, lambda: _main_game(table, seed, stages))


def _main_game(table: Table, seed: int, stages: Stages) -> MainGame:
    if table.game == "draw":
        return MainGame(edge=Estimate.exactly(Fraction(0)), second_moment=1)
    if table.game == "baccarat":
        price = compile_pay_table(table, _BANKER, stages)[1].price_of(table.shoe.cards)
        return MainGame(edge=Estimate.exactly(-price.ev), second_moment=float(price.moment(2)))
    from betverdict.blackjack.analyser.basic_strategy import basic_strategy

    rules, workers = table.rules, stages.workers
    assert isinstance(rules, BlackjackRules)
    if rules.free_bet:
        return dealt_main_game(table, _ROUNDS_FOR_AN_EDGE, seed, workers)
    return MainGame(
        edge=Estimate(value=-basic_strategy(rules, table.shoe.values).play.ev, error=0),
        second_moment=dealt_main_game(table, _ROUNDS_FOR_A_VARIANCE, seed, workers).second_moment,
    )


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
