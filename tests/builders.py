"""Short ways to make bets and shoes in tests."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from betverdict.betfile.load import load_bet, parse_bet
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import parse_cards
from betverdict.model.findings import Request
from betverdict.oracle.bet_oracle import Oracle
from betverdict.simulate.workers import open_workers
from betverdict.study.steps import investigate
from betverdict.study.tables import game_at
from betverdict.verdict.study import conclude

ROOT = Path(__file__).parents[1]
BETS = ROOT / "bets"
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


def oracle_of(bet):
    return Oracle.compile(bet.table, bet.pay_table)


def price_of(bet, seen=""):
    return oracle_of(bet).price(bet.table.shoe.without(parse_cards(seen)))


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


def study_of(bet, shoes=2000, seed=0, jobs=2):
    with open_workers(jobs) as workers:
        return conclude(bet, investigate(bet.question, Request(seed=seed, shoes=shoes), workers))


@cache
def catalogue_study(slug, shoes=20_000):
    return study_of(catalogue_bet(slug), shoes)


def agrees(estimate, published, rounding=0):
    """Within three standard errors plus the source's rounding."""
    return abs(estimate.value - published) <= 3 * estimate.error + rounding
