import os
import shutil
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from betverdict.cli import main
from betverdict.study import survey
from builders import BETS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # xdist's workers inherit the folder
        folder = TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        os.environ["BETVERDICT_TESTS_SHARE"] = folder.name


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, with a result cache of its own."""
    monkeypatch.setenv("BETVERDICT_CACHE_DIR", str(tmp_path / "user-cache"))

    def run(*arguments):
        with pytest.raises(SystemExit) as exit_info:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=exit_info.value.code, out=out, err=err)

    return run


@pytest.fixture
def quick_fit(monkeypatch):
    monkeypatch.setattr(survey, "FITTING_ROUNDS", 60_000)


@pytest.fixture
def site(tmp_path):
    """A folder with nothing but the two toys in bets/."""
    (tmp_path / "site/bets").mkdir(parents=True)
    for slug in ("high-draw", "the-match"):
        shutil.copy(BETS / f"{slug}.toml", tmp_path / "site/bets")
    return tmp_path / "site"
