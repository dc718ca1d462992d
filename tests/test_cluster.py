"""`--scheduler`, on worker processes that listen on loopback alone."""

import os
import signal
import sys

import pytest
from distributed import Client, LocalCluster

from betverdict.commands.progress import TerminalReporter
from builders import BETS

pytestmark = pytest.mark.usefixtures("quick_fit")


@pytest.fixture(scope="module")
def cluster():
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        yield cluster


def analysed(run, monkeypatch, cache, *arguments):
    monkeypatch.setenv("BETVERDICT_CACHE_DIR", str(cache))
    result = run("analyze", *arguments, "--json")
    assert result.code == 0, result.err
    return result.out


@pytest.mark.parametrize(("slug", "shoes"), [("dragon-7", 12_000), ("blackjack-2-decks-h17", 13_000)])
def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(
    run, monkeypatch, tmp_path, cluster, slug, shoes
):
    arguments = (BETS / f"{slug}.toml", "--shoes", shoes)
    local = analysed(run, monkeypatch, tmp_path / "local", *arguments)
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        doomed = list(client.run(os.getpid).values())[:1]

    def kill_mid_run(reporter, slug, stage, done, total):
        if (stage, done) == ("replaying", 1):
            os.kill(doomed.pop(), signal.SIGKILL)

    monkeypatch.setattr(TerminalReporter, "progress", kill_mid_run)
    assert (
        analysed(run, monkeypatch, tmp_path / "far", *arguments, "--scheduler", cluster.scheduler_address)
        == local
    )
    assert not doomed


def test_a_worker_with_other_code_is_refused(run, monkeypatch, cluster):
    monkeypatch.setattr("betverdict.simulate.cluster.engine_versions", lambda: ("other",))
    result = run("analyze", BETS / "dragon-7.toml", "--scheduler", cluster.scheduler_address)
    assert (result.code, "install the same on each" in result.err) == (2, True)


def test_without_dask_the_message_names_the_extra(run, monkeypatch, cluster):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("analyze", BETS / "dragon-7.toml", "--scheduler", cluster.scheduler_address)
    assert (result.code, "betverdict[cluster]" in result.err) == (2, True)
