"""Free Bet blackjack: its exact game, its dealing, its count of free bets, and Pot of Gold."""

import re
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import reference
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import basic_strategy
from betverdict.blackjack.model.chart import Row
from betverdict.blackjack.model.plan import Cell
from betverdict.blackjack.model.plays import DOUBLE
from betverdict.blackjack.model.variants import with_variant
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import DECK
from betverdict.study.main_game import price_main_game
from betverdict.text.strategy_text import letters
from builders import (
    bet_text,
    catalogue_bet,
    dealt_from,
    evs_of,
    fresh_stages,
    make_bet,
    oracle_of,
    price_of,
)
from pages import Page
from plans import game, replayed

COUNTS = [(f"player.free_bets == {count}", count) for count in range(8)]
RULES = [
    "",
    "resplit_aces = true\nfree_split_fives = true",
    "double_after_split = false\nresplit_aces = true",
    'double_on = "10-11"\nlate_surrender = true',
    "peek = false",
    'hit_split_aces = true\nearly_surrender = "any"\ncharlie = 5',
    "max_hands = 1\nfree_split_fives = true",
    "max_hands = 2\nfree_split_fives = true",
    "max_hands = 3\nresplit_aces = true\nseats = 2",
]


def free_bet(shoe, *outcomes, rules=""):
    return make_bet("blackjack", shoe, *outcomes, extra=f"[rules]\nfree_bet = true\n{rules}\n")


@pytest.mark.parametrize(
    ("slug", "edge"), [("pot-of-gold", "8.239034"), ("pot-of-gold-split-fives", "5.160016")]
)
def test_pot_of_gold(slug, edge):
    price = price_of(catalogue_bet(slug))
    assert round(-100 * price.ev, 6) == Fraction(edge)
    assert round(1 - sum(price.probabilities), 9) == Fraction("0.838228071")


def test_the_fact_needs_the_game():
    with pytest.raises(InputError, match=r"rules\.free_bet: .* free_bet = true"):
        make_bet("blackjack", 6, ("player.free_bets > 0", 3))


def test_only_a_bet_that_reads_free_bets_waits_for_split_cards():
    cards = "2 2 2 3 3 3 8 8 8"
    assert price_of(free_bet(cards, ("player.total == 16", 1))).probabilities == (Fraction(1, 12),)
    with pytest.raises(InputError, match="may need 10 cards"):
        price_of(free_bet(cards, *COUNTS))


def slow_round(take, rules):
    """The names that a condition reads. Cards that hit a hand are skipped: they change no chance."""
    names = {name: take() for name in ("player1", "up", "player2", "hole")}
    waiting, hands, free_bets = [[names["player1"], names["player2"]]], 1, 0
    if rules.peek and reference.best_total(names["up"], names["hole"]) == 21:
        waiting = []
    while waiting:
        hand = waiting.pop()
        if len(hand) == 1:
            hand.append(take())
        first, second = (card.value for card in hand)
        barred = {10: True, 5: not rules.free_split_fives, 1: hands > 1 and not rules.resplit_aces}
        doubles = (10, 11) if rules.double_on else (9, 10, 11)
        if first == second and hands < rules.max_hands and not barred.get(first):
            waiting += [[card] for card in hand]
            hands, free_bets = hands + 1, free_bets + 1
        elif reference.best_total(*hand) in doubles and (hands == 1 or rules.double_after_split):
            free_bets += 1
    return names | {"player": SimpleNamespace(free_bets=free_bets)}


def assert_matches_brute_force(bet):
    shoe = [card for card in DECK for _ in range(bet.table.shoe.cards[card])]
    rounds = reference.every_round(lambda take: slow_round(take, bet.table.rules), shoe, "blackjack")
    conditions = [outcome.when for outcome in bet.outcomes]
    assert price_of(bet).probabilities == reference.probabilities(conditions, rounds)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("cards", ["As " * 5 + "Ks " * 3 + "9s 2s 2s", "5s " * 5 + "4s " * 5 + "As Ks"])
