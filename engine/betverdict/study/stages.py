"""What the stages share: a cache, and workers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from betverdict.runtime.arrays import Array, as_bytes, from_bytes
from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import versions_of
from betverdict.simulate.workers import Workers

Result = TypeVar("Result")


class Key(NamedTuple):
    """This is all that a stage's result depends on. It reads an earlier stage by that stage's key."""

    stage: str
    source: tuple[str, ...]
    reads: tuple[object, ...]

    @classmethod
    def of(cls, module: str, *reads: object) -> "Key":
        return cls(module.rpartition(".")[2], versions_of(module), reads)


@dataclass(frozen=True)
class Stages:
    cache: Cache
    workers: Workers

    def run(self, key: Key, kind: type[Result], compute: Callable[[], Result]) -> Result:
        """A new result is read back as an old one is, so that the cache changes no figure."""
        adapter: TypeAdapter[Result] = _adapter(kind)  # type: ignore[arg-type]
        return adapter.validate_json(
            self.cache.fetch(key.stage, key, lambda: adapter.dump_json(compute()).decode())
        )

    def array(self, key: Key, compute: Callable[[], Array]) -> Array:
        """Works as `run`, for one that is too large to go through JSON."""
        return from_bytes(self.cache.fetch_bytes(key.stage, key, lambda: as_bytes(compute())))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
