"""Bets that are played together."""

import json
import shutil

import pytest

from betverdict.betfile.load import load_bet
from betverdict.errors import InputError
from builders import BETS, agrees, catalogue_bet, catalogue_study, study_of
from pages import Page, edit


@pytest.fixture
def combined(tmp_path):
    for slug in ("dragon-7", "panda-8", "dragon-7-panda-8", "over-13"):
        shutil.copy(BETS / f"{slug}.toml", tmp_path)
    return tmp_path / "dragon-7-panda-8.toml"


@pytest.mark.slow
def test_wins_add_up_on_the_same_shoes():
    both, *alone = (catalogue_study(slug) for slug in ("dragon-7-panda-8", "dragon-7", "panda-8"))
    assert both.ev == pytest.approx(sum(study.ev for study in alone))
    # The shoes are the same, so only the choice of rounds to price lies between them.
    apart = sum(each.oracle.units_per_shoe.value for each in alone)
    assert abs(both.oracle.units_per_shoe.value - apart) < both.oracle.units_per_shoe.error
    assert both.oracle.bet_frequency.value < sum(study.oracle.bet_frequency.value for study in alone)
    best = both.count_named(both.best_count)
    assert best.units_per_shoe.value == pytest.approx(
        sum(play.units_per_shoe.value for play in both.bet_by_bet)
    )
    assert agrees(both.count_named("Watts's two counts").capture, 0.87, 0.005)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_wins_add_up_exactly_where_every_round_is_priced():
    both, *alone = (
        study_of(catalogue_bet(slug), shoes=300) for slug in ("dragon-7-panda-8", "dragon-7", "panda-8")
    )
    apart = sum(each.oracle.units_per_shoe.value for each in alone)
    assert both.oracle.units_per_shoe.value == pytest.approx(apart)


@pytest.mark.slow
def test_the_joint_variance_counts_rounds_with_both_bets(run, site):
    """The same bet under two names has four times the second moment, not twice."""
    shutil.copy(site / "bets/high-draw.toml", site / "bets/twin.toml")
    (site / "bets/both.toml").write_text('format = 1\nname = "Both"\ncombine = ["high-draw", "twin"]')
    assert run("build", site, "--shoes", 400_000).code == 0
    both, one = (
        json.loads((site / f"public/bets/{slug}/study.json").read_text()) for slug in ("both", "twin")
    )
    assert both["oracle"]["second_moment"] == pytest.approx(4 * one["oracle"]["second_moment"], rel=0.01)
    page = Page(site / "public/bets/both/index.html")
    assert page.tags.count("section") == 8
    assert "Variance of a round" in page.text


def test_price_takes_a_combination_and_changes_every_shoe(run, combined):
    prices = [
        json.loads(
            run("price", combined.with_stem(slug), "--set", "shoe.decks=6", "--seen", "9 9", "--json").out
        )
        for slug in ("dragon-7-panda-8", "dragon-7", "panda-8")
    ]
    assert prices[0]["cards_left"] == 310
    assert prices[0]["ev"] == pytest.approx(prices[1]["ev"] + prices[2]["ev"])
    assert prices[0]["outcomes"] == prices[1]["outcomes"] + prices[2]["outcomes"]


@pytest.mark.parametrize(
    ("slug", "old", "new", "message"),
    [
        (
            "dragon-7-panda-8",
            '"panda-8"]',
            '"panda8"]',
            "no bet file 'panda8' beside this one; did you mean 'panda-8'?",
        ),
        ("dragon-7-panda-8", '"panda-8"]', '"../panda-8"]', "no bet file '../panda-8'"),
        ("dragon-7-panda-8", '"panda-8"]', '"dragon-7"]', "names the same bet twice"),
        ("dragon-7-panda-8", '"panda-8"]', '"dragon-7-panda-8"]', "is a combination itself"),
        ("dragon-7-panda-8", '"panda-8"]', '"over-13"]', "they differ in game"),
        ("dragon-7-panda-8", "combine", 'game = "baccarat"\ncombine', "game: unknown key"),
        (
            "dragon-7-panda-8",
            '"Watts\'s count"',
            '"Wats"',
            "count.1.counts: dragon-7 has no count named 'Wats'",
        ),
        ("panda-8", "= 14", "= 26", "they differ in shoe.cards_behind_cut"),
        ("panda-8", "25 to 1", "lots", "combine: panda-8.toml: outcome.1.pays"),
    ],
)
def test_faults(combined, slug, old, new, message):
    edit(combined.with_stem(slug), old, new)
    with pytest.raises(InputError) as error:
        load_bet(combined)
    assert message in str(error.value)
