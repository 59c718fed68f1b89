"""Counting combinations of values, and the margins and proportions of the counts."""

import math
from typing import Any

import numpy as np

from rstyle.base.factors import factor_column, with_levels
from rstyle.base.kinds import is_numeric
from rstyle.base.margins import gathered, margin_axes, sweep
from rstyle.base.ownership import as_r
from rstyle.base.tags import tagged_arguments
from rstyle.base.totals import rsum
from rstyle.declarations import Atomic, declare
from rstyle.language.calls import variable_names
from rstyle.runtime.arguments import match_arg, one_integer, refuse_misspelt, shown
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.cells import Array, Cells
from rstyle.values.convert import (
    as_array,
    flat_cells,
    has_members,
    is_categorical,
    is_data_frame,
    numeric_array,
    require_vector,
)
from rstyle.values.labels import labels_of, numbered_labels
from rstyle.values.lists import list_of
from rstyle.values.marks import is_matrix
from rstyle.values.numerics import sums
from rstyle.values.scalars import NA


@declare("base", lacks=("deparse.level",), quotes=True)
def table(
    *vectors: object,
    exclude: object = NA,
    useNA: str | None = None,
    dnn: object = None,
    **named: object,
) -> Table:
    """Count each combination of the vectors' values, pairing them by position.

    A factor keeps its empty levels. A keyword or a bare variable gives its dimension a heading.

    Args:
        vectors: One vector for each dimension, or one data frame of them.
        exclude: Values to leave out. None is R's NULL, which leaves out not even NA.
        useNA: Whether to count missing values: "no", "ifany" or "always". By default they are
            not counted, unless `exclude` is given and does not hold NA.
        dnn: The headings.
        named: More vectors, with their headings.

    Examples:
        >>> table(true=c("a", "b", "b"), predicted=c("a", "b", "a"))
            predicted
        true a b
           a 1 0
           b 1 1
    """
    default = "no" if exclude is NA else "ifany"
    use_na = match_arg(useNA or default, ["no", "ifany", "always"], "useNA")
    refuse_misspelt("table", named, ["exclude", "useNA", "dnn"])
    given = tagged_arguments(vectors, named, variable_names("table", len(vectors)))
    first: Any = given[0][1] if given else None
    if len(given) == 1 and has_members(first):
        members, stem = list_of(first), given[0][0]
        numbered = zip(numbered_labels(len(members), f"{stem}."), members, strict=True)
        given = members.items() if members.names else list(numbered)
    if not given:
        raise TypeError("table() needs at least one vector to count")
    headings = labels_of(dnn, len(given), "dnn") or tuple(name for name, _ in given)
    factors = [_categories(vector, name, exclude, use_na) for name, vector in given]
    dimnames = tuple(factor.levels for factor in factors)
    return Table.of(Cells(joint_counts(factors, headings), "integer"), dimnames, headings)


@declare("base")
def tabulate(bin: object, nbins: object = None) -> Vector:
    """How often each of the integers 1 to `nbins` occurs in `bin`; by default, up to the largest.

    Examples:
        >>> tabulate(c(1, 3, 3))
        [1] 1 0 2
    """
    if not (is_numeric(bin) or is_categorical(bin)):
        raise TypeError(f"bin must be numbers or a factor, not {shown(bin)}")
    numbers = flat_cells(bin, "bin", factor_codes=True).floats("bin")
    most = np.nanmax(numbers, initial=1) if nbins is None else nbins
    size = one_integer(most, "nbins", at_least=0, at_most=TABLE_CELLS.most)
    counted = numbers[(numbers >= 1) & (numbers < size + 1)].astype(np.intp)
    return Vector(np.bincount(counted - 1, minlength=size))


@declare("base", "margin.table", "marginSums")
def margin_table(x: object, margin: object = None) -> Atomic:
    """The totals of the table `x` for each row (`margin` 1) or column (2), or its grand total.

    Examples:
        >>> margin_table(table(a=c(1, 1, 2), b=c(1, 2, 2)), 1)
        a
        1 2
        2 1
    """
    require_vector(x)
    array = numeric_array(x)
    if isinstance(array, Vector) and not is_numeric(x):
        raise TypeError(f"x must be a table, not {shown(x)}")
    if margin is None:
        return rsum(array)
    if isinstance(array, Vector):
        raise NotImplementedError("a vector has no margins; see as_table()")
    axes = margin_axes(array, margin, "margin")
    headings = array.headings and tuple(array.headings[axis] for axis in axes)
    dimnames = tuple(array.dimnames[axis] for axis in axes)
    container = Table if isinstance(array, Table) else RArray
    return container.of(_totals(array, axes), dimnames, headings)


