"""Prints the six-deck game, as the table's page holds it, for each text of [rules] that is given."""

import json
import sys

from betverdict.betfile.load import parse_bet
from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.site.table_pages import TableGame, game_data

FILE = 'format = 1\nname = "Test"\ngame = "blackjack"\nwager = "main"\n[shoe]\ndecks = 6\n[rules]\n'


def game(rule):
    table = parse_bet(FILE + rule, "test").table
    chart = strategy_for(table.rules, table.shoe).chart()
    return game_data(TableGame("", "", table.shoe, table.rules, common_chart=chart)) | {
        "wholeChart": chart.model_dump()
    }


print(json.dumps({rule: game(rule) for rule in sys.argv[1:]}))
