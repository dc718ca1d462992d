"""Spanish 21, Pontoon, Double Exposure and Power Blackjack, against print and a separate calculation."""

import json
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from betverdict.betfile.load import parse_bet
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.model.chart import Row
from betverdict.blackjack.model.plays import FLAGS, action_of
from betverdict.blackjack.wagers.rule_worth import worth_of_rules
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.study.main_game import price_main_game
from betverdict.text import plan_text, strategy_text
from builders import BETS, catalogue_bet, fresh_stages
from pages import Page
from plans import game, game_text, replayed

SPANISH, EXPOSED, HITS = 'variant = "Spanish 21"\n', 'variant = "Double Exposure"\n', "hit_soft_17 = true\n"
NO_DAS = 'double_after_split = false\nblackjack_tie = "push"\n'
CLOSE_CELLS = {(SPANISH, 11, 9, "D4"), (SPANISH + HITS, 16, 0, "S5")}
GAMES = (
    *("spanish-21", "spanish-21-h17", "spanish-21-redoubling", "australian-pontoon"),
    *("double-exposure", "power-blackjack", "free-bet-blackjack"),
)


@cache
def basic(rules, decks=6):
    table = game(rules=rules, shoe=f"decks = {decks}").table
    return strategy_for(table.rules, table.shoe)


@pytest.mark.parametrize(
    ("rules", "decks", "calculated", "published"),
    [
        (SPANISH, 6, 0.3644, 0.37),
        (SPANISH, 8, 0.3847, 0.38),
        (SPANISH + HITS, 6, 0.7768, 0.78),
        (SPANISH + HITS, 8, 0.7985, 0.80),
        (SPANISH + HITS + "doubles = 3", 6, 0.4167, 0.42),
        (SPANISH + HITS + "doubles = 3", 8, 0.4452, 0.45),
        ('variant = "Australian Pontoon"', 8, 0.330 + 0.015, 0.34),  # without the super bonus
        (EXPOSED, 8, 0.629, None),
        (EXPOSED + HITS + "max_hands = 4", 6, 0.639, None),
        (EXPOSED + HITS + 'max_hands = 4\ndouble_on = "9-11"', 6, 0.771, None),
        (EXPOSED + HITS + NO_DAS, 6, 1.439, None),
        (EXPOSED + HITS + NO_DAS + 'double_on = "9-11"', 6, 1.561, None),
        ('variant = "Power Blackjack"', 8, 1.2008, 1.2),
    ],
)
def test_edges(rules, decks, calculated, published):
    """The published ones are Wikipedia's and Evolution's. Those of Double Exposure include a cut card."""
    edge = -100 * basic(rules, decks).best_ev
    assert edge == pytest.approx(calculated, abs=0.005)
    assert published is None or edge == pytest.approx(published, abs=0.01)


@pytest.mark.parametrize(
    ("rule", "calculated", "published"),
    [
        ('blackjack_pays = "2 to 1"', 2.263, 2.27),
        ('[[bonus]]\nranks = "A T"\nsuits = "same"\npays = "2 to 1"', 0.566, 0.57),
        ("twenty_one_wins = true", 0.541, 0.54),
        ('blackjack_tie = "wins"', 0.328, 0.32),
        ("double_any_cards = true", 0.228, 0.23),
        ("rescue = true", 0.107, None),
        ("doubles = 2", 0.622, None),
        ("doubles = 3", 0.716, None),
        ("double_up_to = 3", 1.909, None),
        ('ties = "lose"', -8.829, None),
        ('peek = false\nno_peek_loses = "original"', 0, 0),
        ('peek = false\nno_peek_loses = "original and busted"', -0.032, None),
    ],
)
def test_the_gain_of_each_rule_alone(rule, calculated, published):
    """The published ones are Michael Shackleford's."""
    gain = 100 * (basic(rule, 8).best_ev - basic("", 8).best_ev)
    assert gain == pytest.approx(calculated, abs=0.005)
    assert published is None or gain == pytest.approx(published, abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "surrender", "split_aces", "after_a_split", "rescue"),
    [("spanish-21", 0.0068, 0.279, 0.025, 0.035), ("spanish-21-h17", 0.0179, 0.275, 0.023, 0.031)],
)
def test_what_spanish_21s_rules_are_worth(slug, surrender, split_aces, after_a_split, rescue):
    rules, shoe = catalogue_bet(slug).table.rules, catalogue_bet(slug).table.shoe
    worth = worth_of_rules(rules, shoe)
    unsplit = replace(rules, bonuses=tuple(replace(each, after_split=False) for each in rules.bonuses))
    worth["after a split"] = strategy_for(rules, shoe).best_ev - strategy_for(unsplit, shoe).best_ev
    ours = [100 * worth[key] for key in ("late_surrender", "hit_split_aces", "after a split", "rescue")]
    assert ours == pytest.approx([surrender, split_aces, after_a_split, rescue], abs=0.001)
    assert worth["without"] < 0 < worth["bonus.9"] < worth["bonus.1"] < worth["bonuses"]


