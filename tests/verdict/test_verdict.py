"""Dollars and labels are arithmetic on a replay, so these tests make the replay up."""

from dataclasses import replace
from decimal import Decimal
from math import exp, hypot
from types import SimpleNamespace

import pytest

from betverdict.model.bet import Published, Scenario
from betverdict.model.count_cards import AlwaysCard, TagCard, Trigger
from betverdict.model.findings import AtCut, Cut, MainGame
from betverdict.model.record import Estimate
from betverdict.verdict.checks import check
from betverdict.verdict.labels import dying_cut, judge
from betverdict.verdict.money import winnings
from betverdict.verdict.triggers import steadiest_of
from builders import catalogue_study

MAIN_GAME = MainGame(edge=Estimate(value=0.01, error=0), second_moment=0.9)
SCENARIO = Scenario(stake=100, main_bet=10, rounds_per_hour=80, main_edge=None)


def cut(cards, count, oracle, error=0.001):
    """Wins are per 100 rounds. The main bet costs 0.1 of them."""
    return Cut(
        cards_behind_cut=cards,
        rounds_per_shoe=100,
        oracle_units_per_shoe=Estimate(value=oracle, error=error),
        count_units_per_shoe=Estimate(value=count, error=error),
        oracle=AtCut(oracle, error, 0.1, 3, 0.05, 0),
        count=AtCut(count, error, 0.1, 3, 0.05, 0),
    )


def card(threshold):
    return TagCard(kind="true-count", tags={"A": 1, "K": -1}, trigger=Trigger(threshold=threshold))


def later(threshold, fitting, replayed=None):
    """Each result is a win per 100 rounds, and a second moment."""
    on_fitting_shoes, at_cut = (
        AtCut(units, 0.001, 0.05, second, 0, 0) for units, second in (fitting, replayed or fitting)
    )
    return SimpleNamespace(
        cards=(card(threshold),),
        on_fitting_shoes=on_fitting_shoes,
        by_cut={14: at_cut},
        units_per_100=Estimate(value=at_cut.units_per_100, error=at_cut.error),
    )


def replay_of(*cuts, fitting_cuts=(), later_triggers=(), cards=None, edge_shift=0):
    best = SimpleNamespace(name="C", cards=cards or (card(2),), units_per_100=cuts[0].per_100("count"))
    return SimpleNamespace(
        own_cut=cuts[0],
        cards_behind_cut=cuts[0].cards_behind_cut,
        fitting_own_cut=cuts[0],
        fitting_cuts=fitting_cuts,
        later_triggers=later_triggers,
        main_game=MAIN_GAME,
        main_edge_shift=Estimate(value=edge_shift, error=0),
        best_count="C",
        count_named={"C": best}.get,
        ev=-0.05,
        counts=(),
        offered=Estimate(value=1, error=0),
        oracle=SimpleNamespace(units_per_100=cuts[0].per_100("oracle")),
        least_cut_covered=0,
        shuffled_after=None,
    )


def verdict(*cuts, scenario=SCENARIO, **more):
    replay = replay_of(*cuts, **more)
    fitted = [
        {14: each} for each in (cuts[0].count, *(each.on_fitting_shoes for each in replay.later_triggers))
    ]
    steadier = (None, *replay.later_triggers)[steadiest_of(fitted, 14, scenario, MAIN_GAME)]
    return judge(SimpleNamespace(scenario=scenario), replay, steadier)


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


@pytest.mark.parametrize(("way", "added"), [("every-round", 0), ("sitting-out", 0.01), ("capped", 0.09)])
def test_only_what_is_staked_on_the_rounds_bet_meets_their_edge(way, added):
    usual, shifted = (
        winnings(cut(14, 0.7, 0.9), "count", SCENARIO, MAIN_GAME, way, edge_shift=shift).net_per_100
        for shift in (Estimate(value=0, error=0), Estimate(value=0.02, error=0.003))
    )
    assert usual.value - shifted.value == pytest.approx(100 * added * 0.02)
    assert shifted.error == pytest.approx(hypot(usual.error, 100 * added * 0.003))


