"""Large results that the next few bets may want too, held in memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from threading import Lock
from typing import Any, TypeVar

from betverdict.runtime.arrays import Array

Result = TypeVar("Result")


class Recent:
    """It holds arrays up to so many bytes, and drops first those that have gone unused longest."""

    def __init__(self, most_bytes: int) -> None:
        self._room, self._lock = most_bytes, Lock()
        self._held: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()

    def fetch(
        self, key: Hashable, compute: Callable[[], Result], arrays: Callable[[Result], Iterable[Array]]
    ) -> Result:
        """`arrays` gives those of a result, which all who fetch it share, and so must not change."""
        with self._lock:
            if key in self._held:
                self._held.move_to_end(key)
                held: Result = self._held[key][0]
                return held
        result = compute()
        size = sum(each.nbytes for each in arrays(result))
        with self._lock:
            if key not in self._held:
                self._held[key], self._room = (result, size), self._room - size
            while self._room < 0:
                self._room += self._held.popitem(last=False)[1][1]
        return result
