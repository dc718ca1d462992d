"""Templates and site sources: a site's own files stand in for the packaged ones, file by file."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    roots: tuple[Path, ...]  # the first wins

    def files(self, folder: str) -> dict[str, Path]:
        found = {
            path.relative_to(root / folder).as_posix(): path
            for root in reversed(self.roots)
            for path in (root / folder).rglob("*")
            if path.is_file() and not path.name.startswith(".")
        }
        return dict(sorted(found.items()))
