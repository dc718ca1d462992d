"""What the built pages say."""

import json
import shutil

import pytest

from betverdict.model.record import Estimate
from betverdict.site.steps.fit import share_of_variance
from betverdict.text import figures
from builders import BETS, bet_text
from pages import Page, assert_links_work, edit


def test_a_folder_of_bets_builds_a_whole_site(run, site):
    shutil.copy(BETS / "baccarat-pair.toml", site / "bets/pair é #1.toml")
    assert run("build", site, "--shoes", 500).code == 0
    public = site / "public"
    assert_links_work(public)
    page = Page(public / "bets/pair é #1/index.html")
    assert {"rules", "reproduce", "oracle", "states", "fit", "replay", "dollars", "verdict"} <= set(page.ids)
    assert "10.361% 10.3614% matches" in page.text
    assert json.loads((public / "bets/high-draw/study.json").read_text())["ev"] == -1 / 15
    assert "no published figure" in Page(public / "bets/high-draw/index.html").text
    assert (
        "behave like The Match, where unevenness is what matters: Baccarat: Pair"
        in Page(public / "example/index.html").text
    )


@pytest.mark.slow
def test_the_worked_example_follows_the_toys_pays(run, site):
    run("build", site)
    text = Page(site / "public/example/index.html").text
    for figure in (
        "2.8 × k / n − 1",
        "one in 4",
        "+14/75",
        "8/15 × 2/5 + 1/15 × 9/5",
        "101/75",
        "−2/5",
        "31/75",
        "69%",
        "4/13",
    ):
        assert figure in text
    edit(site / "bets/high-draw.toml", "9 to 5", "3 to 2")
    run("build", site)
    text = Page(site / "public/example/index.html").text
    assert "2.5 × k / n − 1" in text
    assert "101/75" not in text


@pytest.mark.slow
def test_a_site_without_the_toys_has_no_example_and_no_dead_link(run, site):
    edit(site / "bets/the-match.toml", "2 2 7 7 K K", "2 2 7 7 K K K")
    assert run("build", site).code == 0
    assert not (site / "public/example").exists()
    assert_links_work(site / "public")


@pytest.mark.slow
def test_a_figure_that_differs_gets_a_banner_and_fails_a_strict_build(run, site):
    edit(
        site / "bets/high-draw.toml",
        "[rules]",
        '[[published]]\nhouse_edge = "5.0%"\nsource = "A book"\n[rules]',
    )
    assert run("build", site, "--strict").code == 2
    assert not (site / "public").exists()
    result = run("build", site)
    sentence = "we get 6.6667%, which does not match the published 5.0% (A book)"
    assert (result.code, sentence in result.err) == (0, True)
    assert sentence in Page(site / "public/bets/high-draw/index.html").text

    edit(site / "bets/high-draw.toml", '"A book"', '"A book"\ndisputed = "It assumes a joker."')
    assert run("build", site, "--strict").code == 0
    assert "Disputed: It assumes a joker." in Page(site / "public/bets/high-draw/index.html").text


def test_users_text_stays_text(run, site):
    nasty = "</script><script>x</script> {{ 7*7 }} $5 or $10 *a* \" '"
    for name in ("The Match", "Lopsided tags", "The next two cards share a rank"):
        edit(site / "bets/the-match.toml", f'"{name}"', json.dumps(nasty))
    (site / "site_src/notes").mkdir(parents=True)
    (site / "site_src/notes/the-match.md").write_text("A *note*.\n\n<script>y</script> {{ 7*7 }}")
    assert run("build", site).code == 0
    for address in ("index.html", "example/index.html", "bets/the-match/index.html"):
        page = Page(site / "public" / address)
        assert nasty in page.text
        assert "<script>" not in (site / "public" / address).read_text(encoding="utf-8")
    assert "A note . <script>y</script> {{ 7*7 }}" in page.text


def test_a_bet_that_is_never_good_has_every_step_and_no_empty_chart(run, site):
    (site / "bets/hopeless.toml").write_text(
        bet_text("draw", "2 2 7 7 K K", ("same_rank(card1, card2)", "push"))
    )
    assert run("build", site).code == 0
    page = Page(site / "public/bets/hopeless/index.html")
    assert page.tags.count("section") == 8
    assert "svg" not in page.tags
    assert "The bet never favours the player." in page.text


def test_a_sites_own_files_stand_in_for_the_packaged_ones(run, site):
    (site / "site_src/pages").mkdir(parents=True)
    (site / "site_src/site.toml").write_text('title = "Mine"')
    (site / "site_src/pages/about.md").write_text("# About us\n\n{{ nonsense }}")
    result = run("build", site)
    assert result.code == 2
    assert "about.md, line 3: 'nonsense' is undefined" in result.err
    edit(site / "site_src/pages/about.md", "nonsense", "site_title")
    assert run("build", site).code == 0
    assert Page(site / "public/about/index.html").text.startswith("About us · Mine")


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (0.73512, 0.0058, "0.735 ± 0.006"),
        (0.73512, 0.00132, "0.7351 ± 0.0013"),
        (182707, 9270, "183,000 ± 9,000"),
        (-0.0001, 0.02, "0.00 ± 0.02"),
        (-1 / 15, 0, "−0.06667"),
    ],
)
def test_a_figure_has_the_digits_that_its_error_supports(value, error, text):
    assert figures.estimate(Estimate(value=value, error=error)).split() == text.split()


GOOD_MAIN_BET = '[scenario]\nmain_bet = 10\nmain_edge = "-1%"'
TENS_RICH = '[[count]]\nname = "Mine"\ntags = { red = 4, black = 4, T = -9 }\ntrue_count = ">= 50"'


@pytest.mark.parametrize(
    ("pays", "extra", "words"),
    [
        (15, "", "betting every round with no count wins"),
        (5, GOOD_MAIN_BET, "The bet never favours"),
        (8.5, GOOD_MAIN_BET, "an hour on it"),
        (13.5, f"cards_behind_cut = 20\n{TENS_RICH}", "the bet file’s “Mine” makes"),
    ],
)
@pytest.mark.slow
def test_the_reason_is_true_of_odd_tables(run, tmp_path, pays, extra, words):
    path = tmp_path / "pair.toml"
    path.write_text(bet_text("draw", 2, ("same_rank(card1, card2)", pays), extra=extra))
    assert words in " ".join(run("analyze", path, "--shoes", 4000).out.split())


def test_no_share_of_variance_is_below_zero():
    assert share_of_variance(Estimate(value=-0.025, error=0.02)) == "too small to measure"
    assert share_of_variance(Estimate(value=0.25, error=0.02)).startswith("25")


def test_a_headline_with_no_winning_count_offers_no_card(run, site):
    costly = '[scenario]\nmain_bet = 5000\nmain_edge = "5%"'
    (site / "bets/costly.toml").write_text(
        bet_text("draw", "2 2 7 7 K K", ("card1.rank == 7", 1.8), extra=costly)
    )
    run("build", site)
    html = (site / "public/bets/costly/index.html").read_text(encoding="utf-8")
    assert 'class="label unbeatable"' in html.partition('class="summary"')[2].partition("</p>")[0]
    assert '<div class="sheet" id="card" data-if="card !edited" hidden>' in html
