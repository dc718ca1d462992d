"""Dollars and labels are arithmetic on a replay, so these tests make the replay up."""

from decimal import Decimal
from math import exp
from types import SimpleNamespace

import pytest

from betverdict.model.bet import Published, Scenario
from betverdict.model.findings import Cut, MainGame, Moments
from betverdict.model.record import Estimate
from betverdict.verdict.checks import check
from betverdict.verdict.labels import judge
from betverdict.verdict.money import winnings
from builders import catalogue_study

MAIN_GAME = MainGame(edge=Estimate(value=0.01, error=0), second_moment=0.9)
SCENARIO = Scenario(stake=100, main_bet=10, rounds_per_hour=80, main_edge=None)


def cut(cards, count, oracle, error=0.001):
    """Wins are per 100 rounds. The main bet costs 0.1 of them."""
    moments = Moments(bet_frequency=0.1, second_moment=3, main_product=0.05)
    return Cut(
        cards_behind_cut=cards,
        rounds_per_shoe=100,
        oracle_units_per_shoe=Estimate(value=oracle, error=error),
        count_units_per_shoe=Estimate(value=count, error=error),
        oracle_units_per_100=Estimate(value=oracle, error=error),
        count_units_per_100=Estimate(value=count, error=error),
        oracle=moments,
        count=moments,
    )


def verdict(*cuts, scenario=SCENARIO, fitting_cuts=()):
    replay = SimpleNamespace(
        own_cut=cuts[0],
        cards_behind_cut=cuts[0].cards_behind_cut,
        penetration=cuts,
        fitting_cuts=fitting_cuts,
        main_game=MAIN_GAME,
        best_count="C",
    )
    return judge(replay, scenario)


def test_dollars_and_the_long_run():
    result = winnings(cut(14, 0.7, 0.9), "count", SCENARIO, MAIN_GAME)
    variance = 3 + 0.1**2 * 0.9 + 2 * 0.1 * 0.05 - 0.006**2
    assert (result.gross_per_hour.value, result.net_per_hour.value) == pytest.approx((56, 48))
    assert result.long_run.n0.value == pytest.approx(variance / 0.006**2)
    assert result.long_run.score.value == pytest.approx(1e6 / result.long_run.n0.value)
    assert exp(-2 * result.long_run.bankroll.value / 100 * 0.006 / variance) == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("count", "oracle", "error", "label", "recommended"),
    [
        (0.7, 0.9, 0.001, "beatable", "C"),
        (0.3, 0.9, 0.001, "marginal", "C"),
        (0.105, 0.9, 0.001, "computer-only", None),
        (0.2, 0.9, 0.07, "computer-only", None),
        (0.05, 0.105, 0.001, "unbeatable", None),
    ],
)
def test_labels(count, oracle, error, label, recommended):
    result = verdict(cut(14, count, oracle, error))
    assert (result.label, result.count) == (label, recommended)


@pytest.mark.parametrize(
    ("way", "mean_main_bet", "mean_square", "when_betting"),
    [("sitting-out", 0.01, 0.001, 0.1), ("capped", 0.19, 0.109, 1)],
)
def test_other_ways_to_make_the_main_bet(way, mean_main_bet, mean_square, when_betting):
    result = winnings(cut(14, 0.7, 0.9), "count", SCENARIO, MAIN_GAME, way)
    mean = 0.007 - 0.01 * mean_main_bet
    assert result.net_per_100.value == pytest.approx(100 * mean)
    variance = 3 + mean_square * 0.9 + 2 * when_betting * 0.05 - mean**2
    assert result.long_run.n0.value == pytest.approx(variance / mean**2)


def test_a_close_call_names_the_other_label():
    assert verdict(cut(14, 0.55, 0.9, error=0.01)).close_to == "marginal"
    assert verdict(cut(14, 0.7, 0.9, error=0.01)).close_to is None


def test_the_cut_at_which_a_count_dies_is_chosen_on_the_fitting_shoes():
    replayed, fitting = (cut(14, 0.7, 0.9), cut(15, 0.1, 0.5)), (cut(15, 0.12, 0.5), cut(16, 0.1, 0.4))
    assert verdict(*replayed, fitting_cuts=fitting).dies_at == 16
    assert verdict(cut(14, 0, 0), fitting_cuts=fitting).dies_at is None


@pytest.mark.parametrize(("error", "status"), [("0.1", "matches"), ("0.05", "differs")])
def test_a_simulated_edge_matches_within_its_errors(error, status):
    published = Published("house_edge", Decimal("6.90"), "A source", error=Decimal(error))
    assert check(published, catalogue_study("high-draw"), longer_look=None).status == status


def test_a_good_main_bet_does_not_make_a_side_bet_win():
    generous = Scenario(stake=100, main_bet=100, rounds_per_hour=80, main_edge=-0.01)
    assert verdict(cut(14, 0, 0), scenario=generous).label == "unbeatable"


@pytest.mark.parametrize(
    ("measure", "figure", "disputed", "status"),
    [
        ("house_edge", "6.666", None, "matches"),
        ("house_edge", "6.665", None, "differs"),
        ("house_edge", "6.70", None, "differs"),
        ("house_edge", "6.7", None, "matches"),
        ("house_edge", "5", "a misprint", "disputed"),
        ("units_per_shoe", "1.38", None, "matches"),
        ("units_per_shoe", "1.39", None, "differs"),
    ],
)
def test_when_a_published_figure_matches(measure, figure, disputed, status):
    published = Published(measure, Decimal(figure), "A source", disputed=disputed)
    assert check(published, catalogue_study("high-draw"), longer_look=None).status == status
