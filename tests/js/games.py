"""Prints the six-deck game, as the table's page holds it, for each line of [rules] that is given."""

import json
import sys

from betverdict.betfile.load import parse_bet
from betverdict.blackjack.analyser.basic_strategy import basic_strategy
from betverdict.site.tool_data import blackjack_game

FILE = 'format = 1\nname = "Test"\ngame = "blackjack"\nwager = "main"\n[shoe]\ndecks = 6\n[rules]\n'


def game(rule):
    table = parse_bet(FILE + rule, "test").table
    return blackjack_game(6, table.rules, basic_strategy(table.rules, table.shoe.values).chart())


print(json.dumps({rule: game(rule) for rule in sys.argv[1:]}))
