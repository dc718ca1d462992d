"""After any edit, the pages that read it are rendered again, no others are, and none is stale."""

import os
import shutil
import subprocess
import sys

import pytest

from betverdict.blackjack.model.chart import COMMON_TABLES
from betverdict.cli import main
from betverdict.site import pages
from betverdict.site.rendering import Renderer
from betverdict.site.table_pages import table_pages
from builders import BETS, ROOT, bet_text
from pages import edit, snapshot

pytestmark = pytest.mark.slow

SLUGS = ("both", "high-draw", "seven", "the-match")
BET_PAGES = {f"bets/{slug}/index.html" for slug in SLUGS}
CARD_PAGES = {f"bets/{slug}/cards.html" for slug in SLUGS}
OF_ALL_BETS = {"index.html", "example/index.html"}
PROSE = {"method/index.html", "glossary/index.html"}
TOOLS = {"strategy/index.html", "table/index.html", "calculator/index.html"}
TOOLS |= set(table_pages([], dict.fromkeys(COMMON_TABLES)))
EVERY_PAGE = BET_PAGES | CARD_PAGES | OF_ALL_BETS | PROSE | TOOLS | {"404.html", "bets/saved.html"}
FEW_SHOES = ("--shoes", "200")
BASE = (ROOT / "templates/base.html").read_text(encoding="utf-8")


def pages_of(*slugs):
    return {f"bets/{slug}/{name}.html" for slug in slugs for name in ("index", "cards")}


def write(site, files):
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text, encoding="utf-8")


def build(site):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["build", str(site), *FEW_SHOES])


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("built")
    write(
        site,
        {
            "bets/seven.toml": bet_text(
                "draw", "2 2 7 7 K K", ("card1.rank == 7", 1.5), extra="cards_behind_cut = 0"
            ),
            "bets/both.toml": 'format = 1\nname = "Both"\ncombine = ["high-draw", "seven"]',
            "site_src/notes/seven.md": "A note.",
        },
    )
    for slug in ("high-draw", "the-match"):
        shutil.copy(BETS / f"{slug}.toml", site / "bets")
    return site


@pytest.fixture
def site(shared_site, tmp_path, quick_fit):
    """Already built."""
    build(shared_site)
    return shutil.copytree(shared_site, tmp_path / "site")


@pytest.fixture
def rebuild(site, monkeypatch):
    """Gives the pages that were rendered, and checks the site against one that is rendered afresh."""
    rendered, typeset = [], Renderer.typeset

    def noting(renderer, address, *rest):
        rendered.append(address)
        return typeset(renderer, address, *rest)

    def rebuild():
        rendered.clear()
        build(site)
        addresses, from_cache = set(rendered), snapshot(site / "public")
        for folder in ("public", ".betverdict-cache/pages", ".betverdict-cache/summaries"):
            shutil.rmtree(site / folder)
        build(site)
        assert from_cache == snapshot(site / "public")
        return addresses

    monkeypatch.setattr(Renderer, "typeset", noting)
    return rebuild


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("site_src/notes/seven.md", "Another note.", {"bets/seven/index.html"}),
        ("site_src/notes/both.md", "A first note.", {"bets/both/index.html"}),
        ("site_src/pages/about.md", "# About", EVERY_PAGE | {"about/index.html"}),
        ("site_src/pages/more/about.md", "# About", {"more/about/index.html"}),
        ("site_src/pages/glossary.md", "# Terms\n\n## Shoe\n\nCards.", EVERY_PAGE),
        ("site_src/static/CNAME", "example.org", set()),
        ("site_src/css/print.css", "/* mine */", EVERY_PAGE),
        ("site_src/site.toml", 'title = "Mine"', EVERY_PAGE),
        ("site_src/site.toml", 'base_url = "https://example.org/"', EVERY_PAGE | {"sitemap.xml"}),
        ("site_src/site.toml", "seed = 1", EVERY_PAGE),
        ("templates/base.html", BASE + "Mine", EVERY_PAGE),
        ("templates/cards.html", "Mine", CARD_PAGES),
        ("templates/steps/verdict.html", "Mine", BET_PAGES),
        ("templates/steps/combined/verdict.html", "Mine", {"bets/both/index.html"}),
        ("templates/unused.html", "Mine", set()),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_file_is_written(site, rebuild, name, text, expected):
    write(site, {name: text})
    assert rebuild() == expected


