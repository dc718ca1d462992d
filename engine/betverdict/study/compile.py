"""The first stage: from the conditions and the game to an oracle. It reads no pay."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from betverdict.model.bet import PayTable
from betverdict.model.table import Table
from betverdict.oracle.fixed import FixedOracle
from betverdict.oracle.polynomial import Polynomial
from betverdict.oracle.ranks_first import compile_either_way
from betverdict.oracle.shown import ShownOracle
from betverdict.oracle.shown_compiler import ShownPolynomials, compile_shown, simplest_sights
from betverdict.study.game_at_table import game_at
from betverdict.study.stages import Key, Result, Stages

if TYPE_CHECKING:
    from betverdict.blackjack.wagers.estimates import Estimates
    from betverdict.blackjack.wagers.main import MainWager


def compile_pay_table(table: Table, pay_table: PayTable, stages: Stages | None) -> tuple[Key, FixedOracle]:
    """One polynomial serves any number of decks. With no stages, nothing is cached."""
    shoe, game = table.shoe.cards, game_at(table, pay_table.all_it_reads, pay_table.shown)
    conditions, kinds_of_card = pay_table.conditions, tuple(min(1, count) for count in shoe)
    key = Key.of(__name__, conditions, pay_table.shown, table.rules, kinds_of_card)

    def compiled(kind: type[Result], compute: Callable[[], Result]) -> Result:
        return stages.run(key, kind, compute) if stages else compute()

    if pay_table.shown.cards:
        by_shown = compiled(ShownPolynomials, lambda: compile_shown(pay_table, game, kinds_of_card))
        game.timing = replace(game.timing, sights=simplest_sights(by_shown, game, kinds_of_card))
        return key, ShownOracle(pay_table, game, shoe, by_shown.whole, by_shown)
    polynomial = compiled(Polynomial, lambda: compile_either_way(conditions, game, kinds_of_card))
    return key, FixedOracle(pay_table, game, shoe, polynomial)


def compile_wager(wager: "MainWager", stages: Stages) -> tuple[Key, "Estimates"]:
    from betverdict.blackjack.wagers.estimates import Estimates

    key = Key.of(__name__, type(wager).__name__, wager.rules, wager.table.shoe.cards)
    return key, stages.run(
        key, Estimates, lambda: Estimates.of(wager, stages.workers.nearby.each("analysing"))
    )
