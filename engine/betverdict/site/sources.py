"""Templates and site sources: a site's own files stand in for the packaged ones, file by file."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePath

_FOR_HOSTS = (".nojekyll", ".htaccess", ".well-known")


def is_scratch(path: PurePath) -> bool:
    """Hidden, or an editor's backup. The path starts inside the site."""
    return any(
        (part.startswith((".", "#")) and part not in _FOR_HOSTS) or part.endswith("~") for part in path.parts
    )


@dataclass(frozen=True)
class Sources:
    roots: tuple[Path, ...]  # the first wins

    def files(self, folder: str) -> dict[str, Path]:
        found = {
            name.as_posix(): root / folder / name
            for root in reversed(self.roots)
            for parent, _, names in os.walk(root / folder, followlinks=True)
            for name in (Path(parent, each).relative_to(root / folder) for each in names)
            if not is_scratch(name) and (root / folder / name).is_file()
        }
        return dict(sorted(found.items()))
