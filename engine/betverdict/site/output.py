"""The output folder. The build replaces and deletes only the files that it wrote."""

import json
import os
import shutil
import signal
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import gettempdir
from threading import current_thread, main_thread
from typing import NamedTuple
from uuid import uuid4

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from betverdict.errors import InputError
from betverdict.runtime.cache import Cache

MANIFEST = ".betverdict-files.json"
_UNFINISHED = ".betverdict-unfinished-"


class Contents(NamedTuple):
    folder: Path
    ours: set[str]  # written by the last build
    others: set[str]  # the rest, but for a repository's own files and what a kill has left
    is_manifest_lost: bool


@contextmanager
def sole_writer(folder: Path, on_waiting: Callable[[], None]) -> Iterator[None]:
    """The lock is the system's, so it goes with a build that is killed. Its file stays out of the site."""
    # One for each user: nobody may open another's file in a shared temp folder. Windows shares none.
    user = os.getuid() if hasattr(os, "getuid") else 0
    lock = FileLock(
        Path(gettempdir())
        / f"betverdict-{user}-{sha256(os.fsencode(folder.resolve())).hexdigest()[:16]}.lock"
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


def publish(files: Mapping[str, bytes], contents: Contents, cache: Cache) -> None:
    """Every byte is written aside first. After that come only renames, which a full disk cannot stop."""
    try:
        _publish(files, contents, cache)
    except OSError as error:
        raise OSError(
            f"{contents.folder}: the site cannot be written there ({error.strerror or error})"
        ) from None


def _publish(files: Mapping[str, bytes], contents: Contents, cache: Cache) -> None:
    folder, ours, others, is_manifest_lost = contents
    leaving = ours - files.keys()
    # A name that is new to us may only seem to be there, on a disk that ignores case.
    respelt = {name.lower() for name in leaving}
    changed = [
        name
        for name, content in files.items()
        if name.lower() in respelt or not _holds(folder / name, content)
    ]
    if in_the_way := _overlapping(others, changed):
        if is_manifest_lost:
            raise InputError(
                f"{folder / MANIFEST}: is damaged or missing, so the build cannot tell whether it wrote "
                f"{folder / in_the_way[0]}; move away any files that are yours, and delete {folder}"
            )
        raise InputError(
            f"{folder / in_the_way[0]}: the build did not write this file, and will not replace it; "
            "move it, or choose another --out"
        )

    folder.mkdir(parents=True, exist_ok=True)
    for left_by_a_kill in folder.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    # Not a TemporaryDirectory: on Windows its files would stay closed to all but their owner.
    aside = folder / f"{_UNFINISHED}{uuid4().hex}"
    try:
        aside.mkdir()
        for number, name in enumerate(changed):
            (aside / str(number)).write_bytes(files[name])
        (aside / "during").write_text(json.dumps(sorted({*ours, *files})))
        (aside / "after").write_text(json.dumps(sorted(files)))
        with _ctrl_c_put_off():
            (aside / "during").replace(folder / MANIFEST)
            for name in _overlapping(leaving, changed):
                _remove(folder, name)
                leaving.remove(name)
            for number, name in enumerate(changed):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (aside / str(number)).replace(folder / name)
            for name in leaving:
                _remove(folder, name)
            (aside / "after").replace(folder / MANIFEST)
            cache.put(
                "manifests",
                folder.resolve(),
                json.dumps({name: _digest(each) for name, each in files.items()}),
            )
    finally:
        shutil.rmtree(aside, ignore_errors=True)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    if current_thread() is not main_thread():  # the only one that Ctrl-C reaches
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _overlapping(old: Collection[str], new: Collection[str]) -> list[str]:
    """Returns the old files in the way of a new one or its folder, whether or not the disk minds case."""
    names = {PurePosixPath(name.lower()) for name in new}
    taken = names | {parent for name in names for parent in name.parents}
    return [
        name
        for name in sorted(old)
        if (path := PurePosixPath(name.lower())) in taken or names & {*path.parents}
    ]


def contents_of(folder: Path, cache: Cache) -> Contents:
    """A link to a folder counts as a file, so nothing is ever written through one."""
    written, found = _written_before(folder, cache), set()
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git" and not name.startswith(_UNFINISHED)]
        inside, links = (
            Path(parent).relative_to(folder),
            [name for name in folders if Path(parent, name).is_symlink()],
        )
        found |= {(inside / name).as_posix() for name in (*names, *links)}
    top = folder.resolve()
    ours = {name for name in written or () if _is_plainly_in(top, name)}
    was_a_site = any(name == MANIFEST or name.endswith("/study.json") for name in found)
    return Contents(folder, ours, found - ours - {MANIFEST}, written is None and was_a_site)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _is_plainly_in(top: Path, name: str) -> bool:
    """Returns whether the path is inside, and not by way of a link, or of a step up."""
    path = top / name
    return path.is_relative_to(top) and os.path.realpath(path).lower() == str(path).lower()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _written_before(folder: Path, cache: Cache) -> set[str] | None:
    """Returns None where the list is lost.

    By the cache's copy, a file is ours only if it is still as we wrote it.
    """
    with suppress(FileNotFoundError, ValidationError):
        return TypeAdapter(set[str]).validate_json((folder / MANIFEST).read_bytes())
    with suppress(ValidationError):
        digests = TypeAdapter(dict[str, str]).validate_json(cache.get("manifests", folder.resolve()) or "")
        there = (name for name in digests if (folder / name).is_file())
        return {name for name in there if _digest((folder / name).read_bytes()) == digests[name]}
    return None


def _remove(folder: Path, name: str) -> None:
    if (folder / name).is_file():
        (folder / name).unlink()
    with suppress(OSError):  # a folder that still holds something stays
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
