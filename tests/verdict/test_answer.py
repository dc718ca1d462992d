"""The answer for another table, against a study of that table."""

import json

import pytest

from betverdict.model.findings import Request
from betverdict.study.engine import Engine
from betverdict.verdict.answer import answer, flat_table, later_triggers, usual_table
from builders import BETS, catalogue_bet, catalogue_study, quick_study, shared_cache

pytestmark = pytest.mark.slow


@pytest.fixture
def studied():
    with Engine(shared_cache(), 1) as engine:
        yield lambda slug, *changes: engine.study(catalogue_bet(slug, *changes), Request(precision=0.05))


def test_the_trigger_follows_the_table_as_it_does_in_a_study(studied):
    slug, changes = "pot-of-gold-split-fives", ("stake=25", "main_bet=25", "rounds_per_hour=70")
    usual, at_mine = studied(slug), studied(slug, *(f"scenario.{each}" for each in changes))
    mine = answer(usual, flat_table(usual)._replace(stake=25, main=25, pace=70))
    assert mine.label == at_mine.verdict.label == "beatable"
    assert mine.per_hour.value == pytest.approx(at_mine.dollars.headline.net_per_hour.value)
    assert mine.per_hour.value == pytest.approx(13.3, abs=3 * mine.per_hour.error)
    cards = [each.cards for each in (usual.count_named(usual.best_count), *later_triggers(usual))]
    assert cards[mine.trigger] == at_mine.verdict.steadiest.cards != usual.verdict.steadiest.cards
    most_money = answer(usual, flat_table(usual)._replace(stake=25, main=25, pace=70, most_money=True))
    assert mine.n0.value <= most_money.n0.value


def test_pot_of_gold_has_one_figure(studied):
    study = studied("pot-of-gold")
    found = answer(study, usual_table(study))
    result = study.dollars.headline if found.wins else study.dollars.oracle
    assert (found.label, found.per_hour) == (study.verdict.label, result.net_per_hour)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("unit", [5, 100])
def test_side_bets_keep_their_stakes_when_the_unit_moves(unit):
    with Engine(shared_cache(), 1) as engine:
        usual, moved = (
            engine.study(catalogue_bet("blackjack-with-side-bets", *changes), Request(shoes=2000))
            for changes in ((), (f"plan.1.unit={unit}",))
        )
    ours, theirs = answer(usual, usual_table(usual)._replace(stake=unit)), moved.plans[0].winnings
    assert ours.per_hour.value == pytest.approx(theirs.net_per_hour.value, rel=1e-4)
    assert ours.n0.value == pytest.approx(theirs.long_run.n0.value, rel=1e-3)


@pytest.mark.usefixtures("quick_fit")
def test_the_main_games_label_is_its_first_plans(run):
    command = "analyze", BETS / "blackjack-6-to-5.toml", "--shoes", 2000, "--json"
    study = json.loads(run(*command).out)
    assert study["verdict"]["label"] == study["plans"][0]["label"] == "unbeatable"
    assert study["verdict"]["back_counting"] in ("beatable", "marginal")
    assert quick_study("high-draw").verdict.back_counting is None


def test_9_over_7_gets_the_count_with_less_risk():
    study = catalogue_study("9-over-7")
    assert study.count_named(study.best_count).kind == "true-count"
    assert study.verdict.steadiest.n0.value < 32_000
