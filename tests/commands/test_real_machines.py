"""Links, damaged files, full disks and other users cost no file, and at most some time."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from betverdict.site import output
from builders import write
from pages import edit, snapshot

RUN_A_KERNEL = """
import numpy as np
from betverdict.games.shuffling import shuffle
from betverdict.betfile.load import load_bet
from pathlib import Path
print(shuffle(load_bet(Path({bet!r})).table.shoe, 1, np.random.default_rng(0)).tolist())
"""
FULL_DISK = """
import errno, sys
def refuse(event, details):
    if event == "open" and "kernels" in str(details[0]) and "w" in str(details[1]):
        print("refused", file=sys.stderr)
        raise OSError(errno.ENOSPC, "No space left on device")
sys.addaudithook(refuse)
"""
CTRL_C_WHILE_LOADING = """
import runpy, sys
def interrupt(event, details):
    if event == "import" and details[0] == "typer":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
runpy.run_module("betverdict", run_name="__main__")
"""


@pytest.mark.parametrize("is_built", [False, True])
@pytest.mark.parametrize("link", ["about", "about/index.html"])
def test_nothing_is_written_through_a_link(run, site, tmp_path, link, is_built):
    theirs, page = tmp_path / "theirs/about/index.html", site / "site_src/pages/about.md"
    write(theirs, "mine")
    write(page, "# About")
    if is_built:
        assert run("build", site).code == 0
        (site / "public/about").rename(tmp_path / "away")
        edit(page, "About", "Us")
    (site / "public" / link).parent.mkdir(parents=True, exist_ok=True)
    (site / "public" / link).symlink_to(tmp_path / "theirs" / link)
    result = run("build", site)
    assert (result.code, "the build did not write this file" in result.err) == (2, True)
    assert theirs.read_text() == "mine"


@pytest.mark.parametrize("has_cache", [True, False])
def test_a_truncated_list_of_files(run, site, has_cache):
    assert run("build", site).code == 0
    os.truncate(site / "public" / output.MANIFEST, 40)
    if not has_cache:
        (site / ".betverdict-cache/manifests").rename(site / "gone")
    write(site / "site_src/notes/high-draw.md", "A note.")
    before, result = snapshot(site / "public"), run("build", site)
    if has_cache:
        assert result.code == 0
        assert "A note." in (site / "public/bets/high-draw/index.html").read_text(encoding="utf-8")
    else:
        assert (result.code, f"{output.MANIFEST}: is damaged" in result.err) == (2, True)
        assert snapshot(site / "public") == before


def test_users_share_no_lock_file(monkeypatch, tmp_path):
    monkeypatch.setattr(output, "gettempdir", lambda: str(tmp_path))
    with output.sole_writer(tmp_path / "public", pytest.fail):
        monkeypatch.setattr(os, "getuid", lambda: 54321)
        with output.sole_writer(tmp_path / "public", lambda: pytest.fail("waited")):
            assert len(list(tmp_path.glob("*.lock"))) == 2


def python(code, cache):
    environment = os.environ | {"BETVERDICT_CACHE_DIR": str(cache)}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_a_full_or_damaged_kernel_cache_costs_only_time(site, tmp_path):
    code, cache = RUN_A_KERNEL.format(bet=str(site / "bets/high-draw.toml")), tmp_path / "cache"
    results = [python(FULL_DISK + code, cache), python(code, cache)]
    assert "refused" in results[0].stderr
    whole = {file: file.read_bytes() for file in cache.glob("kernels/*.entry")}
    another = next(iter(whole.values()))
    for damage in (
        lambda own: b"",
        lambda own: own[:-400] + own[-400:].swapcase(),
        lambda own: another + b"=",
    ):
        damaged = {file: damage(own) for file, own in whole.items()}
        for file, content in damaged.items():
            file.write_bytes(content)
        results.append(python(code, cache))
        assert any(file.read_bytes() != content for file, content in damaged.items())
    assert {(each.returncode, each.stdout) for each in results} == {(0, results[1].stdout)}


def test_ctrl_c_during_start_up_is_quiet(tmp_path):
    result = python(CTRL_C_WHILE_LOADING, tmp_path)
    assert (result.returncode, result.stderr) == (130, "")


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_deleted_list_of_files_is_made_again_from_the_cache(run, site, is_edited):
    run("build", site)
    whole = snapshot(site / "public")
    (site / "public" / output.MANIFEST).unlink()
    if is_edited:
        write(site / "public/index.html", "Mine")
    result = run("build", site)
    if is_edited:
        assert (result.code, (site / "public/index.html").read_text()) == (2, "Mine")
    else:
        assert (result.code, snapshot(site / "public")) == (0, whole)


def test_a_write_error_names_its_place_in_words(run, site, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", full)
    result = run("build", site)
    assert result.err.endswith(
        f"error: {site / 'public'}: the site cannot be written there (No space left on device)\n"
    )
    write(site / "file", "")
    assert run("new", site / "file/site").err == f"error: {site / 'file/site/bets'}: Not a directory\n"
