"""R's operators on whole values: by position, with recycling, and with R's choice of labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.formatting.undefined import (
    is_not_available,
    is_undefined,
    warn_that_r_gives_either,
    with_undefined,
)
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arithmetic import COMPARISONS, EQUALITIES, computed
from rstyle.values.arrays import Matrix, RArray, Table, Vector, shaped
from rstyle.values.cells import Array, Cells, concatenated
from rstyle.values.columns import cells_of
from rstyle.values.convert import (
    as_array,
    column_of,
    flat_cells,
    frame_dimnames,
    frame_of,
    is_categorical,
    is_data_frame,
    is_list,
    is_null,
    is_scalar,
    names_of,
    numeric_array,
    size_of,
)
from rstyle.values.labelled import ColumnFrame, FrameOperand, RSeries
from rstyle.values.lists import List, list_of
from rstyle.values.marks import has_names
from rstyle.values.protocols import r_value
from rstyle.values.recycling import recycled, recycled_together
from rstyle.values.results import like, scalar_of, series_like
from rstyle.values.scalars import Missing
from rstyle.values.short_vectors import operate_on_short
from rstyle.values.times import (
    is_date,
    is_moment,
    is_span,
    is_time,
    numbers_beside,
    spans_of,
    times_like,
)


def operate(function: np.ufunc, operands: Sequence[Any]) -> Any:
    """Apply a numpy function as R applies an operator.

    The shape and the labels come from the first operand that has them. A Series lends its index.
    """
    first, last = operands[0], operands[-1]
    if len(operands) == 2 and (quick := operate_on_short(function, first, last)) is not None:
        return quick
    if function is np.matmul:
        return matrix_product(*map(_unwrapped, operands))
    if len(operands) == 1 and is_null(first):
        raise TypeError(f"the operand of {function.__name__} cannot be NULL")
    if type(first) is Vector and not first.attributes and (last is first or _is_bare_number(last)):
        # Loops mostly combine a vector with a number, for which nothing below is needed.
        vector = Vector.of(computed(function, list(map(cells_of, operands))), first.dimnames)
        vector.are_positions = first.are_positions and function is np.negative
        return vector
    operands = list(map(_unwrapped, operands))
    if any(map(is_data_frame, operands)):
        return _of_frames(function, operands)
    if function in EQUALITIES and (answer := _answer_for_python(function, first, last)) is not None:
        return answer
    if any(map(is_time, operands)):
        return _of_times(function, operands)
    arrays = [x for x in operands if getattr(x, "ndim", 1) > 1 or _is_one_way(x)]
    is_bare = function not in EQUALITIES and any(map(is_categorical, operands))
    if is_bare:
        arrays = []  # R's method for factors gives no dimensions, and no names.
    if len({x.shape for x in arrays}) > 1:
        described = " and ".join(" x ".join(map(str, x.shape)) for x in arrays)
        raise ValueError(f"non-conformable arrays: {described}")
    cells = [_operand_cells(x, function) for x in operands]
    if any(isinstance(x, List) for x in operands):
        _warn_of_list_comparison(operands, cells)
    result = _of_cells(function, cells)
    if arrays and arrays[0].size == 1 < len(result) and result.kind != "logical":
        arrays = []  # In arithmetic, an array of one cell is recycled like a number.
    if is_bare:
        operands = [x for x in operands if is_categorical(x) or not _has_names(x)]
    return _with_dimensions(result, arrays) if arrays else _labelled(result, operands)


def _is_bare_number(x: object) -> bool:
    return isinstance(x, int | float) and not getattr(x, "names", None)


def _unwrapped(x: object) -> object:
    return x.frame if isinstance(x, FrameOperand) else x


def _operand_cells(x: object, function: np.ufunc) -> Cells:
    if is_list(x) and function not in COMPARISONS.values():
        raise TypeError(f"an operand of {function.__name__} cannot be a list; see unlist()")
    return column_of(x) if is_categorical(x) else flat_cells(x, "an operand")


def _warn_of_list_comparison(operands: Sequence[Any], cells: list[Cells]) -> None:
    members, other = cells if isinstance(operands[0], List) else cells[::-1]
    are_numbers = other.kind == "double" and members.kind != "character"
    if all(isinstance(x, List) for x in operands):
        differs_from_r("R compares no two lists; see identical()")
    elif members.kind != other.kind and not are_numbers and len(members) and len(other):
        differs_from_r(f"R first makes each member of the list {other.kind}; see unlist()")


def _of_cells(function: np.ufunc, operands: Sequence[Cells]) -> Cells:
    is_meaningless = function not in EQUALITIES and any(x.kind == "factor" for x in operands)
    is_ranking = function in COMPARISONS.values() and any(x.ordered for x in operands)
    if is_meaningless and any(map(len, operands)) and not is_ranking:
        # R gives an NA for each value, even beside an empty operand.
        operands = [x if len(x) else x.take_or_na(np.array([-1])) for x in operands]
    fitting = recycled_together([operand.values for operand in operands])
    return computed(function, list(map(Cells.with_values, operands, fitting)))


def _answer_for_python(function: np.ufunc, x: object, y: object) -> Any:
    """R's NA or logical(0), which as a condition gives Python's answer instead of an error.

    Libraries find NaN by asking whether `x != x`, and None by `x in (None, ...)`.
    """
    answer: Any
    if x is y and isinstance(x, float) and np.isnan(x):
        answer = Missing()
    elif (x is None and is_scalar(y)) or (y is None and is_scalar(x)):
        answer = Vector.of(cells_of(None))
    else:
        return None
    answer.as_condition = function is np.not_equal
    return answer


def _of_times(function: np.ufunc, operands: Sequence[Any]) -> Any:
    """R computes on the numbers behind dates and spans, and then says what the result is."""
    dates, spans = list(filter(is_date, operands)), list(filter(is_span, operands))
    leader = next(filter(is_moment, dates), [*dates, *spans][0])
    result = _of_cells(function, [Cells(numbers_beside(leader, x), "double") for x in operands])
    if result.kind == "logical" or (len(spans) == 2 and function is np.divide):
        return _labelled(result, operands)
    is_shift = len(dates) == 1 < len(operands) and (function is np.add or is_date(operands[0]))
    is_gap = len(dates) == 2 and function is np.subtract
    if dates and not (is_gap or (is_shift and function in (np.add, np.subtract))):
        raise TypeError(f"{function.__name__} is not defined for these dates; see as_numeric()")
    numbers = result.values.item() if all(map(is_scalar, operands)) else result.values
    if is_gap:
        times = spans_of(numbers, "auto" if is_moment(leader) else "days")
    else:
        times = times_like(leader, numbers)
    series = [x for x in operands if isinstance(x, pd.Series) and len(x) == len(result)]
    is_indexed = series and isinstance(times, pd.Index)
    return RSeries(times, series[0].index) if is_indexed else r_value(times)


def _of_frames(function: np.ufunc, operands: Sequence[Any]) -> pd.DataFrame | Matrix:
    """Column by column. As in R, arithmetic gives a frame, and a comparison or logic a matrix."""
    if any(map(is_categorical, operands)):
        raise TypeError("a data frame and a factor cannot be operands of one operator")
    frame = next(filter(is_data_frame, operands))
    by_column = zip(*(_columns_of(x, frame.shape) for x in operands), strict=True)
    columns = [_of_cells(function, cells) for cells in by_column]
    if function not in (*COMPARISONS.values(), np.bitwise_and, np.bitwise_or, np.invert):
        result = frame_of([column.for_pandas() for column in columns], frame.columns, frame.index)
        return ColumnFrame.of(result) if isinstance(frame, ColumnFrame) else result
    return Matrix.of(concatenated(columns).compact().shaped(frame.shape), frame_dimnames(frame))


def _columns_of(x: Any, shape: tuple[int, int]) -> list[Cells]:
    rows, columns = shape
    if is_data_frame(x) and x.shape != shape:
        raise ValueError(f"operators need equally-sized data frames, not {shape} and {x.shape}")
    if is_data_frame(x) or is_list(x):
        members = [_operand_cells(member, np.equal) for member in list_of(x)]
        if is_list(x) and not all(map(len, members)):
            differs_from_r("R may refuse an empty member of a list beside a data frame")
        if len(members) not in (1, columns):
            raise ValueError(f"a list of {len(members)} members does not fit {columns} columns")
        return members if len(members) == columns else members * columns
    cells = _operand_cells(x, np.equal)
    if len(cells) == 1:
        return [cells] * columns
    if len(cells) and not rows:
        differs_from_r("R may refuse several values beside a frame that has no rows")
    spread = recycled(cells.values, rows * columns, "an operand").reshape(columns, rows)
    return list(map(cells.with_values, spread))


def _labelled(result: Cells, operands: Sequence[Any]) -> Any:
    """Flat cells in the form that the operands had."""
    size = len(result)
    series = [x for x in operands if isinstance(x, pd.Series) and len(x) == size]
    # A factor's names do not reach the result.
    named = (x for x in operands if _has_names(x) and size_of(x) == size and not is_categorical(x))
    is_bare = not size and result.kind != "logical" and not _has_names(operands[0])
    source = None if is_bare else next(named, None)
    if all(map(is_scalar, operands)):
        return scalar_of(result, names_of(source))
    if series and (source is None or isinstance(source, pd.Series)):
        template = series[0] if source is None else source
        return series_like(template, result.for_pandas(), named=source is not None)
    vector = Vector.of(result, (names_of(source),))
    if result.kind != "logical":  # Arithmetic keeps attributes, and a class such as a summary's.
        for x in (x for x in operands[::-1] if isinstance(x, Vector) and len(x) == size):
            vector.attributes = {**vector.attributes, **x.attributes}
        source = next((x for x in operands if hasattr(x, "r_classes") and len(x) == size), source)
        if isinstance(source, Vector) and type(source) is not Vector:
            return source.with_cells(result)
    return vector


def _has_names(x: object) -> bool:
    return has_names(x) if isinstance(x, pd.Series) else names_of(x) is not None


def _is_one_way(x: object) -> bool:
    return isinstance(x, RArray) and not isinstance(x, Vector)


def _with_dimensions(result: Cells, given: list[Any]) -> Any:
    size, cell_count = len(result), given[0].size
    if cell_count != size:
        if size == 0:
            return Vector.of(result)
        raise ValueError(
            f"a vector of {size} values is too long for an array of {cell_count} cells"
        )
    if isinstance(given[0], pd.DataFrame):
        return like(given[0], result)
    arrays = [as_array(x) for x in given]
    first, cells = arrays[0], result.shaped(arrays[0].shape)
    source = next((array for array in arrays if any(array.dimnames)), first)
    dimnames = tuple(labels or None for labels in source.dimnames)
    if not size and result.kind != "logical":  # An empty result is no table.
        return shaped(cells, dimnames, source.headings)
    if result.kind == "logical":  # A comparison leaves a table's class and attributes behind.
        container = RArray if first.ndim == 1 else type(shaped(cells))
        return container.of(cells, dimnames, source.headings)
    classed = (x for x in arrays if isinstance(x, Table) or hasattr(x, "r_classes"))
    container = next((type(x) for x in classed), first.plain_type())
    labelled = container.of(cells, source.dimnames, source.headings)
    labelled.attributes = {**arrays[-1].attributes, **first.attributes}
    return labelled


def matrix_product(left: object, right: object) -> Matrix:
    """R's `%*%`, in which a vector is a row or a column, whichever fits."""
    if is_null(left) or is_null(right):
        raise TypeError("an operand of @ cannot be NULL")
    if is_data_frame(left) or is_data_frame(right):
        differs_from_r("R multiplies no data frames; see as_matrix()")
    x, y = numeric_array(left, "the left of @"), numeric_array(right, "the right of @")
    if x.ndim == 1:
        x = as_row(x) if x.size == y.shape[0] or y.ndim == 1 else as_matrix_column(x)
    if y.ndim == 1:
        y = as_matrix_column(y) if y.size == x.shape[1] else as_row(y)
    if x.ndim != 2 or y.ndim != 2 or x.shape[1] != y.shape[0]:
        shapes = (" x ".join(map(str, array.shape)) for array in (x, y))
        raise ValueError(f"non-conformable arguments of @: {' and '.join(shapes)}")
    headings = (x.headings or ("", ""))[0], (y.headings or ("", ""))[1]
    product = Cells(_product(x.cells.floats(), y.cells.floats()), "double")
    return Matrix.of(product, (x.dimnames[0], y.dimnames[1]), headings if any(headings) else None)


def as_row(vector: RArray) -> Matrix:
    """A vector as a matrix of one row."""
    return as_matrix_column(vector).T


def as_matrix_column(vector: RArray) -> Matrix:
    """A vector as a matrix of one column, without its names."""
    return Matrix.of(Cells(vector.values.reshape(-1, 1), vector.kind))


def _product(x: Array, y: Array) -> Array:
    with np.errstate(all="ignore"):
        product: Array = x @ y
    if not np.isnan(product).any():
        return product
    missing = np.logical_or.outer(is_not_available(x).any(axis=1), is_not_available(y).any(axis=0))
    if missing.any() and (is_undefined(x).any() or is_undefined(y).any()):
        warn_that_r_gives_either()
    return with_undefined(product, missing)
