"""Single values."""

from typing import Any

import numpy as np
import pandas as pd


class _NotAvailable(float):
    """R's missing value. It is a NaN, so numpy and pandas take it for missing too."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "NA"

    def __reduce__(self) -> str:
        return "NA"


NA: float = _NotAvailable("nan")


def plain_scalar(cell: object) -> Any:
    """A cell of pandas' as Python's own number, or NA. A logical stays numpy's, for `~`."""
    if cell is pd.NA:
        return NA
    return cell.item() if isinstance(cell, np.number) else cell
