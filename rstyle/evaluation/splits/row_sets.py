"""R's named list of row positions."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.lists import List


def row_sets(sets: Iterable[NDArray[np.integer]], names: Sequence[str]) -> List:
    """A list of vectors of row positions, from positions that count from 0."""
    vectors = [Vector.of(Cells(rows.astype(np.int64) + 1, "integer")) for rows in sets]
    for vector in vectors:
        vector.are_positions = True
    return List.of(vectors, tuple(names) or None)


def padded_names(prefix: str, count: int) -> list[str]:
    """caret's names: Fold1 to Fold9, but Fold01 to Fold10."""
    return [f"{prefix}{number:0{len(str(count))}}" for number in range(1, count + 1)]