def test_the_count_against_brute_force(cards, rules):
    assert_matches_brute_force(free_bet(cards, *COUNTS, rules=rules))


@pytest.mark.slow
@pytest.mark.parametrize(
    "other",
    ["up.suit == hearts", "same_suit(player1, hole)", "hole.rank == 7", "player2.color == red"],
)
def test_the_count_beside_other_facts_against_brute_force(other):
    outcomes = [(f"player.free_bets == {count} and {other}", 1) for count in range(6)]
    assert_matches_brute_force(free_bet("3h 3h 3s 3s 7h 7s 7s Ah Ks", *outcomes, rules="max_hands = 3"))


def first_round(cards, rules=""):
    """The main bet's result, the free bets, and the cards used. Cards come player, up, player, hole."""
    rounds = dealt_from(
        "blackjack", cards + " K K K K" * 3, COUNTS[0][0], f"[rules]\nfree_bet = true\n{rules}"
    ).rounds
    return (
        rounds.main_result[0],
        oracle_of(free_bet(6, *COUNTS, rules=rules)).settle(rounds)[0],
        rounds.start[1],
    )


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        pytest.param("5 K 4 8 K", (2, 1, 5), id="a free double wins twice"),
        pytest.param("5 K 4 8 2", (-1, 1, 5), id="it takes one card, and loses once"),
        pytest.param("5 K 4 8 9", (0, 1, 5), id="it pushes"),
        pytest.param("2 K 3 8 5 K", (1, 0, 6), id="three cards do not double free"),
        pytest.param("A K 8 8", (1, 0, 4), id="soft 19 is not a hard 9"),
        pytest.param("A 6 7 K 6 5", (-2, 0, 6), id="a soft double is the player's own money"),
        pytest.param("9 K 9 K K K", (-1, 1, 6), id="a free split loses once"),
        pytest.param("9 K 9 8 K K", (2, 1, 6), id="and wins twice"),
        pytest.param("9 K 9 9 8 A", (0, 1, 6), id="the first hand is the player's own"),
        pytest.param("9 9 9 K A 8 K", (1, 1, 7), id="the second is free, hits 17, and busts for nothing"),
        pytest.param("9 6 9 K K 8 5", (-1, 1, 7), id="but stands on 17 against a six"),
        pytest.param("7 6 7 K K A K 5", (-2, 1, 8), id="a free hand's soft double is the player's own money"),
        pytest.param("K 6 K K 2", (1, 0, 5), id="tens are not split"),
        pytest.param("A K A 8 9 8", (2, 1, 6), id="split aces do not double"),
        pytest.param("8 K 8 7 8 8 3 K 3 K 2 K 2 K", (8, 7, 14), id="seven free bets"),
        pytest.param("8 K 8 7 K 8 2 K 8 K 3 K", (6, 5, 12), id="later hands resplit"),
        pytest.param("K 6 K 6 K", (0, 0, 5), id="a dealer's 22 pushes"),
        pytest.param("6 6 5 6 K K", (0, 1, 6), id="even against 21"),
        pytest.param("K 6 K 7 K", (1, 0, 5), id="a dealer's 23 loses"),
        pytest.param("8 7 8 5 6 K K K", (-1, 1, 8), id="a bust loses to 22"),
        pytest.param("8 A 8 K", (-1, 0, 4), id="a dealer's natural comes first"),
    ],
)
def test_rounds(cards, expected):
    assert first_round(cards) == expected


def test_a_natural_is_paid_against_22():
    assert first_round("A K 6 K K 6 K", "seats = 2") == (1.5, 0, 7)


