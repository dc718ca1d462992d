"""What an author keeps to themselves never reaches the output, and what they wrote for readers does."""

import pytest

from betverdict.commands.build import Options
from betverdict.commands.progress import TerminalReporter
from betverdict.commands.serve import _rebuild
from betverdict.site.preview import Preview
from betverdict.site.project import Project
from betverdict.site.prose import markdown
from builders import write
from pages import Page, edit, snapshot

DRAFTS = {
    "site_src/pages/plans.md": "---\ntitle: SECRET\ndraft: true\n---\nSECRET ![](felt.png)",
    "site_src/pages/later.md": "\ufeff---\r\nPublished: False  # not yet\r\n---\r\nSECRET",
    "site_src/pages/hugo.md": "+++\ndraft = true\n+++\nSECRET",
    "site_src/notes/high-draw.md": "---\ndraft: yes\n---\nSECRET note",
    "site_src/pages/_drafts/idea.md": "SECRET",
    "site_src/pages/felt.png": "SECRET",
    "site_src/static/_drafts/felt.txt": "SECRET",
}
LEFTOVERS = (
    *("static/about.html.bak", "static/x.orig", "static/x.swp", "static/x.env", "static/Thumbs.db"),
    *("css/site.css.bak", "js/site.js.orig", "pages/about.bak.md", "static/app.env.local"),
)


def leaks(folder):
    return [str(path) for path in folder.rglob("*") if path.is_file() and b"SECRET" in path.read_bytes()]


def test_drafts_leftovers_and_comments_stay_home(run, site):
    files = DRAFTS | {f"site_src/{name}": "SECRET" for name in LEFTOVERS}
    files |= {
        "site_src/site.toml": 'nav = ["index", "plans", "about"]',
        "site_src/pages/about.md": "---\ndraft: false\n---\nOurs. <!-- SECRET -->",
        "site_src/pages/indented.md": "---\n  title: X\n  draft: true\n---\nSECRET",
        "site_src/pages/broken.md": "---\ndraft: true\ntitle: [\n---\n{{ unfinished",
        "site_src/notes/the-match.md": "Seen once.\n\n<!-- SECRET\n\nSECRET -->\n",
        "site_src/static/movie.swf": "Ours.",
        "bets/_drafts/idea.toml": "SECRET",
        "bets/high-draw.toml.bak": "SECRET",
    }
    for name, text in files.items():
        write(site / name, text)
    edit(site / "bets/the-match.toml", "[shoe]", "# SECRET\n[shoe]  # SECRET")
    result = run("build", site, "--strict")
    assert (result.code, "warning" in result.err, leaks(site / "public")) == (0, False, [])
    assert "Ours." in Page(site / "public/about/index.html").text
    assert "Seen once." in Page(site / "public/bets/the-match/index.html").text
    assert (site / "public/movie.swf").exists()
    assert run("price", site / "public/bets/the-match/the-match.toml").code == 0


def test_a_page_that_becomes_a_draft_is_taken_down(run, site):
    write(site / "site_src/pages/about.md", "---\ndraft: false\n---\nSECRET")
    run("build", site)
    assert leaks(site / "public")
    edit(site / "site_src/pages/about.md", "false", "true")
    assert (run("build", site).code, leaks(site / "public")) == (0, [])


def test_a_preview_shows_drafts_and_leaves_the_files_to_publish_alone(run, site):
    run("build", site)
    before = snapshot(site / "public")
    for name, text in DRAFTS.items():
        write(site / name, text)
    with Preview(site / "public", 0) as preview:
        _rebuild(Project(site), Options(), preview, TerminalReporter())
    assert (preview.fault, snapshot(site / "public")) == ("", before)
    assert "SECRET" in Page(preview.folder / "plans/index.html").text
    assert "SECRET note" in Page(preview.folder / "bets/high-draw/index.html").text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("One <!-- SECRET --> two", "One  two"),
        ("One <!-- SECRET\n\n# SECRET\n\n--> two", "One  two"),
        ("<!-- SECRET --> One\n\nTwo", "One"),
        ("- One\n    - Two <!-- SECRET -->", "Two"),
        ("- One\n\n    <!-- SECRET\n\n    SECRET -->\n\nTwo", "Two"),
        ("# One <!-- SECRET -->", 'id="one"'),
        ("| a |\n|---|\n| One <!-- SECRET | SECRET --> |", "One"),
        ("One\n\n<!--\n```\nSECRET\n```\n-->", "One"),
        ("One\n\n<!-- SECRET, and never closed\n\nSECRET", "One"),
        ("A ` tick <!-- SECRET -->\n\nand ` another", "another"),
        ("Write `<!-- this -->` <!-- SECRET -->", "&lt;!-- this --&gt;"),
        ("```\n<!-- this -->\n```", "&lt;!-- this --&gt;"),
        ("- a\n\n      <!-- SECRET -->\n- b", "b"),
        ("- a\n\n    | x | y |\n    |---|---|\n    | 1 <!-- SECRET | --> | 2 |", "2"),
        ("    <!-- this -->", "&lt;!-- this --&gt;"),
    ],
)
def test_comments_go_except_in_code(text, kept):
    html = markdown(text, str).html
    assert (kept in html, "SECRET" in html) == (True, False)


@pytest.mark.parametrize(
    "line", ["Warning: closed after round 50", "note: ask first", "Pays: 40 to 1\nLimit: $25"]
)
def test_a_line_between_two_rules_is_not_front_matter(line):
    assert line.partition("\n")[0] in markdown(f"---\n{line}\n---\nThe rest.", str).html
    assert markdown(f"---\ntitle: Mine\n{line}\n---\nThe rest.", str).html == "<p>The rest.</p>"
