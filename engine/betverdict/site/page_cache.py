"""Rendered pages, each kept with a digest of all that it read.

What a page is handed is known beforehand, and is its key. The rest it asks for while it renders: templates,
inlined files, figures and the worked example. Those are noted as they are read, since a site's own
template may ask for any of them.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Literal

from betverdict.errors import InputError
from betverdict.runtime.cache import Cache
from betverdict.site.sources import Sources, read_source

Kind = Literal["templates", "site_src", "example", "bet"]
Read = tuple[Kind, str]


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:32]


class Inputs:
    """A file is read once in a build, so its digest is of the very text that the pages got."""

    def __init__(self, sources: Sources, example_digest: str, bet_digests: Mapping[str, str] = {}) -> None:
        self._sources, self._example_digest, self._bet_digests = sources, example_digest, bet_digests
        self._files: dict[Read, tuple[Path, str] | None] = {}
        self._digests: dict[Read, str] = {}
        self._reads: set[Read] = set()
        self._lasting_reads: set[Read] = set()

    def note(self, kind: Kind, name: str = "") -> None:
        self._reads.add((kind, name))

    def file(self, folder: Kind, name: str) -> tuple[Path, str] | None:
        """Returns its path and its text. That a file is missing is a thing read too."""
        self.note(folder, name)
        if (folder, name) not in self._files:
            path = self._sources.find(folder, name)
            self._files[folder, name] = (path, read_source(path)) if path else None
        return self._files[folder, name]

    def digest_of(self, kind: Kind, name: str) -> str:
        if kind == "example":
            return self._example_digest
        if kind == "bet":
            return self._bet_digests.get(name, "")
        if (kind, name) not in self._digests:
            found = self.file(kind, name)
            self._digests[kind, name] = digest(found and found[1])
        return self._digests[kind, name]

    def watching(self, render: Callable[[], str]) -> tuple[str, list[Read]]:
        self._reads = set()
        text = render()
        return text, sorted(self._reads | self._lasting_reads)

    @contextmanager
    def for_all_later_pages(self) -> Iterator[None]:
        """Records the inputs of work that pages share, such as an imported template's top level."""
        before, self._reads = self._reads, set()
        try:
            yield
        finally:
            self._lasting_reads |= self._reads
            self._reads |= before


class PageCache:
    """It keeps one entry for each name, so the cache does not grow with every edit."""

    def __init__(self, cache: Cache, inputs: Inputs) -> None:
        self._cache, self._inputs = cache, inputs

    def fetch(self, name: str, key: object, render: Callable[[], str]) -> str:
        key_digest = digest(key)
        if stored := self._cache.get("pages", name):
            first_line, _, text = stored.partition("\n")
            stored_key, _, reads = first_line.partition(" ")
            if stored_key == key_digest and self._are_unchanged(json.loads(reads)):
                return text
        text, noted = self._inputs.watching(render)
        digests = [(*read, self._inputs.digest_of(*read)) for read in noted]
        self._cache.put("pages", name, f"{key_digest} {json.dumps(digests)}\n{text}")
        return text

    def _are_unchanged(self, reads: list[tuple[Kind, str, str]]) -> bool:
        try:
            return all(self._inputs.digest_of(kind, name) == was for kind, name, was in reads)
        except (InputError, OSError):  # rendering will report it, if the page still reads that file
            return False
