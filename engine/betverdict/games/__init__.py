"""The games: what a round deals, and what conditions can read of it."""

from collections.abc import Sequence

from betverdict.games.baccarat import Baccarat
from betverdict.games.blackjack import Blackjack
from betverdict.games.draw import Draw
from betverdict.games.game import Game
from betverdict.model.conditions import Expression
from betverdict.model.table import BaccaratRules, DrawRules, Rules


def game_for(rules: Rules, conditions: Sequence[Expression]) -> Game:
    """The conditions decide how far a draw bet looks, and whether a dealer with no opponent draws."""
    if isinstance(rules, DrawRules):
        return Draw(rules, conditions)
    if isinstance(rules, BaccaratRules):
        return Baccarat()
    return Blackjack(rules, conditions)
