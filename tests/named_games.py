"""The rules and basic strategies of the named blackjack games."""

from functools import cache

from betverdict.blackjack.analyser.basic_strategy import strategy_for
from plans import game

SPANISH, EXPOSED, HITS = 'variant = "Spanish 21"\n', 'variant = "Double Exposure"\n', "hit_soft_17 = true\n"


GAMES = (
    *("spanish-21", "spanish-21-h17", "spanish-21-redoubling", "australian-pontoon"),
    *("double-exposure", "power-blackjack", "free-bet-blackjack"),
)


@cache
def basic(rules, decks=6):
    table = game(rules=rules, shoe=f"decks = {decks}").table
    return strategy_for(table.rules, table.shoe)
