"""The processor's own 80-bit arithmetic: a shortcut for `rstyle.kernels.extended` in kernels."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from rstyle.runtime.jit import INTERPRETED, Function, kernel, subroutine

# On x86 under Linux and macOS.
IS_IN_NUMPY = np.finfo(np.longdouble).nmant == 63
# Windows has the instructions too, set to round to 53 bits; but not when it imitates x86 on ARM.
_IS_NARROWED = sys.platform == "win32" and os.environ.get("PROCESSOR_IDENTIFIER", "").endswith(
    ("GenuineIntel", "AuthenticAMD")
)
_IS_AVAILABLE = IS_IN_NUMPY or _IS_NARROWED
_ROUND_TO_64_BITS = 0x37F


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


def instruction(name: str) -> Callable[[Function], Function]:
    """Let kernels call a function: as LLVM's instruction `name` on x87, or else as written."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = context.get_value_type(signature.return_type)
        if name == "sqrt":
            kind = ir.FunctionType(result, [result])
            return builder.call(
                builder.module.declare_intrinsic("llvm.sqrt.f80", (), kind), arguments
            )
        if name in ("fpext", "uitofp", "fptrunc"):
            return getattr(builder, name)(*arguments, result)
        return getattr(builder, name)(*arguments)

    def result_type(a: Any, b: Any = None) -> Any:
        return types.float64 if name == "fptrunc" else _EXTENDED

    def register(function: Function) -> Function:
        type_callable(function)(lambda context: result_type)
        lower_builtin(function, types.VarArg(types.Any))(generate)
        return function

    return register if _IS_AVAILABLE else subroutine


def extended_kernel(function: Function) -> Function:
    """`kernel`, for a function that computes in extended precision."""
    function.__qualname__ += "_x87" * _IS_AVAILABLE  # The name keys numba's cache.
    compiled = kernel(function)

    @functools.wraps(compiled)
    def at_64_bits(*arguments: Any) -> None:
        usual = _swap_control_word(_ROUND_TO_64_BITS)
        try:
            compiled(*arguments)
        finally:
            _swap_control_word(usual)

    return cast(Function, at_64_bits) if _IS_NARROWED and not INTERPRETED else compiled


@kernel
def _swap_control_word(word: int) -> int:
    """Set how this thread's x87 rounds, and return how it did."""
    return int(_store_and_load(word))


@intrinsic  # type: ignore[untyped-decorator]
def _store_and_load(typing: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        binding.initialize_native_asmparser()
        old, new = builder.alloca(ir.IntType(16)), builder.alloca(ir.IntType(16))
        builder.store(arguments[0], new)
        kind = ir.FunctionType(ir.VoidType(), [old.type, new.type])
        builder.asm(kind, "fnstcw ($0); fldcw ($1)", "r,r,~{memory}", [old, new], side_effect=True)
        return builder.load(old)

    return types.uint16(types.uint16), generate
