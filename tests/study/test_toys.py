"""Every figure of the six-card example, as an exact fraction."""

from fractions import Fraction

import pytest

from betverdict.site.example import row_units
from betverdict.text.formula import write_formula
from builders import catalogue_bet, catalogue_study, price_of, study_of


def fractions(text):
    return [None if word == "-" else Fraction(word) for word in text.split()]


@pytest.fixture
def high_draw():
    return catalogue_study("high-draw")


@pytest.fixture
def the_match():
    return catalogue_study("the-match")


def test_fresh_shoe(high_draw, the_match):
    assert [high_draw.price.ev, the_match.price.ev] == fractions("-1/15 -1/5")


def test_formulas(high_draw, the_match):
    assert write_formula(high_draw.polynomial.formula).text == "EV = 2.8 × k / n − 1"
    assert write_formula(the_match.polynomial.formula).text == "EV = 4 × Σ r(r−1) / (n(n−1)) − 1"


def test_effects_of_removal(high_draw, the_match):
    assert high_draw.exact_removal_effects == dict(zip("27K", fractions("14/75 14/75 -28/75"), strict=True))
    assert high_draw.removal_effects == pytest.approx({"2": 14 / 75, "7": 14 / 75, "K": -28 / 75})
    assert high_draw.count_named("Level 2 true count").cards[0].tags == {"2": 1, "7": 1, "K": -2}
    assert the_match.exact_removal_effects == the_match.removal_effects == {"2": 0, "7": 0, "K": 0}


def test_the_match_after_two_cards():
    assert [price_of(catalogue_bet("the-match"), seen).ev for seen in ("7 7", "2 K")] == fractions("1/3 -1/3")


def test_blind_bettor(high_draw, the_match):
    assert [study.blind_units_per_shoe.exact for study in (high_draw, the_match)] == fractions("-2/5 -1")


def test_oracle(high_draw, the_match):
    assert [study.oracle.bets_per_shoe.exact for study in (high_draw, the_match)] == fractions("11/5 1")
    assert [study.oracle.units_per_shoe.exact for study in (high_draw, the_match)] == fractions(
        "101/75 13/15"
    )
    assert [row_units(row) for row in high_draw.table.rows] == fractions("0 2/25 4/25 13/75 1/3 3/5")
    assert high_draw.oracle.units_per_shoe.error == 0


@pytest.mark.parametrize(("slug", "units"), [("high-draw", Fraction(31, 75)), ("the-match", Fraction(4, 15))])
def test_two_cards_cut_off(slug, units):
    whole = catalogue_study(slug)
    assert whole.penetration[2].oracle_units_per_shoe.exact == units
    assert round(100 * (1 - units / whole.oracle.units_per_shoe.exact)) == 69
    assert study_of(catalogue_bet(slug, "shoe.cards_behind_cut=2")).oracle.units_per_shoe.exact == units


def test_captures(high_draw, the_match):
    assert high_draw.count_named("Level 2 true count").capture.exact == 1
    captures = {count.name: count.capture.exact for count in the_match.counts}
    assert captures == {"Least-squares tags": 0, "Pair tally": 1, "Lopsided tags": Fraction(4, 13)}
    assert the_match.count_named(the_match.verdict.count).cards[0].trigger.threshold == 4


def test_high_draw_oracle_table(high_draw):
    by_kings_left = zip(
        *([cell and cell.ev.exact for cell in row.cells] for row in high_draw.table.rows), strict=True
    )
    assert [list(column) for column in by_kings_left] == [
        fractions("- - -1 -1 -1 -1"),
        fractions("- -11/25 -3/10 -1/15 2/5 9/5"),
        fractions("-1/15 3/25 2/5 13/15 9/5 -"),
    ]


def test_what_moves_each_toy(high_draw, the_match):
    assert high_draw.explained.ranks.value == pytest.approx(1)
    assert the_match.explained.ranks.value == 0
    assert the_match.explained.second_order.value == pytest.approx(1)
    assert the_match.explained.pairs.value == pytest.approx(1)


def test_the_match_is_steadiest_when_it_waits_for_a_sure_pair(the_match):
    """The last two cards pair one time in five, which is 3 units in every 30 rounds."""
    steadiest = the_match.verdict.steadiest
    assert steadiest.units_per_100.exact == 10
    assert steadiest.n0.value == pytest.approx((9 / 30 - 0.1**2) / 0.1**2)
    assert the_match.dollars.steadiest.long_run.bankroll.value == 0
