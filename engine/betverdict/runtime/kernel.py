"""The decorators for compiled code."""

import pickle
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.extending import register_jitable

from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.runtime.sources import library_versions, source_hash

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel makes an array. That spares the reference counts, which can cost more than a hot loop's work, and
# much of the time to compile a kernel and to load one.
_OPTIONS = {"fastmath": {"contract"}, "error_model": "numpy", "_nrt": False}
_STORED = Cache(user_cache_folder())


class _KernelCache(NullCache):  # type: ignore[misc]
    """Each signature has one checksummed entry, so a damaged kernel costs only the time to compile it.

    numba's own cache has no checksum, writes its index before its data, and misses an edit to a helper in
    another module. This one uses numba's private names, so pyproject.toml gives numba an upper bound.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def _key(self, signature: object, codegen: Any) -> object:
        module, name = self.function.__module__, self.function.__qualname__
        return (
            module,
            name,
            source_hash(module),
            signature,
            codegen.magic_tuple(),
            sys.version,
            library_versions(),
        )

    def load_overload(self, signature: object, context: Any) -> object:
        if (stored := _STORED.get_bytes("kernels", self._key(signature, context.codegen()))) is None:
            return None
        saved_for, payload = pickle.loads(stored)
        return CompileResult._rebuild(context, *payload) if saved_for == signature else None

    def save_overload(self, signature: object, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # those are addresses in this process
            content = dumps((signature, compiled._reduce()))
            _STORED.put_bytes("kernels", self._key(signature, compiled.codegen), content)


def kernel(function: Function) -> Function:
    """Compiles with numba, serial and without holding the interpreter's lock.

    Threads run whole batches, so sums keep their order.
    """
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    compiled._cache = _KernelCache(function)  # as numba's own `cache=True` does
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Marks a part of a kernel. It is compiled only into the kernels that call it."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))
