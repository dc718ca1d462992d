"""The house's defences: each holds a refitted counter, and is the mildest that does."""

import json
import random
import re
import shlex
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import betverdict
from betverdict.betfile.load import parse_bet
from betverdict.house.protect import protect
from betverdict.model.bet import Scenario
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.study.engine import Engine
from betverdict.verdict import house_costs
from betverdict.verdict.protection import LEVERS
from builders import BETS, bet_text, catalogue_bet, shared_folder, toy_site, write
from felt_bets import write_felt_bet
from pages import Page, edit

# One clear step milder.
MILDER = {
    "cut": lambda cards: cards - 13,
    "last_round": lambda rounds: rounds + 4,
    "max_bet": lambda dollars: round(1.2 * dollars),
    "main_bet": lambda dollars: round(0.85 * dollars),
    "pays": lambda pays: pays + 1 if pays > 5 else 1.2 * pays,
}


def engine():
    return Engine(Cache(shared_folder() / "house"), 1)


@cache
def measures_of(slug, target=5):
    bet = catalogue_bet(slug)
    with engine() as opened:
        return protect(bet, opened.study(bet, Request()), target, opened).found.measures


def refitted(slug, changes):
    with engine() as opened:
        return opened.study(catalogue_bet(slug, *changes), Request(seed=1)).dollars.count.net_per_hour


@pytest.mark.slow
@pytest.mark.parametrize("lever", LEVERS)
@pytest.mark.parametrize("slug", ["dragon-7", "lucky-lucky"])
def test_each_measure_holds_a_refitted_counter_and_a_step_milder_does_not(slug, lever):
    (measure,) = (each for each in measures_of(slug) if each.lever == lever)
    held = refitted(slug, measure.set)
    assert max(held.value, measure.counter_per_hour.value) <= 5
    assert held.value == pytest.approx(measure.counter_per_hour.value, abs=2)
    milder = [f"{change.partition('=')[0]}={MILDER[lever](measure.value):g}" for change in measure.set]
    assert refitted(slug, milder).value > 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "target", "levers"),
    [
        ("over-under-13", 20, {"cut", "last_round", "max_bet", "main_bet"}),
        ("baccarat-pair", 3, set(LEVERS)),
        ("insurance", 2, {"cut", "last_round", "max_bet", "pays"}),
    ],
)
def test_other_kinds_of_bet(slug, target, levers):
    measures = measures_of(slug, target)
    assert {each.lever for each in measures} == levers
    assert [each.house_cost for each in measures] == sorted(each.house_cost for each in measures)
    for measure in measures:
        catalogue_bet(slug, *measure.set)
    (cut,) = (each for each in measures if each.lever == "cut")
    assert 0.4 * target < refitted(slug, cut.set).value <= target


@pytest.mark.slow
@pytest.mark.usefixtures("run")
def test_under_a_cap_a_lower_limit_is_paid_at_better_odds(tmp_path):
    path, changes = write_felt_bet(tmp_path, "capped-ladies"), ["scenario.stake=100", "scenario.main_bet=0"]
    found = betverdict.protect(betverdict.load_bet(path, changes=changes), target=3)
    (limit,) = (each for each in found.measures if each.lever == "max_bet")
    held = betverdict.analyze(betverdict.load_bet(path, changes=[*changes, *limit.set]), seed=1)
    assert 2 < held.dollars.count.net_per_hour.value <= 3


@pytest.mark.usefixtures("quick_fit")
def test_a_small_shoe_is_worked_out_exactly(run):
    path = BETS / "high-draw.toml"
    found = json.loads(run("protect", path, "--target", "$500", "--json").out)
    assert found["measures"]
    for measure in found["measures"]:
        study = json.loads(run("analyze", path, *(f"--set={each}" for each in measure["set"]), "--json").out)
        assert measure["counter_per_hour"] == pytest.approx(
            {"value": study["dollars"]["oracle"]["net_per_hour"]["value"], "error": 0}, abs=0.01
        )
        assert measure["counter_per_hour"]["value"] <= 500
    safe = run("protect", path, "--target", "999999")
    assert "needs no defence" in " ".join(safe.out.split())
    assert "--target: " in run("protect", path, "--target", "lots").err


