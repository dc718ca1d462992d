"""Notes and pages: Markdown as it is written for GitHub, front matter, and figures that follow a change."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from betverdict.errors import InputError
from betverdict.site.prose import markdown
from builders import write
from pages import Page, edit

FOR_GITHUB = [
    *(
        "1. a\n  - b\n  - c\n2. d\n",
        "1. a\n- b\n",
        "- a\n1. b\n",
        "- a\n    1. b\n    - c\n",
        "1. a\n\n   > q\n\n2. b\n",
    ),
    *("\\$25 \\<b> \\% C:\\dir\n", "a\\\nb\n", "# C#\n", '```toml title="x"\na\n```\n'),
    *(
        "Para:\n- a\n- b\n",
        "Para:\n1. a\n2. b\n",
        "In the year\n1984. it was\n",
        "1) a\n2) b\n",
        "3. a\n4. b\n",
    ),
    *(
        "- a\n  - b\n    - c\n- d\n",
        "- a\n    - b\n        - c\n- d\n",
        "- a\n\t- b\n- c\n",
        "  - a\n  - b\n",
    ),
    *(
        "1. a\n   - b\n   - c\n2. d\n",
        "1. a\n    - b\n2. d\n",
        "10. a\n    - b\n11. c\n",
        "- a\n  1. b\n  2. c\n- d\n",
    ),
    *("- a\n  ```\n  x\n    - y\n  ```\n- b\n", "1. a\n\n   ```sh\n   x\n\n   y\n   ```\n\n2. b\n"),
    *("- a\n  - b\n    ~~~\n    <!-- x -->\n    ~~~\n    after\n- c\n", "Para\n```\n- x\n```\nafter\n"),
    *(
        "- a\n\n  para\n\n- b\n",
        "- a\n\n    para\n\n- b\n",
        "- a\n\n  - b\n\n    para\n- c\n",
        "- a\n  more\nlazy\n- b\n",
    ),
    *(
        "- a\n\n  para\n  - b\n",
        "- a\n- b\n\n1. c\n2. d\n",
        "- a\n\nafter\n",
        "- a\n## Head\n- b\n",
        "- a\n\n      code\n",
    ),
    *(
        "text\n\n    code\n    - x\n",
        "> q\n> - a\n>   - b\n",
        "- a\n  > q\n- b\n",
        "a\n\n* * *\n\nb\n",
        "Head\n---\n- a\n",
    ),
    *(
        "Para\n| a | b |\n|---|---|\n| 1 | 2 |\n",
        "#1 bet\n",
        "a ~~b~~ and ~5 or ~6\n",
        "**Pays:**\n* a\n* b\n",
    ),
]


def shape(html):
    """The tags and the words. A loose list differs only in its spacing."""
    html = re.sub(r"</?(?:p|div)\b[^>]*>", " ", str(html).replace("del>", "s>"))
    return re.sub(r' (?:class|id)="[^"]*"| /(?=>)', "", html).replace(">", "> ").replace("<", " <").split()


@pytest.mark.parametrize("text", FOR_GITHUB)
def test_markdown_comes_out_as_commonmark_has_it(text):
    assert shape(markdown(text, str).html) == shape(
        MarkdownIt().enable(["table", "strikethrough"]).render(text)
    )


def test_addresses_become_links_and_a_heading_may_name_its_anchor():
    prose = markdown(
        "## Pays {#odds}\n\n## Top {#page}\n\nSee https://example.org/a_b_c.", str, taken={"page"}
    )
    assert prose.sections == {"Pays": "odds", "Top": "top"}
    assert '<a href="https://example.org/a_b_c">' in prose.html


@pytest.mark.parametrize(
    ("line", "title"),
    [
        *((each, each) for each in ("The #1 side bet", "#1 again", "Blackjack: the #1 game", "In C#")),
        ("Mine # to be changed", "Mine"),
        ("Top #1 # to be changed", "Top #1"),
        ("Mine # private: yes", "Mine"),
        ('"A #tag"', "A #tag"),
    ],
)
def test_a_title_keeps_its_number_sign(line, title):
    assert markdown(f"---\ntitle: {line}\n---\nText", str).title == title


def test_a_number_sign_that_could_start_a_comment_is_refused():
    with pytest.raises(InputError, match="line 3: the # could be part of the title"):
        markdown("---\ndate: 2020\ntitle: A #tag\n---\n", str)


def test_notes_and_pages_follow_a_change_of_pay(run, site):
    write(
        site / "site_src/notes/the-match.md",
        'It is {{ edge }}, {{verdict}}, `{{ edge }}`.\n\nIt was {{ figure("high-draw", "edge") }}.',
    )
    write(
        site / "site_src/pages/about.md",
        "+++\ntitle = \"About {{ figure('high-draw', 'edge') }}\"\n+++\n"
        '<!-- {{ figure("gone", "edge") }} -->See {#id}, kept.{# note #}\n\n'
        '## High {#high}\n\nIt was {{ figure("high-draw", "edge") }}, '
        '`{{ figure("high-draw", "n0") }}`.'
        '{% if figure("high-draw", "verdict") == "beatable" %} Yes.{% endif %}',
    )
    edges = []
    for _ in range(2):
        assert run("build", site, "--strict").code == 0
        match, high, about = (
            Page(site / f"public/{each}/index.html") for each in ("bets/the-match", "bets/high-draw", "about")
        )
        own, other = (re.search(r"House edge (\S+)", each.text)[1] for each in (match, high))
        label = json.loads((site / "public/bets/the-match/study.json").read_text())["verdict"]["label"]
        assert f"It is {own}, {label} , {{{{ edge }}}} . It was {other}." in match.text
        assert f'It was {other}, {{{{ figure("high-draw", "n0") }}}} .' in about.text
        assert (f"About {other}" in about.text, "See {#id}, kept." in about.text) == (True, True)
        assert ("high" in about.ids, "Yes." in about.text) == (True, not edges)
        edges.append(other)
        path = site / "bets/high-draw.toml"
        edit(path, re.search("pays = .*", path.read_text())[0], 'pays = "push"')
        path.write_text(path.read_text().partition("[[published]]")[0])
    assert edges[0] != edges[1]


def test_every_figure_is_as_its_page_has_it(run, site):
    names = (
        "edge",
        "verdict",
        "dealt",
        "count",
        "trigger",
        "bet_frequency",
        "ceiling",
        "capture",
        "per_hour",
        "n0",
    )
    write(
        site / "site_src/pages/all.md",
        "BEGIN" + "|".join(f'{{{{ figure("the-match", "{name}") }}}}' for name in names) + "END",
    )
    run("build", site)
    quoted = re.search("BEGIN(.*)END", Page(site / "public/all/index.html").text)[1].split("|")
    page = Page(site / "public/bets/the-match/index.html").text
    figures = dict(zip(names, map(str.strip, quoted), strict=True))
    assert re.fullmatch(r"\d+%", figures.pop("capture"))  # a script shows it, under Your table
    assert [name for name, figure in figures.items() if figure not in page] == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "notes/the-match.md",
            "`{{ egde }}`\n\n{{ egde }}",
            "line 3: {{ egde }}: there is no figure named 'egde'; did you mean 'edge'?",
        ),
        (
            "notes/the-match.md",
            'A\n{{ figure("hihg-draw", "edge") }}',
            "line 2: .* no bet 'hihg-draw'; did you mean 'high-draw'?",
        ),
        ("notes/the-match.md", '{{ figure("high-draw") }}', "line 1: .* write a figure as"),
        ("pages/a.md", '\n\n{{ figure("high-draw", "rtp") }}', "line 3: .* no figure named 'rtp'"),
        ("pages/a.md", "# A\n\nType `{{` here", "line 3: .* between {% raw %} and {% endraw %}"),
        ("notes/the-match.md", "{{ house edge }}", "line 1: .* no figure named 'house edge'"),
        ("pages/a.md", '\n{% if figure("gone", "edge") %}{% endif %}', "line 2: the site has no bet 'gone'"),
        ("pages/a.md", "# A\n\nSee {# here", "line 3: .* between {% raw %} and {% endraw %}"),
    ],
)
def test_a_fault_names_its_file_and_its_line(run, site, name, text, message):
    write(site / "site_src" / name, text)
    result = run("build", site)
    assert result.code == 2
    assert re.search(f"{name}[,:] {message}", " ".join(result.err.split())), result.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '{% extends "base.html" %}\n{% block foter %}{% block new %}{% endblock %}{% endblock %}',
            "line 2: the block 'foter' is never shown; did you mean 'footer'?",
        ),
        (
            "<html>\n\n{% block mian %}{% endblock %}",
            "line 3: no page fills the block 'mian'; did you mean 'main'?",
        ),
    ],
)
def test_a_misspelt_block_is_named(run, site, text, message):
    write(site / "templates/base.html", text)
    printed = " ".join(run("build", site).err.split())
    assert (f"base.html, {message}" in printed, printed.count("the block")) == (True, 1)
