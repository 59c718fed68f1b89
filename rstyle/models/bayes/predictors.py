"""The two sorts of predictor: numbers get a normal density, and all else is counted."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.formulas.schema import Variable
from rstyle.runtime.jit import read_only


def is_numeric(variable: Variable) -> bool:
    """Whether the predictor is a number or a date."""
    return variable.kind not in ("factor", "logical")


def codes_of(values: NDArray[Any]) -> NDArray[np.int32]:
    """A factor's codes or a logical's 0 and 1 as a kernel takes them, with -1 where missing."""
    return read_only(np.fmax(values, -1) if values.dtype.kind == "f" else values, np.int32)