def test_the_costs_follow_the_stated_model():
    scenario = Scenario(100, 10, 80, None, shuffle_minutes=6, typical_stake=15, typical_main_bet=30)
    assert house_costs.of_a_cut(40, 80, scenario) == pytest.approx(1 - (40 / 36) / (80 / 66))
    assert house_costs.of_a_cut(40, 80, replace(scenario, shuffle_minutes=0)) == 0
    spread = np.random.default_rng(0).lognormal(0, 1, 400_000)
    over = 1 - (15 * spread).clip(max=25).sum() / (15 * spread).clip(max=100).sum()
    assert house_costs.of_a_limit(25, scenario) == pytest.approx(over, abs=0.003)
    gone = 1 - (30 * spread >= 50).sum() / (30 * spread >= 10).sum()
    assert house_costs.of_a_main_bet(50, scenario) == pytest.approx(gone, abs=0.003)
    assert house_costs.of_a_higher_edge(0.02, scenario) == pytest.approx(1 - 0.97**2)
    changed = catalogue_bet("dragon-7", "scenario.lost_per_point=10%", "scenario.shuffle_minutes=0").scenario
    assert (changed.lost_per_point, changed.shuffle_minutes) == (0.1, 0)


@pytest.mark.usefixtures("quick_fit")
def test_a_page_gives_what_protect_does(run, tmp_path):
    site = toy_site(tmp_path / "site")
    run("build", site)
    page = Page(site / "public/bets/the-match/index.html")
    found = betverdict.protect(site / "bets/the-match.toml")
    assert ("for-the-house" in page.ids, len(found.measures) > 1) == (True, True)
    costs = " .*".join(f"{each.house_cost:.0%}" for each in found.measures)
    assert re.search(f"the cheapest first .*{costs}", page.text)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_the_report_stands_alone_and_says_how_to_make_it_again(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "it's mine.toml").write_bytes((BETS / "lucky-6.toml").read_bytes())
    edit(path, 'name = "Lucky 6"', 'name = "Lucky </style><script>6"')
    result = run(
        "report", path, "--out", "first.html", "--target", 8, "--set", "shoe.cards_behind_cut=20", "--json"
    )
    page = Page(tmp_path / "first.html")
    assert not {"script", "img", "form"} & set(page.tags)
    assert [link for link in page.links if not link.startswith(("#", "data:", "https://"))] == []
    for words in (
        "The rules",
        "Big Tiger",
        "Blackjack, with a count",
        "The bets come late",
        "Close the bet after",
    ):
        assert words in page.text
    assert json.loads(result.out)["target"] == 8
    assert run(*shlex.split(re.search(r"and run betverdict (.*?) with betverdict", page.text)[1])).code == 0
    assert (tmp_path / "report.html").read_bytes() == (tmp_path / "first.html").read_bytes()
    assert "is not the name of an HTML file" in run("report", path, "--out", path).err
    write(tmp_path / "mine.html", "<p>A report for the house, in my own words.")
    assert "is not a betverdict report" in run("report", path, "--out", "mine.html").err
    assert (tmp_path / "mine.html").read_text().endswith("my own words.")
    assert run("report", path, "--out", "first.html", "--target", 9).code == 0
    assert "--target 9" in Page(tmp_path / "first.html").text


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    "slug", ["over-under-13", "dragon-tiger-tie", "war-blackjack", "blazing-7s", "the-match"]
)
def test_every_kind_of_file_has_a_report(run, tmp_path, slug):
    assert run("report", BETS / f"{slug}.toml", "--out", tmp_path / "report.html").code == 0
    assert "The defences" in Page(tmp_path / "report.html").text


