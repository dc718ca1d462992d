"""Templates and site sources: a site's own files stand in for the packaged ones, file by file."""

from collections.abc import Iterator
from dataclasses import dataclass
from os.path import lexists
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
        leaves = (pair for root in reversed(self.roots) for pair in _leaves(root / folder))
        return dict(sorted({name: path for name, path in leaves if path.is_file()}.items()))


def unreadable(folder: Path) -> list[Path]:
    """Links to nothing and closed folders, which `Sources.files` passes over."""
    return sorted(path for _, path in _leaves(folder) if lexists(path) and not path.is_file())


def _leaves(path: Path, name: str = "") -> Iterator[tuple[str, Path]]:
    try:
        children = list(path.iterdir())
    except OSError:
        yield name.removesuffix("/"), path
        return
    for child in children:
        if not _is_scratch_name(child.name):
            yield from _leaves(child, f"{name}{child.name}/")
