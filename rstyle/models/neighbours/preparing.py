"""The tables that neighbours are found in, as matrices of numbers."""

from collections.abc import Container
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base import as_numeric
from rstyle.formulas.sources import Source, source_of_table
from rstyle.kernels.records import Floats
from rstyle.models.numeric import as_row, check_values, warn_of_other_order
from rstyle.values.arrays import Matrix
from rstyle.values.cells import TEXT_KINDS, Cells
from rstyle.values.convert import as_array, flat_cells


class Points(NamedTuple):
    """A table and its numbers."""

    source: Source
    x: Floats

    @classmethod
    def of(cls, table: object, role: str) -> "Points":
        """A table whose values are all finite. A vector is one column."""
        source = source_of_table(table, role)
        if not source.names:
            raise ValueError(f"{role} has no columns")
        x = numbers_in(source)
        check_values(x, source.names, source.index, role)
        return cls(source, x)

    def paired(self, test: Any) -> "Points":
        """Test rows, with their columns in the order of these. A vector is one row."""
        names = self.source.names
        if len(names) > 1 and not isinstance(test, dict) and np.ndim(test) < 2:
            test = as_row(np.atleast_1d(test) if np.ndim(test) == 0 else test)
        source, x = Points.of(test, "test")
        if len(source.names) != len(names):
            raise ValueError(
                f"dims of 'test' and 'train' differ: test has {len(source.names)} columns, and "
                f"train has {len(names)}"
            )
        if self.source.named and source.named and set(source.names) == set(names):
            warn_of_other_order(source, names)
            positions = {name: at for at, name in enumerate(source.names)}
            x = x if source.names == names else x[:, [positions[name] for name in names]]
        return Points(source, x)


def numbers_in(source: Source) -> Floats:
    """A table's numbers. As in R, text and a factor's labels count if they spell numbers."""
    columns = [source.column(name, text_as_factor=True) for name in source.names]
    texts = [at for at, column in enumerate(columns) if column.kind in TEXT_KINDS]
    for at in texts:
        columns[at] = _spelt_numbers(columns[at], source.names[at], source.role)
    x = np.array([column.values for column in columns]).T
    if texts and isinstance(source.table, pd.DataFrame):
        # R turns such a frame into text, and so rounds its numbers as it would print them.
        doubles = [at for at, column in enumerate(columns) if column.kind == "double"]
        doubles = [at for at in doubles if at not in texts]
        printed = as_array(source.table.iloc[:, [*doubles, texts[0]]]).cells.values[:, :-1]
        rounded = as_numeric(Matrix.of(Cells(printed, "character")))
        x[:, doubles] = flat_cells(rounded).floats().reshape(printed.shape, order="F")
    return x


def _spelt_numbers(factor: Cells, name: str, role: str) -> Cells:
    """The numbers that a factor's labels spell."""
    numbers = np.append(pd.to_numeric(np.array(factor.levels, object), errors="coerce"), np.nan)
    if (is_text := np.isnan(numbers[factor.values]) & ~factor.missing()).any():
        raise TypeError(
            f"column {name!r} of {role} holds text (such as "
            f"{factor.levels[factor.values[is_text.argmax()]]!r}), and a distance needs numbers: "
            "leave it out, or turn it into columns of 0 and 1 with model_matrix()"
        )
    return Cells(numbers[factor.values], "double")


def with_spelt_numbers(frame: Source, names: Container[str]) -> Any:
    """A DataFrame or, if those of its columns hold text or factors, their `numbers_in`."""
    used = [at for at, name in enumerate(frame.names) if name in names]
    if not any(frame.column(frame.names[at], True).kind in TEXT_KINDS for at in used):
        return frame.table
    table = frame.table.iloc[:, used]
    return pd.DataFrame(numbers_in(source_of_table(table, frame.role)), table.index, table.columns)
