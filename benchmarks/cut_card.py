"""Deals and pays enough blackjack to tell the cut card's edge from the fresh shoe's."""

import os
import sys

from betverdict.betfile.load import load_bet
from betverdict.runtime.locations import starter_folder
from betverdict.simulate.workers import open_workers
from betverdict.study.main_game import dealt_main_game
from betverdict.text.figures import share

ROUNDS = 2_000_000_000  # to the end of each shoe; those past the cut are not paid

if __name__ == "__main__":
    table = load_bet(starter_folder() / "bets/blackjack-6-decks.toml").table
    with open_workers(os.cpu_count() or 1) as workers:
        game = dealt_main_game(table, int(sys.argv[1]) if sys.argv[1:] else ROUNDS, 0, workers)
    print(f"House edge of the rounds dealt before the cut: {share(game.edge)}")
