"""The manual's examples work as they are printed."""

import re
import shlex

import pytest

from betverdict.betfile.load import parse_bet
from builders import ROOT, price_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", TEXT, re.DOTALL))
def test_bet_files(text):
    assert -1 < price_of(parse_bet(text, "example")).ev < 0


@pytest.mark.parametrize("command", re.findall(r"^betverdict (.*)", TEXT, re.MULTILINE))
def test_commands(run, monkeypatch, command):
    monkeypatch.chdir(ROOT)
    fewer_shoes = ["--shoes", 500] if command.startswith("analyze") else []
    result = run(*shlex.split(command), *fewer_shoes)
    assert (result.code, "edge" in result.out) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
