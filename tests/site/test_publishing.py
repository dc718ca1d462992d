"""A new site, and what a host needs of one."""

import json
import re
import shutil
import tomllib
from xml.etree import ElementTree

import jsonschema
import pytest

from builders import BETS, write
from pages import Page, assert_links_work, edit, snapshot


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_new_site_builds_whole_and_is_never_overwritten(run, tmp_path):
    assert run("new", tmp_path / "my site").code == 0
    assert run("build", tmp_path / "my site", "--strict", "--shoes", 2000).code == 0
    assert (tmp_path / "my site/public/example/index.html").is_file()
    before = snapshot(tmp_path / "my site")
    assert run("new", tmp_path / "my site").code == 2
    assert snapshot(tmp_path / "my site") == before


def test_a_site_of_one_bet_has_no_dead_link(run, site):
    (site / "bets/the-match.toml").unlink()
    assert run("build", site, "--strict").code == 0
    assert_links_work(site / "public")


@pytest.mark.slow
def test_assets_move_when_one_changes_and_the_rest_stay_packaged(run, site):
    run("build", site)
    (before,) = (site / "public/assets").iterdir()
    write(site / "site_src/css/print.css", "/* mine */")
    write(site / "site_src/static/CNAME", "bets.example.org")
    write(site / "templates/steps/verdict.html", "<p>My last word</p>")
    assert run("build", site, "--strict").code == 0
    (after,) = (site / "public/assets").iterdir()
    assert before != after
    assert (after / "css/print.css").read_text() == "/* mine */"
    assert (site / "public/CNAME").read_text() == "bets.example.org"
    assert "My last word" in Page(site / "public/bets/the-match/index.html").text


@pytest.mark.slow
def test_a_base_url_gives_a_sitemap_canonical_links_and_preview_tags(run, site):
    (site / "bets/high-draw.toml").rename(site / "bets/e\u0301 & co.toml")
    edit(site / "bets/the-match.toml", '"The Match"', '"The \\"Match\\" <b>"')
    run("build", site)
    assert not (site / "public/sitemap.xml").exists()
    assert "canonical" not in (site / "public/index.html").read_text(encoding="utf-8")

    write(site / "site_src/site.toml", 'base_url = "https://example.org/repo"')
    assert run("build", site, "--strict").code == 0
    urls = [each.text for each in ElementTree.parse(site / "public/sitemap.xml").iterfind(".//{*}loc")]
    assert {"https://example.org/repo/", "https://example.org/repo/bets/%C3%A9%20%26%20co/"} <= set(urls)
    assert len(urls) == len(list((site / "public").rglob("*.html"))) - 1
    page = (site / "public/bets/the-match/index.html").read_text(encoding="utf-8")
    assert '<link rel="canonical" href="https://example.org/repo/bets/the-match/">' in page
    assert '<meta property="og:title" content="The &#34;Match&#34; &lt;b&gt;">' in page
    assert '<base href="/repo/">' in (site / "public/404.html").read_text(encoding="utf-8")
    assert "must start with http" in run("build", site, "--base-url", "example.org").err


def test_every_build_checks_links_and_anchors(run, site):
    good = [
        "../high-draw/",
        "../../method/index.html#verdicts",
        "#fit",
        "#top",
        "tel:123",
        "https://example.org",
        "../../mine.txt",
    ]
    bad = ["../gone/", "../../method/#nowhere", "#nowhere", "/method/", "../", "../../../up"]
    write(site / "public/mine.txt", "")
    write(site / "site_src/notes/the-match.md", " ".join(f"[x]({link})" for link in good + bad))
    result = run("build", site)
    assert (result.code, re.findall(r"the link '(.*?)'", result.err)) == (0, bad)
    assert run("build", site, "--strict").code == 2


@pytest.mark.slow
def test_a_link_to_a_renamed_bet_or_a_deleted_file_is_dead(run, site):
    write(site / "site_src/pages/about.md", "[x](../bets/the-match/) [y](../paper.pdf)")
    write(site / "public/paper.pdf", "")
    assert run("build", site, "--strict").code == 0
    (site / "public/paper.pdf").unlink()
    assert "paper.pdf" in run("build", site, "--strict").err
    (site / "bets/the-match.toml").rename(site / "bets/new.toml")
    assert "'../bets/the-match/' leads to no file" in run("build", site, "--strict").err


def test_a_note_cannot_link_to_a_script(run, site):
    write(
        site / "site_src/notes/the-match.md", "[a](javascript:evil) [b](JavaScript&#58;evil) [c](data:evil)"
    )
    assert run("build", site).code == 0
    assert "evil" not in (site / "public/bets/the-match/index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_file_may_become_a_folder_and_scratch_files_stay_home(run, site):
    static = site / "site_src/static"
    for name in ("img", ".nojekyll", ".git/config", "draft~", "#draft#"):
        write(static / name, "x")
    run("build", site)
    (static / "img").unlink()
    write(static / "img/a.txt", "y")
    assert run("build", site).code == 0
    shutil.rmtree(static / "img")
    write(static / "img", "z")
    assert run("build", site).code == 0
    assert (site / "public/img").read_text() == "z"
    assert {path.name for path in static.iterdir() if (site / "public" / path.name).exists()} == {
        "img",
        ".nojekyll",
    }


def test_the_schema_takes_the_catalogue_and_refuses_slips(run):
    schema = json.loads(run("schema").out)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for path in BETS.glob("*.toml"):
        validator.validate(tomllib.loads(path.read_text(encoding="utf-8")))
    dragon = tomllib.loads((BETS / "dragon-7.toml").read_text(encoding="utf-8"))
    for slip in ({"shoe": {"deks": 8}}, {"shoe": {"decks": "8"}}, {"rules": {"seats": 2}}, {"game": "poker"}):
        assert not validator.is_valid(dragon | slip)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_an_unbeatable_bet_with_a_count_of_its_own_passes_strict(run, tmp_path):
    run("new", tmp_path / "site")
    path = tmp_path / "site/bets/dragon-7.toml"
    path.write_text(
        re.sub(r"\[\[published\]\]\n.*\n.*\n|published_units.*\n", "", path.read_text()).replace(
            "40 to 1", "30 to 1"
        )
    )
    result = run("build", tmp_path / "site", "--strict", "--shoes", 2000)
    assert (result.code, "dragon-7: unbeatable" in result.err) == (0, True), result.err
