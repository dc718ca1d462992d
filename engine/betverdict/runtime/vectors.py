"""Short vectors of floats that a kernel can keep in registers, which numba's own vectoriser will not do.

LLVM splits each into whatever registers the processor has. A width must be a constant power of two.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width, self.in_llvm = width, ir.VectorType(ir.DoubleType(), width)
        super().__init__(f"Vector{width}")


register_model(_Vector)(lambda manager, vector: models.PrimitiveModel(manager, vector, vector.in_llvm))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, vector: _Vector) -> Any:
    (array_type, row_type, *_), (array, row, *_) = signature.args, arguments
    assert (array_type.dtype, array_type.layout) == (types.float64, "C")
    first = context.make_array(array_type)(context, builder, array).data
    offset = builder.mul(context.cast(builder, row, row_type, types.intp), cgutils.intp_t(vector.width))
    return builder.bitcast(builder.gep(first, [offset]), vector.in_llvm.as_pointer())


def _load(_: Any, array: Any, row: Any, width: Any) -> Any:
    """Returns a row of the array, as if its rows were `width` long."""
    vector = _Vector(width.literal_value)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, vector), align=8)

    return vector(array, row, width), generate


def _load_counts(_: Any, array: Any, start: Any, width: Any) -> Any:
    """Loads counts from an array of int16, by its flat index."""
    assert (array.dtype, array.layout) == (types.int16, "C")
    vector = _Vector(width.literal_value)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        counts = builder.bitcast(first, ir.VectorType(ir.IntType(16), vector.width).as_pointer())
        return builder.sitofp(builder.load(counts, align=2), vector.in_llvm)

    return vector(array, types.intp, width), generate


def _store(_: Any, array: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, vector), align=8)

    return types.none(array, row, vector), generate


def _filled(_: Any, number: Any, width: Any) -> Any:
    """Returns the same number in every lane."""
    vector = _Vector(width.literal_value)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(vector.in_llvm(ir.Undefined), arguments[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, vector.width)(None))

    return vector(types.float64, width), generate


load: Any = intrinsic(prefer_literal=True)(_load)
load_counts: Any = intrinsic(prefer_literal=True)(_load_counts)
store: Any = intrinsic(_store)
filled: Any = intrinsic(prefer_literal=True)(_filled)


def _lane_by_lane(instruction: str, *operators: Any) -> None:
    def typed(_: Any, one: Any, other: Any) -> Any:
        return one(one, one), lambda _, builder, __, pair: getattr(builder, instruction)(
            *pair, flags=["contract"]
        )

    apply = intrinsic(typed)
    for each in operators:
        overload(each)(lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, _Vector) and a == b else None)


_lane_by_lane("fadd", operator.add, operator.iadd)
_lane_by_lane("fmul", operator.mul, operator.imul)
