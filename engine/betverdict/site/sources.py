"""Templates and site sources: a site's own files stand in for the packaged ones, file by file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from os.path import lexists
from pathlib import Path, PurePath

from betverdict.errors import InputError
from betverdict.site.front_matter import is_draft

PACKAGED = "packaged:"  # before a name, it passes over the site's own file
DRAFTS = "_drafts"
_LEFTOVER = re.compile(
    r"~$|\.(?:bak\d*|backup|orig)(?:\.|$)|\.(?:old|rej|tmp|save|sw[l-p]|kate-swp|env(?:\.(?:local|dev\w*|prod\w*))?)$"
    r"|^(?:thumbs\.db|desktop\.ini|__macosx)$",
    re.IGNORECASE,
)
_FOR_HOSTS = (".nojekyll", ".htaccess", ".well-known")


def is_scratch(path: PurePath) -> bool:
    """Returns whether the file is hidden, or a leftover. The path starts inside the site."""
    return any(map(_is_scratch_name, path.parts))


def _is_scratch_name(name: str) -> bool:
    return (name.startswith((".", "#", "~$")) and name not in _FOR_HOSTS) or is_a_leftover(name)


def is_a_leftover(name: str) -> bool:
    """Returns whether the file is a backup, an editor's or a system's own file, or a file of secrets."""
    return bool(_LEFTOVER.search(name))


def _is_a_draft(name: str, path: Path) -> bool:
    is_markdown = name.lower().endswith(".md")
    return DRAFTS in name.lower().split("/") or (
        is_markdown and is_draft(path.read_text(encoding="utf-8-sig", errors="replace"))
    )


def read_source(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it with the encoding UTF-8") from None


@dataclass(frozen=True)
class Sources:
    roots: tuple[Path, ...]  # the first wins
    with_drafts: bool = False

    def find(self, folder: str, name: str) -> Path | None:
        parts = name.removeprefix(PACKAGED).split("/")
        roots = self.roots[-1:] if name.startswith(PACKAGED) else self.roots
        paths = (root.joinpath(folder, *parts) for root in roots)
        return None if ".." in parts else next(filter(Path.is_file, paths), None)

    def files(self, folder: str) -> dict[str, Path]:
        found = (each for each in self._all_files(folder) if self.with_drafts or not _is_a_draft(*each))
        return dict(sorted(dict(found).items()))

    def drafts(self) -> list[str]:
        return [name for name, path in self._all_files("site_src") if _is_a_draft(name, path)]

    def _all_files(self, folder: str) -> Iterator[tuple[str, Path]]:
        """Returns the packaged ones first."""
        leaves = (pair for root in reversed(self.roots) for pair in _leaves(root / folder))
        return ((name, path) for name, path in leaves if path.is_file())


def unreadable(folder: Path) -> list[Path]:
    """Returns links to nothing and closed folders, which `Sources.files` passes over."""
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