def test_spanish_21s_effects_of_removal():
    table, fresh = catalogue_bet("spanish-21").table, basic(SPANISH)
    one_gone = (Analysis(table.rules, table.shoe.values - gone, fresh.suits) for gone in np.eye(10))
    effects = [600 * (each.rounds().sum() - fresh.best_ev) for each in one_gone]
    assert effects == pytest.approx(
        [-0.966, 0.310, 0.403, 0.582, 0.720, 0.398, 0.075, -0.199, -0.127, -0.382], abs=0.005
    )


def printed(strategy, stake=None):
    rows = strategy_text.printed_rows(strategy.chart(), stake)
    return {row: [text for text, _ in each.cells] for each in rows for row in each.rows}


@pytest.mark.parametrize(
    ("hand", "stands", "hits"),
    [
        (Row("hard", 10), "D5 D5 D D D D4 D3 H H H", None),
        (Row("hard", 13), "H H H H H H H H H H", "H H H H S4* H H H H H"),
        (Row("hard", 16), "S5 S6 S6 S S H H H H H", "S6 S6 S6 S S H H H H R"),
        (Row("hard", 17), "S S S S S S S6 S6 S6 R", None),
        (Row("soft", 18), "S4 S4 Ds4 Ds5 Ds5 S6 S4 H H H", "S4 S4 Ds4 Ds5 Ds6 S6 S4 H H H"),
        (Row("hard", 11), "D4 D5 D5 D5 D5 D4 D4 D4 D3 D3", None),
    ],
    ids=str,
)
def test_spanish_21s_chart_is_the_wizard_of_odds(hand, stands, hits):
    """Where ours differs, its play must be the better one by the exact EVs, and by very little."""
    for rules, theirs in (SPANISH, stands), (SPANISH + HITS, hits or stands):
        for column, (ours, wanted) in enumerate(
            zip(printed(basic(rules))[hand], theirs.split(), strict=True)
        ):
            if ours != wanted:
                assert (rules, hand.number, column, ours) in CLOSE_CELLS
                cards = min(int(ours[-1]), int(wanted[-1]))
                cell = basic(rules).cells(hand._replace(cards=cards))[column]
                best, second = sorted(cell.evs.values(), reverse=True)[:2]
                assert cell.evs[cell.action] == best < second + 0.002


@pytest.mark.parametrize("rules", [SPANISH, SPANISH + HITS])
def test_spanish_21s_rescues_are_the_wizard_of_odds(rules):
    rows = printed(basic(rules), "doubled")
    assert {"".join(rows[Row("hard", total, stake="doubled")]) for total in range(12, 17)} == {"SSSSSSRRRR"}
    assert "".join(rows[Row("hard", 17, stake="doubled")]) == "SSSSSSSSSR"
    assert Row("hard", 18, stake="doubled") not in rows


PLAYS = {
    "S": "stand",
    "H": "hit",
    "D": "double",
    "T": "triple",
    "Q": "quadruple",
    "P": "split",
    "R": "surrender",
}


def by_the_printed_chart(sheets, notes, row, pair, column, heading, allowed):
    """Follows the letters, digits and notes as a reader would."""
    rows, total = sheets[row.stake], row.usual.usual
    if pair and sheets[None][pair][column].lstrip("F") in ("P", "Rp"):
        return "surrender" if sheets[None][pair][column] == "Rp" and allowed & FLAGS["surrender"] else "split"
    for hand in (row.draw, row.draw.replace("spades", "one suit"), row.draw.split()[0]) if row.draw else ():
        if note := re.search(rf"With {hand}, (\w+) against ([^.]*)", notes):
            if heading in re.split(", | and ", note[2]):
                return note[1]
            break
    unlisted = ["S" if row.stake == "doubled" or row.number > 11 + 6 * (row.kind == "soft") else "H"] * 26
    text = rows.get(row._replace(draw=None), rows.get(total, unlisted))[column]
    letter, otherwise, digit = re.fullmatch(r"F?([A-Z])([a-z]?)(\d?)\*?", text).groups()
    if digit and (row.cards or 2) >= int(digit):
        return "hit"
    if row.stake == "doubled":
        plays = ("rescue" if each.upper() == "R" else PLAYS[each.upper()] for each in letter + otherwise)
        return next((each for each in plays if allowed & FLAGS[each]), "stand")
    return (
        PLAYS[letter] if letter == "S" or allowed & FLAGS[PLAYS[letter]] else PLAYS[otherwise.upper() or "H"]
    )


