"""Names for what an array holds. Shapes are in docstrings. A record of such arrays can be kept as JSON."""

from base64 import b64decode, b64encode
from io import BytesIO
from math import prod
from typing import Annotated, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pydantic import GetPydanticSchema
from pydantic_core import core_schema

_CACHE_LINE = 64  # bytes


def as_bytes(array: NDArray[Any]) -> bytes:
    saved = BytesIO()
    np.save(saved, array, allow_pickle=False)
    return saved.getvalue()


def from_bytes(content: bytes) -> NDArray[Any]:
    return np.asarray(np.load(BytesIO(content)))


def _as_text(array: NDArray[Any]) -> str:
    return b64encode(as_bytes(array)).decode()


def _from_text(text: str | NDArray[Any]) -> NDArray[Any]:
    return from_bytes(b64decode(text)) if isinstance(text, str) else text


_IN_JSON = core_schema.no_info_plain_validator_function(
    _from_text, serialization=core_schema.plain_serializer_function_ser_schema(_as_text)
)

# numpy's own types lose the dtype in most sums, so these tell the reader more than they tell mypy.
Array = Annotated[NDArray[Any], GetPydanticSchema(lambda *_: _IN_JSON)]
Cards = Array  # from 0 to 51
Integers = Array
Indexes = Array
Mask = Array
Floats = Array
Numbers = Array  # floats, or Fractions where a shoe's states are enumerated


def aligned_zeros(*shape: int, dtype: DTypeLike = float) -> Array:
    """Returns zeros that start on a cache line. A vector that straddles two lines costs double to load.

    >>> aligned_zeros(3, 16).ctypes.data % 64
    0
    """
    room = np.zeros(prod(shape) + _CACHE_LINE, dtype)
    return room[-room.ctypes.data % _CACHE_LINE // room.itemsize :][: prod(shape)].reshape(shape)


def distinct_rows(rows: Integers, weights: Integers | None = None) -> tuple[Integers, Integers]:
    """Returns the distinct rows, in order, and each one's count or weight.

    The usual np.unique(axis=0) is many times slower.
    """
    order = np.lexsort(rows.T[::-1])
    rows, is_new = rows[order], np.ones(len(rows), bool)
    is_new[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    totals = np.bincount(is_new.cumsum() - 1, None if weights is None else weights[order])
    return rows[is_new], totals.astype(np.int64)