def test_a_dearer_raise_kills_the_count_sooner():
    fitting = (cut(15, 0.3, 0.5), cut(16, 0.15, 0.4), cut(17, 0.1, 0.4))
    usual, dearer = (
        replay_of(cut(14, 0.7, 0.9), fitting_cuts=fitting, edge_shift=each) for each in (0, 0.02)
    )
    assert [dying_cut(each, "count", SCENARIO, "capped") for each in (usual, dearer)] == [16, 15]
    assert dying_cut(dearer, "count", SCENARIO) == 17


def test_the_steadiest_trigger_is_chosen_on_the_fitting_shoes_and_reported_from_the_replay():
    triggers = (later(3, (0.48, 2), replayed=(0.48, 0.5)), later(4, (0.4, 1), replayed=(0.39, 1.1)))
    assert verdict(cut(14, 0.5, 0.9)).label == "marginal"
    result = verdict(cut(14, 0.5, 0.9), later_triggers=triggers)
    steadiest = result.steadiest
    assert (result.label, steadiest.trigger.threshold, steadiest.cards) == ("beatable", 4, (card(4),))
    assert steadiest.units_per_100.value == 0.39
    assert steadiest.n0.value == pytest.approx((1.1 + 0.1**2 * 0.9) / 0.0029**2 - 1)


@pytest.mark.parametrize(("main_bet", "threshold"), [(0, 6), (10, 4), (35, 2)])
def test_a_dearer_main_bet_leaves_less_room_to_wait(main_bet, threshold):
    triggers, scenario = (later(4, (0.4, 1)), later(6, (0.2, 0.2))), replace(SCENARIO, main_bet=main_bet)
    result = verdict(cut(14, 0.5, 0.9), later_triggers=triggers, scenario=scenario)
    assert result.steadiest.trigger.threshold == threshold


@pytest.mark.parametrize(("units", "threshold"), [(0.009, 2), (0.011, 9)])
def test_the_steadiest_trigger_must_make_the_least_win(units, threshold):
    triggers, scenario = (later(9, (units, 1e-5)),), replace(SCENARIO, main_bet=0)
    result = verdict(cut(14, 0.5, 0.9), later_triggers=triggers, scenario=scenario)
    assert result.steadiest.trigger.threshold == threshold


@pytest.mark.parametrize(("main_bet", "replayed"), [(10, (0.05, 1)), (0, (0, 0))])
def test_a_steadiest_trigger_that_fails_in_the_replay_is_not_swapped(main_bet, replayed):
    triggers, scenario = (later(4, (0.6, 1), replayed),), replace(SCENARIO, main_bet=main_bet)
    result = verdict(cut(14, 0.7, 0.9), later_triggers=triggers, scenario=scenario)
    assert (result.label, result.count, result.steadiest.n0) == ("marginal", "C", None)


def test_whether_a_count_wins_stays_with_its_own_trigger():
    result = verdict(cut(14, 0.2, 0.9, error=0.07), later_triggers=(later(4, (0.19, 0.05)),))
    assert (result.label, result.steadiest) == ("computer-only", None)


def test_a_close_call_goes_by_the_steadiest_trigger():
    assert verdict(cut(14, 0.55, 0.9, error=0.01), later_triggers=(later(4, (0.5, 1)),)).close_to is None


@pytest.mark.parametrize("cards", [(AlwaysCard(),), (card(2), card(3))])
def test_cards_with_no_single_trigger(cards):
    steadiest = verdict(cut(14, 0.7, 0.9), cards=cards).steadiest
    assert (steadiest.trigger, steadiest.cards) == (None, cards)


@pytest.mark.slow
def test_dragon_7_catches_up_with_luck_in_100_000_rounds():
    study = catalogue_study("dragon-7")
    assert study.verdict.steadiest.n0.value <= 100_000
    assert study.verdict.steadiest.n0.value < study.dollars.count.long_run.n0.value


def test_a_study_sets_the_steadiest_trigger_apart():
    study = catalogue_study("high-draw")
    assert [each.cards for each in study.later_triggers] == [study.verdict.steadiest.cards]
    assert (study.fitting_own_cut, study.fitting_cuts) == (None, ())
    assert study.dollars.steadiest.long_run.n0 == study.verdict.steadiest.n0
