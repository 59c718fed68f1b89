"""Equally likely indices."""

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import inlined, kernel


@inlined
def _candidate(words: NDArray[np.int64], at: int, bits: int) -> int:
    """The low `bits` bits of the upper halves of the `bits // 16 + 1` words from `at` on."""
    joined = 0
    end = at + (bits >> 4)
    while at <= end:
        joined = (joined << 16) | (words[at] >> 16)
        at += 1
    return joined & ((1 << bits) - 1)


@kernel
def draw_by_rejection(
    words: NDArray[np.int64],
    picks: NDArray[np.int64],
    bound: int,
    shrink: int,
    bits: int,
    words_used: NDArray[np.int64],
) -> int:
    """Fill `picks` with numbers below `bound`, which falls by `shrink` after each.

    `bits` is just enough for the bound. Returns how many picks were made before the words ran out.
    """
    filled = 0
    at = 0
    while filled < picks.size and at + (bits >> 4) < words.size:
        candidate = _candidate(words, at, bits)
        at += (bits >> 4) + 1
        # Acceptance is unpredictable, so it is arithmetic and not a branch.
        picks[filled] = candidate
        accepted = candidate < bound
        filled += accepted
        bound -= shrink * accepted
        if bits > 0 and bound <= 1 << (bits - 1):
            bits -= 1
    words_used[0] = at
    return filled


@kernel
def draw_with_spares(
    words: NDArray[np.int64],
    picks: NDArray[np.int64],
    spares: NDArray[np.int64],
    bound: int,
    bits: int,
    words_used: NDArray[np.int64],
) -> int:
    """Like `draw_by_rejection` with a fixed bound, but keep the word that follows each pick."""
    filled = 0
    at = 0
    while filled < picks.size and at + (bits >> 4) + 1 < words.size:
        picks[filled] = _candidate(words, at, bits)
        at += (bits >> 4) + 1
        spares[filled] = words[at]
        accepted = picks[filled] < bound
        filled += accepted
        at += accepted
    words_used[0] = at
    return filled


@kernel
def take_from_pool(pool: NDArray[np.int32], picks: NDArray[np.int64]) -> None:
    """Replace each pick by the pool's item there, and move the pool's last item into the gap."""
    done = 0
    while done < picks.size:
        place = picks[done]
        picks[done] = pool[place]
        done += 1
        pool[place] = pool[pool.size - done]
