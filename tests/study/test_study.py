"""Replays: against print, against enumeration, and their errors."""

import numpy as np
import pytest

from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.findings import SHOE_STEP
from betverdict.simulate import enumeration
from builders import (
    JACOBSONS_CUT,
    agrees,
    catalogue_bet,
    catalogue_study,
    evs_of,
    make_bet,
    oracle_of,
    study_of,
)

FLOAT_ROUNDING = 1e-12  # a cut that leaves one round has no sampling error


@pytest.mark.slow
def test_dragon_7_against_jacobson():
    study = catalogue_study("dragon-7")
    count = study.count_named("Jacobson's simple count")
    assert agrees(count.units_per_shoe, 0.597, 0.0005)
    assert agrees(count.bet_frequency, 0.0916, 0.00005)
    assert round(study.rounds_per_shoe, 1) == 81.3
    millionths = [round(1e6 * study.removal_effects[rank]) for rank in "A23456789T"]
    assert millionths == [498, -896, -1076, -2680, -2635, -3242, -3584, 5378, 4785, 863]
    assert study.verdict.label == "beatable"


@pytest.mark.slow
def test_21_plus_3_against_jacobson_and_watts():
    study = catalogue_study("21-plus-3", changes=JACOBSONS_CUT)
    assert agrees(study.oracle.units_per_100, 0.2748, 0.00005)
    assert agrees(study.count_named("Four suits").capture, 0.78, 0.005)
    assert agrees(study.count_named("Jacobson's suit spread").bet_frequency, 0.0353, 0.00005)
    assert round(study.rounds_per_shoe, 1) == 48.9
    assert study.table.statistic == "suit-squares"


@pytest.mark.slow
def test_pair_ceiling_against_jacobson():
    study = catalogue_study("baccarat-pair")
    assert agrees(study.oracle.units_per_shoe, 0.1877, 0.00005)
    assert study.count_named(study.verdict.count).capture.value == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["dragon-7", "21-plus-3", "baccarat-pair"])
def test_the_oracle_is_a_ceiling_and_payouts_agree_with_it(slug):
    study = catalogue_study(slug)
    assert all(
        count.units_per_shoe.value <= study.oracle.units_per_shoe.value + 1e-12 for count in study.counts
    )
    assert agrees(study.payout_gaps[0].per_bet, 0)
    assert study.own_cut.per_100("oracle").error == pytest.approx(study.oracle.units_per_100.error)
    assert study.own_cut.oracle_units_per_shoe.error == pytest.approx(study.oracle.units_per_shoe.error)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    "rules", ["", "burn = 1\nextra_round = true\n[rules]\ncards_per_round = 1\nburn_per_round = 1"]
)
def test_dealing_a_small_shoe_agrees_with_enumerating_it(monkeypatch, rules):
    bet = make_bet("draw", "2 2 2 2 7 7 7 7 9 9 K K K K", ("card1.rank + card2.rank > 19", 2.5), extra=rules)
    exact = study_of(bet)
    monkeypatch.setattr(enumeration, "MOST_STATES", 0)
    dealt = study_of(bet, shoes=30_000)
    assert (exact.enumerated, dealt.enumerated) == (True, False)
    assert agrees(dealt.oracle.bet_frequency, exact.oracle.bet_frequency.value)
    assert dealt.oracle.second_moment == pytest.approx(exact.oracle.second_moment, rel=0.02)
    for ours, theirs in zip(dealt.penetration, exact.penetration, strict=True):
        assert agrees(ours.oracle_units_per_shoe, theirs.oracle_units_per_shoe.value, FLOAT_ROUNDING)


@pytest.mark.usefixtures("quick_fit")
def test_one_pass_prices_every_cut_as_its_own_replay_would():
    deep = study_of(catalogue_bet("baccarat-pair"), shoes=500)
    shallow = study_of(catalogue_bet("baccarat-pair", "shoe.cards_behind_cut=40"), shoes=500)
    assert deep.penetration[40].oracle_units_per_shoe.value == pytest.approx(
        shallow.oracle.units_per_shoe.value
    )
    assert deep.penetration[40].oracle_units_per_shoe.error == pytest.approx(
        shallow.oracle.units_per_shoe.error
    )


@pytest.mark.usefixtures("quick_fit")
def test_the_seed_picks_the_shoes():
    bet = catalogue_bet("baccarat-pair")
    assert study_of(bet, shoes=500, seed=1).oracle != study_of(bet, shoes=500).oracle


@pytest.mark.slow
def test_shoes_follow_from_the_precision():
    study = study_of(catalogue_bet("dragon-7"), shoes=None, precision=0.03)
    win = study.count_named(study.best_count).units_per_100
    assert 0.02 < 1.96 * win.error / win.value <= 0.03
    assert study_of(catalogue_bet("dragon-tiger-tie"), shoes=None).settings.shoes == SHOE_STEP


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("when", "pays"), [("card1.color == red", -0.5), ("True", 0), ("card1.rank > 20", 5)]
)
@pytest.mark.slow
def test_a_bet_that_is_never_good_has_no_capture(when, pays):
    study = study_of(make_bet("draw", 4, (when, pays)), shoes=50)
    assert (study.verdict.label, study.verdict.count, study.oracle.bet_frequency.value) == (
        "unbeatable",
        None,
        0,
    )
    assert [count.capture for count in study.counts] == [None]


def test_the_cut_card_effect_spares_the_first_round():
    bet = make_bet("blackjack", 1, ("player.total == 20", 9), extra="cards_behind_cut = 26")
    oracle, shoe = oracle_of(bet), bet.table.shoe
    fresh = float(oracle.price_of(shoe.cards).ev)
    dealt = deal(shoe, oracle.game, shuffle(shoe, 40_000, np.random.default_rng(4)))
    evs = evs_of(oracle, dealt.states(oracle.classes))
    assert evs[dealt.rounds.start == 0] == pytest.approx(fresh)

    # Tens make short rounds, so an extra round before the cut comes when the tens have gone.
    played = dealt.reach > shoe.cards_behind_cut
    by_shoe = np.bincount(dealt.rounds.shoe[played], evs[played] - fresh)
    assert by_shoe.mean() < -10 * by_shoe.std() / len(by_shoe) ** 0.5


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_rounds_that_may_run_out_of_cards_do_not_bias_a_crowded_table():
    bet = make_bet("blackjack", 1, ("dealer.blackjack", 19), extra="[rules]\nseats = 6")
    study = study_of(bet, shoes=40_000)
    assert agrees(study.payout_gaps[0].per_bet, 0)
