"""R's quicksort, whose arrangement of equal values decides the order in which rows are summed."""

from collections.abc import Generator

import numpy as np

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.runtime.jit import inlined, kernel

_STACK_SIZE = 128  # The shorter part goes first, so two ends for each halving are enough.
_BLOCK = 128
_SHORT_RANGE = 11
_LEAST_BLOCK = 12


def sort_in_steps(values: Floats, rows: Rows, budget: int) -> Generator[int, None, None]:
    """A job that sorts `values`, and `rows` with them, and yields after about `budget` visits."""
    stack, stops = np.zeros(_STACK_SIZE, np.int64), np.empty(2 * _BLOCK, np.uint32)
    stack[1], height = len(rows) - 1, 2
    while height := quicksort(values, rows, stack, stops, height, budget):
        yield 0


@kernel
def quicksort(
    values: Floats, rows: Rows, stack: Integers, stops: Rows, height: int, budget: int
) -> int:
    """Sort `values`, and `rows` with them, for about `budget` visits.

    `stack[:height]` holds the first and last position of each range that is still unsorted, and
    `stops` is scratch for two blocks. Returns the new height, which is 0 at the end.
    """
    while height > 0 and budget > 0:
        height -= 2
        first, last = stack[height], stack[height + 1]
        budget -= last - first
        if last - first < _SHORT_RANGE:
            for end in range(first + 1, last + 1):
                value, row, at = values[end], rows[end], end
                while at > first and values[at - 1] > value:
                    values[at], rows[at] = values[at - 1], rows[at - 1]
                    at -= 1
                values[at], rows[at] = value, row
            continue

        a, b = values[first], values[last]
        pivot = max(min(a, b), min(max(a, b), values[(first + last) // 2]))
        low, high = _exchange_by_blocks(values, rows, stops, pivot, first, last)
        while low < high:
            while values[low] < pivot:
                low += 1
            while values[high] > pivot:
                high -= 1
            if low < high:
                _exchange(values, rows, np.uint32(low), np.uint32(high))
                low += 1
                high -= 1
        while low > first and values[low] >= pivot:
            low -= 1
        while high < last and values[high] <= pivot:
            high += 1

        lower_next = low - first < last - high
        lower, upper = (height + 2, height) if lower_next else (height, height + 2)
        stack[lower], stack[lower + 1] = first, low
        stack[upper], stack[upper + 1] = high, last
        height += 4
    return height


@inlined
def _exchange(values: Floats, rows: Rows, low: np.uint32, high: np.uint32) -> None:
    """Exchange two items, unless their values are equal."""
    change = (rows[low] ^ rows[high]) * (values[low] != values[high])
    rows[low] ^= change
    rows[high] ^= change
    values[low], values[high] = values[high], values[low]


@inlined
def _exchange_by_blocks(
    values: Floats, rows: Rows, stops: Rows, pivot: float, low: int, high: int
) -> tuple[int, int]:
    """Make the cursors' exchanges while they are far apart, and return where they then stand.

    The low cursor's k-th stop is exchanged with the high one's, so the stops in a block at each
    end can be listed first, with no branch to mispredict.
    """
    low_stops, high_stops = stops[:_BLOCK], stops[_BLOCK:]
    while high - low > 2 * _LEAST_BLOCK:
        size = min(_BLOCK, (high - low - 1) // 2)
        lows = highs = np.uintp(0)
        for step in range(size):
            low_stops[lows], high_stops[highs] = low + step, high - step
            lows += np.uintp(values[np.uintp(low + step)] >= pivot)
            highs += np.uintp(values[np.uintp(high - step)] <= pivot)
        pairs = np.int64(min(lows, highs))
        for pair in range(pairs):
            _exchange(values, rows, low_stops[pair], high_stops[pair])
        # Each cursor goes on to its first unpaired stop, or to the end of its block.
        low = int(np.int64(low_stops[pairs])) if np.int64(lows) > pairs else low + size
        high = int(np.int64(high_stops[pairs])) if np.int64(highs) > pairs else high - size
    return low, high
