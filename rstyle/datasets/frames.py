"""The pandas form of what is read: R's row numbers, and its integers and logicals with NA."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def numbered_rows(count: int) -> pd.RangeIndex:
    """R's default row names."""
    return pd.RangeIndex(1, count + 1)


def with_missing(values: NDArray[Any], missing: NDArray[np.bool_]) -> Any:
    """Integers or logicals, in pandas' nullable type only if any is missing."""
    if values.dtype.kind == "b":
        return pd.arrays.BooleanArray(values, missing) if missing.any() else values
    values = values.astype(np.int64, copy=False)
    return pd.arrays.IntegerArray(values, missing) if missing.any() else values


def frame_of(names: Sequence[str], columns: Sequence[Any], rows: pd.Index) -> pd.DataFrame:
    """A DataFrame whose column names may repeat."""
    frame = pd.DataFrame(dict(enumerate(columns)), index=rows)
    frame.columns = pd.Index(names)
    return frame
