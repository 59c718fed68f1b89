"""Sums and means of rows and columns, and sweeping them out."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_matrix
from rstyle.base.functions import checked_function
from rstyle.declarations import Alike, declare
from rstyle.formatting.undefined import settled
from rstyle.runtime.arguments import one_flag, shown
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix, RArray, Vector, shaped
from rstyle.values.bracket.subscripts import Axis, positions_of
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import as_array, flat_cells, numeric_array, require_numeric_parts
from rstyle.values.numerics import sums
from rstyle.values.recycling import recycled
from rstyle.values.results import like


@declare("base")
def rowSums(x: object, na_rm: bool = False) -> RArray:
    """The sum of each row.

    Args:
        x: A matrix, a table or a numeric data frame.
        na_rm: Leave out missing values. Otherwise one makes its result NA.

    Examples:
        >>> rowSums(matrix(seq(1, 4), 2))
        [1] 4 6
    """
    return _reduced(x, sums.total, na_rm, by_row=True)


@declare("base")
@shares_arguments(rowSums)
def colSums(x: object, na_rm: bool = False) -> RArray:
    """The sum of each column; see `rowSums`.

    Examples:
        >>> colSums(is_na(data_frame(a=c(1, NA), b=c(2, 3))))
        a b
        1 0
    """
    return _reduced(x, sums.total, na_rm, by_row=False)


@declare("base")
@shares_arguments(rowSums)
def rowMeans(x: object, na_rm: bool = False) -> RArray:
    """The mean of each row; see `rowSums`.

    Examples:
        >>> rowMeans(matrix(seq(1, 4), 2))
        [1] 2 3
    """
    return _reduced(x, sums.plain_mean, na_rm, by_row=True)


@declare("base")
@shares_arguments(rowSums)
def colMeans(x: object, na_rm: bool = False) -> RArray:
    """The mean of each column; see `rowSums`.

    Examples:
        >>> colMeans(data_frame(a=c(1, 2), b=c(3, NA)), na_rm=True)
          a   b
        1.5 3.0
    """
    return _reduced(x, sums.plain_mean, na_rm, by_row=False)


@declare("base")
def sweep(x: object, MARGIN: object, STATS: object, FUN: str | Callable[..., Any] = "-") -> Alike:
    """Combine each row (`MARGIN` 1) or column (2) of `x` with its value in `STATS`.

    `FUN` combines them. It is a function, or an operator's sign such as "-" or "/".

    Examples:
        >>> sweep(matrix(seq(1, 4), 2), 2, c(1, 2), "/")
             [,1] [,2]
        [1,]    1  1.5
        [2,]    2  2.0
    """
    array = numeric_array(x)
    axes = margin_axes(array, MARGIN, "MARGIN")
    cells = flat_cells(STATS, "STATS")
    index = np.indices(array.shape, sparse=True)
    extents = [array.shape[axis] for axis in axes]
    if len(cells) and np.prod(extents) % len(cells):
        warn(
            f"STATS has {len(cells)} values, which do not fit evenly into MARGIN's {extents}",
            RWarning,
        )
    statistics = recycled(cells.values, int(np.prod(extents)), "STATS").reshape(extents, order="F")
    spread = np.broadcast_to(statistics[tuple(index[axis] for axis in axes)], array.shape)
    result = checked_function(FUN)(array, shaped(cells.with_values(spread)))
    return like(x, flat_cells(result)) if isinstance(x, pd.DataFrame) else result


def _learnt_scaling(scaled: Matrix) -> dict[str, object]:
    return {name: scaled.attributes.get(f"scaled:{name}", False) for name in ("center", "scale")}


@declare("base", learns=_learnt_scaling)
def scale(x: object, center: object = True, scale: object = True) -> Matrix:
    """Centre each column on its mean and divide it by its standard deviation, skipping NA.

    Args:
        x: A matrix, a numeric data frame or a vector.
        center: False, or a value for each column, in place of its mean.
        scale: False, or a value for each column, in place of its standard deviation.

    Returns:
        A matrix with the attributes "scaled:center" and "scaled:scale".

    Examples:
        >>> scale(c(1, 2, 3))
             [,1]
        [1,]   -1
        [2,]    0
        [3,]    1
        attr(,"scaled:center")
        [1] 2
        attr(,"scaled:scale")
        [1] 1
    """
    require_numeric_parts(x, "x")
    given = as_matrix(x)
    center, scale = _flag_or_values(center, "center"), _flag_or_values(scale, "scale")
    values = cells = given.cells.floats()
    attributes = {}
    with np.errstate(all="ignore"):
        if center is not False:
            means = sums.plain_mean(values, na_rm=True) if center is True else center
            attributes["scaled:center"] = _per_column(means, center, given, "center")
            values = values - attributes["scaled:center"].cells.floats()
        if scale is not False:
            spreads = _root_mean_squares(values) if scale is True else scale
            attributes["scaled:scale"] = _per_column(spreads, scale, given, "scale")
            values = values / attributes["scaled:scale"].cells.floats()
    result = given.with_cells(Cells(settled(values, cells), "double"))
    result.attributes = attributes
    return result


def _flag_or_values(argument: object, name: str) -> object:
    """Python's own True or False for any logical, so that none is taken for the number 0 or 1."""
    is_flag = isinstance(argument, bool) or flat_cells(argument, name).kind == "logical"
    return one_flag(argument, name) if is_flag else argument


