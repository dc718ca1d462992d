"""The first stage: from the conditions and the game to an oracle. It reads no pay."""

from typing import TYPE_CHECKING

from betverdict.model.bet import PayTable
from betverdict.model.table import Table
from betverdict.oracle.compiler import compile_conditions
from betverdict.oracle.fixed import FixedOracle
from betverdict.oracle.polynomial import Polynomial
from betverdict.study.stages import Key, Stages
from betverdict.study.tables import game_at

if TYPE_CHECKING:
    from betverdict.blackjack.main_wager import MainWager
    from betverdict.blackjack.wagers import Estimates


def compile_pay_table(table: Table, pay_table: PayTable, stages: Stages) -> tuple[Key, FixedOracle]:
    """One polynomial serves any number of decks."""
    conditions, kinds_of_card = pay_table.conditions, tuple(min(1, count) for count in table.shoe.cards)
    key, game = Key.of(__name__, conditions, table.rules, kinds_of_card), game_at(table, conditions)
    polynomial = stages.run(key, Polynomial, lambda: compile_conditions(conditions, game, kinds_of_card))
    return key, FixedOracle(pay_table, game, table.shoe.cards, polynomial)


def compile_wager(wager: "MainWager", stages: Stages) -> tuple[Key, "Estimates"]:
    from betverdict.blackjack.wagers import Estimates

    key = Key.of(__name__, type(wager).__name__, wager.rules, wager.table.shoe.cards)
    return key, stages.run(
        key, Estimates, lambda: Estimates.of(wager, stages.workers.nearby.each("analysing"))
    )
