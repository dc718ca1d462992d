"""The cache and the output folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from builders import BETS, ROOT, bet_text
from pages import edit, snapshot


def computed(result):
    assert result.code == 0, result.err
    return sorted(line.split(":")[0] for line in result.err.splitlines() if "computed" in line)


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=True
    ).stdout


def test_only_a_change_to_the_numbers_recomputes(run, site):
    high_draw, the_match = site / "bets/high-draw.toml", site / "bets/the-match.toml"
    assert computed(run("build", site)) == ["high-draw", "the-match"]
    high_draw.touch()
    assert computed(run("build", site)) == []

    edit(the_match, "Lopsided tags", "Renamed")
    edit(the_match, "The next two cards share a rank", "A pair")
    assert computed(run("build", site)) == []
    replays = snapshot(site / ".betverdict-cache/replay")
    edit(the_match, "[rules]", "[scenario]\nstake = 5\n[rules]")
    run("build", site)  # another stake calls for other defences, but for no new replay
    assert snapshot(site / ".betverdict-cache/replay") == replays != {}
    page = (site / "public/bets/the-match/index.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("Renamed", "A pair", "At $5 a bet"))

    edit(high_draw, "9 to 5", "8 to 5")
    assert computed(run("build", site)) == ["high-draw"]


@pytest.mark.slow
@pytest.mark.usefixtures("cold_cache")
@pytest.mark.parametrize(
    "damage", [lambda own: own[:-1], lambda own: b"[]", lambda own: own[:-1] + bytes([own[-1] ^ 1])]
)
def test_a_damaged_entry_is_a_miss(run, site, damage):
    run("build", site)
    before = snapshot(site / "public")
    for entry in (site / ".betverdict-cache").rglob("*.entry"):
        entry.write_bytes(damage(entry.read_bytes()))
    shutil.rmtree(site / "public")
    assert computed(run("build", site)) == ["high-draw", "the-match"]
    assert snapshot(site / "public") == before


@pytest.mark.slow
def test_a_warm_build_loads_neither_numba_nor_matplotlib(run, site):
    run("build", site)
    code = (
        "import sys; from betverdict.cli import app; app(['build', sys.argv[1]], standalone_mode=False);"
        "print(sorted({'jinja2', 'numba', 'numpy', 'matplotlib'} & set(sys.modules)))"
    )
    assert python(code, site) == "[]\n"


@pytest.mark.slow
@pytest.mark.usefixtures("cold_cache")
def test_two_builds_give_the_same_bytes_with_one_worker_or_two(run, site, tmp_path):
    shutil.copy(BETS / "baccarat-pair.toml", site / "bets")
    other = shutil.copytree(site, tmp_path / "elsewhere")
    run("build", site, "--shoes", 1500, "--jobs", 1)
    code = "from betverdict.cli import main; main()"
    python(code, "build", other, "--shoes", 1500, "--jobs", 2, BETVERDICT_CACHE_DIR="", PYTHONHASHSEED="7")
    assert snapshot(site / "public") == snapshot(other / "public")


@pytest.mark.parametrize("out", ["", ".", "..", "bets", "bets/inner", "site_src", "bets/high-draw.toml"])
def test_an_output_folder_that_would_harm_the_sources_is_refused(run, site, monkeypatch, out):
    monkeypatch.chdir(site)
    before = snapshot(site)
    result = run("build", "--out", out)
    assert (result.code, "--out" in result.err) == (2, True)
    assert snapshot(site) == before


def test_with_nothing_changed_a_build_repeats_its_warnings_and_mends_its_output(run, site):
    edit(site / "bets/high-draw.toml", "[rules]", '[[published]]\nhouse_edge = "5.0%"\n[rules]')
    run("build", site)
    before, again = snapshot(site / "public"), run("build", site).err
    assert ("Nothing has changed" in again, "does not match" in again) == (True, True)
    assert run("build", site, "--strict").code == 2
    (site / "public/index.html").write_text("spoilt")
    run("build", site)
    assert snapshot(site / "public") == before


@pytest.mark.slow
def test_a_build_says_what_moved(run, site):
    assert "->" not in run("build", site).err
    edit(site / "bets/the-match.toml", "3 to 1", "push")
    moves = [line for line in run("build", site).err.splitlines() if "->" in line]
    assert moves == ["the-match: edge 20.00% -> 80.00%, verdict beatable -> unbeatable, ceiling 14.44 -> 0"]


def test_faults_that_only_the_engine_finds_are_reported_together(run, site):
    for slug in ("one", "two"):
        (site / f"bets/{slug}.toml").write_text(
            bet_text("baccarat", "9 9 9 9 K K K K", ("player.natural", 1))
        )
    result = run("build", site)
    assert (result.code, "one.toml: shoe:" in result.err, "two.toml: shoe:" in result.err) == (2, True, True)


@pytest.mark.slow
def test_the_build_touches_only_what_it_wrote(run, site):
    public = site / "public"
    (public / ".git").mkdir(parents=True)
    for name in ("CNAME", ".git/HEAD", "index.html"):
        (public / name).write_text("mine")
    assert "index.html: the build did not write this file" in run("build", site).err
    (public / "index.html").unlink()
    run("build", site)
    (site / "bets/the-match.toml").unlink()
    assert run("build", site).code == 0
    assert [path.name for path in (public / "bets").iterdir() if path.is_dir()] == ["high-draw"]
    assert (public / "CNAME").read_text() == (public / ".git/HEAD").read_text() == "mine"


def test_a_failed_build_leaves_the_last_site_and_reports_every_file(run, site):
    run("build", site)
    before = snapshot(site / "public")
    edit(site / "bets/high-draw.toml", "card1", "crad1")
    edit(site / "bets/the-match.toml", "3 to 1", "three")
    (site / "site_src").mkdir()
    (site / "site_src/site.toml").write_text('titel = "x"')
    result = run("build", site)
    assert result.code == 2
    assert all(f"{name}.toml" in result.err for name in ("high-draw", "the-match", "site"))
    assert snapshot(site / "public") == before


@pytest.mark.slow
def test_a_full_disk_leaves_the_last_site(run, site, monkeypatch):
    run("build", site)
    before = snapshot(site / "public")
    edit(site / "bets/high-draw.toml", "9 to 5", "8 to 5")
    room = iter(range(2))

    def write_until_full(path, content, write=Path.write_bytes):
        if next(room, None) is None:
            raise OSError("No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    assert run("build", site).code == 1
    assert snapshot(site / "public") == before


@pytest.mark.slow
def test_an_edit_to_a_kernels_helper_in_another_module_takes_effect(tmp_path):
    package = shutil.copytree(ROOT / "engine/betverdict", tmp_path / "betverdict")
    header = "from betverdict.runtime.kernel import kernel\n"
    (package / "games/helper.py").write_text(f"{header}@kernel\ndef helper(): return 1\n")
    (package / "games/caller.py").write_text(
        f"{header}from betverdict.games.helper import helper\n@kernel\ndef caller(): return helper()\n"
    )
    environment = {"PYTHONPATH": str(tmp_path), "BETVERDICT_CACHE_DIR": str(tmp_path / "cache")}
    code = "from betverdict.games.caller import caller; print(caller())"
    assert python(code, **environment) == "1\n"
    assert list((tmp_path / "cache/kernels").rglob("*.entry"))
    edit(package / "games/helper.py", "return 1", "return 22")
    assert python(code, **environment) == "22\n"


@pytest.mark.slow
def test_it_runs_with_nowhere_to_write(tmp_path):
    (tmp_path / "file").touch()
    code = "from betverdict.cli import main; main()"
    printed = python(
        code, "analyze", BETS / "the-match.toml", BETVERDICT_CACHE_DIR=str(tmp_path / "file/cache")
    )
    assert printed.startswith("The Match: beatable")
