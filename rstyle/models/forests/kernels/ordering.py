"""Three ways to put rows in order: R's own, and two faster ones for keys that all differ."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from rstyle.kernels import lanes
from rstyle.kernels.records import Floats, Rows
from rstyle.runtime.jit import inlined, kernel, subroutine

FEW_ROWS = 4 * lanes.WIDTH  # The most that `order_few` takes.
STACK_SIZE = 128  # The shorter part goes first, so two ends for each halving are enough.
_SHORT_RANGE = 11
_ONE = np.uint64(1)


@inlined
def _exchange(keys: Floats, order: Rows, low: int, high: int) -> None:
    keys[low], keys[high] = keys[high], keys[low]
    order[low], order[high] = order[high], order[low]


@subroutine
def sort_as_r(keys: Floats, order: Rows, count: int) -> None:
    """Sort the first `count` keys by Singleton's quicksort, and say in `order` where each was.

    The sort is unstable, and its arrangement of equal keys decides the order of R's sums. `order`
    has `STACK_SIZE` further places, for the ranges that wait.
    """
    for at in range(count):
        order[at] = at
    first, last, height, share = 0, count - 1, count, 48
    while True:
        size = last - first + 1
        if size < 2 or (size <= _SHORT_RANGE and first > 0):
            for end in range(first + 1, last + 1):
                key, item, at = keys[end], order[end], end
                while at > first and keys[at - 1] > key:
                    keys[at], order[at] = keys[at - 1], order[at - 1]
                    at -= 1
                keys[at], order[at] = key, item
            if height == count:
                return
            height -= 2
            first, last = int(np.int64(order[height])), int(np.int64(order[height + 1]))
            continue

        if size == count or size <= _SHORT_RANGE:
            share += 5 if share < 76 else -28
        middle = first + (last - first) * share // 128
        for turn in range(3):
            low, high = (middle, last) if turn == 1 else (first, middle)
            if keys[low] > keys[high]:
                _exchange(keys, order, low, high)
        pivot, low, high = keys[middle], first, last
        while True:
            low, high = low + 1, high - 1
            while keys[np.uintp(low)] < pivot:
                low += 1
            while keys[np.uintp(high)] > pivot:
                high -= 1
            if low > high:
                break
            _exchange(keys, order, low, high)
        if high - first > last - low:
            order[height], order[height + 1], first = first, high, low
        else:
            order[height], order[height + 1], last = low, last, high
        height += 2


@kernel
def rank_column(values: Floats, order: Rows, ranks: Rows, places: Rows) -> int:
    """Fill a column's `ranks` and `places`, gather its distinct values first, and count them."""
    sort_as_r(values, order, len(values))
    rank = 0
    for place in range(len(values)):
        rank += values[place] != values[rank]
        values[rank] = values[place]
        ranks[order[place]], places[order[place]] = rank, place
    return rank + 1


@inlined
def order_few(keys: Floats, order: Rows, count: int) -> None:
    """Order a few keys that all differ, by counting the lower ones. It overwrites `keys`."""
    for start in range(0, count, lanes.WIDTH):
        block, lower = lanes.load(keys, start), lanes.spread(0.0)
        for at in range(count):
            lower = lower + lanes.where(block > keys[at], 1.0, 0.0)
        lanes.store(keys, FEW_ROWS + start, lower)
    for at in range(count):
        order[np.uint32(keys[FEW_ROWS + at])] = at


@inlined
def mark(marks: NDArray[np.uint64], key: np.uint32) -> None:
    """Set a key's bit. The words are in groups of 65, whose first says which others are in use."""
    word = np.uint64(key >> 6)
    group = np.uint64(word >> 6)
    marks[np.uint64(word + group + _ONE)] |= _ONE << np.uint64(key & 63)
    marks[np.uint64(group * np.uint64(65))] |= _ONE << np.uint64(word & np.uint64(63))


@subroutine
def list_marked(marks: NDArray[np.uint64], bound: int, keys: Rows) -> int:
    """List the marked keys, all below `bound`, in rising order; clear them, and count them."""
    count = 0
    for group in range((bound + 4095) >> 12):
        used, marks[65 * group] = marks[65 * group], 0
        while used:
            word = 64 * group + np.int64(trailing_zeros(used))
            used &= used - _ONE
            at = np.uintp(word + group + 1)
            bits, marks[at] = marks[at], 0
            while bits:
                keys[np.uintp(count)] = 64 * word + np.int64(trailing_zeros(bits))
                bits &= bits - _ONE
                count += 1
    return count
