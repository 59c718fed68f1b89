"""A function of each item of a list, and the results as one frame."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_character
from rstyle.base.combine import c
from rstyle.base.factors import factor
from rstyle.base.frames import as_data_frame
from rstyle.base.functions import Function, identity
from rstyle.base.mapping import lapply
from rstyle.declarations import declare
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    as_array,
    has_members,
    is_data_frame,
    is_list,
    is_null,
    members_of,
    names_of,
    size_of,
    taken,
)
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import List
from rstyle.values.scalars import NA
from rstyle.wrangling.tidy.binding import stacked_columns
from rstyle.wrangling.tidy.combining import combined
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.frames import plain_frame, require_distinct

RUNNING_OPTIONS = (".progress", ".inform", ".parallel", ".paropts")  # Of R's, which rstyle lacks.


@declare("plyr", lacks=RUNNING_OPTIONS)
def llply(_data: object, _fun: Function = identity, *args: Any, **kwargs: Any) -> List:
    """A list of the function `_fun`, given `args` and `kwargs` too, of each item of `_data`."""
    return lapply(_data, _fun, *args, **kwargs)


@declare("plyr", lacks=RUNNING_OPTIONS)
def ldply(
    _data: object, _fun: Function = identity, *args: Any, _id: Any = NA, **kwargs: Any
) -> pd.DataFrame:
    """`llply` of `_data`, `_fun`, `args` and `kwargs`, with each result as rows of one frame.

    Any names of the items are a first column: text called ".id", or a factor called `_id`. None
    leaves it out.
    """
    results = llply(_data, _fun, *args, **kwargs)
    if not results.names or _id is None:
        return as_rows(list(results), {})
    names = Vector(results.names)
    labels = {".id": names} if _id is NA else {_id: factor(names, [*dict.fromkeys(names)])}
    return as_rows(list(results), labels)


def as_rows(results: list[Any], labels: dict[str, Any]) -> pd.DataFrame:
    """Frames, matrices or vectors one below another. A NULL gives no row.

    Args:
        results: What a function gave for each piece.
        labels: Vectors with a value for each piece. They come first, unless a result has the name.
    """
    places = np.flatnonzero([not is_null(result) for result in results])
    if not (results := [results[at] for at in places]):
        return pd.DataFrame()
    if all(getattr(result, "ndim", 1) == 2 for result in results):
        frames = list(map(_as_frame, results))
        columns, places = stacked_columns(frames, _coerced), places.repeat(list(map(len, frames)))
    else:
        columns = _columns_of_vectors(results)
    first = {name: taken(x, places) for name, x in labels.items() if name not in columns}
    return plain_frame(first | columns, len(places))


def _as_frame(table: Any) -> pd.DataFrame:
    """A matrix's columns keep their names, or else are called 1, 2 and so on."""
    if is_data_frame(table):
        return table
    array = as_array(table)
    labels = array.dimnames[1] or numbered_labels(array.shape[1])
    return as_data_frame(Matrix.of(array.cells, (None, labels)))


def _columns_of_vectors(rows: list[Any]) -> dict[str, Any]:
    """The first row names the columns, and those without a name are V1, V2 and so on."""
    if any(map(has_members, rows)) or len(widths := set(map(size_of, rows))) > 1:
        raise ValueError("the results must be all data frames, or all vectors of one length")
    cells, width = c(*rows), widths.pop()
    spare = (f"V{number}" for number in numbered_labels(width))
    names = [name or next(spare) for name in names_of(rows[0]) or [""] * width]
    require_distinct(names)
    return {
        name: taken(cells, np.arange(at, size_of(cells), width)) for at, name in enumerate(names)
    }


def _coerced(parts: list[Any], name: str) -> Any:
    """`combined`, except that beside text all else becomes text."""
    has_text = any(as_column(part, name).kind == "character" for part in parts)
    return combined(list(map(as_character, parts)) if has_text else parts, name)


@declare("plyr")
def rbind_fill(*values: Any) -> pd.DataFrame | None:
    """The frames in `values`, or in one list, one below another, with NA for what each lacks."""
    pieces = members_of(values[0]) if values and is_list(values[0]) else values
    frames = [checked_frame(piece, "rbind_fill") for piece in pieces if not is_null(piece)]
    return as_rows(frames, {}) if frames else None
