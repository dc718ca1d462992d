"""What an author adds to a site: settings, pages, pictures and templates."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from betverdict.commands import new
from betverdict.errors import InputError
from betverdict.model.findings import Estimate
from betverdict.runtime.locations import starter_folder
from betverdict.site import theme
from betverdict.site.charts import RankingChart
from betverdict.site.drawing import draw_svg
from betverdict.site.front_matter import front_matter
from betverdict.site.links import links_in
from betverdict.site.prose import markdown
from builders import make_bet, price_of, write
from pages import assert_links_work

TITLE_BLOCK = '{% extends "page.html" %}\n{% block main %}MINE {{ super() }}{% endblock %}'


@pytest.fixture
def build(run, site):
    (site / "bets/the-match.toml").unlink()

    def build(files, settings=""):
        for name, text in ({"site_src/site.toml": f"tools = []\n{settings}"} | files).items():
            write(site / name, text)
        return run("build", site)

    return build


def page(site, address):
    return (site / "public" / address).read_text(encoding="utf-8")


def test_a_page_has_front_matter_footnotes_and_headings_in_any_script(build, site):
    text = "---\ntitle: 'Who: me'\n---\n## Правила\n\n## 规则\n\n[It](#правила).[^1]\n\n[^1]: A <b>source."
    result = build({"site_src/pages/about.md": text})
    about = page(site, "about/index.html")
    assert (result.code, "Warning" in result.err, "title:" in about) == (0, False, False)
    for part in ("<title>Who: me", 'id="правила"', 'id="规则"', 'href="#fn:1"', "A &lt;b&gt;source."):
        assert part in about
    assert ">Who: me</a>" in page(site, "bets/high-draw/index.html")
    assert_links_work(site / "public")


def test_nav_gives_the_links_and_their_order(build, site):
    assert build({"site_src/pages/about.md": "# Us"}, 'nav = ["About", "bets"]').code == 0
    nav = page(site, "index.html").partition("<nav")[2].partition("</nav>")[0]
    assert (nav.count("<a "), nav.index(">Us<") < nav.index(">Bets<")) == (2, True)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('accent = "red;}"', "is not a colour"),
        ('nav = ["methd"]', "did you mean 'method'"),
        ('nav = ["table"]', "add it to tools"),
        ('logo = "none.png"', "there is no file 'none.png'"),
        (f"nav = {['bets'] * 65}", "has 65 entries, and the limit is 64"),
    ],
)
def test_a_faulty_setting_is_named(build, settings, words):
    result = build({}, settings)
    assert (result.code, "site.toml" in result.err, words in result.err) == (2, True, True), result.err


def test_the_home_page_takes_its_text_from_index_md(build, site):
    assert build({"site_src/pages/index.md": "# Hello\n\nMy own words."}).code == 0
    assert "My own words." in page(site, "index.html")


def test_a_template_extends_the_packaged_one_of_its_name(build, site):
    assert build({"templates/page.html": TITLE_BLOCK}).code == 0
    assert "MINE" in page(site, "method/index.html")


@pytest.mark.parametrize(
    "fault",
    [
        *('{{ "x"|percent }}', "{{ link(5) }}", "{{ 1 / 0 }}", "{% if %}", "{{ nope }}"),
        *('{% extends "bsae.html" %}', '{% include "footer.html" %}'),
    ],
)
@pytest.mark.parametrize("name", ["site_src/pages/about.md", "templates/page.html"])
def test_a_fault_in_a_page_or_template_gives_its_file_and_line(build, site, name, fault):
    result = build({name: f"one\ntwo\n{fault}\n"})
    assert (result.code, f"{site / name}, line 3: " in result.err) == (2, True), result.err
    assert "xxxx" not in result.err


def test_the_head_and_the_footer_of_ones_own_base_reach_every_page(run, site):
    blocks = "".join(f"{{% block {name} %}}<!--my {name}-->{{% endblock %}}" for name in ("head", "footer"))
    write(site / "templates/base.html", f'{{% extends "base.html" %}}{blocks}')
    assert run("build", site).code == 0
    pages = {path.parent.name: path.read_text("utf-8") for path in (site / "public").rglob("*.html")}
    assert {"calculator", "table", "high-draw", "example"} <= pages.keys()
    assert [name for name, text in pages.items() if text.count("<!--my ") != 2] == []


@pytest.mark.parametrize(
    ("block", "title", "description"),
    [
        ("title: A\ndescription: >\n  Two\n  lines.", "A", "Two lines."),
        ("description: Two\n  lines.\ntags:\n  - a\nTitle: 21", "21", "Two lines."),
        ("\n# mine\ntitle: No", "No", ""),
        ("title: \"Ana \\\"Ace\\\"\" # c\ndescription: 'it''s: so'", 'Ana "Ace"', "it's: so"),
        ("title: Blackjack: a primer", "Blackjack: a primer", ""),
        ("title: Ana&#39;s &amp; Co", "Ana's & Co", ""),
    ],
)
def test_front_matter_is_read_as_yaml(block, title, description):
    assert front_matter(f"---\n{block}\n---\nText") == (title, description, "Text")


@pytest.mark.parametrize("text", ["Note: this.", "---\nWords.\n---\n", "---\nNote: *this* one\n---\n"])
def test_text_is_not_taken_for_front_matter(text):
    assert front_matter(text) == ("", "", text)


@pytest.mark.parametrize(
    ("block", "words"),
    [('date: 1\ntitle: "Open', "line 3: the front matter is not YAML"), ("title: [a]", "title: is a list")],
)
@pytest.mark.parametrize("name", ["site_src/pages/about.md", "site_src/notes/high-draw.md"])
def test_faulty_front_matter_is_named(build, site, name, block, words):
    result = build({name: f"---\n{block}\n---\n"})
    assert (result.code, f"{site / name}: {words}" in result.err) == (2, True), result.err


@pytest.mark.parametrize(
    ("heading", "anchors"),
    [
        ("Hi-Lo, again", ["hi-lo-again"]),
        ("Счёт KO", ["счёт-ko", "ko"]),
        ("Größe", ["größe", "groe"]),
        ("हिन्दी शीर्षक", ["हिन्दी-शीर्षक"]),
        ("ไพ่ป๊อก", ["ไพ่ป๊อก"]),
    ],
)
def test_a_headings_anchor_keeps_its_letters_and_its_ascii_form(heading, anchors):
    assert links_in(markdown(f"## {heading}", str).html).anchors[1:] == anchors


def test_a_heading_takes_no_anchor_that_its_page_has(build, site):
    text = "## Drill\n\n## Notes\n\n## My table\n\n## Page\n\n## Page\n\n## Mine"
    names = {"notes/high-draw": "bets/high-draw/", "pages/index": "", "pages/about": "about/"}
    assert build({f"site_src/{name}.md": text for name in names}).code == 0
    for folder in names.values():
        anchors = links_in(page(site, f"{folder}index.html")).anchors
        assert (len(anchors), "mine" in anchors) == (len({*anchors}), True)
    assert '<h2 id="drill">' in page(site, "about/index.html")


def test_links_between_sources_lead_to_what_they_become(build, site):
    links = "[b](../pages/b.md#x) [bet](../notes/high-draw.md) ![](../static/top.svg) ![](café.svg)"
    files = {f"site_src/{name}.md": links for name in ("pages/a", "pages/index", "notes/high-draw")}
    pictures = ("static/top", "pages/cafe\u0301", "notes/cafe\u0301")
    files |= {f"site_src/{name}.svg": "<svg/>" for name in pictures}
    result = build(files | {"site_src/pages/b.md": "## X\n\n[a](a.md)"})
    assert (result.code, "Warning" in result.err) == (0, False), result.err
    assert 'href="../a/index.html">a<' in page(site, "b/index.html")
    assert_links_work(site / "public")


def test_our_note_goes_only_with_our_bet(build, site):
    def has_note(slug):
        return 'id="notes"' in page(site, f"bets/{slug}/index.html")

    ours, other = starter_folder() / "bets/dragon-tiger-tie.toml", site / "bets/high-draw.toml"
    files = {f"bets/{ours.name}": ours.read_text("utf-8"), "bets/insurance.toml": other.read_text("utf-8")}
    assert build({name: f"# mine\n{text}" for name, text in files.items()}).code == 0
    assert (has_note(ours.stem), has_note("insurance")) == (True, False)
    assert build({f"site_src/notes/{ours.stem}.md": "\n"}).code == 0
    assert not has_note(ours.stem)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("site_src/pages/Contact.MD", "is not a page; name it Contact.md"),
        ("site_src/pages/a.markdown", "is not a page; name it a.md"),
        ("site_src/notes/high-draw.md.txt", "matches no bet, so no page shows it; is it high-draw.md?"),
        ("site_src/pages/Index.md", "does not stand in for pages/index.md"),
        ("site_src/pages/about/index.md", "is published at about/index/; for about/, name it pages/about.md"),
        ("site.toml", "is not read; settings go in"),
    ],
)
def test_a_file_with_nearly_the_right_name_is_warned_of(build, site, name, words):
    result = build({name: ""})
    assert (result.code, f"{site / name}: {words}" in result.err) == (0, True), result.err


@pytest.mark.parametrize("name", ["site_src/static/404.html", "site_src/pages/calculator.md"])
def test_a_file_that_takes_a_pages_address_is_named(build, site, name):
    result = build({name: "x", "site_src/site.toml": 'tools = ["calculator"]'})
    assert (result.code, f"{site / name}: the site has another file at" in result.err) == (2, True)


@pytest.mark.parametrize("name", ["site_src/pages/about.md", "site_src/static", "templates"])
def test_a_source_that_links_to_nothing_is_warned_of(build, site, name):
    shutil.rmtree(site / name, ignore_errors=True)
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).symlink_to(site / "gone")
    result = build({})
    warning = f"{site / name}: is left out, as it is a link to nothing"
    assert (result.code, warning in result.err) == (0, True), result.err


@pytest.mark.parametrize(("beside", "is_warned"), [("<svg>other</svg>", True), ("<svg/>", False)])
def test_a_picture_that_another_hides_is_warned_of(build, site, beside, is_warned):
    pictures = {"site_src/static/me.svg": "<svg/>", "site_src/pages/me.svg": beside}
    result = build(pictures | {"site_src/pages/index.md": "![Me](me.svg)"})
    warning = f"{site / 'site_src/pages/me.svg'}: is left out, as the site has another me.svg"
    assert (result.code, warning in result.err) == (0, is_warned), result.err


def test_an_output_folder_that_links_to_nothing_is_named(build, site):
    (site / "public").symlink_to(site / "gone")
    result = build({})
    assert (result.code, "which is not there" in result.err) == (2, True)


def test_a_note_for_no_bet_is_warned_of(build):
    result = build({"site_src/notes/high-drwa.md": "Lost."})
    assert (result.code, "matches no bet, so no page shows it; is it high-draw.md?" in result.err) == (
        0,
        True,
    )


def test_a_static_file_may_not_take_a_folders_name(build):
    result = build({"site_src/static/bets": "x"})
    assert (result.code, "static/bets: the site has a folder of that name" in result.err) == (2, True)


def test_a_faulty_base_url_is_named_once(run, site):
    said = run("build", site, "--base-url", "nowhere").err
    assert ("--base-url: " in said, "base_url" in said) == (True, False)


@given(st.binary(min_size=3, max_size=3))
def test_any_accent_gives_links_that_can_be_read(rgb):
    for scheme, paper in {"light": "#fbfaf6", "dark": "#181917"}.items():
        assert theme.contrast(theme.readable(f"#{rgb.hex()}", scheme), paper) >= 4.5


def test_contrast_is_wcags():
    assert theme.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert theme.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (
            {"url": "https://example.org/b.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://example.org/b.git@abc",
        ),
        ({"url": "https://example.org/it's.whl", "archive_info": {}}, "https://example.org/it%27s.whl"),
        (None, "."),
    ],
)
def test_new_writes_its_own_source_into_the_workflow(run, monkeypatch, tmp_path, record, source):
    class Installed:
        def read_text(self, _):
            return record and json.dumps(record)

    monkeypatch.setattr(new, "distribution", lambda _: Installed())
    result = run("new", tmp_path / "mine")
    assert f"|| '{source}'" in (tmp_path / "mine/.github/workflows/pages.yml").read_text(encoding="utf-8")
    assert ("a SOURCE" in result.out) == (record is None)


@pytest.mark.parametrize(("length", "label"), [(44, "n" * 44), (45, "n" * 43 + "…")])
def test_a_long_name_with_no_space_is_kept_in_a_chart(length, label):
    chart = RankingChart(("n" * length,), (Estimate(value=1, error=0.1),), (None,))
    assert f">{label}<" in draw_svg(chart, "ranking", "")


def test_one_card_is_not_plural():
    with pytest.raises(InputError, match="may need 1 card, "):
        price_of(make_bet("draw", "2 7", ("card1.rank == 7", 1)), "2 7")
