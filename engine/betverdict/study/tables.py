"""The game at a table."""

from collections.abc import Sequence

from betverdict.games.baccarat import Baccarat
from betverdict.games.draw import Draw
from betverdict.games.game import Game
from betverdict.model.conditions import Expression
from betverdict.model.table import BaccaratRules, BlackjackRules, DrawRules, Table


def game_at(table: Table, conditions: Sequence[Expression] = ()) -> Game:
    """The conditions decide how far a draw bet looks, and whether a dealer with no opponent draws."""
    match table.rules:
        case DrawRules():
            return Draw(table.rules, conditions)
        case BaccaratRules():
            return Baccarat()
        case BlackjackRules():
            from betverdict.blackjack.tables import blackjack_at  # the analyser takes a while to load

            return blackjack_at(table.rules, table.shoe, conditions)
