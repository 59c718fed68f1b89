"""Sparse predictors: scipy's matrices, and tm's matrices of terms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.formulas.frames import ModelFrame, frame_of_arrays
from rstyle.formulas.schema import Variable
from rstyle.formulas.sources import Source
from rstyle.language import tree
from rstyle.runtime.arguments import shown
from rstyle.values.cells import Cells, Kind
from rstyle.values.labels import index_of, numbered_labels


def is_sparse(x: object) -> bool:
    """Whether `x` is a sparse matrix."""
    return hasattr(type(x), "tocsr")


class SparseColumns(Sequence[Cells]):
    """The columns of a sparse matrix. Whoever asks for one gets only that one dense.

    Attributes:
        matrix: A `csc_array` of doubles, with each cell at most once and in order.
        kind: Whether they stand for numbers or for truth values.
    """

    def __init__(self, matrix: Any, kind: Kind) -> None:
        self.matrix, self.kind = matrix, kind

    def stored(self, at: int) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """The rows in which a column has a stored value, and those values."""
        span = slice(self.matrix.indptr[at], self.matrix.indptr[at + 1])
        return self.matrix.indices[span], self.matrix.data[span]

    def __getitem__(self, at: Any) -> Any:
        (rows, values), dense = self.stored(at), np.zeros(self.matrix.shape[0])
        dense[rows] = values
        return Cells(dense, self.kind)

    def __len__(self) -> int:
        return int(self.matrix.shape[1])


def sparse_source(x: Any, role: str, *, row_names: bool = True) -> Source:
    """A sparse matrix as named columns. The source's `table` is its `SparseColumns`.

    Without `row_names` the rows are numbered, even if they have names.
    """
    from scipy.sparse import csc_array

    if x.ndim != 2 or x.dtype.kind not in "biuf":
        raise TypeError(f"{role} must be a matrix of real numbers, not {shown(x)}")
    matrix = csc_array(x.tocsr(), dtype=np.float64)
    matrix.sum_duplicates()
    columns = SparseColumns(matrix, "logical" if x.dtype.kind == "b" else "double")
    labels, names = getattr(x, "dimnames", (None, None))
    return Source(
        role,
        columns,
        names or numbered_labels(len(columns), "V"),
        names is not None,
        index_of(labels if row_names else None, x.shape[0]),
        lambda at: columns[at].compact().values,
    )


def sparse_frame(source: Source, y: object, **options: Any) -> ModelFrame:
    """`frame_of_arrays` for a `sparse_source`. The frame's predictors are `SparseColumns`."""
    if not source.names:
        raise ValueError("there is no predictor: x has no columns")
    # One column that is missing wherever any is, so that the usual rules can choose the rows.
    gaps = np.where(has_missing(source.table.matrix), np.nan, 0)
    frame = frame_of_arrays(
        Source("x", gaps, ("x",), True, source.index, lambda _: gaps), y, **options
    )
    matrix, kind = source.table.matrix, source.table.kind
    schema = replace(
        frame.schema,
        predictors=tuple(Variable(name, tree.variable(name), kind) for name in source.names),
        terms=tuple(zip(range(len(source.names)))),
        matching="name if any" if source.named else "position",
    )
    kept = matrix if frame.rows is None else matrix.tocsr()[frame.rows].tocsc()
    columns = SparseColumns(kept, kind)
    return replace(frame, schema=schema, predictors=columns, is_text=lambda at: False)


def has_missing(matrix: Any) -> NDArray[np.bool_]:
    """Whether each row of a `csc_array` has a missing value."""
    return np.bincount(matrix.indices[np.isnan(matrix.data)], minlength=matrix.shape[0]) > 0
