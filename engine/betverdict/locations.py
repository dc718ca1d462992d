"""Where the engine's own files and caches are."""

import os
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent


def starter_folder() -> Path:
    """The folder of the packaged `bets`, `site_src` and `templates`. In a checkout, that is its root."""
    packaged = _PACKAGE / "starter"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1]


def user_cache_folder() -> Path:
    return Path(os.environ.get("BETVERDICT_CACHE_DIR") or user_cache_path("betverdict"))


@cache
def source_hash(*parts: str) -> str:
    """A digest of these modules and subpackages, so that no cache outlives the code that filled it."""
    digest = sha256()
    for part in parts:
        for path in sorted((_PACKAGE / part).rglob("*.py")) or [_PACKAGE / part]:
            digest.update(path.relative_to(_PACKAGE).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


def engine_hash() -> str:
    """Covers all the code that a study's figures depend on."""
    return source_hash("kernel.py", "vectors.py", "model", "games", "analyser", "oracle", "counts", "study")


@cache
def engine_versions() -> tuple[str, ...]:
    return engine_hash(), version("numpy"), version("numba")