@pytest.mark.parametrize("slug", [*GAMES, "blackjack-h17-surrender", "charlie"])
def test_the_printed_chart_gives_every_play_that_the_trainer_marks_right(slug):
    table = game(rules="charlie = 5").table if slug == "charlie" else catalogue_bet(slug).table
    strategy = strategy_for(table.rules, table.shoe)
    tables, chart = strategy.tables, strategy.chart()
    sheets = {stake: printed(strategy, stake) for stake in (None, "free", "doubled")}
    notes, wrong, checked = " ".join(strategy_text.bonus_notes(chart)), [], 0
    for column, place in enumerate(strategy_text.columns(chart)):
        for state in np.flatnonzero(strategy.tallies[0].at_stake[:, place] > 0):
            row, allowed = tables.rows[tables.row[state]], tables.allowed[state][place]
            if allowed & ~FLAGS["split"] and not tables.stops[state]:
                pair = tables.rows[tables.pair_row[state]] if allowed & FLAGS["split"] else None
                read = by_the_printed_chart(sheets, notes, row, pair, column, chart.columns[place], allowed)
                checked += 1
                if read != action_of(strategy.by_state[place, state]):
                    wrong.append(
                        (str(row), chart.columns[place], read, action_of(strategy.by_state[place, state]))
                    )
    assert (wrong, checked > 400) == ([], True)


@pytest.mark.slow
@pytest.mark.parametrize("slug", GAMES)
def test_real_payouts_from_a_fresh_shoe_agree_with_the_exact_ev(slug):
    table, results = catalogue_bet(slug).table, []
    dealer = Blackjack(table.rules, table.shoe)
    for seed in range(8):
        rounds = deal(table.shoe, dealer, shuffle(table.shoe, 10_000, np.random.default_rng(seed))).rounds
        # A fixed number of rounds from each shoe has the fresh shoe's EV.
        numbers = np.arange(len(rounds.shoe)) - np.searchsorted(rounds.shoe, rounds.shoe)
        results.append(rounds.main_result[numbers < 25])
    won = np.concatenate(results)
    assert abs(won.mean() - strategy_for(table.rules, table.shoe).play.ev) < 3 * won.std() / len(won) ** 0.5


def test_a_variant_is_only_its_keys():
    keys = 'dealer_exposed = true\nties = "lose"\nblackjack_pays = 1\nblackjack_tie = "wins"\nmax_hands = 2\n'
    assert game(rules=keys + 'double_on = ["soft 19-20", "9-11"]').table == game(rules=EXPOSED).table


def test_a_file_overrides_its_variants_shoe_and_bonuses():
    own = '[[bonus]]\nname = "Six"\ntotal = 21\ncards = "6+"\npays = "4 to 1"'
    assert [each.name for each in game(rules=SPANISH + own).table.rules.bonuses] == ["Six"]
    assert parse_bet(game_text(rules=SPANISH), "test", ["bonus=[]"]).table.rules.bonuses == ()
    assert [
        game(rules=SPANISH, shoe=f"decks = 1\n{each}").table.shoe.size for each in ("", 'without = ""')
    ] == [48, 52]
    assert game(rules='variant = "Australian Pontoon"\npeek = true').table.rules.no_peek_loses == "all"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('no_peek_loses = "original"', ("no_peek_loses", "peek = false")),
        (EXPOSED + "peek = false", ("dealer_exposed", "peek = false")),
        (EXPOSED + 'early_surrender = "ten"', ("dealer_exposed", "early_surrender")),
        ('variant = "Spanish"', ("variant", "Spanish 21")),
        ('double_on = ["soft 9-11"]', ("double_on", "soft ones from 12")),
        ("double_on = []", ("double_on", "a list such as")),
        ("doubles = 4", ("doubles", "3")),
        ("[[bonus]]\npays = 2", ("bonus.1", "names no hand")),
        ('[[bonus]]\nranks = "A J"\npays = 2', ("bonus.1.ranks", "T for any card")),
        ('[[bonus]]\nranks = "9 9 9"\npays = 2', ("bonus.1.ranks", "21 or less")),
        ('[[bonus]]\nranks = "6 7 8"\ntotal = 20\npays = 2', ("total and ranks",)),
        ('[[bonus]]\nranks = "6 7 8"\ncards = 4\npays = 2', ("cards and ranks",)),
        ('[[bonus]]\ncards = 5\nsuits = "spade"\npays = 2', ("bonus.1.suits", "spades")),
        ('[[bonus]]\ncards = 5\npays = "lose"', ("bonus.1", "must be a win")),
        ("charlie = 5\n[[bonus]]\ncards = 6\npays = 2", ("bonus.1", "rules.charlie")),
    ],
)
def test_rules_that_make_no_sense_are_refused(rules, words):
    with pytest.raises(InputError) as fault:
        game(rules=rules)
    assert [each for each in words if each not in str(fault.value)] == []


