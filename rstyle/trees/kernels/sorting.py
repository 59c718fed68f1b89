"""R's quicksort, whose arrangement of equal values decides the order in which rows are summed."""

from rstyle.runtime.jit import kernel
from rstyle.trees.kernels.records import Floats, Integers, Rows

STACK_SIZE = 128  # The shorter part goes first, so two ends for each halving are enough.
_SHORT_RANGE = 11


@kernel
def quicksort(values: Floats, rows: Rows, stack: Integers, height: int, budget: int) -> int:
    """Sort `values`, and `rows` with them, for about `budget` visits.

    `stack[:height]` holds the first and last position of each range that is still unsorted.
    Returns the new height, which is 0 at the end.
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
        low, high = first, last
        while low < high:
            while values[low] < pivot:
                low += 1
            while values[high] > pivot:
                high -= 1
            if low < high:
                if values[low] != values[high]:
                    values[low], values[high] = values[high], values[low]
                    rows[low], rows[high] = rows[high], rows[low]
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
