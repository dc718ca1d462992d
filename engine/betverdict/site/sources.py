"""Templates and site sources: a site's own files stand in for the packaged ones, file by file."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePath

from betverdict.errors import InputError

_FOR_HOSTS = (".nojekyll", ".htaccess", ".well-known")


def is_scratch(path: PurePath) -> bool:
    """Hidden, or an editor's backup. The path starts inside the site."""
    return any(
        (part.startswith((".", "#")) and part not in _FOR_HOSTS) or part.endswith("~") for part in path.parts
    )


def read_source(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it with the encoding UTF-8") from None


@dataclass(frozen=True)
class Sources:
    roots: tuple[Path, ...]  # the first wins

    def find(self, folder: str, name: str) -> Path | None:
        parts = name.split("/")
        paths = (root.joinpath(folder, *parts) for root in self.roots)
        return None if ".." in parts else next(filter(Path.is_file, paths), None)

    def files(self, folder: str) -> dict[str, Path]:
        found = {
            name.as_posix(): root / folder / name
            for root in reversed(self.roots)
            for parent, _, names in os.walk(root / folder, followlinks=True)
            for name in (Path(parent, each).relative_to(root / folder) for each in names)
            if not is_scratch(name) and (root / folder / name).is_file()
        }
        return dict(sorted(found.items()))
