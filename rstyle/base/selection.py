"""Finding positions, and choosing by a condition."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_numeric, truths
from rstyle.base.control import forced
from rstyle.base.kinds import kind_of, typeof
from rstyle.base.sequences import integer
from rstyle.declarations import Alike, Atomic, declare
from rstyle.runtime.arguments import shown
from rstyle.values.arrays import Matrix, RArray, Vector
from rstyle.values.cells import NUMBER_KINDS, Array, Cells, common_kind
from rstyle.values.convert import (
    as_array,
    assignable,
    flat_cells,
    has_members,
    is_categorical,
    is_data_frame,
    is_list,
    is_null,
    members_of,
    names_of,
    numbers_of,
)
from rstyle.values.labels import numbered_labels, taken_labels
from rstyle.values.lists import list_of
from rstyle.values.recycling import recycled
from rstyle.values.results import like
from rstyle.values.scalars import NA, Logical, Position


@declare("base")
def which(x: object, arr_ind: bool = False) -> Vector | Matrix:
    """The positions, from 1, at which `x` is True; NA counts as False.

    With `arr_ind`, a matrix gives a row and a column for each such cell.

    Examples:
        >>> which(c(5, NA, 7) > 4)
        [1] 1 3
    """
    cells = flat_cells(x)
    if cells.kind != "logical" or x is None or is_list(x):
        raise TypeError(f"x must hold True and False, not {shown(x)} of {typeof(x)} type")
    positions = np.flatnonzero(cells.values if cells.values.dtype == bool else cells.values == 1)
    if arr_ind and getattr(x, "ndim", 1) > 1:
        return _cell_positions(as_array(x), positions)
    return _numbered(x, positions)


@declare("base")
def which_min(x: object) -> int | Vector:
    """The position, from 1, of the first smallest value, skipping NA.

    Returns:
        An int; or, if `x` has names, a vector of that one position under its name.

    Examples:
        >>> which_min(c(3, 1, 1))
        2
    """
    return _extreme(x, np.fmin.reduce)


@declare("base")
def which_max(x: object) -> int | Vector:
    """The position, from 1, of the first largest value of `x`; see `which_min`.

    Examples:
        >>> which_max(c(a=3, b=9))
        b
        2
    """
    return _extreme(x, np.fmax.reduce)


@declare("base", lazy=("yes", "no"))
def ifelse(test: object, yes: object, no: object) -> Atomic:
    """For each value of `test`, that of `yes` or of `no`, or NA. A factor gives its codes.

    A branch may be a function without arguments, which is called only if some value needs it.

    Examples:
        >>> ifelse(c(9, 2) > 8, "Yes", "No")
        [1] "Yes" "No"
    """
    if type(test) in (bool, Logical) and not names_of(test):  # As a function of one value has it.
        yes = no = forced(yes if test else no)
        if type(yes) in (int, float, str):
            return yes
    kinds = {kind_of(column) for column in members_of(test)} if is_data_frame(test) else set()
    if is_categorical(test) or kinds - {"logical"}:
        raise TypeError(f"test must hold True and False, not {shown(test)}")
    if isinstance(test, pd.DataFrame):  # A comparison of a frame is a matrix in R.
        test = as_array(test)
    truth = truths(test, "test").values
    branches = [
        (chosen, _branch(value, name), name)
        for chosen, value, name in ((truth == 1, yes, "yes"), (truth == 0, no, "no"))
        if chosen.any()
    ]
    kind = common_kind(cells for _, cells, _ in branches)
    result: Array = np.array(None if kind == "character" else NA)
    for number, (chosen, cells, name) in enumerate(branches):
        values = cells.widened(kind)
        values = values if len(values) == 1 else recycled(values, len(truth), name)
        is_everywhere = number == 0 and truth.dtype == bool
        result = values if is_everywhere else np.where(chosen, values, result)
    cells = Cells(np.broadcast_to(result, truth.shape).copy(), kind).compact()
    return like(() if is_list(test) else test, cells)


@declare("base")
def replace(x: Any, list: object, values: object) -> Alike:
    """A copy of `x` with `values` at the subscript `list`.

    Examples:
        >>> replace(c(1, 2, 3), 2, NA)
        [1]  1 NA  3
    """
    result = assignable(x if x is None or hasattr(x, "rloc") or is_list(x) else as_array(x))
    result.rloc[list] = values
    return result


def _branch(given: object, name: str) -> Cells:
    value = forced(given)
    if has_members(value):
        raise NotImplementedError(f"{name} must be a vector; to choose a list, write `if`")
    cells = flat_cells(value, name, factor_codes=True)
    return cells if len(cells) or is_null(value) else cells.take_or_na(np.array([-1]))


def _numbered(x: object, positions: Array) -> Vector:
    numbers = Vector.of(Cells(positions + 1, "integer"), (taken_labels(names_of(x), positions),))
    numbers.are_positions = True
    return numbers


def _extreme(x: object, reduce: Callable[..., Any]) -> int | Vector:
    x = list_of(x) if is_data_frame(x) else x
    numbers = numbers_of(x if kind_of(x) in NUMBER_KINDS else as_numeric(x))
    position = _numbered(x, np.flatnonzero(numbers == reduce(numbers, initial=NA))[:1])
    if not position.size:
        return integer()
    return Position(position) if position.names is None else position


def _cell_positions(array: RArray, positions: Array) -> Matrix:
    index = np.unravel_index(positions, array.shape, order="F")
    columns = ("row", "col") if array.ndim == 2 else numbered_labels(array.ndim, "dim")
    if array.headings and any(array.headings):
        columns = array.headings
    rows = taken_labels(array.dimnames[0], index[0])
    return Matrix.of(Cells(np.column_stack(index) + 1, "integer"), (rows, columns))
