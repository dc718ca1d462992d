"""`--scheduler`, on worker processes that listen on loopback alone."""

import os
import shutil
import subprocess
import sys
from unittest.mock import patch

import dask
import pytest
from distributed import Client, LocalCluster

from betverdict.errors import InputError
from betverdict.runtime import sources
from betverdict.simulate import cluster as cluster_module
from betverdict.simulate.cluster import _Cluster, engine_versions
from builders import BETS, with_kernels

pytestmark = pytest.mark.slow

# Dask writes its workers' settings into our own environment, where they would limit BLAS for the command.
ENVIRONMENT = dict(os.environ)
ON_LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
LEAN_WORKERS = {
    "distributed.worker.profile.enabled": False,
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}

# A hook, so that the engine's modules are still loaded when and as the command loads them.
ANALYZE = """
from betverdict.cli import main
from betverdict.study.engine import Engine

def with_less_to_do(engine, *progress, stages=Engine.stages):
    from betverdict.oracle import sampled
    from betverdict.study import replay_size
    sampled.SPOT_CHECKS, replay_size._MOST_EXACT_PER_SHOE, replay_size._FEWEST_EXACT_ROUNDS = 10, 0.001, 20
    return stages(engine, *progress)

Engine.stages = with_less_to_do
main()
"""
KILLING = """
import os, signal
from betverdict.commands.progress import TerminalReporter

def kill_mid_run(reporter, slug, stage, done, total):
    if (stage, done) == ("replaying", 1):
        os.kill({doomed}, signal.SIGKILL)

TerminalReporter.progress = kill_mid_run
"""


@pytest.fixture(scope="module")
def cluster():
    with (
        patch.dict(os.environ),
        dask.config.set(LEAN_WORKERS),
        LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK) as cluster,
    ):
        yield cluster


def in_a_process_of_its_own(cache, *arguments, code=ANALYZE, compiled=None):
    """Nothing has loaded numpy there before the command does, and no result is cached but `compiled`."""
    environment = ENVIRONMENT | {"BETVERDICT_CACHE_DIR": str(with_kernels(cache))}
    if compiled:
        shutil.copytree(compiled, cache / compiled.name)
    command = [sys.executable, "-c", code, "analyze", "--json", *map(str, arguments)]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(("slug", "shoes"), [("dragon-7", 20_000), ("blackjack-2-decks-h17", 20_000)])
def test_one_worker_two_and_a_cluster_that_loses_one_give_the_same_bytes(tmp_path, cluster, slug, shoes):
    arguments = (BETS / f"{slug}.toml", "--shoes", shoes)
    one, two = (in_a_process_of_its_own(tmp_path / f"{jobs}", *arguments, "--jobs", jobs) for jobs in (1, 2))
    # A wager's estimates are dear, and are never sent to a cluster.
    compiled = tmp_path / "2/compile" if slug.startswith("blackjack") else None
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        doomed = next(iter(client.run(os.getpid).values()))
        code = KILLING.format(doomed=doomed) + ANALYZE
        far = in_a_process_of_its_own(
            tmp_path / "far",
            *arguments,
            "--scheduler",
            cluster.scheduler_address,
            code=code,
            compiled=compiled,
        )
        assert doomed not in client.run(os.getpid).values()
    assert one == two == far


def test_a_worker_with_other_code_is_refused(run, monkeypatch, cluster):
    monkeypatch.setattr("betverdict.simulate.cluster.engine_versions", lambda: ("other",))
    result = run("analyze", BETS / "dragon-7.toml", "--scheduler", cluster.scheduler_address)
    assert (result.code, "install the same on each" in result.err) == (2, True)


class Fatal:
    """As code from another Python is, to the process that opens it."""

    def __reduce__(self):
        return os.abort, ()


def test_a_worker_on_another_python_opens_none_of_the_work(monkeypatch, cluster):
    _, *others = engine_versions()
    monkeypatch.setattr("betverdict.simulate.cluster.engine_versions", lambda: ("Python 3.99", *others))
    with Client(cluster, set_as_default=False) as client, pytest.raises(InputError, match="another Python"):
        _Cluster(client, "").submit(print, Fatal()).result()


@pytest.mark.parametrize(
    ("lost", "words"), [("worker", "lost its last worker"), ("scheduler", "lost the connection")]
)
def test_a_loss_is_told(monkeypatch, lost, words):
    monkeypatch.setattr("betverdict.simulate.cluster._SECONDS_WITH_NO_WORKER", 1)
    with (
        LocalCluster(n_workers=0, processes=False, protocol="tcp", **ON_LOOPBACK) as empty,
        Client(empty.scheduler_address, set_as_default=False, timeout=2) as client,
    ):
        waiting = _Cluster(client, empty.scheduler_address).submit(print)
        if lost == "scheduler":
            empty.close()
        with pytest.raises(ConnectionError, match=words):
            waiting.result()


def test_without_dask_the_message_names_the_extra(run, monkeypatch, cluster):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("analyze", BETS / "dragon-7.toml", "--scheduler", cluster.scheduler_address)
    assert (result.code, "betverdict[cluster]" in result.err) == (2, True)


@pytest.mark.parametrize(
    "stage", ["study.plan_replay", "study.replay", "study.exposure", "blackjack.dealing.counter"]
)
def test_the_version_check_covers_every_stage(monkeypatch, stage):
    usual, source = cluster_module.engine_versions(), sources._source
    monkeypatch.setattr(cluster_module, "source_hash", sources.source_hash.__wrapped__)
    monkeypatch.setattr(
        sources, "_source", lambda module: source(module) + "#" * (module == f"betverdict.{stage}")
    )
    assert cluster_module.engine_versions() != usual
