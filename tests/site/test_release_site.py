"""A site that a user stored under the first release opens whole, if it uses the manual's names."""

import json
import shutil

import pytest

from builders import ROOT
from pages import Page

SLUGS = ("both", "high-draw", "red-pair", "the-match", "two-kings")
PAGES = ("about", "calculator", "example", "glossary", "method", "names", "strategy", "table")
PLAY_KEYS = {"units_per_shoe", "units_per_100", "bet_frequency"}


@pytest.fixture(scope="module")
def stored_site(tmp_path_factory):
    return shutil.copytree(ROOT / "tests/release_site", tmp_path_factory.mktemp("release") / "site")


@pytest.fixture
def public(run, stored_site, quick_fit):
    result = run("build", stored_site, "--strict")
    assert result.code == 0, result.err
    return stored_site / "public"


def test_its_addresses_stay(public):
    addresses = {"index.html", "404.html", "sitemap.xml", "CNAME", *(f"{name}/index.html" for name in PAGES)}
    for slug in SLUGS:
        addresses |= {
            f"bets/{slug}/{name}" for name in ("index.html", "cards.html", "study.json", f"{slug}.toml")
        }
    assert sorted(address for address in addresses if not (public / address).is_file()) == []


def test_its_own_words_and_settings_reach_its_pages(public):
    about = Page(public / "about/index.html").text
    assert "with seed 7, at https://example.org/bets/about/" in about
    assert "edge is 6.67%, and it pays 9 to 5. Perfect play wins 14.44 units" in about
    red_pair = Page(public / "bets/red-pair/index.html").text
    for words in ("Red Pair · My bets", "Seen at one casino", "6.67% 6.6667% matches", "The stake is $25"):
        assert words in red_pair
    assert "Two counts" in Page(public / "bets/both/cards.html").text


def test_its_pages_keep_every_global_and_filter(public):
    """A global that is gone fails the build, and the page lists any filter that is."""
    assert "Names Every global and filter" in Page(public / "names/index.html").text


@pytest.mark.parametrize("slug", SLUGS)
def test_its_studies_have_the_documented_keys(public, slug):
    study = json.loads((public / f"bets/{slug}/study.json").read_text(encoding="utf-8"))
    assert study["format"] == 1
    assert study.keys() >= {"ev", "removal_effects", "rounds_per_shoe", "best_count"}
    assert study["settings"].keys() >= {"seed", "shoes"}
    assert study["verdict"].keys() >= {"label", "count", "dies_at", "close_to"}
    assert all(study["oracle"][key].keys() >= {"value", "error"} for key in PLAY_KEYS)
    assert study["counts"][0].keys() >= PLAY_KEYS | {"name", "kind", "origin", "level", "cards", "capture"}
    cut_keys = {"cards_behind_cut", "oracle_units_per_shoe", "count_units_per_shoe"}
    assert study["penetration"][0].keys() >= cut_keys
