"""R's named list of row positions."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from rstyle.base import unlist
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of
from rstyle.values.lists import List


def row_sets(sets: Iterable[NDArray[np.integer]], names: Sequence[str]) -> List:
    """A list of vectors of row positions, from positions that count from 0."""
    vectors = [Vector.of(Cells(rows.astype(np.int64) + 1, "integer")) for rows in sets]
    for vector in vectors:
        vector.are_positions = True
    return List.of(vectors, tuple(names) or None)


def resample_sets(sets: Sequence[NDArray[np.integer]], as_list: bool) -> List | Matrix:
    """Equally long sets as Resample1 and on: the members of a list, or a matrix's columns."""
    names = padded_names("Resample", len(sets))
    if as_list:
        return row_sets(sets, names)
    return Matrix.of(Cells(np.column_stack(sets) + 1, "integer"), (None, tuple(names)))


def positions_of(given: object, name: str, size: int) -> NDArray[np.intp]:
    """One member of such a list from the user, as positions from 0 among `size` rows."""
    rows = numbers_of(unlist(given), name)
    if not (len(rows) and ((rows >= 1) & (rows <= size) & (rows == np.floor(rows))).all()):
        raise ValueError(f"each member of {name} must hold row numbers from 1 to {size}")
    return rows.astype(np.intp) - 1


def padded_names(prefix: str, count: int) -> list[str]:
    """caret's names: Fold1 to Fold9, but Fold01 to Fold10."""
    return [f"{prefix}{number:0{len(str(count))}}" for number in range(1, count + 1)]
