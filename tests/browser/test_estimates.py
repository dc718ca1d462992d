"""The verdict that the browser estimates, against the engine's for the file that the page then gives."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from betverdict.betfile.load import load_bet
from betverdict.counts.play import bets
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import DECK
from betverdict.model.strategy import ALWAYS, Count, Threshold, count_of
from builders import evs_of, oracle_of, study_of
from pages import press, shown, violations, wait_for_tools

TABLES = [
    ("dragon-7", {"pays-1": "42 to 1", "decks": "6"}),
    ("dragon-7", {"pays-1": "35"}),
    ("panda-8", {"pays-1": "27 to 1", "decks": "4"}),
    ("21-plus-3", {"pays-1": "30", "decks": "3"}),
    ("baccarat-pair", {"pays-1": "11.5", "decks": "6"}),
    ("perfect-pair-baccarat", {"pays-1": "26", "decks": "7"}),
    ("insurance", {"pays-1": "2.1", "decks": "4"}),
    ("bust-bonus", {"pays-3": "13 to 10", "decks": "6"}),
    ("blazing-7s", {"meter": "15,000", "decks": "8"}),
    ("capped-ladies", {"pays-5": "5", "decks": "4"}),
    ("pairs", {"pays-1": "60", "pays-2": "7 to 2", "decks": "5"}),
    ("third-card", {"pays-1": "0.45", "decks": "2"}),
]
KEEP_THE_ANSWER = """() => {
    window.Worker = class extends Worker {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data: { statistic, tried } }) => {
                window.card = statistic && { ...statistic, triggers: Object.fromEntries(tried[0].triggers) };
            });
        }
    };
}"""
ALWAYS_MET = -150


def estimated(tool):
    expect(tool.locator('.estimate[aria-busy="false"]')).to_be_visible(timeout=120_000)
    return tool.locator(".estimate")


def figures_in(page, name):
    text = shown(page.locator("#your-table"), name).text_content()
    return [float(each) for each in re.findall(r"-?[\d.]+", re.sub("[$,]", "", text).replace("−", "-"))]


def as_a_count(kind, groups, tags, step, triggers):
    thresholds = {
        name: round(step * (-9999 if mark == ALWAYS_MET else mark), 6) for name, mark in triggers.items()
    }
    situations = () if "" in triggers else tuple(thresholds.items())
    if kind == "always":
        return (
            Count("always", situations=tuple((name, 0) for name, _ in situations)) if situations else ALWAYS
        )
    by_card = {card: tag for group, tag in zip(groups, tags, strict=False) for card in group}
    return Count(
        kind,
        ">=" if step > 0 else "<=",
        (Threshold(0, thresholds.get("", 0)),),
        tuple(by_card.get(card, 0) for card in DECK),
        tallies=() if tags else tuple(map(tuple, groups)),
        situations=situations,
    )


def wins_of(bet, counts):
    """On the same dealt shoes."""
    oracle, shoe = oracle_of(bet), bet.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 4000, np.random.default_rng(8)))
    states = dealt.states(tuple(DECK), np.flatnonzero(dealt.offered & dealt.played))
    evs = evs_of(oracle, states)
    return [evs @ bets(count, states) for count in counts]


def ours_of_its_kind(study, count):
    """The best on our fitting shoes, with no higher level and as many tallies."""

    def is_alike(ours):
        is_of_its_kind = (ours.statistic, len(ours.tallies)) == (count.statistic, len(count.tallies))
        return is_of_its_kind and not ours.start and max(map(abs, ours.tags)) <= max(map(abs, count.tags))

    fitted = (each for each in study.counts if each.origin == "fitted" and each.cards[0])
    alike = [each for each in fitted if each.kind != "linear" and is_alike(count_of(each.cards[0]))]
    return count_of(max(alike, key=lambda each: each.fitting_capture).cards[0])


@pytest.mark.parametrize(("slug", "typed"), TABLES)
def test_it_agrees_with_an_analysis(visit, tmp_path, slug, typed):
    page = visit(f"bets/{slug}/?main=0")
    page.evaluate(KEEP_THE_ANSWER)
    tool = page.locator("#your-pay-table")
    for name, text in typed.items():
        tool.locator(f"[name={name}]").fill(text)
    ceiling, error = map(float, figures_in(estimated(tool).page, "ceiling"))
    with page.expect_download() as download:
        press(tool, "Download the bet file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    bet = load_bet(path)
    study = study_of(bet, shoes=20_000)

    assert bet.table.shoe.decks == int(tool.locator("[name=decks]").input_value())
    expect(shown(tool, "edge")).to_have_text(f"{abs(study.ev):.4%}")
    exact = study.oracle.units_per_100
    assert abs(ceiling - exact.value) <= 2 * np.hypot(error, exact.error) < 0.25 * exact.value
    theirs = as_a_count(**page.evaluate("window.card"))
    won, ours = wins_of(bet, [theirs, ours_of_its_kind(study, theirs)])
    assert won >= 0.9 * ours > 0
    if theirs.statistic == "per-deck" and not theirs.situations:
        assert count_of(study.count_named("From the browser's estimate").cards[0]) == theirs


def test_the_card_reads_as_it_is_played(visit):
    page = visit("bets/dragon-7/")
    page.evaluate(KEEP_THE_ANSWER)
    tool = page.locator("#your-pay-table")
    tool.get_by_label("Banker wins").fill("42")
    card = estimated(tool).page.locator("#edited-card .count-card")
    count = as_a_count(**page.evaluate("window.card"))
    names, tags = (card.locator(f".strip {part}").all_inner_texts() for part in ("dt", "dd"))
    printed = {
        rank: int(tag.replace("−", "-"))
        for each, tag in zip(names, tags, strict=True)
        for rank in each.split()
    }
    assert [printed[rank] for rank in ["A", *map(str, range(2, 11)), *"JQK"]] == list(count.tags[::4])
    trigger = re.search(r"result is (\S+) or more", card.inner_text())[1]
    assert float(trigger.replace("−", "-")) == count.thresholds[0].threshold
    assert re.match(r"beatable an estimate", tool.locator(".verdict").inner_text())
    assert violations(page) == []


def test_the_worker_does_the_work_and_the_last_change_is_the_one_shown(visit):
    page = visit("bets/dragon-7/")
    tool = page.locator("#your-pay-table")
    for pays in ("4", "45", "20"):
        tool.get_by_label("Banker wins").fill(pays)
    expect(estimated(tool).locator(".label")).to_have_text("unbeatable")
    expect(page.locator("#edited-card")).to_be_hidden()
    assert len(page.workers) == 1
    tool.get_by_label("Banker wins").fill("45")
    expect(estimated(tool).locator(".label")).to_have_text("beatable")
    hourly = figures_in(page, "hourly")[0]
    page.locator("#your-table").get_by_label("Rounds an hour").fill("40")
    expect(page.locator(".assumes")).to_contain_text("40 rounds an hour")
    assert figures_in(page, "hourly")[0] == pytest.approx(hourly / 2, rel=0.02)
    press(tool, "Reset")
    expect(tool.locator(".estimate")).to_be_hidden()


def test_the_last_change_is_shown_though_all_were_typed_while_the_estimator_loaded(visit):
    page, held = visit("bets/dragon-7/"), []
    tool = page.locator("#your-pay-table")
    page.route("**/views/estimate.js", lambda route: held.append(route))
    for pays in (*range(41, 71), 20):
        tool.get_by_label("Banker wins").fill(str(pays))
    (route,) = held
    route.continue_()
    wait_for_tools(page)
    assert shown(tool, "status").inner_text() == ""
    expect(estimated(tool).locator(".label")).to_have_text("unbeatable")


@pytest.mark.parametrize("decks", ["0", "25", "2.5", ""])
def test_decks_that_cannot_be_dealt_get_a_message(visit, decks):
    tool = visit(f"bets/dragon-7/?decks={decks}").locator("#your-pay-table")
    expect(tool.locator("#decks-fault")).to_have_text("Give a whole number from 1 to 24.")
    expect(tool.locator(".estimate")).to_be_hidden()


def test_a_toys_estimate_is_its_exact_ceiling(visit, analysed):
    page, (_, study) = visit("bets/high-draw/?pays-1=1.7"), analysed("high-draw", "outcome.1.pays=1.7")
    assert figures_in(page, "ceiling")[0] == pytest.approx(study.oracle.units_per_100.value, rel=0.03)
    assert "deck" not in page.inner_text("#edited-card .count-card")


def analysis_of(page, folder):
    """Of the file that the page gives, fitted as `analyze` fits it."""
    with page.expect_download() as download:
        press(page.locator("#your-pay-table"), "Download the bet file")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return study_of(load_bet(path), shoes=40_000)


@pytest.mark.slow
@pytest.mark.parametrize("decks", [1, 2, 4])
@pytest.mark.parametrize("slug", ["blazing-7s", "dragon-7"])
def test_at_other_decks_the_main_bet_has_that_shoes_edge(visit, tmp_path, slug, decks):
    page = visit(f"bets/{slug}/?decks={decks}&trigger=most-money")
    (hourly, error), study = figures_in(page, "hourly"), analysis_of(page, tmp_path)
    ours = (study.dollars.count if study.verdict.count else study.dollars.oracle).net_per_hour
    assert abs(hourly - ours.value) <= 3 * np.hypot(error, ours.error)
    label, origin = (shown(page.locator(".estimate"), name).inner_text() for name in ("verdict", "origin"))
    assert study.verdict.label == label or origin.endswith(f"it could be {study.verdict.label}")


@pytest.mark.slow
def test_blazing_7s_at_two_decks_is_marginal(visit, tmp_path):
    page = visit("bets/blazing-7s/?decks=2")
    label = shown(page.locator(".summary"), "verdict").inner_text()
    assert label == analysis_of(page, tmp_path).verdict.label == "marginal"


@pytest.mark.slow
def test_21_plus_3_at_four_decks_gets_the_count_that_an_analysis_finds(visit, tmp_path):
    page = visit("bets/21-plus-3/?pays-1=35&pays-2=25&pays-3=10&pays-4=6&decks=4&dealt=86")
    study = analysis_of(page, tmp_path)
    assert (study.verdict.label, study.verdict.count) == ("marginal", "Colour spread")
    assert shown(page.locator(".summary"), "verdict").inner_text() == "marginal"
    expect(page.locator("#edited-card .card-title")).to_contain_text("Colour spread")


def test_an_oracle_that_does_not_load_is_said_so_and_tried_again(visit, faults):
    page = visit("bets/dragon-7/")
    tool = page.locator("#your-pay-table")
    page.context.route("**/oracle.bin*", lambda route: route.fulfill(body="no"))
    tool.get_by_label("Banker wins").fill("42")
    expect(shown(tool, "status")).to_contain_text("could not be loaded")
    page.context.unroute("**/oracle.bin*")
    tool.get_by_label("Banker wins").fill("43")
    expect(estimated(tool).locator(".label")).to_have_text("beatable")
    faults[:] = [each for each in faults if "integrity" not in each.lower()]


@pytest.mark.parametrize(
    ("slug", "name", "typed", "advice"),
    [
        ("dragon-7", "pays-1", "-40", "write 40 to 1"),
        ("dragon-7", "pays-1", "+150", "write 150 to 100"),
        ("dragon-7", "pays-1", "1.000 to 1", "Write 1,000 or 1.0000"),
        ("baccarat-pair", "pays-1", "1:11", "write 11 to 1"),
        ("third-card", "pays-1", "1 To 0.45", "write 0.45 to 1"),
        ("blazing-7s", "pays-3", "250", "Write $250 or 250 to 1"),
    ],
)
def test_a_pay_with_two_meanings_gets_no_figure(visit, slug, name, typed, advice):
    tool = visit(f"bets/{slug}/index.html").locator("#your-pay-table")
    tool.locator(f'[name="{name}"]').fill(typed)
    expect(tool).to_contain_text(advice)
    assert (shown(tool, "edge").inner_text(), tool.locator(".estimate").is_visible()) == ("–", False)
