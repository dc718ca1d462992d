"""Pricing a hand of a named game, and building a game that a designer has mixed."""

import json

import pytest

from builders import BETS
from named_games import EXPOSED
from pages import Page
from plans import game_text


def plays_of(run, slug, *arguments):
    printed = run("price", BETS / f"{slug}.toml", *arguments, "--json")
    return json.loads(printed.out)["plays"] if printed.code == 0 else printed.err


def test_a_hand_may_have_three_cards_a_double_or_two_dealers_cards(run):
    assert [*plays_of(run, "spanish-21", "--hand", "2 3 6", "--up", "6")] == ["stand", "hit", "double"]
    doubled = plays_of(run, "spanish-21-redoubling", "--hand", "2 3 4 4", "--up", "T", "--doubled", 2)
    assert ([*doubled], doubled["rescue"]) == (["stand", "rescue", "double"], pytest.approx(-2))
    tied = plays_of(run, "double-exposure", "--hand", "K 9", "--up", "9 K")
    assert tied["hit"] > tied["stand"] == pytest.approx(-1)
    assert [*plays_of(run, "power-blackjack", "--hand", "5 6", "--up", "6")][-3:] == [
        "double",
        "triple",
        "quadruple",
    ]


def test_suits_change_what_a_bonus_draw_is_worth(run):
    mixed, typed, suited, spades = (
        plays_of(run, "spanish-21", "--hand", hand, "--up", "2")["hit"]
        for hand in ("6 7", "6h 7s", "6h 7h", "6s 7s")
    )
    assert mixed == typed < suited < spades


@pytest.mark.parametrize(
    ("slug", "arguments", "words"),
    [
        ("double-exposure", ("--hand", "K 9", "--up", "9"), "shows two cards"),
        ("double-exposure", ("--hand", "K 9", "--up", "A K"), "sure to have a natural"),
        ("spanish-21", ("--hand", "K 9", "--up", "9 2"), "shows one card"),
        ("spanish-21", ("--hand", "10h 9h", "--up", "9"), "the shoe has 0 to give"),
        ("spanish-21", ("--hand", "2 3", "--up", "9", "--doubled", 1), "needs two cards, and then one more"),
        ("spanish-21", ("--hand", "2 3 4 5", "--up", "9", "--doubled", 2), "cannot have doubled"),
    ],
)
def test_a_hand_that_the_game_never_has_is_refused(run, slug, arguments, words):
    assert words in " ".join(plays_of(run, slug, *arguments).split())


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_designers_own_game_has_a_page_a_table_and_a_report(run, tmp_path):
    bonus = '[[bonus]]\nname = "<b>Lucky</b>"\ntotal = 21\ncards = "4+"\npays = 2'
    rules = f"{EXPOSED}rescue = true\ndoubles = 2\n{bonus}"
    (tmp_path / "bets").mkdir()
    (tmp_path / "bets/own.toml").write_text(game_text(rules=rules, shoe="decks = 4").partition("[[plan]]")[0])
    assert run("build", tmp_path, "--shoes", 500, "--strict").code == 0
    assert run("report", tmp_path / "bets/own.toml", "--out", tmp_path / "report.html").code == 0
    for name in ("public/bets/own/index.html", "public/bets/own/table.html", "report.html"):
        assert "<b>Lucky</b> (21 in 4 or more cards)" in Page(tmp_path / name).text
        assert "<b>Lucky" not in (tmp_path / name).read_text(encoding="utf-8")
    words = Page(tmp_path / "public/bets/own/index.html").text
    assert [
        each
        for each in ("What each rule is worth", "Ties lose", "A count for this game")
        if each not in words
    ] == []
