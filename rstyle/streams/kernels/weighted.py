"""Indices with unequal probabilities."""

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel


@kernel
def heapsort_descending(weights: NDArray[np.float64], items: NDArray[np.int64]) -> None:
    """Sort both arrays by falling weight. R's order among equal weights is that of this sort."""
    size = weights.size
    unheaped = size // 2
    while size > 1:
        if unheaped > 0:
            unheaped -= 1
            weight, item = weights[unheaped], items[unheaped]
        else:
            size -= 1
            weight, item = weights[size], items[size]
            weights[size], items[size] = weights[0], items[0]
        hole = unheaped
        while 2 * hole + 1 < size:
            child = 2 * hole + 1
            if child + 1 < size:
                child += weights[child + 1] < weights[child]
            if weight <= weights[child]:
                break
            weights[hole], items[hole] = weights[child], items[child]
            hole = child
        weights[hole], items[hole] = weight, item


@kernel
def draw_and_remove(
    weights: NDArray[np.float64],
    items: NDArray[np.int64],
    mass: float,
    uniforms: NDArray[np.float64],
    picks: NDArray[np.int64],
) -> float:
    """Pick one item for each uniform, in proportion to the weights left, which total `mass`.

    Picked items leave from the front of both arrays. Returns the mass that remains. The running
    sum starts afresh for each pick, because a tree of partial sums would round differently.
    """
    for first in range(uniforms.size):
        target = mass * uniforms[first]
        at = first
        weight, item = weights[at], items[at]
        reached = weight
        while reached < target and at + 1 < weights.size:
            at += 1
            # Each item that is passed over moves up one place, which closes the gap.
            weights[at], weight = weight, weights[at]
            items[at], item = item, items[at]
            reached += weight
        picks[first] = item
        mass -= weight
    return mass


@kernel
def pair_aliases(
    shares: NDArray[np.float64], queue: NDArray[np.int64], short: int, aliases: NDArray[np.int64]
) -> None:
    """Build Walker's alias table from `shares`, the probabilities times their number.

    `queue` holds the `short` items with a share below 1, and then the others. Each short item is
    topped up by the first donor, which joins the short ones once it has fallen below 1 itself.
    """
    donor_at = short
    at = 0
    while at < queue.size - 1 and donor_at < queue.size:
        item, donor = queue[at], queue[donor_at]
        aliases[item] = donor
        shares[donor] += shares[item] - 1
        donor_at += shares[donor] < 1
        at += 1
