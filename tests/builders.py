"""Short ways to make bets and shoes in tests."""

import json
import os
import shutil
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from filelock import FileLock

from betverdict.betfile.load import load_bet, parse_bet
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import parse_cards
from betverdict.model.findings import Request
from betverdict.oracle import sampled
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.simulate.workers import open_workers
from betverdict.study import survey
from betverdict.study.engine import Engine
from betverdict.study.game_at_table import game_at
from betverdict.study.pricing import oracle_of
from betverdict.study.stages import Stages

ROOT = Path(__file__).parents[1]
BETS = ROOT / "bets"
KERNELS = user_cache_folder().absolute() / "kernels"
REAL_FITTING_ROUNDS = survey.FITTING_ROUNDS
QUICK_FITTING_ROUNDS = 60_000
JACOBSONS_CUT = ("shoe.cards_behind_cut=52", "shoe.extra_round=true")
# Tests that run in a shell's background inherit a Ctrl-C that is ignored.
HEEDING_CTRL_C = (
    "import signal as s; s.signal(s.SIGINT, s.default_int_handler); from betverdict.cli import main"
)


def bet_text(game, shoe, *outcomes, extra=""):
    """`shoe` is a number of decks or the cards themselves. `extra` goes on from the [shoe] table."""
    cards = f"decks = {shoe}" if isinstance(shoe, int) else f'cards = "{shoe}"'
    tables = (
        f"[[outcome]]\nwhen = {json.dumps(when)}\npays = {json.dumps(pays)}\n" for when, pays in outcomes
    )
    return f'format = 1\nname = "Test"\ngame = "{game}"\n[shoe]\n{cards}\n{extra}\n{"".join(tables)}'


def make_bet(game, shoe, *outcomes, extra=""):
    return parse_bet(bet_text(game, shoe, *outcomes, extra=extra), "test")


def catalogue_bet(slug, *overrides):
    return load_bet(BETS / f"{slug}.toml", overrides)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def toy_site(folder):
    """Fills a folder with nothing but the two toys in bets/."""
    (folder / "bets").mkdir(parents=True)
    for slug in ("high-draw", "the-match"):
        shutil.copy(BETS / f"{slug}.toml", folder / "bets")
    return folder


def evs_of(oracle, states):
    return oracle.evs(oracle.chances(states))


def price_of(bet, seen=""):
    return oracle_of(bet).price_of(bet.table.shoe.without(parse_cards(seen)))


def stacked(text):
    """One shoe in a given order. Cards with no suit are clubs."""
    return np.array([[card.candidates[0] for card in parse_cards(text)]], np.int8)


def dealt_from(game, cards, when, extra=""):
    bet = make_bet(game, cards, (when, 1), extra=extra)
    stacks = (
        shuffle(bet.table.shoe, 200, np.random.default_rng(5)) if isinstance(cards, int) else stacked(cards)
    )
    six_decks = replace(bet.table, shoe=bet.table.shoe.with_decks(6))  # for its strategy
    return deal(bet.table.shoe, game_at(six_decks, bet.pay_table.conditions), stacks)


def first_blackjack_round(cards, rules="", when="player.blackjack"):
    """Its result, and how many cards it used. Cards come player, up, player, hole."""
    rounds = dealt_from("blackjack", cards + " K K K K" * 3, when, f"[rules]\n{rules}").rounds
    return rounds.main_result[0], rounds.start[1]


@contextmanager
def fresh_stages(jobs=1):
    with TemporaryDirectory() as folder, open_workers(jobs) as workers:
        yield Stages(Cache(Path(folder)), workers)


def study_of(bet, shoes=2000, seed=0, jobs=1, **request):
    with TemporaryDirectory() as folder, Engine(Cache(Path(folder)), jobs) as engine:
        return engine.study(bet, Request(seed=seed, shoes=shoes, **request))


def shared_folder():
    """Where the processes of one test run keep what is dear to make."""
    return Path(os.environ["BETVERDICT_TESTS_SHARE"])


def shared_cache():
    return Cache(shared_folder() / "cache")


def with_kernels(folder):
    """Makes a user's cache that holds no results, but has the kernels that are already compiled."""
    KERNELS.mkdir(parents=True, exist_ok=True)
    folder.mkdir()
    (folder / "kernels").symlink_to(KERNELS)
    return folder


@cache
def catalogue_study(slug, shoes=20_000, changes=()):
    """Always with the real number of fitting shoes."""
    with (
        pytest.MonkeyPatch.context() as patch,
        FileLock(shared_folder() / f"{slug}.lock"),
        Engine(Cache(shared_folder() / "catalogue"), 1) as engine,
    ):
        patch.setattr(survey, "FITTING_ROUNDS", REAL_FITTING_ROUNDS)
        return engine.study(catalogue_bet(slug, *changes), Request(shoes=shoes))


@cache
def quick_study(slug, brief=False):
    """A rough one, for tests of what is said of a bet and not of how much it wins."""
    with (
        pytest.MonkeyPatch.context() as patch,
        FileLock(shared_folder() / f"quick {slug}.lock"),
        Engine(Cache(shared_folder() / "quick"), 1) as engine,
    ):
        patch.setattr(survey, "FITTING_ROUNDS", QUICK_FITTING_ROUNDS)
        patch.setattr(sampled, "SPOT_CHECKS", 20)
        return engine.study(catalogue_bet(slug), Request(shoes=300, brief=brief))


def agrees(estimate, published, rounding=0):
    """Within three standard errors plus the source's rounding."""
    return abs(estimate.value - published) <= 3 * estimate.error + rounding