@pytest.mark.usefixtures("quick_fit")
def test_another_pay_table_is_protected_as_itself(run, tmp_path):
    text = (BETS / "high-draw.toml").read_text(encoding="utf-8")
    (path := tmp_path / "mine.toml").write_text(
        f'{text}\n[[pay_table]]\nname = "Rich"\npays = [1.9]\n', encoding="utf-8"
    )
    flags = ("--pay-table", "Rich", "--json")
    found = json.loads(run("protect", path, "--target", 500, *flags).out)
    assert "pays" in {measure["lever"] for measure in found["measures"]}
    for measure in found["measures"]:
        study = json.loads(run("analyze", path, *(f"--set={each}" for each in measure["set"]), *flags).out)
        held = study["dollars"]["oracle"]["net_per_hour"]["value"]
        assert measure["counter_per_hour"]["value"] == pytest.approx(held, abs=0.01)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_cut_for_other_decks_is_not_moved_again():
    bet = betverdict.load_bet(BETS / "over-13.toml", decks=2)
    (cut,) = (each for each in betverdict.protect(bet, target=50).measures if each.lever == "cut")
    shoe = betverdict.load_bet(BETS / "over-13.toml", decks=2, changes=cut.set).table.shoe
    assert (shoe.decks, shoe.cards_behind_cut) == (2, cut.value)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_report_names_its_changes_and_prices_no_revenue_that_is_not_there(run, tmp_path):
    out = tmp_path / "report.html"
    run("report", BETS / "dragon-7.toml", "--set", "outcome.1.pays=45", "--out", out)
    text = Page(out).text
    assert "Changed from the file: outcome.1.pays=45" in text
    assert "the house has no edge here" in text
    assert "revenue" not in text


def assert_every_measure_holds(path, target=5, **which):
    found = betverdict.protect(betverdict.load_bet(path, **which), target=target)
    for measure in found.measures:
        study = betverdict.analyze(betverdict.load_bet(path, changes=measure.set, **which), seed=0)
        counters = [study.dollars.count.net_per_hour] if study.best_count else []
        counters += [study.dollars.net_per_hour(study.team.units_per_100)] if study.team else []
        assert all(each.value <= target for each in counters), measure
    return {measure.lever: measure.value for measure in found.measures}


RANDOM_LINES = {
    "blackjack": (
        "same_suit(player1, player2) and player1.rank + player2.rank == 25",
        "player1.rank == 7 and player2.rank == 7",
        "player.total == 20",
        "same_suit(player1, player2)",
        "up.value == 1 and player.total == 21",
    ),
    "baccarat": (
        "player.total == banker.total and player.total >= 7",
        "same_rank(player1, player2)",
        "banker.cards == 3 and banker.total == 8",
        "player.natural and banker.natural",
        "player.cards == 3 and banker.cards == 3",
    ),
}


def random_bet(seed):
    """Two lines that share a return of about 95%."""
    rng = random.Random(seed)
    game = rng.choice(sorted(RANDOM_LINES))
    lines, decks = (
        [RANDOM_LINES[game][each] for each in sorted(rng.sample(range(5), 2))],
        rng.choice([1, 2, 4]),
    )
    chances = [
        each.probability
        for each in betverdict.price(
            parse_bet(bet_text(game, decks, *zip(lines, (1, 1), strict=True)), "test")
        ).outcomes
    ]
    first = rng.uniform(0.2, 0.5)
    pays = [
        round(share / chance - 1, 1) for share, chance in zip((first, 0.95 - first), chances, strict=True)
    ]
    return bet_text(game, decks, *zip(lines, pays, strict=True))


@pytest.mark.slow
@pytest.mark.usefixtures("run", "quick_fit")
@pytest.mark.parametrize("seed", range(12))
def test_every_measure_holds_on_a_random_bet(tmp_path, seed):
    write(path := tmp_path / "mine.toml", random_bet(seed))
    now = betverdict.protect(path, target=10**6).counter_per_hour.value
    assert len(assert_every_measure_holds(path, target=max(1, round(now / 3)))) >= 2


@pytest.mark.slow
@pytest.mark.usefixtures("run")
def test_a_lower_pay_may_call_for_another_kind_of_count(tmp_path):
    assert assert_every_measure_holds(BETS / "royal-match.toml", decks=1)["pays"] < 20
    six_cards = ("player.cards == 3 and banker.cards == 3", "8 to 1")
    write(path := tmp_path / "mine.toml", bet_text("baccarat", 1, six_cards, extra="cards_behind_cut = 2"))
    assert assert_every_measure_holds(path)["pays"] < 1.5
