"""The dealing kernels, on stacked shoes."""

import numpy as np
import pytest

import reference
from betverdict.games.baccarat import BANKER_DRAWS, PLAYER_STOOD
from betverdict.model.cards import BY_RANK, DECK
from builders import dealt_from
from builders import first_blackjack_round as blackjack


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


def test_the_bet_is_on_the_first_seat():
    assert blackjack("K K 9 K K K") == (-1, 4)
    assert blackjack("K K 9 K K K", "seats = 2") == (1, 6)


def test_the_dealer_plays_on_when_the_bet_needs_the_cards():
    assert blackjack("K 7 6 5 K 2 9", when="dealer.bust") == (-1, 7)
    assert blackjack("K 7 6 5 K 2 9", when="dealer.blackjack") == (-1, 5)


@pytest.mark.parametrize(
    ("cards", "used"),
    [("K 9 K K 5", 5), ("A 9 K K 5", 5), ("K A 2 K 5", 5), ("K 9 6 K 5", 5), ("2 9 3 K 5 K", 6)],
    ids=["stands", "a natural", "the dealer's natural", "hits", "hits twice"],
)
def test_player3_is_dealt_for_the_bet_if_play_does_not_draw_it(cards, used):
    dealt = dealt_from("blackjack", cards + " K" * 12, "player3.rank == 5")
    assert (dealt.rounds.cards[dealt.game.slots.index("player3"), 0] // 4 + 1, dealt.rounds.start[1]) == (
        5,
        used,
    )


def test_a_bet_on_the_first_cards_stands_when_the_round_runs_out():
    dealt = dealt_from("blackjack", "2 9 3 K 2", "player.total == 5")
    assert (dealt.offered.tolist(), dealt.rounds.main_result.tolist()) == ([True], [0])


def test_seven_seats_do_not_read_past_the_end_of_the_shoe():
    dealt = dealt_from("blackjack", 1, "dealer.bust", "cards_behind_cut = 0\n[rules]\nseats = 7")
    assert set(np.bincount(dealt.rounds.shoe).tolist()) <= {1, 2, 3}
    assert dealt.undealt.min() >= 16
