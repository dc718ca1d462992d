"""The game at a table, with the strategy that its players follow."""

from collections.abc import Sequence
from functools import partial

from betverdict.blackjack.analyser.basic_strategy import strategy_array
from betverdict.blackjack.free_bet_strategy import free_bet_strategy
from betverdict.games.baccarat import Baccarat
from betverdict.games.blackjack import Blackjack
from betverdict.games.draw import Draw
from betverdict.games.game import Game
from betverdict.model.conditions import Expression
from betverdict.model.table import BaccaratRules, DrawRules, Table


def game_at(table: Table, conditions: Sequence[Expression] = ()) -> Game:
    """The conditions decide how far a draw bet looks, and whether a dealer with no opponent draws."""
    rules = table.rules
    if isinstance(rules, DrawRules):
        return Draw(rules, conditions)
    if isinstance(rules, BaccaratRules):
        return Baccarat()
    if rules.free_bet:
        return Blackjack(rules, conditions, partial(free_bet_strategy, rules))
    return Blackjack(rules, conditions, partial(strategy_array, rules, table.shoe.values))
