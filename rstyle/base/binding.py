"""Binding vectors, matrices and data frames by column or by row."""

from typing import Any

import pandas as pd

from rstyle.base.coercion import matrix_data
from rstyle.base.frames import parts_of, side_by_side
from rstyle.base.shape import NROW
from rstyle.base.stacking import stacked_frames
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import declare
from rstyle.language.calls import argument_texts, variable_names
from rstyle.runtime.arguments import one_flag
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Matrix, Null, RArray, Vector
from rstyle.values.cells import Cells, common_kind, concatenated
from rstyle.values.convert import is_data_frame, is_null, size_of
from rstyle.values.labels import Labels
from rstyle.values.lists import plain_list
from rstyle.values.marks import groups_of, mark_tibble_like
from rstyle.values.recycling import recycled


@declare("base", lacks=("deparse.level",), quotes=True)
def cbind(*parts: object, **named: object) -> Matrix | pd.DataFrame:
    """Put `parts`, which are vectors, matrices and data frames, side by side, by position.

    The result is a data frame if any part is, and otherwise a matrix, in which a factor is its
    codes. Short vectors are recycled, and a part that is `named` by a keyword, or is a bare
    variable, names its column. Beside a frame, ``stringsAsFactors=False`` is accepted, and is how
    text is always treated.

    Examples:
        >>> cbind(a=c(1, 2), b=0)
             a b
        [1,] 1 0
        [2,] 2 0
    """
    if not any(is_data_frame(part) for _, part in tagged_arguments(parts, named)):
        tags = variable_names("cbind", len(parts))
        return _bound_matrix(tagged_arguments(parts, named, tags), by_row=False)
    _drop_default(named, "stringsAsFactors")
    given = parts_of(parts, named, argument_texts("cbind", len(parts)))
    kept = [part for part in given if not _is_null(part.value)]
    if len(kept) < len(given) and any(NROW(part.value) for part in kept):
        differs_from_r("R refuses to bind rows beside nothing; rstyle leaves that out")
        return side_by_side(kept, "")
    first = next(part.value for part in given if is_data_frame(part.value))
    # Only dplyr's method, which is for grouped tibbles, gives a tibble.
    return mark_tibble_like(side_by_side(given, ""), first if groups_of(first) else None)


@declare("base", lacks=("deparse.level", "make.row.names"), quotes=True)
def rbind(*parts: object, **named: object) -> Matrix | pd.DataFrame:
    """Put `parts`, which are vectors, matrices and data frames, one below the other.

    The result is a data frame if any part is, and otherwise a matrix. Frames are matched by their
    column names, and factors gain the levels that they lack. A vector that is `named` by a keyword
    gives its row that name.

    Examples:
        >>> rbind(a=c(1, 2), b=c(3, 4))
          [,1] [,2]
        a    1    2
        b    3    4
    """
    if any(is_data_frame(part) for _, part in tagged_arguments(parts, named)):
        _drop_default(named, "stringsAsFactors")
        given = tagged_arguments(parts, named)
        kept = [(tag, plain_list(part)) for tag, part in given if not _is_null(part)]
        first = next((part for _, part in kept if is_data_frame(part)), None)
        return mark_tibble_like(stacked_frames(kept), first)
    tags = variable_names("rbind", len(parts))
    return _bound_matrix(tagged_arguments(parts, named, tags), by_row=True)


@declare("base", lacks=("deparse.level", "make.row.names"))
def rbind_data_frame(
    *parts: object, stringsAsFactors: bool = False, **named: object
) -> pd.DataFrame:
    """`rbind` of the `parts` and the `named` ones as a data frame, even if all are lists.

    Text stays text, so `stringsAsFactors` must be False.

    Examples:
        >>> rbind_data_frame(rlist(a=1, g="u"), rlist(a=2, g="v")).shape
        (2, 2)
    """
    return rbind(pd.DataFrame(), *parts, stringsAsFactors=stringsAsFactors, **named)


def _drop_default(named: dict[str, object], option: str) -> None:
    """An option of R's method for frames, which older scripts must switch off, is no part."""
    if one_flag(named.pop(option, False), option):
        raise NotImplementedError(f"{option}=True is not supported here: use factor()")


def _is_null(part: object) -> bool:
    """Whether a part is the nothing with which a loop starts: None, `c()` or `data_frame()`."""
    return not (any(part.shape) if hasattr(part, "shape") else size_of(part))


def _bound_matrix(tagged: list[tuple[str, Any]], *, by_row: bool) -> Any:
    """`cbind`, and `rbind` as its mirror image."""
    if all(is_null(part) for _, part in tagged):
        return Null()
    arrays = [
        matrix_data(Null() if part is None else part, factor_codes=True) for _, part in tagged
    ]
    arrays = [Vector.of(x.cells.flat()) if x.ndim > 2 else x for x in arrays]
    arrays = [array.T if by_row else array for array in arrays]
    kind = common_kind(array.cells for array in arrays)
    rows = _common_rows(arrays, "columns" if by_row else "rows")
    # An empty vector makes a column only among others that are empty, but has a say in the type.
    kept = [
        (tag, array)
        for (tag, _), array in zip(tagged, arrays, strict=True)
        if array.size or array.ndim == 2 or not rows
    ]
    columns = [Cells(_as_columns(array, rows).widened(kind), kind) for _, array in kept]
    cells = concatenated(columns, axis=1)
    across = [
        name
        for tag, array in kept
        for name in ((array.dimnames[1] or [""] * array.shape[1]) if array.ndim == 2 else [tag])
    ]
    result = Matrix.of(
        cells, (_shared_labels(arrays, rows), tuple(across) if any(across) else None)
    )
    return result.T if by_row else result


def _common_rows(arrays: list[RArray], noun: str) -> int:
    heights = {array.shape[0] for array in arrays if array.ndim == 2}
    if len(heights) > 1:
        raise ValueError(f"the matrices must have equal numbers of {noun}, not {sorted(heights)}")
    return heights.pop() if heights else max(array.size for array in arrays)


def _as_columns(array: RArray, rows: int) -> Cells:
    if array.ndim == 2:
        return array.cells
    cells = array.cells.flat()
    if len(cells) and rows % len(cells):
        warn(f"a vector of {len(cells)} values does not fit evenly into {rows} places", RWarning)
    return cells.with_values(recycled(cells.values, rows, "a vector").reshape(rows, 1))


def _shared_labels(arrays: list[RArray], rows: int) -> Labels:
    """The row names of the first matrix that has any, or else the names of such a vector."""
    matrices_first = sorted(arrays, key=lambda array: array.ndim != 2)
    labels = (array.dimnames[0] for array in matrices_first if array.shape[0] == rows)
    return next(filter(None, labels), None)
