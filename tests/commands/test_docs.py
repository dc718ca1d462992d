"""The manual's examples work as they are printed."""

import re
import shlex
import shutil
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import Popen

import pytest
import typer.main

import betverdict
from betverdict.betfile.load import parse_bet
from betverdict.cli import app
from betverdict.site.links import dead_links, links_in
from betverdict.site.prose import markdown
from builders import BETS, ROOT, write
from pages import Page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
# The fence, with any file that the sentence before it says to save it as.
BLOCK = re.compile(r"(?:[Ss]ave this as\s`([^`]+)`(?:(?!```).)*?)?```(\w+)\n(.*?)```", re.DOTALL)
IN_A_SITE = ("writing.md", "own-site.md", "publishing.md")  # these pages take a site for granted
# `.ci/run` calls make, and installs the package.
NOT_OURS = ("make", "python3", "pip")


def blocks(language):
    return [text for _, its_language, text in BLOCK.findall(TEXT) if its_language == language]


@pytest.mark.parametrize(
    "text", [each for each in blocks("toml") if "\ngame = " in each], ids=lambda text: text.splitlines()[1]
)
def test_bet_files(text):
    assert -1 < betverdict.price(parse_bet(text, "example")).ev < 0


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    "page",
    [
        each
        for each in PAGES
        if re.search("```sh|ave this as|wager = .main.\n", each.read_text(encoding="utf-8"))
    ],
    ids=lambda page: page.name,
)
def test_a_page_is_followed_from_top_to_bottom(run, monkeypatch, tmp_path, page):
    def betverdict_(*arguments):
        result = run(*arguments)
        assert (result.code, "warning" in result.err, "error" in result.err) == (0, False, False), result.err

    shutil.copytree(BETS, tmp_path / "clone/bets")
    monkeypatch.chdir(tmp_path / "clone")
    monkeypatch.setattr("watchfiles.watch", lambda *_, **__: [set()])  # so that `serve` builds once, and ends
    if page.name in IN_A_SITE:
        betverdict_("new", "mysite")
        monkeypatch.chdir("mysite")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    with ExitStack() as running:
        for path, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
            if path:
                write(Path(path), text)
            elif language == "toml" and "wager" in text:
                write(Path("example.toml"), text)
                betverdict_("analyze", "example.toml", "--precision=20%")
            for line in text.splitlines() * (language == "sh"):
                program, *arguments = shlex.split(
                    re.sub("8786|8000", port, line).replace("HOST", "127.0.0.1")
                )
                if program == "cd":
                    monkeypatch.chdir(arguments[0])
                elif program == "dask":
                    process = running.enter_context(
                        Popen([Path(sys.executable).with_name(program), *arguments])
                    )
                    running.callback(process.terminate)
                elif program not in NOT_OURS:
                    assert program == "betverdict"
                    betverdict_(*arguments, *[f"--port={port}"] * (arguments == ["serve"]))
    if page.name in IN_A_SITE:
        betverdict_("build", "--strict")
        assert "{{" not in Page(Path("public/bets/dragon-7/index.html")).text


def test_no_command_stands_outside_a_block_that_is_run():
    assert re.findall(r"(?m)^ {4}(?:betverdict|dask) .*", TEXT) == []


def test_the_manual_has_every_flag_and_no_other():
    commands = typer.main.get_command(app).commands.values()
    flags = {
        flag for command in commands for each in command.params for flag in each.opts if flag.startswith("--")
    }
    users = "\n".join(
        page.read_text(encoding="utf-8") for page in PAGES if page.stem not in ("performance", "development")
    )
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", re.sub("dask .*", "", users))) == flags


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
