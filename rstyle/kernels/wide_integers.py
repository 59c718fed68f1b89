"""Unsigned integers of 256 bits for kernels, where they stand for Python's unbounded ones."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

_BITS = 256
_INTEGER = ir.IntType(_BITS)
_INSTRUCTIONS = {
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.lshift: "shl",
    operator.rshift: "lshr",
    operator.and_: "and_",
    operator.or_: "or_",
}
_COMPARISONS = {operator.eq: "==", operator.ne: "!=", operator.lt: "<"}


class _Wide(types.Type):  # type: ignore[misc]
    """What numba calls the type."""


_WIDE = _Wide("wide")

register_model(_Wide)(lambda manager, kind: models.PrimitiveModel(manager, kind, _INTEGER))


def wide(n: Any) -> int:
    """An integer that is not negative, with room to grow. An operator needs one on its left."""
    return int(n)


def bit_length(n: int) -> int:
    """The number of bits of a wide integer."""
    return n.bit_length()


def low_bits(n: int) -> int:
    """A wide integer below 2 ** 63 as an ordinary one."""
    return n


def _define(function: Any, result: Any, generate: Any) -> None:
    """Let kernels call `function`, by the code that `generate` makes of widened arguments."""

    def result_type(a: Any, b: Any = None) -> Any:
        return result if function is wide or a == _WIDE else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return generate(builder, *(builder.zext(n, _INTEGER) for n in arguments))

    type_callable(function)(lambda context: result_type)
    first = types.Integer if function is wide else _Wide
    lower_builtin(function, first, types.VarArg(types.Any))(lower)


def _low_bits(builder: Any, n: Any) -> Any:
    return builder.trunc(n, ir.IntType(64))


def _bit_length(builder: Any, n: Any) -> Any:
    leading_zeros = builder.ctlz(n, ir.IntType(1)(0))
    return _low_bits(builder, builder.sub(_INTEGER(_BITS), leading_zeros))


def _comparison(symbol: str) -> Any:
    return lambda builder, a, b: builder.icmp_unsigned(symbol, a, b)


_define(wide, _WIDE, lambda builder, n: n)
_define(low_bits, types.int64, _low_bits)
_define(bit_length, types.int64, _bit_length)
for _operator, _name in _INSTRUCTIONS.items():
    _define(_operator, _WIDE, getattr(ir.IRBuilder, _name))
for _operator, _symbol in _COMPARISONS.items():
    _define(_operator, types.boolean, _comparison(_symbol))
