"""R's named list of row positions."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.display import r_text
from rstyle.formatting.printable import Printable
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells


class RowSets(Printable, list[Vector]):
    """A list of vectors of row positions, which can also be read by R's names for them.

    Examples:
        >>> folds = createFolds(seq(1, 3), k=3)
        >>> folds.names
        ('Fold1', 'Fold2', 'Fold3')
        >>> folds[0] is folds["Fold1"] is folds.Fold1
        True
    """

    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, row_sets: Iterable[NDArray[np.integer]], names: Sequence[str]) -> "RowSets":
        """From positions that count from 0."""
        sets = cls(Vector.of(Cells(rows.astype(np.int64) + 1, "integer")) for rows in row_sets)
        sets.names = tuple(names)
        return sets

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if key not in self.names:
            raise IndexError(f"there is no {key!r} among {', '.join(self.names)}")
        return super().__getitem__(self.names.index(key))

    def __getattr__(self, name: str) -> Vector:
        if name not in self.names:
            raise AttributeError(name)
        rows: Vector = self[name]
        return rows

    def keys(self) -> tuple[str, ...]:
        return self.names

    def values(self) -> list[Vector]:
        return list(self)

    def items(self) -> list[tuple[str, Vector]]:
        return list(zip(self.names, self, strict=True))

    def __str__(self) -> str:
        return r_text(dict(self.items()) if self.names else self.values())


def padded_names(prefix: str, count: int) -> list[str]:
    """caret's names: Fold1 to Fold9, but Fold01 to Fold10."""
    return [f"{prefix}{number:0{len(str(count))}}" for number in range(1, count + 1)]
