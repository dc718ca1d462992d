"""Templates and site sources: a site's own files stand in for the packaged ones, file by file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from betverdict.errors import InputError

PACKAGED = "packaged:"  # before a name, it passes over the site's own file
_FOR_HOSTS = (".nojekyll", ".htaccess", ".well-known")


def is_scratch(path: PurePath) -> bool:
    """Hidden, or an editor's backup. The path starts inside the site."""
    return any(map(_is_scratch_name, path.parts))


def _is_scratch_name(name: str) -> bool:
    return (name.startswith((".", "#")) and name not in _FOR_HOSTS) or name.endswith("~")


def read_source(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it with the encoding UTF-8") from None


@dataclass(frozen=True)
class Sources:
    roots: tuple[Path, ...]  # the first wins

    def find(self, folder: str, name: str) -> Path | None:
        parts = name.removeprefix(PACKAGED).split("/")
        roots = self.roots[-1:] if name.startswith(PACKAGED) else self.roots
        paths = (root.joinpath(folder, *parts) for root in roots)
        return None if ".." in parts else next(filter(Path.is_file, paths), None)

    def files(self, folder: str) -> dict[str, Path]:
        found = dict(pair for root in reversed(self.roots) for pair in _files_under(root / folder))
        return dict(sorted(found.items()))


def _files_under(folder: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    try:
        paths = list(folder.iterdir())
    except OSError:
        return
    for path in paths:
        if _is_scratch_name(name := path.name):
            continue
        if path.is_file():
            yield prefix + name, path
        else:
            yield from _files_under(path, f"{prefix}{name}/")
