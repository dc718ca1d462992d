"""The decorators for compiled code."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pickle import UnpicklingError
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

from betverdict.runtime.locations import user_cache_folder
from betverdict.runtime.sources import source_hash

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _cache_folder(module: str) -> str | None:
    """Named by all that the module imports, because numba misses an edit to a helper in another module."""
    try:
        folder = user_cache_folder() / "kernels" / source_hash(module)
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return str(folder)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs only the time to compile."""

    def load_overload(self, *arguments: object) -> object:
        try:
            return super().load_overload(*arguments)
        except Exception:  # a damaged pickle may raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: object) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(*arguments)


def _compiled(function: Function, **options: bool) -> Function:
    folder, usual_folder = _cache_folder(function.__module__), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = folder or usual_folder
    try:
        compiler = numba.njit(
            nogil=True,
            fastmath={"contract"},
            error_model="numpy",
            no_cfunc_wrapper=True,
            **options,
        )
        compiled = compiler(function)
        if folder:
            compiled._cache = _ForgivingCache(function)  # as numba's own `cache=True` does
        return cast(Function, compiled)
    finally:
        numba.config.CACHE_DIR = usual_folder


def kernel(function: Function) -> Function:
    """Compile with numba, serial and free of the GIL. Threads run whole batches, so sums keep their order."""
    return _compiled(function)


def lean_kernel(function: Function) -> Function:
    """A kernel that makes no array. It skips reference counts, which can cost more than a hot loop's work."""
    return _compiled(function, _nrt=False, forceinline=True)