@declare("base")
def aperm(a: object, perm: object = None) -> RArray:
    """The array `a` with its dimensions in the order `perm`, or else reversed.

    Examples:
        >>> dim(aperm(array(0, c(2, 3, 4)), c(2, 1, 3)))
        [1] 3 2 4
    """
    array = as_array(a, "a")
    axes = [*range(array.ndim)][::-1] if perm is None else margin_axes(array, perm, "perm")
    if sorted(axes) != [*range(array.ndim)]:
        raise ValueError(f"perm must name each of the {array.ndim} dimensions once")
    cells = array.cells.with_values(array.values.transpose(axes))
    headings = array.headings and tuple(array.headings[axis] for axis in axes)
    return array.plain_type().of(cells, tuple(array.dimnames[axis] for axis in axes), headings)


def margin_axes(array: RArray, margin: object, name: str) -> list[int]:
    """The axes, from 0, that R's margin gives by number or by heading."""
    dimensions = Axis(array.ndim, "dimension", lambda: array.headings)
    try:
        axes: list[int] = positions_of(margin, dimensions).tolist()
    except IndexError as error:
        raise ValueError(f"{name} cannot be {shown(margin)}: {error}") from None
    return axes


def gathered(values: Array, axes: list[int]) -> Array:
    """The array with `axes` last, and all its other axes flattened into the first, in R's order."""
    others = [axis for axis in range(values.ndim) if axis not in axes]
    count = int(np.prod([values.shape[axis] for axis in others]))
    shape = (count, *(values.shape[axis] for axis in axes))
    return values.transpose([*others, *axes]).reshape(shape, order="F")


def _reduced(x: object, reduce: Callable[..., Any], na_rm: bool, *, by_row: bool) -> RArray:
    array = numeric_array(x)
    if array.ndim < 2:
        raise TypeError(f"x must be a matrix or a data frame, not {shown(x)}")
    axes = [0] if by_row else list(range(1, array.ndim))
    cells = Cells(reduce(gathered(array.values, axes), na_rm=na_rm), "double")
    headings = array.headings and array.headings[1:]
    return shaped(cells, tuple(array.dimnames[axis] for axis in axes), headings)


def _root_mean_squares(values: Array) -> Array:
    counts = np.maximum(1, (~np.isnan(values)).sum(axis=0) - 1)
    return np.asarray(np.sqrt(sums.total(values * values, na_rm=True) / counts))


def _per_column(values: object, argument: object, matrix: Matrix, name: str) -> Vector:
    vector = numeric_array(values, name)
    if vector.size != matrix.shape[1]:
        raise ValueError(
            f"{name} must have a value for each of {matrix.shape[1]} columns, not {vector.size}"
        )
    return Vector(vector, matrix.dimnames[1] if argument is True else vector.names)
