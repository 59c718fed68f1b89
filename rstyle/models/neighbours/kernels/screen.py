"""Rules out most pairs of rows as neighbours, in single precision and many at a time.

Half a squared distance is |t|²/2 - q·t + |q|²/2. Only the product depends on both rows, and a
processor forms those several times faster than R's own sum of squares. It rounds otherwise, so it
decides nothing: both halves are made smaller by more than its error, and every pair that passes
gets R's distance.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from rstyle.kernels.lanes import WIDTH

DEPTH = 4  # Training rows at a time. With fewer sums, the processor would wait for each in turn.
ROUNDING = float(np.finfo(np.float32).eps)

_SINGLES = ir.VectorType(ir.FloatType(), WIDTH)
_LANE_NUMBERS = ir.VectorType(ir.IntType(32), WIDTH)
_BITS = ir.IntType(DEPTH * WIDTH)


@intrinsic  # type: ignore[untyped-decorator]
def passing_pairs(typing: Any, tile: Any, coarse: Any, first: Any) -> Any:
    """A bit for each pair that may be near: `WIDTH` queries with row `first`, then the next row.

    Args:
        tile: A row of `WIDTH` negated queries for each column, and then one of their bounds.
        coarse: The training rows, each followed by its half. `DEPTH` of them are read.
        first: The first of those.
    """

    def write(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        queries, rows = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:2], values, strict=False)
        )
        whole = values[2].type
        width = builder.extract_value(rows.shape, 1)
        columns = builder.sub(width, whole(1))
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_SINGLES, [_SINGLES] * 3), f"llvm.fmuladd.v{WIDTH}f32"
        )

        def tile_row(at: ir.Value) -> ir.Value:
            start = builder.gep(queries.data, [builder.mul(at, whole(WIDTH))])
            return builder.load(builder.bitcast(start, _SINGLES.as_pointer()), align=4)

        def in_every_lane(depth: int, column: ir.Value) -> ir.Value:
            cell = builder.add(builder.mul(builder.add(values[2], whole(depth)), width), column)
            value = builder.load(builder.gep(rows.data, [cell]))
            vector = builder.insert_element(_SINGLES(ir.Undefined), value, ir.IntType(32)(0))
            return builder.shuffle_vector(vector, vector, _LANE_NUMBERS(None))

        sums = [cgutils.alloca_once_value(builder, in_every_lane(d, columns)) for d in range(DEPTH)]
        with cgutils.for_range(builder, columns) as loop:
            negated = tile_row(loop.index)
            for depth, total in enumerate(sums):
                terms = [negated, in_every_lane(depth, loop.index), builder.load(total)]
                builder.store(builder.call(multiply_add, terms), total)
        bits = _BITS(0)
        for depth, total in enumerate(sums):
            # A NaN, which an overflow leaves, passes.
            passes = builder.fcmp_unordered("<=", builder.load(total), tile_row(columns))
            row_bits = builder.zext(builder.bitcast(passes, ir.IntType(WIDTH)), _BITS)
            bits = builder.or_(bits, builder.shl(row_bits, _BITS(depth * WIDTH)))
        return bits

    return types.int64(tile, coarse, types.intp), write


@intrinsic  # type: ignore[untyped-decorator]
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""

    def write(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), write
