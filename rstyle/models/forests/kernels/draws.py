"""R's random stream inside a kernel, and the contests by which a forest breaks its ties.

A forest uses up far more draws than it reads. So its kernels run the Mersenne Twister themselves,
and pass over a draw by adding 1 to the position. A `twister` holds the 624 words of the key, and
then that position.
"""

import numpy as np

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.runtime.jit import inlined, subroutine

POSITION = 624
ROUNDING = 4e-15  # Bounds the relative error that another order of additions gives, for each row.
_SHIFT = 397
_SMALLEST_UNIFORM = 0.5 * 2.328306437080797e-10  # What R gives for a word of zero.


@inlined
def _twisted(word: int, following: int, distant: int) -> int:
    joined = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return distant ^ (joined >> 1) ^ (-(joined & 1) & 0x9908B0DF)


@subroutine
def uniform(twister: Integers) -> float:
    """The next draw of R's `runif`."""
    while twister[POSITION] >= POSITION:
        for at in range(POSITION - _SHIFT):
            twister[at] = _twisted(twister[at], twister[at + 1], twister[at + _SHIFT])
        for at in range(POSITION - _SHIFT, POSITION - 1):
            twister[at] = _twisted(twister[at], twister[at + 1], twister[at + _SHIFT - POSITION])
        twister[POSITION - 1] = _twisted(twister[POSITION - 1], twister[0], twister[_SHIFT - 1])
        twister[POSITION] -= POSITION
    word = twister[twister[POSITION]]
    twister[POSITION] += 1
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    word ^= word >> 18
    return float(word * 2.0**-32) if word else _SMALLEST_UNIFORM


@inlined
def take(pool: Rows, remaining: int, twister: Integers) -> int:
    """Draw one of the first `remaining` items, which then changes places with the last of them."""
    at = int(uniform(twister) * remaining)
    item = pool[at]
    pool[at], pool[remaining - 1] = pool[remaining - 1], item
    return int(np.int64(item))


@inlined
def survey(scores: Floats, count: int, best: float, margin: float) -> tuple[int, int, bool]:
    """Meet `best` with the first `count` scores in turn, and draw nothing.

    Returns the last to take the lead (or -1), how many took it, and whether any came within
    `margin` of the best that it met.
    """
    leader, leads, is_close = -1, 0, False
    for at in range(count):
        score = scores[at]
        is_close |= abs(score - best) <= margin
        is_higher = score > best
        leads += is_higher
        leader = max(leader, (at + 1) * is_higher - 1)
        best = score if is_higher else best
    return leader, leads, is_close


@subroutine
def contest(scores: Floats, count: int, best: float, twister: Integers, is_single: np.bool_) -> int:
    """The score that leads after R's contest with `best`, or -1 if none took the lead.

    A higher score wastes a draw, and an equal one draws for the lead. With `is_single`, its chance
    is rounded to float32.
    """
    leader, rivals = -1, 1
    for at in range(count):
        if scores[at] > best:
            leader, rivals, best = at, 2, scores[at]
            twister[POSITION] += 1
        elif scores[at] == best:
            rivals += 1
            chance = np.float64(np.float32(1 / rivals)) if is_single else 1 / rivals
            if uniform(twister) < chance:
                leader = at
    return leader