@declare("base", "prop.table", "proportions")
def prop_table(x: object, margin: object = None) -> Atomic:
    """Each cell's share of the total of `x`; of its row's with `margin` 1, and its column's with 2.

    Examples:
        >>> prop_table(table(c("a", "b", "b", "b")))
           a    b
        0.25 0.75
    """
    if margin is None:
        return as_r(x if is_data_frame(x) else numeric_array(x)) / rsum(x)
    return sweep(x, margin, margin_table(x, margin), "/")


@declare("stats")
def addmargins(A: object, margin: object = None) -> RArray:
    """The table `A` with a level "Sum" added to each dimension, or to those in `margin`.

    Examples:
        >>> addmargins(table(a=c(1, 1, 2), b=c(1, 2, 2)))
             b
        a     1 2 Sum
          1   1 1   2
          2   0 1   1
          Sum 1 2   3
    """
    require_vector(A, "A")
    array = numeric_array(A, "A")
    if isinstance(array, Vector) or not array.size:
        raise TypeError(f"A must be a table or a matrix with cells, not {shown(A)}; see as_table()")
    values, dimnames = array.cells.floats(), list(array.dimnames)
    for axis in range(array.ndim) if margin is None else margin_axes(array, margin, "margin"):
        totals = np.expand_dims(sums.total(np.moveaxis(values, axis, 0)), axis)
        values = np.concatenate([values, totals], axis=axis)
        dimnames[axis] = (*(dimnames[axis] or [""] * array.shape[axis]), "Sum")
    cells = Cells(values, "double")
    if array.dtype.kind in "bi":
        cells = Cells(values.astype(np.int64), "double")
    return array.plain_type().of(cells, tuple(dimnames), array.headings)


def _categories(vector: object, name: str, exclude: object, use_na: str) -> Cells:
    """The vector as a factor, in which NA may be a level and only uncounted values are missing."""
    if is_matrix(vector):
        vector = as_array(vector)
    factor = factor_column(vector, name or "an argument of table()")
    counts_missing = use_na == "always" or (use_na == "ifany" and factor.missing().any())
    if counts_missing:
        levels: tuple[Any, ...] = (*factor.levels, None)
        factor = Cells(np.where(factor.missing(), len(levels) - 1, factor.values), "factor", levels)
    excluded = set() if exclude is NA else set(labels_of(exclude, name="exclude") or ())
    if exclude is NA and use_na == "no" and not is_categorical(vector):
        excluded = {"NaN"}
    return with_levels(factor, [level for level in factor.levels if level not in excluded])


def joint_counts(factors: list[Cells], headings: tuple[str, ...]) -> Array:
    """How often each combination of the factors' levels occurs."""
    if len({len(factor) for factor in factors}) > 1:
        lengths = " and ".join(str(len(factor)) for factor in factors)
        raise ValueError(f"all arguments of table() must have the same length, not {lengths}")
    shape = [len(factor.levels) for factor in factors]
    cells = math.prod(shape)
    if cells > TABLE_CELLS.most:
        widest = int(np.argmax(shape))
        name = repr(headings[widest]) if headings[widest] else f"argument {widest + 1}"
        advice = f"{name} has {shape[widest]:,} different values; see cut() for numbers"
        TABLE_CELLS.check(cells, "the table", advice)
    flat = factors[0].values.astype(np.intp)
    for factor, extent in zip(factors[1:], shape[1:], strict=True):
        flat *= extent
        flat += factor.values
    for factor in factors:
        if factor.values.min(initial=0) < 0:
            flat[factor.values < 0] = cells
    return (
        np.bincount(flat, minlength=cells + 1)[:cells].astype(np.int64, copy=False).reshape(shape)
    )


def _totals(array: RArray, axes: list[int]) -> Cells:
    values = gathered(array.values, axes)
    if values.dtype.kind in "bi":
        return Cells(
            np.asarray(values.sum(axis=0)), "double" if array.kind == "double" else "integer"
        )
    return Cells(np.asarray(sums.total(values)), array.kind)
