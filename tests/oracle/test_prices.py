"""Exact prices against figures in print and figures worked by hand."""

from fractions import Fraction
from math import comb, perm

import pytest

from betverdict.errors import InputError
from builders import catalogue_bet, make_bet, oracle_of, price_of


def edge_percent(bet):
    return float(-100 * price_of(bet).ev)


def test_baccarat_outcome_counts_digit_for_digit():
    price = price_of(catalogue_bet("baccarat-banker"))
    deals = perm(416, 6)
    assert deals == 4_998_398_275_503_360
    assert [chance * deals for chance in (*price.probabilities, price.losing_probability)] == [
        2_292_252_566_437_888,
        475_627_426_473_216,
        2_230_518_282_592_256,
    ]


def test_pair_edge():
    assert price_of(catalogue_bet("baccarat-pair")).ev == Fraction(12 * 31, 415) - 1


def test_three_card_poker_hands_in_six_decks():
    cards = "(player1, player2, up)"
    hands = [f"same_rank{cards} and same_suit{cards}", f"straight{cards} and same_suit{cards}"]
    hands += [f"same_rank{cards}", f"straight{cards}", f"same_suit{cards}"]
    price = price_of(make_bet("blackjack", 6, *((hand, 9) for hand in hands)))
    assert [chance * comb(312, 3) for chance in price.probabilities] == [1040, 10368, 25272, 155520, 292896]
    assert price_of(make_bet("blackjack", 2, (hands[0], 100))).probabilities == (0,)


def test_perfect_pair_on_either_baccarat_hand():
    either = " or ".join(f"same_rank({h}1, {h}2) and same_suit({h}1, {h}2)" for h in ("player", "banker"))
    assert round(edge_percent(make_bet("baccarat", 8, (either, 25))), 4) == 13.0294


def test_a_rare_pair_on_either_hand_needs_no_term_for_each_way_to_miss_it():
    hands = [f"same_rank({h}1, {h}2) and same_suit({h}1, {h}2)" for h in ("player", "banker")]
    bet = make_bet("baccarat", 8, (" and ".join(hands), 200), (" or ".join(hands), 25))
    one = Fraction(7, 415)
    both = one * Fraction(6 * 5 + 51 * 8 * 7, 414 * 413)
    assert price_of(bet).probabilities == (both, 2 * (one - both))
    assert len(oracle_of(bet).polynomial.terms) == 52 + 2 * comb(53, 2)


def test_a_long_polynomial_that_overlaps_would_not_shorten_is_still_priced():
    hands = [f"not (same_rank({h}1, {h}2) and same_suit({h}1, {h}2))" for h in ("player", "banker")]
    both = Fraction(7, 415) * Fraction(6 * 5 + 51 * 8 * 7, 414 * 413)
    assert price_of(make_bet("baccarat", 8, (" or ".join(hands), 1))).probabilities == (1 - both,)


@pytest.mark.parametrize(
    ("cards", "is_straight"), [("A 2 3", 1), ("J Q K", 1), ("Q K A", 1), ("K A 2", 0), ("5 5 6", 0)]
)
def test_straights(cards, is_straight):
    assert price_of(make_bet("draw", cards, ("straight(card1, card2, card3)", 1))).probabilities == (
        is_straight,
    )


def test_a_suited_pair_with_a_suited_card_is_a_flush():
    bet = make_bet(
        "draw", "7h 7h 9h", ("same_rank(card1, card2, card3)", 30), ("same_suit(card1, card2, card3)", 5)
    )
    assert price_of(bet).probabilities == (0, 1)


@pytest.mark.parametrize(("cards", "total"), [("A A A 6", 19), ("5 A A 5", 12), ("T A A", 12)])
def test_totals_with_several_aces(cards, total):
    names = ", ".join(f"card{number + 1}" for number in range(len(cards.split())))
    assert price_of(make_bet("draw", cards, (f"total({names}) == {total}", 1))).probabilities == (1,)


@pytest.mark.parametrize(
    "when", ["player3.value != 5", "banker3.value not in (5,)", "max(player3.value, 3) > 0"]
)
def test_a_third_card_that_is_not_drawn_makes_a_comparison_false(when):
    only_naturals = "9 9 9 9 9 9"
    assert price_of(make_bet("baccarat", only_naturals, (when, 1))).probabilities == (0,)
    assert price_of(make_bet("baccarat", only_naturals, (f"not {when}", 1))).probabilities == (1,)


def test_one_card_left_of_312():
    all_but_one = " ".join(rank for rank in "A23456789TJQK" for _ in range(24))[:-2]
    price = price_of(make_bet("draw", 6, ("card1.rank == K", 11)), all_but_one)
    assert (price.cards_left, price.ev) == (1, 11)
    with pytest.raises(InputError, match="may need 2 cards, and the shoe is down to 1"):
        price_of(make_bet("draw", 6, ("same_rank(card1, card2)", 11)), all_but_one)


def test_a_dealer_who_may_run_out_of_cards_has_no_price():
    assert price_of(make_bet("blackjack", "K K K K 6", ("dealer.bust", 1))).probabilities == (Fraction(2, 5),)
    with pytest.raises(InputError, match="no price"):
        price_of(make_bet("blackjack", "2 2 2 3 3 K", ("dealer.bust", 1)))


@pytest.mark.slow
def test_a_line_by_suit_may_follow_a_line_on_the_dealers_whole_hand():
    lines = ["dealer.bust", "player.total == 20", "same_suit(player1, player2)"]
    bust, twenty, suited = price_of(make_bet("blackjack", 6, *((line, 1) for line in lines))).probabilities
    by_value = price_of(make_bet("blackjack", 6, *((line, 1) for line in lines[:2]))).probabilities
    assert (bust, twenty) == by_value
    # Two given values are suited 1 time in 4, and two cards of one value a little less often.
    is_pair = "not dealer.bust and player.total != 20 and player1.value == player2.value"
    (pair,) = price_of(make_bet("blackjack", 6, (is_pair, 1))).probabilities
    assert suited == (1 - bust - twenty - pair) / 4 + pair * Fraction(5, 23)


@pytest.mark.slow
def test_two_three_card_hands_tie():
    first, second = ([f"card{number}" for number in hand] for hand in ("123", "456"))
    ranks = [", ".join(f"{card}.rank" for card in hand) for hand in (first, second)]
    tests = [f"{fold}({ranks[0]}) == {fold}({ranks[1]})" for fold in ("min", "max")]
    tests.append(" == ".join(each.replace(",", " +") for each in ranks))
    tests.append(" == ".join(f"same_suit({', '.join(hand)})" for hand in (first, second)))
    price = price_of(make_bet("draw", 1, (" and ".join(tests), 800)))
    assert price.probabilities == (Fraction(450_528, 407_170_400),)


def test_a_bet_past_the_limit_is_refused():
    cards = [f"card{number}" for number in range(1, 7)]
    when = f"({' + '.join(f'{card}.rank * ({card}.suit == card1.suit)' for card in cards)}) % 7 == 0"
    with pytest.raises(InputError, match="too large to price exactly"):
        price_of(make_bet("draw", 8, (when, 6)))
