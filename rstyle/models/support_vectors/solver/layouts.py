"""Predictors are a dense array or scipy's `csr_array`. Here is what differs between the two."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.models.support_vectors.kernels.sparse import Compressed, SparsePoints

# Either one. scipy has no types to check, and is imported only for sparse data.
Predictors: TypeAlias = NDArray[np.float64] | Any


def rows_at(x: Predictors, positions: NDArray[np.intp]) -> Predictors:
    """Some of the rows. For small dense data, `take` is much quicker than brackets."""
    return x.take(positions, axis=0) if isinstance(x, np.ndarray) else x[positions]


def squared_lengths(x: Predictors) -> NDArray[np.float64]:
    """Each row's sum of squares, added from the first column to the last, as `sum` would not."""
    squares = x * x
    if isinstance(squares, np.ndarray):
        return np.add.accumulate(squares, axis=1, out=squares)[:, -1].copy()
    return np.asarray(squares @ np.ones(x.shape[1]))


def for_kernels(x: Predictors) -> tuple[NDArray[np.float64], SparsePoints | None]:
    """Dense points and None; or, for sparse ones, a dense array without columns, and the points."""
    if isinstance(x, np.ndarray):
        return x, None
    return np.empty((x.shape[0], 0)), SparsePoints(compressed(x), compressed(x.T.tocsr()))


def compressed(x: Any) -> Compressed:
    """The arrays of a `csr_array`, in the one form that the kernels are compiled for."""
    return Compressed(x.indptr.astype(np.int64), x.indices.astype(np.int64), x.data.copy())


def sparse_matrix(rows: Compressed, columns: int) -> Any:
    """The `csr_array` of those arrays."""
    from scipy.sparse import csr_array

    return csr_array((rows.values, rows.places, rows.starts), (len(rows.starts) - 1, columns))


def as_sparse(x: NDArray[np.float64]) -> Any:
    """Dense rows as a `csr_array`."""
    from scipy.sparse import csr_array

    return csr_array(x)
