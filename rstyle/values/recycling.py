"""R's rule for mixing lengths: the shorter is repeated."""

import numpy as np

from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import Array


def recycled(values: Array, length: int, name: str = "x") -> Array:
    """Flat `values` repeated or cut to `length`."""
    if len(values) == length:
        return values
    if not len(values):
        raise ValueError(f"{name} is empty, so it cannot be recycled to {length} values")
    return np.tile(values, -(-length // len(values)))[:length]


def recycled_together(arrays: list[Array]) -> list[Array]:
    """Flat arrays that broadcast to the longest one's length, as the operands of R's `+` do."""
    lengths = [len(array) for array in arrays]
    length = max(lengths) if all(lengths) else 0
    if length and any(length % shorter for shorter in lengths):
        problem = "longer object length is not a multiple of shorter object length"
        warn(f"{problem}: {length} and {min(lengths)}", RWarning)
    return [array if len(array) == 1 and length else recycled(array, length) for array in arrays]
