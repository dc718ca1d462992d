"""The output folder. The build replaces and deletes only the files that it wrote."""

import json
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from betverdict.errors import InputError

MANIFEST = ".betverdict-files.json"
_UNFINISHED = ".betverdict-unfinished-"


class Contents(NamedTuple):
    folder: Path
    ours: set[str]  # written by the last build
    others: set[str]  # the rest, but for a repository's own files and what a kill has left


@contextmanager
def sole_writer(folder: Path, on_waiting: Callable[[], None]) -> Iterator[None]:
    """The lock is the system's, so it goes with a build that is killed. Its file stays out of the site."""
    lock = FileLock(
        Path(gettempdir()) / f"betverdict-{sha256(os.fsencode(folder.resolve())).hexdigest()[:16]}.lock"
    )
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def publish(files: Mapping[str, bytes], contents: Contents) -> None:
    """Every byte is written aside first. After that come only renames, which a full disk cannot stop."""
    folder, ours, others = contents
    leaving = ours - files.keys()
    # A name that is new to us may only seem to be there, on a disk that ignores case.
    respelt = {name.lower() for name in leaving}
    changed = [
        name
        for name, content in files.items()
        if name.lower() in respelt or not _holds(folder / name, content)
    ]
    if in_the_way := _overlapping(others, changed):
        raise InputError(
            f"{folder / in_the_way[0]}: the build did not write this file, and will not replace it; "
            "move it, or choose another --out"
        )

    folder.mkdir(parents=True, exist_ok=True)
    for left_by_a_kill in folder.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    with TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as temporary:
        aside = Path(temporary)
        for number, name in enumerate(changed):
            (aside / str(number)).write_bytes(files[name])
        (aside / "during").write_text(json.dumps(sorted({*ours, *files})))
        (aside / "after").write_text(json.dumps(sorted(files)))

        for name in _overlapping(leaving, changed):
            _remove(folder, name)
            leaving.remove(name)
        for name in changed:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)

        def move_in() -> None:
            (aside / "during").replace(folder / MANIFEST)
            for number, name in enumerate(changed):
                (aside / str(number)).replace(folder / name)
            for name in leaving:
                _remove(folder, name)
            (aside / "after").replace(folder / MANIFEST)

        # Ctrl-C reaches only the main thread, which then waits for this one.
        with ThreadPoolExecutor(1) as uninterrupted:
            uninterrupted.submit(int).result()  # a thread that is interrupted as it starts is not waited for
            uninterrupted.submit(move_in).result()


def _overlapping(old: Collection[str], new: Collection[str]) -> list[str]:
    """The old files that stand where a new one or its folder must, whether or not the disk minds case."""
    names = {PurePosixPath(name.lower()) for name in new}
    taken = names | {parent for name in names for parent in name.parents}
    return [
        name
        for name in sorted(old)
        if (path := PurePosixPath(name.lower())) in taken or names & {*path.parents}
    ]


def contents_of(folder: Path) -> Contents:
    ours, found = _written_before(folder), set()
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git" and not name.startswith(_UNFINISHED)]
        inside = Path(parent).relative_to(folder)
        found |= {(inside / name).as_posix() for name in names}
    return Contents(folder, ours, found - ours - {MANIFEST})


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _written_before(folder: Path) -> set[str]:
    try:
        names = TypeAdapter(set[str]).validate_json((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, ValidationError):
        return set()
    top = os.path.realpath(folder) + os.sep
    return {name for name in names if os.path.realpath(folder / name).startswith(top)}


def _remove(folder: Path, name: str) -> None:
    if (folder / name).is_file():
        (folder / name).unlink()
    with suppress(OSError):  # a folder that still holds something stays
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def kept_beside(folders: Collection[str], contents: Contents) -> dict[str, bytes]:
    """What the last build wrote outside these folders, for a build of them alone to leave as it is."""
    names = (name for name in contents.ours if not name.startswith(tuple(folders)))
    return {name: path.read_bytes() for name in names if (path := contents.folder / name).is_file()}
