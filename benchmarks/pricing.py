"""How many states one core prices in a second. Run it with `make bench`, or give it bet files."""

import sys
from pathlib import Path
from timeit import repeat

import numpy as np

from betverdict.betfile.load import load_bet
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.locations import starter_folder
from betverdict.model.bet import Bet
from betverdict.oracle.bet_oracle import Oracle

SHOES = 2000
RUNS = 5


def measure(path: Path) -> str:
    bet = load_bet(path)
    if not isinstance(bet, Bet):
        sys.exit(f"{path}: is not a single bet with outcomes")
    shoe, oracle = bet.table.shoe, Oracle.compile(bet.table, bet.pay_table)
    dealt = deal(shoe, oracle.game, shuffle(shoe, SHOES, np.random.default_rng(0)))
    states = dealt.states(oracle.classes).subset(dealt.offered)
    oracle.evs(states)  # compiles the kernel
    seconds = float(np.median(repeat(lambda: oracle.evs(states), number=1, repeat=RUNS))) / len(states)
    return f"{bet.slug:<20}{oracle.fast_ev.term_count:>8,}{1 / seconds:>18,.0f}{1e6 * seconds:>12.2f}"


if __name__ == "__main__":
    usual = [
        starter_folder() / "bets" / f"{slug}.toml" for slug in ("baccarat-banker", "dragon-7", "21-plus-3")
    ]
    print(f"{'bet':<20}{'terms':>8}{'states/s/core':>18}{'us/state':>12}")
    for path in map(Path, sys.argv[1:] or usual):
        print(measure(path))
