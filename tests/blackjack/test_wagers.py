"""The main game and War Blackjack: their prices, their sampled replay, and their pages."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from betverdict.betfile.load import parse_bet
from betverdict.blackjack.wagers.estimates import WAGERS
from betverdict.blackjack.wagers.war import tie_legs
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.games.states import class_counts
from betverdict.model.cards import BY_RANK
from betverdict.oracle import sampled
from betverdict.study import replay_size
from betverdict.study.main_game import price_main_game
from builders import BETS as FOLDER
from builders import agrees, catalogue_bet, catalogue_study, fresh_stages
from pages import Page, assert_links_work

SIX_DECKS = FOLDER / "blackjack-6-decks.toml"


def oracle_for(slug, *overrides):
    wager = catalogue_bet(slug, *overrides)
    return WAGERS[wager.kind](wager.table)


def test_price_with_a_rank_run_out(run):
    gone = zip("A23456789", np.subtract(24, [2, 6, 3, 5, 0, 4, 7, 1, 5]), strict=True)
    seen = " ".join(
        rank for rank, count in [*gone, ("T", 24), ("J", 24), ("Q", 24), ("K", 5)] for _ in range(count)
    )
    price = json.loads(run("price", SIX_DECKS, "--seen", seen, "--json").out)
    assert (price["cards_left"], price["outcomes"]) == (52, [])
    assert price["ev"] == pytest.approx(0.026260896, abs=1e-9)


def test_price_of_a_hand(run):
    result = run(
        "price", SIX_DECKS, "--hand", "8 8", "--up", "K", "--set", "rules.late_surrender=true", "--json"
    )
    plays = json.loads(result.out)["plays"]
    assert sorted(plays, key=plays.get) == ["double", "stand", "hit", "surrender", "split"]
    assert plays["surrender"] == pytest.approx(-0.5)


def test_a_hand_is_also_priced_split_once(run):
    tens = ("price", SIX_DECKS, "--hand", "K Q", "--up", "6")
    price, words = json.loads(run(*tens, "--json").out), run(*tens).out
    assert (round(price["plays"]["split"], 3), round(price["split_once"], 3)) == (0.449, 0.567)
    assert "split once" in words
    assert "splits again whenever it can, up to 4 hands" in words


@pytest.mark.parametrize(
    ("hand", "note"), [("8 8", "up to 4 hands"), ("A A", "makes two hands"), ("9 7", "")]
)
def test_splitting_once_is_printed_only_where_it_is_better(run, hand, note):
    words = run("price", SIX_DECKS, "--hand", hand, "--up", "6").out
    assert ("split once" in words, note in words, "split" in words) == (False, True, bool(note))


def test_a_hand_that_may_surrender_early_is_priced_before_the_peek(run):
    fourteen = ("price", SIX_DECKS, "--hand", "K 4", "--up", "A", "--set", "rules.early_surrender=any")
    plays = json.loads(run(*fourteen, "--json").out)["plays"]
    assert max(plays.values()) == plays["surrender"] == pytest.approx(-0.5)
    assert "before the peek" in run(*fourteen).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "shoe.cards=K K 9 9 8 7"], "no price"),
        (["--hand", "K Q 5", "--up", "6"], "--hand: must be two or more cards that total 21 or less"),
        (["--hand", "2 2 2 3 3 3", "--up", "6", "--set", "rules.charlie=5"], "already won with fewer cards"),
        (["--hand", "K 6"], "--hand and --up go together"),
        (["--set", "game=baccarat"], "game: 'baccarat' is not known"),
        (["--set", "wager=mian"], "did you mean 'main'?"),
    ],
)
def test_faults(run, arguments, message):
    result = run("price", SIX_DECKS, *arguments)
    assert (result.code, message in result.err) == (2, True), result.err


def test_a_wager_has_no_outcomes():
    text = SIX_DECKS.read_text() + '[[outcome]]\nwhen = "True"\npays = 1'
    with pytest.raises(InputError, match="has no outcomes"):
        parse_bet(text, "test")


@pytest.mark.parametrize(
    "rules",
    [
        [],
        ["rules.peek=false", "rules.late_surrender=true", "rules.resplit_aces=true", "rules.seats=3"],
        ["rules.early_surrender=any", "rules.hit_split_aces=true", "rules.charlie=5", "rules.seats=2"],
    ],
)
@pytest.mark.parametrize("slug", ["blackjack-2-decks-h17", "war-blackjack"])
@pytest.mark.slow
def test_dealt_first_rounds_win_what_the_analyser_says(slug, rules):
    """A small shoe of cards that split and double often, so that a wrong rule would show."""
    cards = " ".join(["A", "A", "3", "4", "5", "8", "8", "9", "K", "Q"] * 5)
    oracle = oracle_for(slug, f"shoe.cards={cards}", *rules)
    shoe = oracle.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 500_000, np.random.default_rng(1)))
    results = oracle.settle(dealt.rounds)[dealt.rounds.start == 0]
    assert abs(results.mean() - oracle.price(shoe.cards).basic_ev) < 3 * results.std() / len(results) ** 0.5


@pytest.mark.parametrize(("hit_soft_17", "toss_ups"), [("false", []), ("true", [(6, 4)])])
def test_war_blackjack_adds_by_the_published_rule(hit_soft_17, toss_ups):
    """When the dealer hits soft 17, a 6 against a 4 is worth adding to, but by a twentieth of a percent."""
    oracle = oracle_for("war-blackjack", f"rules.hit_soft_17={hit_soft_17}")
    wins = [(first, up) for first in range(1, 11) for up in range(1, first)]
    published = [(first, up) for first, up in wins if up > 1 and (first + up >= 11 or (first, up) == (8, 2))]
    assert {(first, up) for first, up in wins if oracle.adds[first - 1, up - 1]} == {*published, *toss_ups}


def test_war_blackjack_against_ags():
    oracle = oracle_for("war-blackjack")
    shoe = oracle.table.shoe.cards
    assert tie_legs(class_counts(shoe, BY_RANK)) == pytest.approx(-23 / 311)
    assert round(100 * oracle.price(shoe).ev, 2) == -1.17


@pytest.mark.slow
def test_the_six_deck_study():
    study = catalogue_study("blackjack-6-decks", 10_000)
    assert not [check for check in study.checks if check.status == "differs"]
    assert study.verdict.label == "beatable"
    assert round(1e6 * study.removal_effects["5"]) == 1263
    assert agrees(study.payout_gaps[0].per_bet, 0)
    assert study.main_game.second_moment == pytest.approx(1.33, abs=0.02)

    assert study.explained.ranks.value > 0.9
    assert abs(study.explained.second_order.value) + abs(study.explained.higher_order.value) < 0.1
    assert study.counts[study.count_named("Halves").against_fitted.other].level == 3

    main = study.main
    assert all(count.units_per_100.value < main.from_betting.value for count in study.counts)
    evs = [row.basic_ev.value for row in main.by_true_count]
    assert evs == sorted(evs)
    assert sum(row.share.value for row in main.by_true_count) == pytest.approx(1, abs=0.001)


def test_a_side_bet_pays_for_the_main_game_under_its_own_rules():
    table = catalogue_bet("buster").table
    short_pay = replace(table, rules=replace(table.rules, blackjack_pays=1.2))
    with fresh_stages() as stages:
        usual, worse = (price_main_game(each, 0, stages) for each in (table, short_pay))
    assert (round(100 * usual.edge.value, 2), usual.edge.error) == (0.62, 0)
    assert round(100 * (worse.edge.value - usual.edge.value), 2) == 1.36
    assert worse.second_moment < usual.second_moment


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_the_pages(run, site, monkeypatch):
    monkeypatch.setattr(sampled, "SPOT_CHECKS", 40)
    monkeypatch.setattr(replay_size, "_FEWEST_EXACT_ROUNDS", 40)
    for slug in ("blackjack-2-decks-h17", "war-blackjack"):
        shutil.copy(FOLDER / f"{slug}.toml", site / "bets")
    assert run("build", site, "--shoes", 2000, "--strict").code == 0
    assert_links_work(site / "public")
    main, war = (
        Page(site / f"public/bets/{slug}/index.html").text
        for slug in ("blackjack-2-decks-h17", "war-blackjack")
    )
    assert all(
        words in main for words in ("Any v A insure", "Back-counting", "risk of ruin", "Omega II", "Soft 18")
    )
    assert all(words in war for words in (f"{-23 / 311:.6f}".replace("-", "−"), "Hi-Lo explains"))
    assert "Two decks, dealer hits soft 17" in Page(site / "public/strategy/index.html").text


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_the_page_of_a_game_with_rare_rules(run, site, monkeypatch):
    monkeypatch.setattr(sampled, "SPOT_CHECKS", 40)
    monkeypatch.setattr(replay_size, "_FEWEST_EXACT_ROUNDS", 40)
    (site / "bets/rare.toml").write_text(
        'format = 1\nname = "Rare"\ngame = "blackjack"\nwager = "main"\n[shoe]\ndecks = 6\n'
        '[rules]\nearly_surrender = "ten"\nhit_split_aces = true\ncharlie = 5\n'
    )
    assert run("build", site, "--shoes", 2000, "--strict").code == 0
    page = Page(site / "public/bets/rare/index.html").text
    for words in (
        "every up card but an ace",
        "Split aces are played on",
        "5 cards that",
        "A digit means to hit",
    ):
        assert words in page
    assert "takes one card" not in page
