"""A cache for dear functions that several threads want at the same moment."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def once(most: int) -> Callable[[Function], Function]:
    """Works as `functools.lru_cache`, but a second caller waits for the first one's result."""

    def decorate(function: Function) -> Function:
        cached, locks = lru_cache(most)(function), dict[Hashable, Any]()

        @wraps(function)
        def waiting(*arguments: Hashable) -> Any:
            with locks.setdefault(arguments, Lock()):
                return cached(*arguments)

        return cast(Function, waiting)

    return decorate
