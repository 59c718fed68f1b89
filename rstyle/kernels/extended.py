"""The 80-bit long double of x86 processors, in which R accumulates, as a type for kernels.

numba has no such type, so an array of them reaches a kernel as its bytes.
"""

import operator
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

ITEM_BYTES = 16
IS_AVAILABLE = (
    np.finfo(np.longdouble).nmant == 63
    and np.dtype(np.longdouble).itemsize == ITEM_BYTES
    and not numba.config.DISABLE_JIT
)


class _Float80(ir.Type):  # type: ignore[misc]
    def _to_string(self) -> str:
        return "x86_fp80"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Float80)

    def __hash__(self) -> int:
        return hash(_Float80)


class _Extended(types.Type):  # type: ignore[misc]
    """What numba calls the type."""


_EXTENDED = _Extended("extended")

register_model(_Extended)(lambda manager, kind: models.PrimitiveModel(manager, kind, _Float80()))


def _item(context: Any, builder: Any, kind: Any, array: Any, position: Any) -> Any:
    """The address of one long double in an array of bytes."""
    start = context.make_array(kind)(context, builder, array).data
    offset = builder.mul(position, position.type(ITEM_BYTES))
    return builder.bitcast(builder.gep(start, [offset]), _Float80().as_pointer())


def _load(typing: Any, array: Any, position: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_item(context, builder, array, *arguments), align=1)

    return _EXTENDED(array, types.intp), generate


def _store(typing: Any, array: Any, position: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _item(context, builder, array, *arguments[:2]), align=1)

    return types.void(array, types.intp, _EXTENDED), generate


def _widen(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fpext(*arguments, _Float80())

    return _EXTENDED(types.float64), generate


def _narrow(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fptrunc(*arguments, ir.DoubleType())

    return types.float64(_EXTENDED), generate


def _define(operation: Any, instruction: str) -> None:
    """Let a Python operator on two long doubles stand for one of LLVM's instructions."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)

    def result_type(left: Any, right: Any) -> Any:
        return _EXTENDED if left == right == _EXTENDED else None

    type_callable(operation)(lambda context: result_type)
    lower_builtin(operation, _Extended, _Extended)(generate)


load, store, widen, narrow = map(intrinsic, (_load, _store, _widen, _narrow))
_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
