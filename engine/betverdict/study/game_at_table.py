"""The game at a table."""

from collections.abc import Sequence

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.games.baccarat import Baccarat
from betverdict.games.draw import Draw
from betverdict.games.game import Game, Timing
from betverdict.games.sights import sights_of
from betverdict.model.bet import Shown
from betverdict.model.conditions import Expression
from betverdict.model.table import BaccaratRules, DrawRules, Table
from betverdict.oracle.fineness import needed_classes


def game_at(table: Table, conditions: Sequence[Expression] = (), shown: Shown | None = None) -> Game:
    """The conditions decide how far a draw bet looks, and whether a dealer with no opponent draws."""
    cards, offered_when = (shown.cards, shown.offered_when) if shown else ((), None)
    game = _game(table, conditions, cards)
    slots, needed = tuple(map(game.slots.index, cards)), needed_classes(conditions, game) if cards else []
    sights = tuple(sights_of(game.name, cards, [needed[slot] for slot in slots]))
    game.timing = Timing(slots, sights, offered_when, table.last_round)
    return game


def _game(table: Table, conditions: Sequence[Expression], shown: Sequence[str]) -> Game:
    match table.rules:
        case DrawRules():
            return Draw(table.rules, conditions, shown)
        case BaccaratRules():
            return Baccarat(table.rules)
        case BlackjackRules():
            from betverdict.blackjack.dealing.game import Blackjack  # other games are spared its loading

            return Blackjack(table.rules, table.shoe, conditions)
