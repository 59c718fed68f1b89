"""Equally likely indices."""

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jit import kernel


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

    A candidate is the low `bits` bits of the upper halves of successive words, where `bits` is
    just enough for the bound. Returns how many picks were made before the words ran out.
    """
    filled = 0
    at = 0
    while filled < picks.size and at + (bits >> 4) < words.size:
        end = at + (bits >> 4) + 1
        candidate = 0
        while at < end:
            candidate = (candidate << 16) | (words[at] >> 16)
            at += 1
        candidate &= (1 << bits) - 1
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
def take_from_pool(pool: NDArray[np.int32], picks: NDArray[np.int64]) -> None:
    """Replace each pick by the pool's item there, and move the pool's last item into the gap."""
    done = 0
    while done < picks.size:
        place = picks[done]
        picks[done] = pool[place]
        done += 1
        pool[place] = pool[pool.size - done]
