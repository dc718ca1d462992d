import gc
import os
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from betverdict.cli import main
from betverdict.runtime.cache import Cache
from betverdict.simulate.workers import one_blas_thread
from betverdict.study import survey
from builders import QUICK_FITTING_ROUNDS, ROOT, shared_cache, toy_site, with_kernels

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_QUICK_SEEDS = 4
# These are slow to make, are the same for many tests, and read nothing that a test patches.
_SHARED_KINDS = ("strategy", "common games", "templates")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # xdist's workers inherit the folder
        folder = TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        os.environ["BETVERDICT_TESTS_SHARE"] = folder.name
    # Without bytecode, every process that a test starts would compile the whole package.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test of many seeds is quick on its first few."""
    for item in items:
        seed = item.callspec.params.get("seed", 0) if hasattr(item, "callspec") else 0
        is_late_seed = isinstance(seed, int) and seed >= _QUICK_SEEDS
        if is_late_seed or "browser" in item.path.relative_to(ROOT).parts:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _lean_process():
    """The collector would keep walking all that is loaded, and idle BLAS threads would spin."""
    gc.freeze()
    gc.set_threshold(50_000)
    with one_blas_thread():
        yield


@pytest.fixture(scope="session", autouse=True)
def _warm_caches():
    """A cache that lacks such an entry copies it from the run's own, if another test has made it."""
    get, put, shared = Cache.get_bytes, Cache.put_bytes, shared_cache()

    def get_or_copy(cache, kind, key):
        content = get(cache, kind, key)
        if content is None and kind in _SHARED_KINDS and (content := get(shared, kind, key)) is not None:
            put(cache, kind, key, content)
        return content

    def put_in_both(cache, kind, key, content):
        put(cache, kind, key, content)
        if kind in _SHARED_KINDS:
            put(shared, kind, key, content)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Cache, "get_bytes", get_or_copy)
        patch.setattr(Cache, "put_bytes", put_in_both)
        yield get


@pytest.fixture
def cold_cache(_warm_caches, monkeypatch):
    """For a test that must work everything out for itself."""
    monkeypatch.setattr(Cache, "get_bytes", _warm_caches)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, with a result cache of its own."""
    monkeypatch.setenv("BETVERDICT_CACHE_DIR", str(with_kernels(tmp_path / "user-cache")))

    def run(*arguments):
        with pytest.raises(SystemExit) as exit_info:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=exit_info.value.code, out=out, err=err)

    return run


@pytest.fixture
def quick_fit(monkeypatch):
    monkeypatch.setattr(survey, "FITTING_ROUNDS", QUICK_FITTING_ROUNDS)


@pytest.fixture
def site(tmp_path):
    return toy_site(tmp_path / "site")