@pytest.mark.parametrize(
    ("slug", "old", "new", "affected"),
    [
        ("seven", "1.5", "1.75", ("seven", "both")),
        ("the-match", "A six-card toy", "A toy", ("the-match",)),
        ("the-match", "[rules]", "[scenario]\nstake = 5\n[rules]", ("the-match",)),
    ],
)
def test_a_bet_is_edited(site, rebuild, slug, old, new, affected):
    edit(site / f"bets/{slug}.toml", old, new)
    in_the_example = slug == "the-match"
    assert rebuild() == pages_of(*affected) | (OF_ALL_BETS if in_the_example else {"index.html"})


def test_a_note_and_then_a_toy_are_deleted(site, rebuild):
    (site / "site_src/notes/seven.md").unlink()
    assert rebuild() == {"bets/seven/index.html"}
    (site / "bets/the-match.toml").unlink()
    assert rebuild() == EVERY_PAGE - pages_of("the-match") - {"example/index.html"}


@pytest.mark.parametrize(
    ("files", "readers"),
    [
        ({"site_src/pages/about.md": "{{ example.the_match.study.ev }}"}, {"about/index.html"}),
        ({"site_src/pages/glossary.md": "## {{ example.the_match.study.ev }}"}, EVERY_PAGE),
        ({"templates/base.html": BASE + "{{ example.the_match.study.ev }}"}, EVERY_PAGE),
        (
            {
                "templates/once.html": "{% set ev = example.the_match.study.ev %}",
                "templates/base.html": BASE + '{% import "once.html" as once %}{{ once.ev }}',
            },
            EVERY_PAGE,
        ),
    ],
    ids=["page", "glossary", "base", "import"],
)
def test_a_sites_own_file_reads_the_worked_example(site, rebuild, files, readers):
    write(site, files)
    build(site)
    edit(site / "bets/the-match.toml", "3 to 1", "7 to 2")
    assert rebuild() == pages_of("the-match") | OF_ALL_BETS | readers


def test_a_page_inlines_one_file_and_includes_another(site, rebuild):
    page = '{{ inline("quote.txt") }} {% include [unset, "mine.html"] ignore missing %}'
    write(site, {"site_src/pages/about.md": page, "site_src/quote.txt": "One"})
    build(site)
    for name in ("site_src/quote.txt", "templates/mine.html"):
        write(site, {name: "Two"})
        assert rebuild() == {"about/index.html"}


@pytest.mark.parametrize("name", ["source_hash", "rendering_versions"])
def test_our_code_or_a_library_changes(site, rebuild, monkeypatch, name):
    monkeypatch.setattr(pages, name, lambda *module: "another")
    shutil.rmtree(site / "public")
    assert rebuild() == EVERY_PAGE


def test_a_kept_page_has_its_links_checked(run, site):
    write(site, {"site_src/notes/seven.md": "[x](../../about/#us)", "site_src/pages/about.md": "# Us"})
    assert run("build", site, *FEW_SHOES, "--strict").code == 0
    write(site, {"site_src/pages/about.md": "# Them"})
    assert "'../../about/#us' leads to no such place" in run("build", site, *FEW_SHOES, "--strict").err


def modules_loaded_by(*arguments):
    code = "import sys; from betverdict.cli import app; app(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=True)
    return set(result.stdout.splitlines()[-1].split())


def test_only_a_page_to_render_loads_the_renderer(site):
    heavy = {"jinja2", "markdown", "matplotlib", "numpy", "betverdict.site.pages"}
    assert modules_loaded_by("price", BETS / "high-draw.toml") & heavy == {"numpy"}
    (site / "public/index.html").unlink()
    assert modules_loaded_by("build", site, *FEW_SHOES) & heavy == {"betverdict.site.pages"}
    assert modules_loaded_by("build", site, *FEW_SHOES) & heavy == set()
    write(site, {"site_src/notes/seven.md": "Another note."})
    assert modules_loaded_by("build", site, *FEW_SHOES) & heavy == {
        "jinja2",
        "markdown",
        "betverdict.site.pages",
    }
