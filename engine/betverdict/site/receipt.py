"""What a build read, wrote and warned of. With nothing changed, the next build has no more to do."""

import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from betverdict.model.record import Record
from betverdict.runtime.sources import library_versions, source_hash
from betverdict.site.output import MANIFEST, Contents

_RENDERERS = ("jinja2", "markdown", "markupsafe", "matplotlib", "pillow", "pydantic", "pyyaml", "tomli-w")


@cache
def rendering_versions() -> tuple[str, ...]:
    return sys.version, *map(version, _RENDERERS)


def fingerprint(paths: Iterable[Path], options: object) -> str:
    versions = source_hash("betverdict.commands.build"), library_versions(), rendering_versions()
    digest = sha256(repr((options, versions)).encode())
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
    manifest: str  # its digest
    warnings: list[str]

    @classmethod
    def of(cls, files: Mapping[str, bytes], folder: Path, warnings: list[str]) -> "Receipt":
        return cls(
            digests={name: sha256(content).hexdigest() for name, content in files.items()},
            manifest=_digest_of(folder / MANIFEST),
            warnings=warnings,
        )

    def holds_for(self, contents: Contents) -> bool:
        return (
            not contents.is_manifest_lost
            and _digest_of(contents.folder / MANIFEST) == self.manifest
            and contents.ours == self.digests.keys()
            and all(_digest_of(contents.folder / name) == digest for name, digest in self.digests.items())
        )
