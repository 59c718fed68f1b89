"""Explicit vectors for numba: `WIDTH` doubles that take part in arithmetic as one value.

These are LLVM's generic vectors, which it maps to whatever registers the CPU has. Every operation
rounds each lane as its scalar twin would, and none is fused or reordered, so the results are the
same bits on any CPU. A float beside a `Lanes` stands for that float in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 16

# Vectors exist only in compiled code, so Python has no class for them.
Lanes: TypeAlias = Any
Mask: TypeAlias = Any

# A primitive's result type, and the function that writes its LLVM code.
_Primitive: TypeAlias = tuple[Any, Callable[..., ir.Value]]

_VectorType = type("_VectorType", (types.Type,), {"__module__": __name__})
_LANES = _VectorType("Lanes")
_MASK = _VectorType("Mask")

_DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)
_SINGLES = ir.VectorType(ir.FloatType(), WIDTH)
_INTEGERS = ir.VectorType(ir.IntType(64), WIDTH)
_TRUTHS = ir.VectorType(ir.IntType(1), WIDTH)
_LANE_NUMBER = ir.IntType(32)

register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, _DOUBLES if kind == _LANES else _TRUTHS
    )
)


def _shuffled(builder: ir.IRBuilder, vector: ir.Value, lanes: list[int]) -> ir.Value:
    picks = ir.Constant(ir.VectorType(_LANE_NUMBER, len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, picks)


def _as_vector(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
    if isinstance(value.type, ir.VectorType):
        return value
    first_lane = builder.insert_element(_DOUBLES(ir.Undefined), value, _LANE_NUMBER(0))
    return _shuffled(builder, first_lane, [0] * WIDTH)


def _define_operator(
    function: Callable[..., Any], operand: Any, result: Any, instruction: str, *condition: str
) -> None:
    """Make a Python operator on vectors compile to one LLVM instruction."""
    pairs = [(operand, operand)]
    if operand == _LANES:
        pairs += [(_LANES, types.float64), (types.float64, _LANES)]

    def write(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        vectors = [_as_vector(builder, value) for value in values]
        return getattr(builder, instruction)(*condition, *vectors)

    type_callable(function)(lambda context: lambda a, b: result if (a, b) in pairs else None)
    for pair in pairs:
        lower_builtin(function, *pair)(write)


_define_operator(operator.add, _LANES, _LANES, "fadd")
_define_operator(operator.sub, _LANES, _LANES, "fsub")
_define_operator(operator.mul, _LANES, _LANES, "fmul")
_define_operator(operator.truediv, _LANES, _LANES, "fdiv")
_define_operator(operator.lt, _LANES, _MASK, "fcmp_ordered", "<")
_define_operator(operator.gt, _LANES, _MASK, "fcmp_ordered", ">")
_define_operator(operator.ge, _LANES, _MASK, "fcmp_ordered", ">=")
_define_operator(operator.eq, _LANES, _MASK, "fcmp_ordered", "==")
_define_operator(operator.and_, _MASK, _MASK, "and_")


def _address(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    """A pointer to the vector in the array `values[0]` that begins at cell `values[1]`."""
    array = context.make_array(signature.args[0])(context, builder, values[0])
    start = values[1]
    if context.enable_boundscheck:
        for cell in (start, builder.add(start, start.type(WIDTH - 1))):
            cgutils.do_boundscheck(context, builder, cell, array.nitems)
    vector = ir.VectorType(context.get_data_type(signature.args[0].dtype), WIDTH)
    return builder.bitcast(builder.gep(array.data, [start]), vector.as_pointer())


def _primitive(define: Callable[..., _Primitive]) -> Callable[..., Any]:
    """numba's `intrinsic`, with a type that lets checked code call the result."""
    compiled: Callable[..., Any] = intrinsic(define)
    return compiled


