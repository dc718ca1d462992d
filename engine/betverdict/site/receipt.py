"""What a build read, wrote and warned of. With nothing changed, the next build has no more to do."""

import os
from collections.abc import Iterable, Mapping
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from betverdict.model.record import Record
from betverdict.runtime.sources import engine_versions
from betverdict.site.output import written_before

_RENDERERS = ("jinja2", "markdown", "matplotlib")


def fingerprint(paths: Iterable[Path], options: object) -> str:
    digest = sha256(repr((options, engine_versions(), [*map(version, _RENDERERS)])).encode())
    for path in paths:
        digest.update(os.fsencode(path) + b"\0" + _digest_of(path).encode())
    return digest.hexdigest()


def _digest_of(path: Path) -> str:
    try:
        return sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


class Receipt(Record):
    digests: dict[str, str]
    warnings: list[str]

    @classmethod
    def of(cls, files: Mapping[str, bytes], warnings: list[str]) -> "Receipt":
        return cls(
            digests={name: sha256(content).hexdigest() for name, content in files.items()}, warnings=warnings
        )

    def holds_for(self, folder: Path) -> bool:
        return written_before(folder) == self.digests.keys() and all(
            _digest_of(folder / name) == digest for name, digest in self.digests.items()
        )
