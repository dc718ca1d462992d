"""The manual's examples work as they are printed."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import betverdict
from betverdict.betfile.load import parse_bet
from betverdict.site.links import dead_links, links_in
from betverdict.site.prose import markdown
from builders import BETS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def blocks(language, text=TEXT):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("text", blocks("toml"), ids=lambda text: text.splitlines()[1])
def test_bet_files(text):
    assert -1 < betverdict.price(parse_bet(text, "example")).ev < 0


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("page", "built"),
    [
        ("README.md", "public/bets/dragon-7/index.html"),
        ("docs/tutorial.md", "public/bets/big-finish/index.html"),
        ("docs/house.md", "report.html"),
    ],
)
def test_commands_in_their_order(run, monkeypatch, tmp_path, page, built):
    shutil.copytree(BETS, tmp_path / "clone/bets")
    monkeypatch.chdir(tmp_path / "clone")
    text = (ROOT / page).read_text(encoding="utf-8")
    for line in "".join(blocks("sh", text)).splitlines():
        program, *arguments = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(arguments[0])
            Path(re.search(r"Save this as `(.*?)`", text)[1]).write_text(blocks("toml", text)[0])
        elif program == "betverdict":
            result = run(*arguments)
            assert (result.code, "warning" in result.err) == (0, False), result.err
    assert list(tmp_path.glob(f"**/mysite/{built}"))


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit", "run")
@pytest.mark.parametrize("code", blocks("python"), ids=len)
def test_python(code, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert "40 beatable" in capsys.readouterr().out


def test_links():
    """As rendered, since a link in a code block is only an example."""
    rendered = {page.as_posix(): markdown(page.read_text(encoding="utf-8"), str).html for page in PAGES}
    pages = {name: links_in(html) for name, html in rendered.items()}
    files = [
        path.as_posix() for pattern in ("*", "docs/*", "site_src/pages/*") for path in ROOT.glob(pattern)
    ]
    assert any(page.links for page in pages.values())
    assert list(dead_links(pages, files)) == []