@_primitive
def load(typing: Any, array: Any, start: Any) -> _Primitive:
    """The cells of a contiguous array from `start`: numbers as `Lanes`, booleans as a `Mask`."""

    def write(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        cells = builder.load(_address(context, builder, signature, values), align=1)
        if array.dtype == types.boolean:
            return builder.icmp_unsigned("!=", cells, cells.type(None))
        if array.dtype == types.int32:
            return builder.sitofp(cells, _DOUBLES)
        return builder.fpext(cells, _DOUBLES)

    return (_MASK if array.dtype == types.boolean else _LANES)(array, types.intp), write


@_primitive
def store(typing: Any, array: Any, start: Any, lanes: Any) -> _Primitive:
    """Write the lanes to a contiguous array of floats from `start`, rounding to its precision."""

    def write(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        cells = builder.fptrunc(values[2], _SINGLES if array.dtype == types.float32 else _DOUBLES)
        builder.store(cells, _address(context, builder, signature, values), align=1)
        return context.get_dummy_value()

    return types.none(array, types.intp, _LANES), write


def _computed(signature: Any, compute: Callable[..., ir.Value]) -> _Primitive:
    """A primitive whose code depends on nothing but its arguments' values."""
    return signature, lambda context, builder, signature, values: compute(builder, *values)


@_primitive
def spread(typing: Any, number: Any) -> _Primitive:
    """The number in every lane."""
    return _computed(_LANES(types.float64), _as_vector)


@_primitive
def where(typing: Any, mask: Any, yes: Any, no: Any) -> _Primitive:
    """Lane by lane, `yes` if the mask holds and otherwise `no`."""

    def compute(builder: ir.IRBuilder, mask: ir.Value, yes: ir.Value, no: ir.Value) -> ir.Value:
        return builder.select(mask, _as_vector(builder, yes), _as_vector(builder, no))

    choices = [_LANES if choice == _LANES else types.float64 for choice in (yes, no)]
    return _computed(_LANES(_MASK, *choices), compute)


@_primitive
def any_lane(typing: Any, mask: Any) -> _Primitive:
    """Whether the mask holds in some lane."""

    def compute(builder: ir.IRBuilder, mask: ir.Value) -> ir.Value:
        bits = builder.bitcast(mask, ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return _computed(types.boolean(_MASK), compute)


@_primitive
def largest(typing: Any, lanes: Any) -> _Primitive:
    """The largest of the lanes."""

    def compute(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
        while (half := vector.type.count // 2) > 0:
            low = _shuffled(builder, vector, list(range(half)))
            high = _shuffled(builder, vector, list(range(half, 2 * half)))
            vector = builder.select(builder.fcmp_ordered(">", low, high), low, high)
        return builder.extract_element(vector, _LANE_NUMBER(0))

    return _computed(types.float64(_LANES), compute)


@_primitive
def to_single(typing: Any, lanes: Any) -> _Primitive:
    """The lanes rounded to float32's precision."""
    return _computed(
        _LANES(_LANES),
        lambda builder, vector: builder.fpext(builder.fptrunc(vector, _SINGLES), _DOUBLES),
    )


@_primitive
def root_of_size(typing: Any, lanes: Any) -> _Primitive:
    """The square roots of the lanes' absolute values."""

    def compute(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
        prototype = ir.FunctionType(_DOUBLES, [_DOUBLES])
        for name in (f"llvm.fabs.v{WIDTH}f64", f"llvm.sqrt.v{WIDTH}f64"):
            function = cgutils.get_or_insert_function(builder.module, prototype, name)
            vector = builder.call(function, [vector])
        return vector

    return _computed(_LANES(_LANES), compute)


@_primitive
def as_exponent(typing: Any, lanes: Any) -> _Primitive:
    """The doubles whose exponent fields are the lanes' lowest bits, and whose fractions are 0."""

    def compute(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
        bits = builder.shl(builder.bitcast(vector, _INTEGERS), _INTEGERS([52] * WIDTH))
        return builder.bitcast(bits, _DOUBLES)

    return _computed(_LANES(_LANES), compute)


def _from_c_library(name: str) -> Callable[..., Any]:
    """A primitive that calls a function of the C maths library on one lane after another."""

    def compute(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
        prototype = ir.FunctionType(ir.DoubleType(), [ir.DoubleType()])
        function = cgutils.get_or_insert_function(builder.module, prototype, name)
        for lane in map(_LANE_NUMBER, range(WIDTH)):
            result = builder.call(function, [builder.extract_element(vector, lane)])
            vector = builder.insert_element(vector, result, lane)
        return vector

    return _primitive(lambda typing, lanes: _computed(_LANES(_LANES), compute))


libm_exp = _from_c_library("exp")
libm_tanh = _from_c_library("tanh")
