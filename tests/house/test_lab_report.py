"""What a test lab looks for in a report."""

import json
import re
from datetime import date
from fractions import Fraction
from hashlib import sha256

import numpy as np
import pytest

import betverdict
from betverdict.betfile.load import parse_bet
from betverdict.house import lab
from betverdict.house.volatility import hold_by_the_formula, hold_by_the_pays
from betverdict.version import __version__
from builders import BETS, catalogue_bet, fresh_stages, write
from felt_bets import TEXTS
from pages import Page
from plans import game_text


@pytest.mark.parametrize("bets", [1000, 100_000, 1_000_000])
@pytest.mark.parametrize(
    ("pays", "chances"),
    [
        ([40], [0.0225]),
        ([1000, 125, 9, 0], [1.5e-5, 3e-4, 0.06, 0.1]),
        ([1e6, 199, 1.5], [2e-7, 4e-4, 0.25]),
        ([0.95, -5], [0.6, 0.01]),
    ],
)
def test_the_range_of_the_hold_is_what_many_tables_would_see(pays, chances, bets):
    pays, chances = [*pays, -1], [*chances, 1 - sum(chances)]
    holds = -np.random.default_rng(0).multinomial(bets, chances, 200_000) @ pays / bets
    low, high = hold_by_the_pays(pays, chances, bets)
    slack = (high - low) / 200
    for end, share in ((low, 0.025), (high, 0.975)):
        assert np.mean(holds < end - slack) - 0.002 < share < np.mean(holds <= end + slack) + 0.002


def test_after_many_bets_the_formula_agrees():
    assert hold_by_the_pays([1, -1], [0.49, 0.51], 10**6) == pytest.approx(
        hold_by_the_formula(-0.02, 1, 10**6), abs=1e-5
    )


def test_the_top_award_is_for_the_maximum_bet_and_after_any_cap():
    limits = "limits.max_bet=50", "scenario.stake=5"
    with fresh_stages() as stages:
        plain, capped = (
            lab.tested(catalogue_bet("lucky-ladies", *limits, *more), stages).top_award
            for more in ((), ("limits.max_payout=5000",))
        )
    queens, natural = Fraction(6 * 5, 312 * 311), Fraction(2 * 24 * 94, 310 * 309)
    assert (plain, capped) == ((1000, queens * natural, 50, True), (100, queens, 50, True))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dragon-7", "the-match", "insurance", "buster", "blazing-7s"])
def test_dealt_rounds_agree_with_the_exact_chances(name):
    changes = ["shoe.decks=1"] * (name == "buster")  # where a cut card would tell the most
    bet = parse_bet(TEXTS[name], name) if name in TEXTS else catalogue_bet(name, *changes)
    with fresh_stages() as stages:
        outcomes = lab.dealt_outcomes(bet, 0, stages)
    assert sum(each.times for each in outcomes) > 300_000
    assert 0 < max(abs(each.errors or 0) for each in outcomes) < 3.5


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_report_covers_every_table_and_names_its_file(run, tmp_path):
    path, out = tmp_path / "dragon.toml", tmp_path / "report.html"
    text = (
        (BETS / "dragon-7.toml")
        .read_text(encoding="utf-8")
        .replace("decks = 8", "decks = 8\nother_decks = [6]", 1)
    )
    path.write_text(
        f'{text}\n# Private.\n[[pay_table]]\nname = "Low"\npays = [35]\n[limits]\nmax_bet = 200\n',
        encoding="utf-8",
    )
    assert run("report", path, "--out", out).code == 0
    words = Page(out).text
    for expected in (
        date.today().isoformat(),
        __version__,
        sha256(path.read_bytes()).hexdigest(),
        "92.3887%",
        "$8,000",
        "$7,000",
        "1 in 44.4",
    ):
        assert expected in words
    for table in ("Standard, 8 decks", "Standard, 6 decks", "Low, 8 decks", "Low, 6 decks"):
        assert words.count(table) == 5  # its return, top award, hold, outcomes and verdict
    assert (len(re.findall("dealt and settled", words)), "Private" in words) == (2, False)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_protect_has_no_counters_win_only_where_no_count_was_found(run):
    for pays in (1, 40):
        arguments = BETS / "dragon-7.toml", f"--set=outcome.1.pays={pays}", "--json"
        study, found = (json.loads(run(command, *arguments).out) for command in ("analyze", "protect"))
        assert (found["counter_per_hour"] is None) == (study["best_count"] is None) == (pays == 1)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_report_covers_the_bets_of_a_combination_and_the_shoes_of_a_game(run, tmp_path):
    out = tmp_path / "report.html"
    run("report", BETS / "dragon-7-panda-8.toml", "--out", out)
    for slug in ("dragon-7", "panda-8"):
        assert sha256((BETS / f"{slug}.toml").read_bytes()).hexdigest() in Page(out).text
    write(path := tmp_path / "mine.toml", game_text("spread = 4", shoe="decks = 2\nother_decks = [1]"))
    run("report", path, "--out", out)
    for decks in (1, 2):
        assert f"{1 + betverdict.price(betverdict.load_bet(path, decks=decks)).ev:.4%}" in Page(out).text
