"""The kernels against their peers, on one core.

All take turns, and each keeps its best time, since a shared machine's speed drifts.
"""

import subprocess
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import repeat

import numpy as np
from farmer import farmer_seconds
from threadpoolctl import threadpool_limits

from betverdict import load_bet
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.games.dealing import deal
from betverdict.model.bet import Bet
from betverdict.oracle.fixed import FixedOracle
from betverdict.runtime.locations import starter_folder
from betverdict.simulate.batches import Batches
from betverdict.study.game_at_table import game_at
from betverdict.study.pricing import oracle_of

Timer = Callable[[], float]  # seconds for one piece of work

TURNS = 5
BANKER_TERMS_OF_DEGREE_SIX = 5005


def timer(work: Callable[[], object], pieces: float) -> Timer:
    work()  # compiles the kernels
    return lambda: min(repeat(work, number=1, repeat=15)) / pieces


def catalogue_bet(slug: str) -> tuple[Bet, FixedOracle]:
    bet = load_bet(starter_folder() / f"bets/{slug}.toml")
    assert isinstance(bet, Bet)
    return bet, oracle_of(bet)


def pricing(slug: str) -> Timer:
    bet, oracle = catalogue_bet(slug)
    dealt = Batches(bet.table.shoe, oracle.game, 0, "replay", 1000).deal(0)
    states = dealt.states(oracle.classes).subset(dealt.offered)
    return timer(lambda: oracle.evs(oracle.chances(states)), len(states))


def dealing() -> Timer:
    table = load_bet(starter_folder() / "bets/blackjack-6-decks.toml").table
    batches = Batches(table.shoe, game_at(table), 0, "replay", 1000)
    # Not `batches.deal`, which would hand back the same rounds from memory.
    return timer(lambda: deal(table.shoe, batches.game, batches.stacks(0)), len(batches.deal(0).rounds.start))


def exact_ev(slug: str) -> Timer:
    table = load_bet(starter_folder() / f"bets/{slug}.toml").table
    rules = table.rules
    assert isinstance(rules, BlackjackRules)
    values, suits = np.array(table.shoe.values), strategy_for(rules, table.shoe).suits
    return timer(lambda: Analysis(rules, values, suits).rounds(), 1)


def floor() -> Timer:
    square = np.ones((512, 512))
    return timer(lambda: square @ square, 512**3 / BANKER_TERMS_OF_DEGREE_SIX)


def printed_seconds(program: Path) -> float:
    return float(subprocess.check_output([program.resolve()]))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    for peer in ("macaujack", "ride-free", "hoppe"):
        parser.add_argument(
            f"--{peer}", type=Path, help="a program that prints its seconds for one piece of work"
        )
    parser.add_argument("--farmer", type=Path, help="the strategy program of possibly-wrong/blackjack")
    peers = parser.parse_args()

    def peer_at(path: Path | None, measure: Callable[[Path], float] = printed_seconds) -> Timer | None:
        return partial(measure, path) if path else None

    banker = pricing("baccarat-banker")
    analysing = exact_ev("blackjack-6-decks")
    rows = [
        (
            "exact Banker EV",
            banker,
            "macaujack/baccarat",
            peer_at(peers.macaujack),
            320e-6,
        ),
        ("exact Banker EV", banker, "the matmul floor", floor(), 0),
        ("exact 21+3 EV", pricing("21-plus-3"), "ride-free-sim", peer_at(peers.ride_free), 35e-6),
        ("a blackjack round dealt", dealing(), "hhoppe/blackjack", peer_at(peers.hoppe), 1 / 7.2e6),
        (
            "exact blackjack EV",
            analysing,
            "possibly-wrong/blackjack",
            peer_at(peers.farmer, farmer_seconds),
            0.2,
        ),
        ("exact Spanish 21 EV", exact_ev("spanish-21"), "our ordinary blackjack", analysing, 0),
    ]
    print("| work | ours, µs | peer | its µs | times as fast |\n|---|---:|---|---:|---:|")
    timers = dict.fromkeys(each for _, ours, _, theirs, _ in rows for each in (ours, theirs) if each)
    with threadpool_limits(1, "blas"):
        best = dict(
            zip(timers, np.min([[each() for each in timers] for _ in range(TURNS)], axis=0), strict=True)
        )
    for work, ours, name, theirs, stated in rows:
        peer, seconds = (name, best[theirs]) if theirs else (f"{name} (stated)", stated)
        cells = (
            work,
            f"{1e6 * best[ours]:,.3f}",
            peer,
            f"{1e6 * seconds:,.3f}",
            f"{seconds / best[ours]:.2f}",
        )
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