@pytest.mark.parametrize(
    ("rule", "cards", "usual", "changed"),
    [
        ("free_split_fives = true", "5 K 5 7 6 K 4 K", (-1, 1, 5), (4, 3, 8)),
        ("resplit_aces = true", "A K A 7 A 9 9 9", (0, 1, 6), (3, 2, 8)),
        ("max_hands = 2", "9 K 9 7 9 K K K", (3, 2, 8), (2, 1, 6)),
        ("double_after_split = false", "9 K 9 7 2 K K", (3, 2, 7), (2, 1, 7)),
        ('double_on = "10-11"', "5 K 4 8 K", (2, 1, 5), (1, 0, 5)),
        ("peek = false", "9 A 9 K 2 K K", (-1, 0, 4), (-1, 2, 7)),
        ("late_surrender = true", "K K 6 K K", (-1, 0, 5), (-0.5, 0, 4)),
        ("hit_soft_17 = true", "K 6 8 A 5 K", (1, 0, 4), (0, 0, 6)),
    ],
)
def test_each_rule_changes_a_round(rule, cards, usual, changed):
    assert (first_round(cards), first_round(cards, rule)) == (usual, changed)


def test_a_free_split_comes_before_surrender():
    assert first_round("8 K 8 7 K K", "late_surrender = true") == (2, 1, 6)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.slow
def test_payouts_agree_with_summed_ev(rules):
    """On a shoe of cards that pair and double often, so that long rounds are common."""
    bet = free_bet("A 4 4 5 5 6 9 K " * 12, *COUNTS, rules=rules)
    oracle = oracle_of(bet)
    dealt = deal(bet.table.shoe, oracle.game, shuffle(bet.table.shoe, 20_000, np.random.default_rng(1)))
    surprises = (oracle.settle(dealt.rounds) - evs_of(oracle, dealt.states(oracle.classes)))[dealt.offered]
    assert abs(surprises.sum()) < 3 * np.sqrt(surprises @ surprises)


def six_decks(**keys):
    return basic_strategy(with_variant("Free Bet", keys), (24,) * 9 + (96,))


def test_the_edge_is_that_of_a_separate_calculation():
    assert -100 * six_decks().best_ev == pytest.approx(1.0143, abs=0.005)


@pytest.mark.parametrize(
    ("rule", "calculated", "published"),
    [
        ({"hit_soft_17": False}, -0.312, -0.31),
        ({"late_surrender": True}, -0.215, -0.21),
        ({"resplit_aces": False}, 0.078, 0.08),
        ({"blackjack_pays": Fraction(6, 5)}, 1.360, 1.36),
    ],
    ids=str,
)
def test_what_each_rule_does_to_the_edge(rule, calculated, published):
    """The published figures are Michael Shackleford's."""
    change = 100 * (six_decks().best_ev - six_decks(**rule).best_ev)
    assert (change, change) == (pytest.approx(calculated, abs=0.005), pytest.approx(published, abs=0.01))


def test_the_chart_is_the_wizard_of_odds():
    rows = {each.row: each.cells for each in six_decks().chart().rows}
    for kind, total, own, free in [
        ("hard", 12, "HHHSSHHHHH", "HHHSSHHHHH"),
        ("hard", 13, "HSSSSHHHHH", "HSSSSHHHHH"),
        ("hard", 14, "SSSSSHHHHH", "HSSSSHHHHH"),
        ("hard", 17, "SSSSSSSSSS", "SSSSSHHHSH"),
        ("soft", 16, "HHHHDHHHHH", "HHHHDHHHHH"),
        ("soft", 17, "HHHDDHHHHH", "HHHDDHHHHH"),
        ("soft", 18, "SSSDDSSHHH", "HHDDDSHHHH"),
        ("soft", 19, "SSSSSSSSSS", "SSSDDSSSSS"),
        ("soft", 20, "SSSSSSSSSS", "SSSSDSSSSS"),
    ]:
        ours = [
            "".join(letters(cell)[0] for cell in rows[Row(kind, total, stake=each)])
            for each in (None, "free")
        ]
        assert ours == [own, free], (kind, total)
    always = {Row("pair", value): "FP" for value in range(1, 10)} | {
        Row("pair", 10): "S",
        Row("pair", 5): "FD",
    }
    always |= {Row("hard", total, stake=stake): "FD" for total in (9, 10, 11) for stake in (None, "free")}
    assert {row: {*map(letters, rows[row])} for row in always} == {
        row: {play} for row, play in always.items()
    }


