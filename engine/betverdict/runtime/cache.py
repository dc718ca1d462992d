"""Results kept by content. An entry is a checksum and text; one that is damaged is worked out again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from threading import Lock
from uuid import uuid4


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Cache:
    folder: Path
    _computing: "dict[Path, Lock]" = field(default_factory=dict, compare=False, repr=False)

    def fetch(self, kind: str, key: object, compute: Callable[[], str]) -> str:
        """The text for `key`, whose repr must say all that the result depends on."""
        # A thread that wants what another is working out waits for it.
        with self._computing.setdefault(self._path(kind, key), Lock()):
            if (text := self.get(kind, key)) is None:
                text = compute()
                self.put(kind, key, text)
        return text

    def get(self, kind: str, key: object) -> str | None:
        path = self._path(kind, key)
        with suppress(OSError, ValueError):
            checksum, _, text = path.read_bytes().decode().partition("\n")
            if checksum == _digest(path.name + text):
                return text
        return None

    def has(self, kind: str, key: object) -> bool:
        """Without reading the entry, so it may yet prove damaged."""
        with suppress(OSError):
            return self._path(kind, key).is_file()
        return False

    def put(self, kind: str, key: object, text: str) -> None:
        path = self._path(kind, key)
        # A cache that cannot be written costs time, and nothing else.
        with suppress(OSError):
            self._store(path, f"{_digest(path.name + text)}\n{text}")

    def trim(self, kind: str, most_bytes: int) -> None:
        """Keeps the newest entries."""
        with suppress(OSError):
            entries = {path: path.stat() for path in (self.folder / kind).glob("*.txt")}
            for path in sorted(entries, key=lambda path: -entries[path].st_mtime):
                if (most_bytes := most_bytes - entries[path].st_size) < 0:
                    path.unlink()

    def _path(self, kind: str, key: object) -> Path:
        return self.folder / kind / f"{_digest(repr(key))[:32]}.txt"

    def _store(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        (path.parent / ".gitignore").write_text("*\n")
        unfinished = path.with_suffix(f".{uuid4().hex}.tmp")
        try:
            unfinished.write_text(text, encoding="utf-8", newline="")
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
