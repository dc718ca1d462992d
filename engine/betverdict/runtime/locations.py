"""Where the engine's own files and caches are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parents[1]
CACHE_FOLDER = ".betverdict-cache"  # of a site


def starter_folder() -> Path:
    """Returns the folder of the packaged `bets`, `site_src` and `templates`.

    In a checkout, that is its root.
    """
    packaged = PACKAGE / "starter"
    return packaged if packaged.is_dir() else PACKAGE.parents[1]


def user_cache_folder() -> Path:
    return Path(os.environ.get("BETVERDICT_CACHE_DIR") or user_cache_path("betverdict"))
