"""Results kept by content. An entry is plain JSON; one that is missing or damaged is worked out again."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from uuid import uuid4


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Cache:
    folder: Path

    def fetch(self, kind: str, key: object, compute: Callable[[], str]) -> str:
        """The JSON text for `key`, whose repr must say all that the result depends on."""
        name = _digest(repr(key))
        path = self.folder / kind / f"{name[:32]}.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            entry = json.loads(path.read_bytes())
            stored = json.dumps(entry["value"])
            if entry["checksum"] == _digest(name + stored):
                return stored
        value = json.loads(compute())
        text = json.dumps(value)
        # A cache that cannot be written costs time, and nothing else.
        with suppress(OSError):
            self._store(path, json.dumps({"checksum": _digest(name + text), "value": value}))
        return text

    def _store(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        (path.parent / ".gitignore").write_text("*\n")
        unfinished = path.with_suffix(f".{uuid4().hex}.tmp")
        try:
            unfinished.write_text(text)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
