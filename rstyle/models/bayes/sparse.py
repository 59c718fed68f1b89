"""A column of sparse new data, which is scored from its stored values alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, slots=True)
class SparseColumn:
    """Zeros, but for some rows. To numpy it is the dense column.

    Attributes:
        rows: Those rows, in order.
        values: Their values.
        length: The number of all rows.
    """

    rows: NDArray[Any]
    values: NDArray[Any]
    length: int

    def __len__(self) -> int:
        return self.length

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        dense = np.zeros(self.length, dtype or self.values.dtype)
        dense[self.rows] = self.values
        return dense

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> Any:
        """A block of rows, which is still sparse, or the values at some positions."""
        if not isinstance(rows, slice):
            return np.asarray(self)[rows]
        start, stop, _ = rows.indices(self.length)
        if stop - start == self.length:
            return self
        stored = slice(*self.rows.searchsorted((start, stop)))
        return SparseColumn(self.rows[stored] - start, self.values[stored], stop - start)


Column = NDArray[Any] | SparseColumn