@pytest.mark.parametrize(
    ("index", "rules", "fault"),
    [
        ("insurance >= 3", EXPOSED, "no insurance"),
        ("16 v A stand >= 3", EXPOSED, "total of the dealer's two cards"),
        ("16 v soft 17 stand >= 3", "", "names no up card"),
        ("9 v 2 triple >= 3", "", "double_up_to is 2"),
    ],
)
def test_an_index_must_suit_the_game(index, rules, fault):
    with pytest.raises(InputError, match=fault):
        game(indices=[index], rules=rules)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("rules", [EXPOSED, 'variant = "Power Blackjack"', SPANISH])
def test_derived_indices_can_be_written_down_and_give_the_same_plan(rules):
    ramp = 'count = "fitted"\nramp = { 2 = 4 }'
    derived = replayed(ramp, 15, rules, shoes=50)
    again = replayed(ramp, derived.indices, rules, shoes=50)
    assert (len(derived.indices), again.changes) == (15, derived.changes)
    assert derived.card.start == 0


@pytest.mark.usefixtures("quick_fit")
def test_hi_los_card_says_how_to_start_in_a_spanish_shoe():
    bet, result = game("", 0, SPANISH), replayed("", 0, SPANISH, shoes=2)
    start, divide, *_ = plan_text.steps(bet, bet.plans[0], result)
    assert (start.startswith("Start at −24,"), "decks of 52 cards" in divide) == (True, True)


def test_match_the_dealer_is_charged_spanish_21s_edge():
    with fresh_stages() as stages:
        edge = price_main_game(catalogue_bet("match-the-dealer-spanish").table, 0, stages).edge
    assert (edge.value, edge.error) == (pytest.approx(-basic(SPANISH).play.ev), 0)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_side_bet_joins_a_plan_of_spanish_21():
    result = replayed('side_bets = ["match-the-dealer-spanish", "lucky-ladies"]', 0, SPANISH, shoes=20_000)
    assert [each.bet for each in result.side_bets] == ["match-the-dealer-spanish", "lucky-ladies"]
    assert abs(result.payout_gap.value) < 4 * result.payout_gap.error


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


def test_a_soft_21_draws_where_a_bonus_makes_that_right():
    strategy = basic('[[bonus]]\nranks = "A 2 8 T"\npays = "100 to 1"')
    assert any(
        note.startswith("With A-2-8, hit against") for note in strategy_text.bonus_notes(strategy.chart())
    )
    assert strategy.play.ev == pytest.approx(strategy.best_ev, rel=0.01)


def test_a_note_names_each_suit_that_has_a_bonus():
    bonuses = (
        f'[[bonus]]\nranks = "6 7 8"\nsuits = "{suit}"\npays = 10\n' for suit in ("hearts", "diamonds")
    )
    notes = strategy_text.bonus_notes(basic("".join(bonuses)).chart())
    assert [note.partition(",")[0] for note in notes if "6-7" in note] == [
        "With 6-7 in diamonds",
        "With 6-7 in hearts",
    ]


@pytest.mark.parametrize("slug", GAMES)
def test_each_cell_has_the_ev_of_its_own_play(slug):
    rows = strategy_for(catalogue_bet(slug).table.rules, catalogue_bet(slug).table.shoe).chart().rows
    assert [
        str(row.row) for row in rows for cell in row.cells if cell.evs and cell.action not in cell.evs
    ] == []


def test_the_chart_after_a_double_explains_each_of_its_letters():
    words = strategy_text.after_a_double(basic("doubles = 2\ndouble_up_to = 3\nrescue = true").chart())
    assert ("R is to rescue" in words, "T is to triple" in words, "small r" in words) == (True, True, True)


@pytest.mark.parametrize("slug", ["insurance", "bet-the-bust"])
def test_a_side_bet_cannot_hide_a_card_that_the_dealer_shows(slug):
    with pytest.raises(InputError, match=r"shown: with rules\.dealer_exposed"):
        catalogue_bet(slug, "rules.dealer_exposed=true")
