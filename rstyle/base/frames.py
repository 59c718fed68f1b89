"""Making data frames."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_table
from rstyle.base.combine import unlist
from rstyle.base.factors import as_factor, factor
from rstyle.base.identifiers import valid_names
from rstyle.base.kinds import inherits
from rstyle.base.naming import set_rownames
from rstyle.base.sequences import rep
from rstyle.base.sets import unique
from rstyle.base.tags import tagged_arguments
from rstyle.declarations import declare
from rstyle.formatting.numbers import format_numbers
from rstyle.language.calls import argument_texts
from rstyle.runtime.arguments import refuse_misspelt
from rstyle.runtime.limits import TABLE_CELLS
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.arrays import Matrix, RArray, Table, Vector
from rstyle.values.cells import Cells, character_cells
from rstyle.values.columns import as_column
from rstyle.values.convert import (
    as_array,
    column_array,
    flat_cells,
    frame_of,
    has_members,
    is_categorical,
    is_data_frame,
    is_list,
    is_null,
    members_of,
    names_of,
    size_of,
    taken,
)
from rstyle.values.factor import Factor
from rstyle.values.labels import (
    Labels,
    held_as_text,
    index_labels,
    index_of,
    is_automatic,
    labels_of,
    numbered_index,
    numbered_labels,
    taken_labels,
)
from rstyle.values.lists import List, ListArray, list_of
from rstyle.values.marks import has_names, is_matrix, set_attributes, set_column_attributes


class Part(NamedTuple):
    """An argument that becomes one or more columns: its keyword, its text and its value."""

    keyword: str
    text: str
    value: Any


class _Block(NamedTuple):
    names: list[str]
    vectors: list[Any]
    rows: int
    row_names: pd.Index | None


@declare("base", lacks=("check.rows", "fix.empty.names"), quotes=True)
def data_frame(
    *columns: object,
    row_names: object = ...,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: object,
) -> pd.DataFrame:
    """A DataFrame of vectors, matrices and frames side by side, paired by position and recycled.

    A matrix spreads into `x.1, x.2` under the keyword `x`, and otherwise into `X1, X2`. A vector
    without a keyword is named after the way it is written in the call.

    Args:
        columns: Vectors, matrices, tables, data frames and dicts of those.
        row_names: The rows' names. By default those of the first argument that has any; for None,
            1 to n.
        check_names: Make the column names valid in R, and unique.
        stringsAsFactors: Turn text columns into factors.
        named: More of the same, with their names.

    Examples:
        >>> data_frame(x=matrix(seq(1, 4), 2), y=c("a", "b"))
           x.1  x.2  y
        1    1    3  a
        2    2    4  b
    """
    refuse_misspelt("data_frame", named, ["row_names", "check_names", "stringsAsFactors"])
    frame = side_by_side(parts_of(columns, named, argument_texts("data_frame", len(columns))), "X")
    if check_names:
        frame.columns = valid_names(list(frame.columns), unique=True)
    if row_names is None:
        frame.index = numbered_index(len(frame))
    return _finished(frame, None if row_names is ... else row_names, stringsAsFactors)


@declare("base", quotes=True)
def cbind_data_frame(
    *columns: object, stringsAsFactors: bool = False, **named: object
) -> pd.DataFrame:
    """`data_frame` of the `columns` and the `named` ones, whose names stay as they are.

    With `stringsAsFactors`, text becomes factors.

    Examples:
        >>> names(cbind_data_frame(data("cars"), speed=0))
        [1] "speed" "dist"  "speed"
    """
    parts = parts_of(columns, named, argument_texts("cbind_data_frame", len(columns)))
    return _finished(side_by_side(parts, ""), None, stringsAsFactors)


@declare("base", quotes=True, ignores=("header", "na.rm"))
def as_data_frame(
    x: object,
    row_names: object = None,
    responseName: str = "Freq",
    stringsAsFactors: bool | None = None,
) -> pd.DataFrame:
    """`x` as a DataFrame. A table gives a row for each cell, and a matrix columns `V1, V2`.

    Args:
        x: A table, a matrix, a vector, a dict of columns or a DataFrame.
        row_names: The rows' names.
        responseName: The name of a table's column of counts.
        stringsAsFactors: Turn text into factors; by default only a table's labels.

    Examples:
        >>> as_data_frame(table(g=c("a", "b", "a")))
           g  Freq
        1  a     2
        2  b     1
    """
    x = getattr(type(x), "as_table", lambda same: same)(x)  # A flat table unfolds first.
    if isinstance(x, Vector) and inherits(x, "table"):
        differs_from_r("R makes no data frame of a summary")
    if isinstance(x, Table):
        frame = _table_frame(x, responseName, as_factors=stringsAsFactors is not False)
    elif isinstance(x, pd.DataFrame):
        frame = pd.DataFrame(x).copy()
        frame.attrs = {}
        if not has_names(x):  # A matrix without row names, such as naive Bayes' probabilities.
            frame.index = numbered_index(len(frame))
        elif is_matrix(x):
            frame.index = held_as_text(frame.index)
    elif is_list(x):
        frame = data_frame(x)
    else:
        frame = side_by_side([Part("", argument_texts("as_data_frame", 1)[0] or "x", x)], "V")
    if row_names is False and getattr(x, "ndim", 1) == 2 and not is_data_frame(x):
        frame.index, row_names = numbered_index(len(frame)), None  # It drops a matrix's own.
    return _finished(frame, row_names, bool(stringsAsFactors))


@declare("base")
def as_data_frame_table(
    x: object, *, responseName: str = "Freq", stringsAsFactors: bool = True
) -> pd.DataFrame:
    """A row for each cell of the array `x`: its labels, and its value under `responseName`.

    With `stringsAsFactors` the labels are factors.

    Examples:
        >>> dim(as_data_frame_table(diag(2)))
        [1] 4 3
    """
    return _table_frame(as_table(x), responseName, as_factors=stringsAsFactors)


@declare("base")
def as_data_frame_matrix(x: object) -> pd.DataFrame:
    """A two-way table `x` as a DataFrame of the same shape.

    Examples:
        >>> as_data_frame_matrix(table(c("a", "b"), c("u", "u"))).shape
        (2, 1)
    """
    array = as_array(x)
    if array.ndim != 2:
        raise ValueError(f"x must have two dimensions, not {array.ndim}")
    return as_data_frame(Matrix.of(array.cells, array.dimnames))


@declare("utils", lacks=("select", "drop"))
def stack(x: object) -> pd.DataFrame:
    """The vectors in the list or frame `x`, end to end as `values`, with their names as `ind`.

    As in R, factors are left out.

    Examples:
        >>> stack(rlist(a=c(1, 2), b=3)).shape
        (3, 2)
    """
    members = {name: each for name, each in members_of(x).items() if not is_categorical(each)}
    if "" in members or not members:
        raise ValueError("x must hold vectors with names")
    if len(members) < size_of(x):
        warn("non-vector columns will be ignored", RWarning)
    names = Vector(list(members))
    groups = factor(rep(names, list(map(size_of, members.values()))), names)
    return data_frame(values=unlist(List(members.values()), use_names=False), ind=groups)


@declare("base", lacks=("KEEP.OUT.ATTRS",))
def expand_grid(*vectors: Any, stringsAsFactors: bool = True, **named: object) -> pd.DataFrame:
    """A row for each combination of the values of `vectors`, with the first varying fastest.

    A vector that is `named` by a keyword names its column. With `stringsAsFactors`, text becomes a
    factor.

    Examples:
        >>> expand_grid(cost=c(1, 10), kernel=c("linear", "radial"))
           cost  kernel
        1   1.0  linear
        2  10.0  linear
        3   1.0  radial
        4  10.0  radial
    """
    refuse_misspelt("expand_grid", named, ["stringsAsFactors"])
    is_listed = len(vectors) == 1 and has_members(vectors[0])
    tagged = tagged_arguments([] if is_listed else vectors, named)
    tagged[:0] = list_of(vectors[0]).items() if is_listed else []
    given = {name or f"Var{number}": x for number, (name, x) in enumerate(tagged, start=1)}
    tags = [name for name, _ in tagged]
    if any(vector is None or has_members(vector) for vector in given.values()):
        raise NotImplementedError("rstyle has no columns of NULL or of lists; see unlist()")
    sizes = [size_of(vector) for vector in given.values()]
    rows = math.prod(sizes) if sizes else 0
    TABLE_CELLS.check(rows * len(sizes), "the grid")
    arrays, places = [], [each.ravel(order="F") for each in np.indices(sizes)]
    for (name, vector), positions in zip(given.items(), places, strict=True):
        if rows and stringsAsFactors and as_column(vector, name).kind == "character":
            vector = factor(vector, levels=unique(vector))
        values = taken(vector, positions, name, keep_names=False)
        arrays.append(column_array(values, rows, name))
    extents = Vector(np.array(sizes, dtype=np.int64), tags if any(tags) else None)
    labels = List.of((_settings(*each) if rows else None for each in given.items()), tuple(given))
    layout = List.of([extents, labels], ("dim", "dimnames"))
    grid = frame_of(arrays, list(given), numbered_index(rows))
    for (name, vector), positions in zip(given.items(), places, strict=True):
        if own := taken_labels(names_of(vector), positions):
            set_column_attributes(grid, name, {"names": own})
    return set_attributes(grid, {"out.attrs": layout})


def _settings(name: str, vector: object) -> Vector:
    """The labels that R keeps for one axis of a grid, such as "cost= 1" and "cost=10"."""
    cells = flat_cells(vector)
    texts = format_numbers(cells.floats()) if cells.kind in ("integer", "double") else cells.texts()
    return Vector.of(character_cells([f"{name}={text or 'NA'}" for text in texts]))


def parts_of(values: Sequence[object], named: Mapping[str, object], texts: list[str]) -> list[Part]:
    """The arguments of a call that makes a frame, given the text of each positional one."""
    pairs = zip(
        tagged_arguments(values, named), tagged_arguments(values, named, texts), strict=True
    )
    return [Part(keyword, text, value) for (keyword, value), (text, _) in pairs]


def side_by_side(parts: list[Part], prefix: str) -> pd.DataFrame:
    """The columns of all the parts. Those of a matrix without names are numbered after `prefix`."""
    blocks = [_block(part, prefix, number) for number, part in enumerate(parts, start=1)]
    rows = max((block.rows for block in blocks), default=0)
    if rows and not all(block.rows for block in blocks):
        raise ValueError(f"an empty argument or NULL cannot be recycled to {rows} rows")
    arrays = [
        column_array(vector, rows, f"column {name!r}")
        for block in blocks
        for name, vector in zip(block.names, block.vectors, strict=True)
    ]
    # The first argument with row names gives them, unless it is recycled.
    index = next((block.row_names for block in blocks if block.row_names is not None), None)
    if index is not None and len(index) < rows:
        warn("row names were found from a short variable and have been discarded", RWarning)
        index = None
    names = [name for block in blocks for name in block.names]
    return frame_of(arrays, names, numbered_index(rows) if index is None else index)


def _block(part: Part, prefix: str, number: int) -> _Block:
    value = part.value
    if is_null(value):
        return _Block([], [], 0, None)
    if isinstance(value, Table):
        value = _table_frame(value, "Freq", as_factors=True)
    elif isinstance(value, ListArray):
        raise NotImplementedError("rstyle has no columns of lists; see do_call(rbind, x)")
    elif is_list(value):
        if isinstance(value, List) and not all(value.keys()):
            differs_from_r("R names unnamed members after their values, as in c.1..2.")
        value = side_by_side([Part(key, key, item) for key, item in list_of(value).items()], prefix)
    if getattr(value, "ndim", 1) < 2:
        name = _name_from_text(part) or str(getattr(value, "name", None) or f"V{number}")
        return _Block([name], [value], size_of(value), _distinct_index(names_of(value)))
    own: Labels
    if is_data_frame(value):
        own, vectors = index_labels(value.columns), [column for _, column in value.items()]
        index = None if is_automatic(value.index) else value.index
    else:
        if (matrix := as_array(value)).ndim > 2:
            raise NotImplementedError("an array cannot be spread into columns; see as_table()")
        own, rows = matrix.colnames, matrix.rownames
        if rows and any(rows) and len(set(rows)) < len(rows):
            rows = tuple(valid_names(rows, unique=True))
        index = _distinct_index(rows)
        vectors = [RArray.of(Cells(column, matrix.kind)) for column in matrix.values.T]
    return _Block(_spread_names(part, own, len(vectors), prefix), vectors, len(value), index)


def _name_from_text(part: Part) -> str:
    if "function(" in part.text:
        differs_from_r("a column is named after a function's text, which R may write otherwise")
    return part.text


def _spread_names(part: Part, own: Labels, count: int, prefix: str) -> list[str]:
    if count == 1 and not own and prefix != "V":
        return [_name_from_text(part) or "V1"]
    stem = f"{part.keyword}." if part.keyword and count > 1 else ""
    if own is None:
        return list(numbered_labels(count, stem or prefix))
    if None in own and prefix == "V":
        differs_from_r('R keeps NA as the name of a column; rstyle has the text "NA"')
    texts = ("NA" if name is None else name for name in own)
    return [stem + (name or f"V{number}") for number, name in enumerate(texts, start=1)]


def _distinct_index(labels: Labels) -> pd.Index | None:
    if not labels or set(labels) == {""} or len(set(labels)) < len(labels):
        return None
    if None in labels:
        differs_from_r("R refuses NA as a row name; rstyle numbers the rows")
        return None
    return held_as_text(index_of(labels, len(labels)))


def _table_frame(table: Table, response: str, *, as_factors: bool) -> pd.DataFrame:
    if not table.size:
        differs_from_r("R leaves out the column of a dimension that has no levels")
    arrays = []
    table = table if all(table.dimnames) or not table.size else as_table(table)
    for labels, positions in zip(table.dimnames, np.indices(table.shape), strict=True):
        codes, levels = pd.factorize(np.array(labels or (), dtype=object))
        column = Cells(codes[positions.ravel(order="F")], "factor", tuple(levels))
        arrays.append(pd.Categorical(Factor.of(column)) if as_factors else column.texts())
    headings = enumerate(table.headings or [""] * table.ndim, start=1)
    names = [*(heading or f"Var{number}" for number, heading in headings), response]
    arrays.append(table.cells.for_pandas())
    return frame_of(arrays, valid_names(names, unique=True), numbered_index(table.size))


def _finished(frame: pd.DataFrame, row_names: object, text_as_factors: bool) -> pd.DataFrame:
    if text_as_factors:
        for position, (label, values) in enumerate(list(frame.items())):
            if as_column(values, f"column {label!r}").kind == "character":
                frame.isetitem(position, as_factor(values).array)
    if row_names is None:
        return frame
    if size_of(row_names) == 1 and len(frame) > 1:  # It says which column holds them.
        return set_rownames(frame, frame.rloc[:, row_names]).drop(
            columns=frame.rloc[row_names].columns
        )
    if not len(frame.columns):
        return pd.DataFrame(index=index_of(labels_of(row_names), 0))
    return set_rownames(frame, row_names)