def test_the_effects_of_removal():
    rules, shoe = with_variant("Free Bet", {}), np.array((24,) * 9 + (96,))
    effects = [
        600 * (Analysis(rules, shoe - gone).rounds().sum() - six_decks().best_ev) for gone in np.eye(10)
    ]
    assert effects == pytest.approx(
        [-0.660, 0.370, 0.174, 0.309, 0.544, 0.389, 0.072, -0.145, -0.157, -0.221], abs=0.005
    )


def test_best_play_may_decline_a_free_bet_and_a_side_bets_player_may_not():
    """In a shoe of low cards, one card seldom makes a hand of nine good enough."""
    rules, shoe = with_variant("Free Bet", {}), (4, 40, 40, 40, 40, 4, 4, 4, 4, 8)
    nine = Cell("hard", 9, "T")
    own, forced = (basic_strategy(replace(rules, takes_free_bets=each), shoe) for each in (False, True))
    assert (own.flags_at(nine) & DOUBLE, forced.flags_at(nine) & DOUBLE) == (0, DOUBLE)
    assert own.play.ev > forced.play.ev


def test_pot_of_gold_is_charged_the_exact_edge_of_its_way_of_playing():
    with fresh_stages() as stages:
        usual, fives = (
            price_main_game(catalogue_bet(slug).table, 0, stages).edge
            for slug in ("pot-of-gold", "pot-of-gold-split-fives")
        )
    assert (usual.value, usual.error) == (pytest.approx(-six_decks().play.ev), 0)
    assert fives.value == pytest.approx(-six_decks(free_split_fives=True).play.ev)
    assert fives.value > usual.value
    assert catalogue_bet("pot-of-gold").scenario.main_edge is None


POT_OF_GOLD = 'side_bets = ["pot-of-gold"]'


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_pot_of_gold_joins_a_plan_whose_indices_leave_the_free_bets_alone():
    result = replayed(POT_OF_GOLD, 100, 'variant = "Free Bet"', shoes=20_000)
    assert result.side_bets[0].trigger.comparison == "<="
    assert result.side_bets[0].adds_per_100.value > 0
    assert abs(result.payout_gap.value) < 4 * result.payout_gap.error
    assert not [each for each in result.indices if re.match(r"([2-9A]),\1 |(9|10|11) v . double", each)]


@pytest.mark.parametrize(
    ("indices", "rules", "message"),
    [
        (0, "", "the side bet pot-of-gold counts free bets, and this game has none"),
        (["4,4 v T split >= 0"], "free_bet = true", "this hand takes its free bet"),
    ],
)
def test_a_plan_cannot_change_what_pot_of_gold_counts(indices, rules, message):
    with pytest.raises(InputError, match=message):
        game(POT_OF_GOLD, indices, rules)


@pytest.mark.parametrize("written", ["Free Bet", "free bet", "FreeBet", "Free Bet Blackjack"])
def test_the_variant_is_a_set_of_keys_that_others_override(written):
    rules = game(rules=f'variant = "{written}"\nhit_soft_17 = false').table.rules
    assert rules == game(rules="free_bet = true\nresplit_aces = true").table.rules


@pytest.mark.slow
def test_the_page_gives_the_rules(run, tmp_path, quick_fit):
    (tmp_path / "bets").mkdir()
    rules = "[rules]\nfree_bet = true\nfree_split_fives = true\nmax_hands = 2"
    text = bet_text("blackjack", 2, ("player.free_bets >= 1", 5), extra=rules)
    (tmp_path / "bets/free.toml").write_text(text, encoding="utf-8")
    assert run("build", tmp_path, "--shoes", 200).code == 0
    words = Page(tmp_path / "public/bets/free/index.html").text
    assert "The house puts up a free bet to double" in words
    assert "Take every free bet, and split fives" in words
