"""The dealing kernels, on stacked shoes."""

from dataclasses import replace

import numpy as np
import pytest

import reference
from betverdict.games.baccarat import BANKER_DRAWS, PLAYER_STOOD
from betverdict.games.dealing import deal, shuffle
from betverdict.model.cards import BY_RANK, DECK
from betverdict.oracle.tables import game_at
from builders import make_bet, stacked


def dealt_from(game, cards, when, extra=""):
    bet = make_bet(game, cards, (when, 1), extra=extra)
    stacks = (
        shuffle(bet.table.shoe, 200, np.random.default_rng(5)) if isinstance(cards, int) else stacked(cards)
    )
    six_decks = replace(bet.table, shoe=bet.table.shoe.with_decks(6))  # for its strategy
    return deal(bet.table.shoe, game_at(six_decks, bet.pay_table.conditions), stacks)


def blackjack(cards, rules="", when="player.blackjack"):
    """The first round's result, and how many cards it used. Cards come player, up, player, hole."""
    rounds = dealt_from("blackjack", cards + " K K K K" * 3, when, f"[rules]\n{rules}").rounds
    return rounds.main_result[0], rounds.start[1]


@pytest.mark.parametrize("total", range(8))
def test_every_cell_of_the_drawing_table(total):
    assert BANKER_DRAWS[total, PLAYER_STOOD] == reference.banker_draws(total, None)
    assert BANKER_DRAWS[total, :10].tolist() == [reference.banker_draws(total, third) for third in range(10)]


@pytest.mark.parametrize("third", "TJQK")
def test_banker_4_stands_against_a_ten_or_face(third):
    rounds = dealt_from("baccarat", f"2 2 3 2 {third} 9 9 9 9", "player.natural", "burn = 0").rounds
    assert rounds.start.tolist() == [0, 5]
    assert rounds.main_result[0] == -1


@pytest.mark.parametrize(("shown", "burned"), [("A", 1), ("4", 4), ("T", 10), ("Q", 10)])
def test_baccarat_burn_shows_one_card_and_hides_the_rest(shown, burned):
    dealt = dealt_from("baccarat", shown + " 9" * 30, "player.natural")
    assert dealt.rounds.start[0] == 1 + burned
    states = dealt.states(BY_RANK)
    assert states.cards_left[:2].tolist() == [30, 26]
    assert states.unseen[8, :2].tolist() == [30, 26]


@pytest.mark.parametrize(("extra_round", "rounds"), [("false", 3), ("true", 4)])
def test_rounds_start_while_more_than_the_cut_is_undealt(extra_round, rounds):
    dealt = dealt_from(
        "baccarat", " ".join("9" * 24), "player.natural", f"burn = 0\nextra_round = {extra_round}"
    )
    assert (dealt.reach > 12).sum() == rounds
    assert (dealt.reach > 11).sum() == rounds + 1


def test_draw_burns_stay_unseen_and_a_bet_needs_its_cards():
    extra = "burn = 1\n[rules]\ncards_per_round = 1\nburn_per_round = 1"
    dealt = dealt_from("draw", "A 2 3 4 5 6 7", "same_rank(card1, card2)", extra)
    assert (dealt.rounds.cards[0] // 4 + 1).tolist() == [3, 5, 7]
    assert dealt.offered.tolist() == [True, True, False]
    assert dealt.states(BY_RANK).unseen[:7, 2].tolist() == [1, 1, 0, 1, 0, 1, 1]


@pytest.mark.parametrize("game", ["draw", "baccarat", "blackjack"])
def test_states_are_the_shoe_less_the_cards_seen(game):
    dealt = dealt_from(game, 2, "True", "burn = 3")
    states = dealt.states(tuple(DECK))
    for index in range(0, len(states), 37):
        seen = dealt.stacks[dealt.rounds.shoe[index], 3 : dealt.rounds.start[index]]
        assert (states.unseen[:, index] == 2 - np.bincount(seen, minlength=52)).all()


@pytest.mark.parametrize(
    ("cards", "result", "used"),
    [
        pytest.param(
            "A K A K K 5", 0, 6, id="split aces: a king makes 21, not a natural; the other hand loses"
        ),
        pytest.param("A K A K K K", 2, 6, id="split aces win even money"),
        pytest.param("A A K K", 0, 4, id="natural against natural"),
        pytest.param("A 9 K K", 1.5, 4, id="natural"),
        pytest.param("6 K 6 9 2 6", 1, 6, id="six six, then hits: no split on offer"),
        pytest.param("6 6 5 K 9 K", 2, 6, id="double takes one card"),
        pytest.param("K 7 6 5 K", -1, 5, id="the dealer does not draw against a bust"),
        pytest.param("8 6 8 K 3 9 8 K K K", 4, 10, id="resplit, with a double"),
        pytest.param("A K 2 9 A A 5 K", 1, 7, id="soft 20 from several aces"),
    ],
)
def test_blackjack_rounds(cards, result, used):
    assert blackjack(cards) == (result, used)


@pytest.mark.parametrize(
    ("rule", "cards", "usual", "changed"),
    [
        ("hit_soft_17 = true", "K 6 8 A 4", (1, 4), (-1, 5)),
        ('double_on = "9-11"', "A 6 7 K K K", (2, 6), (1, 5)),
        ('double_on = "10-11"', "5 6 4 K K K", (2, 6), (1, 6)),
        ("double_after_split = false", "8 6 8 K 3 K K K", (3, 8), (2, 8)),
        ("max_hands = 2", "8 6 8 K 8 K K K K", (3, 9), (2, 7)),
        ("resplit_aces = true", "A 9 A K A K K K", (0, 6), (3, 8)),
        ("late_surrender = true", "K K 6 K K", (-1, 5), (-0.5, 4)),
        ("peek = false", "A K A A K K", (-1, 4), (-2, 6)),
        ('blackjack_pays = "6 to 5"', "A 9 K K", (1.5, 4), (1.2, 4)),
        ("seats = 2", "K K 9 K K K", (-1, 4), (1, 6)),
    ],
)
def test_each_blackjack_rule_changes_a_result(rule, cards, usual, changed):
    assert (blackjack(cards), blackjack(cards, rule)) == (usual, changed)


def test_the_dealer_plays_on_when_the_bet_needs_the_cards():
    assert blackjack("K 7 6 5 K 2 9", when="dealer.bust") == (-1, 7)
    assert blackjack("K 7 6 5 K 2 9", when="dealer.blackjack") == (-1, 5)


def test_a_round_that_runs_out_of_cards_is_void():
    assert len(dealt_from("blackjack", "2 K 3 K 2", "True").rounds.start) == 0
    dealt = dealt_from("blackjack", 1, "dealer.bust", "cards_behind_cut = 0\n[rules]\nseats = 7")
    assert set(np.bincount(dealt.rounds.shoe).tolist()) <= {1, 2, 3}
    assert dealt.undealt.min() >= 16
