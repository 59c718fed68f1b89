"""A tree's sample of the rows."""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats, Integers
from rstyle.models.forests.kernels.draws import uniform
from rstyle.models.forests.kernels.records import Sampling
from rstyle.runtime.jit import spliced, subroutine


@subroutine
def draw_sample(sampling: Sampling, inbag: NDArray[np.int32], twister: Integers) -> None:
    """Fill the sample's `picks`, and count in `inbag` how often each row is among them."""
    pool, chances, weights = sampling.pool, sampling.chances, sampling.weights
    for at in range(len(pool)):
        pool[at], inbag[at] = sampling.members[at], 0
    drawn = 0
    for stratum in range(len(sampling.sizes)):
        start, end = sampling.starts[stratum], sampling.starts[stratum + 1]
        if len(weights):
            _lay_out(weights, chances, start, end, len(sampling.sizes) > 1, sampling.replace)
        for _ in range(sampling.sizes[stratum]):
            draw = uniform(twister)
            if len(weights):
                row = pool[_by_weight(chances, start, end, draw, sampling.replace)]
            else:
                at = start + int(draw * (end - start))
                row = pool[at]
                if not sampling.replace:
                    end -= 1
                    pool[at] = pool[end]
            sampling.picks[drawn] = row
            inbag[row] += 1
            drawn += 1


@spliced
def _lay_out(
    weights: Floats, chances: Floats, start: int, end: int, is_stratum: bool, replace: bool
) -> None:
    """Copy the weights to `chances`: as they are or, with replacement, as running sums."""
    total = 0.0
    for at in range(start, end):
        total += weights[at]
    running = 0.0
    for at in range(start, end):
        if is_stratum:  # R scales these again for every sample, which moves their last bits.
            weights[at] /= total
        running += weights[at]
        chances[at] = running if replace else weights[at]


@spliced
def _by_weight(chances: Floats, start: int, end: int, draw: float, replace: bool) -> int:
    """The first place whose running sum exceeds `draw`, or else the last."""
    low, high = start, end - 1
    if replace:
        while low < high:
            middle = (low + high) >> 1
            low, high = (low, middle) if chances[middle] > draw else (middle + 1, high)
        return low
    running = chances[low]
    while low < high and not running > draw:
        low += 1
        running += chances[low]
    rest, chances[low] = 1 - chances[low], 0
    for at in range(start, end):
        chances[np.uintp(at)] /= rest
    return low
