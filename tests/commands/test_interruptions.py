"""A build that is stopped, or that meets another, loses nothing."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from betverdict.cli import app
from builders import HEEDING_CTRL_C, toy_site
from pages import assert_links_work, edit, snapshot

pytestmark = pytest.mark.slow

# Sends itself a signal just before its nth rename into a folder of this name.
STOPPED = f"""
import os, sys, time
{HEEDING_CTRL_C}
folder, left, number, site = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
def before(event, details):
    global left
    if event == "os.rename" and folder in str(details[1]).split(os.sep) and (left := left - 1) == 0:
        os.kill(os.getpid(), number)
        time.sleep(0.2)
sys.addaudithook(before)
main(["build", site, "--jobs", "1"])
"""


def visible(folder):
    return {name: content for name, content in snapshot(folder).items() if not name.parts[0].startswith(".")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A built site whose pay has since changed, and another that was built with the new pay."""
    old, new = (toy_site(tmp_path_factory.mktemp(name)) for name in ("old", "new"))
    app(["build", str(old)], standalone_mode=False)
    for site in (old, new):
        edit(site / "bets/high-draw.toml", "9 to 5", "8 to 5")
    app(["build", str(new)], standalone_mode=False)
    return old, new


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built[0], tmp_path / "site")


@pytest.fixture
def rebuild(built):
    """What the site holds, and what it should come to."""
    return [visible(each / "public") for each in built]


def stopped(site, folder, rename, number):
    arguments = map(str, (folder, rename, int(number), site))
    return subprocess.run([sys.executable, "-c", STOPPED, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(("folder", "rename"), [("replay", 1), ("charts", 1), ("public", 1), ("public", 4)])
def test_a_kill(run, site, rebuild, folder, rename):
    old, new = rebuild
    assert stopped(site, folder, rename, signal.SIGKILL).returncode == -signal.SIGKILL
    left = visible(site / "public")
    if (folder, rename) == ("public", 4):
        assert left.keys() == old.keys()
        assert all(content in (old[name], new[name]) for name, content in left.items())
        assert_links_work(site / "public")
    else:
        assert left == old
    assert ("computed" in run("build", site).err) == (folder == "replay")
    assert visible(site / "public") == new
    assert [path.name for path in (site / "public").glob(".*")] == [".betverdict-files.json"]


@pytest.mark.parametrize(
    ("folder", "rename", "finishes"), [("charts", 1, False), ("public", 1, True), ("public", 4, True)]
)
def test_ctrl_c_leaves_one_whole_site(site, rebuild, folder, rename, finishes):
    result = stopped(site, folder, rename, signal.SIGINT)
    assert (result.returncode, "Traceback" in result.stderr) == (130, False)
    assert visible(site / "public") == rebuild[finishes]


def test_two_builds_at_once_take_turns(site, rebuild):
    command = [sys.executable, "-m", "betverdict", "build", os.fspath(site)]
    builds = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    said = "".join(build.communicate()[1] for build in builds)
    assert [build.returncode for build in builds] == [0, 0]
    assert (said.count("computed"), said.count("Nothing has changed")) == (1, 1)
    assert visible(site / "public") == rebuild[1]
