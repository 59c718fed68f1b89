"""The costs of a tree's branches, for pruning."""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers
from rstyle.runtime.jit import kernel


@kernel
def add_branches(
    right: Integers, is_split: NDArray[np.bool_], own: Floats, staying: Floats, totals: Floats
) -> None:
    """A leaf's total is its `own`, and a fork's is what is `staying` there plus its children's."""
    for at in range(len(right) - 1, -1, -1):
        totals[at] = staying[at] + totals[at + 1] + totals[right[at]] if is_split[at] else own[at]
