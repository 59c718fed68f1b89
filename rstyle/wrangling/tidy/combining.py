"""The tidyverse's rules for combining values, which are not base R's."""

from typing import Any

import numpy as np

from rstyle.base.combine import c
from rstyle.values.arrays import Vector
from rstyle.values.cells import TEXT_KINDS
from rstyle.values.columns import as_column
from rstyle.values.convert import column_array, is_categorical, size_of, taken, text_cells


def as_text_if_factor(x: Any) -> Any:
    """`x`, or a factor's labels."""
    return Vector.of(text_cells(x)) if is_categorical(x) else x


def combined(parts: list[Any], name: str) -> Any:
    """Vectors end to end. Text, numbers and dates do not mix, but a plain NA suits any of them."""
    cells = [as_column(part, name) for part in parts]
    typed = [each.kind != "logical" or not each.missing().all() for each in cells]
    kinds = {each.kind for each, has_type in zip(cells, typed, strict=True) if has_type}
    if len(kinds) > 1 and kinds & {*TEXT_KINDS, "date"} and kinds != TEXT_KINDS:
        raise TypeError(f"{name} cannot hold both {' and '.join(sorted(kinds))} values")
    if kinds == TEXT_KINDS:
        parts = list(map(as_text_if_factor, parts))
    sample = parts[typed.index(True) if kinds else 0]
    return c(
        *(
            part if has_type else taken(sample, np.full(size_of(part), -1), keep_names=False)
            for part, has_type in zip(parts, typed, strict=True)
        )
    )


def stacked(parts: list[Any], name: str) -> Any:
    """`combined`, as an array for a frame."""
    values = combined(parts, name)
    return column_array(values, size_of(values), name)
