"""Results kept by content. An entry starts with a checksum, and one that is damaged is worked out again."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from time import time
from uuid import uuid4

from betverdict.runtime.packing import packed, unpacked

MOST_BYTES = 150_000_000
_SHARE_LEFT_FREE = 0.1  # by a trim, so that the next is not due at once
_GRACE = 24 * 3600  # seconds; entries that were used about this lately go by their size alone
_NAME_LENGTH = 32
_ANY_ENTRY = "[0-9a-f]" * _NAME_LENGTH + ".*"
_MARKER = ".gitignore"


class Cache:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self.folder, self.most_bytes = folder, most_bytes
        self._computing: dict[Path, Lock] = {}
        self._room = 0.0  # what may be written before the next trim

    def fetch(self, kind: str, key: object, compute: Callable[[], str]) -> str:
        """Returns the text for `key`, whose repr must say all that the result depends on."""
        return unpacked(self.fetch_bytes(kind, key, lambda: packed(compute())))

    def get(self, kind: str, key: object) -> str | None:
        content = self.get_bytes(kind, key)
        return None if content is None else unpacked(content)

    def put(self, kind: str, key: object, text: str) -> None:
        self.put_bytes(kind, key, packed(text))

    def fetch_bytes(self, kind: str, key: object, compute: Callable[[], bytes]) -> bytes:
        # A thread that wants what another is working out waits for it.
        with self._computing.setdefault(self._path(kind, key), Lock()):
            if (content := self.get_bytes(kind, key)) is None:
                content = compute()
                self.put_bytes(kind, key, content)
        return content

    def get_bytes(self, kind: str, key: object) -> bytes | None:
        path, size = self._path(kind, key), sha256().digest_size
        with suppress(OSError):
            stored = path.read_bytes()
            if stored[:size] == _checksum(path, content := stored[size:]):
                with suppress(OSError):
                    os.utime(path)  # its last use, which a trim goes by
                return content
        return None

    def has(self, kind: str, key: object) -> bool:
        """Returns whether it is there, without reading the entry, so it may yet prove damaged."""
        with suppress(OSError):
            return self._path(kind, key).is_file()
        return False

    def put_bytes(self, kind: str, key: object, content: bytes) -> None:
        path = self._path(kind, key)
        content = _checksum(path, content) + content
        self._room -= len(content)
        if self._room < 0:
            self._trim(len(content))
        # A cache that cannot be written costs time, and nothing else.
        with suppress(OSError):
            _store(path, content)

    def _trim(self, wanted: int) -> None:
        """Entries go in order of their size times their time unused, whatever their kind."""
        entries, now, free = self._entries(), time(), self.most_bytes * _SHARE_LEFT_FREE
        excess = sum(found.st_size for _, found in entries) + wanted + free - self.most_bytes
        self._room = free - min(0, excess)
        entries.sort(key=lambda each: each[1].st_size * (now - each[1].st_mtime + _GRACE), reverse=True)
        for path, found in entries:
            if excess <= 0:
                break
            excess -= found.st_size
            with suppress(OSError):
                path.unlink()

    def _entries(self) -> list[tuple[Path, os.stat_result]]:
        """The folder may be one that the user named, so only those in it that bear our marker are read."""
        entries = []
        for marker in self.folder.glob(f"*/{_MARKER}"):
            for path in marker.parent.glob(_ANY_ENTRY):
                with suppress(OSError):
                    entries.append((path, path.stat()))
        return entries

    def _path(self, kind: str, key: object) -> Path:
        return self.folder / kind / f"{sha256(repr(key).encode()).hexdigest()[:_NAME_LENGTH]}.entry"


def _checksum(path: Path, content: bytes) -> bytes:
    return sha256(path.name.encode() + content).digest()


def _store(path: Path, content: bytes) -> None:
    if not (marker := path.with_name(_MARKER)).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        marker.write_text("*\n")
    unfinished = path.with_suffix(f".{uuid4().hex}.tmp")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
