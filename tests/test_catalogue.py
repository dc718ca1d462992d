"""Every bet in bets/, and some that are not there, against their published edges."""

from fractions import Fraction

import pytest

from betverdict.betfile.load import load_variants
from betverdict.model.bet import Bet
from builders import BETS, ROOT, catalogue_bet, make_bet, oracle_of, price_of

SLUGS = sorted(path.stem for path in BETS.glob("*.toml"))
REAL_BETS = [slug for slug in SLUGS if slug not in ("high-draw", "the-match")]


@pytest.mark.parametrize("slug", [slug for slug in REAL_BETS if isinstance(catalogue_bet(slug), Bet)])
def test_every_published_edge_rounds_from_ours(slug):
    variants = load_variants(BETS / f"{slug}.toml")
    oracle = oracle_of(variants[0])
    for bet in variants:
        for edge in (each for each in bet.published if each.measure == "house_edge" and not each.error):
            shoe = bet.table.shoe.with_decks(edge.decks or bet.table.shoe.decks)
            ours = -100 * oracle.price_of(shoe.cards).ev_with(bet.pay_table.pays)
            rounds_to_it = round(ours, -edge.figure.as_tuple().exponent) == Fraction(edge.figure)
            assert rounds_to_it == (edge.disputed is None), (bet.key, edge.figure, float(ours))


def test_the_online_table_at_six_decks():
    assert round(float(price_of(catalogue_bet("21-plus-3-online", "shoe.decks=6")).ev), 6) == -0.046210


def test_every_real_bet_has_notes():
    assert sorted(path.stem for path in (ROOT / "site_src/notes").glob("*.md")) == REAL_BETS


def edge_percent(*outcomes):
    return float(-100 * price_of(make_bet("draw", 6, *outcomes)).ev)


def test_casino_war_with_the_war_played_out():
    tie = "same_rank(card1, card2)"
    war = [(f"{tie} and card3.high > card4.high", 1), (f"{tie} and same_rank(card3, card4)", 2), (tie, -2)]
    assert round(edge_percent(("card1.high > card2.high", 1), *war), 4) == 2.3301


def test_red_dog_with_its_raise():
    spread = "abs(card1.high - card2.high) - 1"
    between = "min(card1.high, card2.high) < card3.high < max(card1.high, card2.high)"
    outcomes = [("same_rank(card1, card2, card3)", 11), (f"{spread} <= 0", "push")]
    outcomes += [(f"{between} and {spread} == {gap}", pays) for gap, pays in [(1, 5), (2, 4), (3, 2)]]
    outcomes += [(f"{between} and {spread} >= 7", 2), (between, 1), (f"{spread} >= 7", -2)]
    assert round(edge_percent(*outcomes), 2) == 2.80


def test_super_sevens():
    two, three = "card1.rank == 7 == card2.rank", "card1.rank == 7 and same_rank(card1, card2, card3)"
    outcomes = [(f"{three} and same_suit(card1, card2, card3)", 5000), (three, 500)]
    outcomes += [(f"{two} and same_suit(card1, card2)", 100), (two, 50), ("card1.rank == 7", 3)]
    assert round(edge_percent(*outcomes), 2) == 11.40
