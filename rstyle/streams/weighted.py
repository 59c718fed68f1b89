"""Positions from 0, drawn with unequal probabilities as R's `sample.int(prob=)` draws them."""

import numpy as np
from numpy.typing import NDArray

from rstyle.streams.generator import WORDS_PER_STEP, held, uniforms
from rstyle.streams.kernels.weighted import draw_and_remove, heapsort_descending, pair_aliases
from rstyle.streams.sampling import with_tosses

# R uses the alias method when more items than this have over a tenth of an equal share.
_MOST_ITEMS_TO_SEARCH = 200
# Among so few, comparing with each is faster than a search, whose branches are unpredictable.
_MOST_LIMITS_TO_COUNT = 100
_ADDITIONS_PER_STEP = 50_000_000


def weighted_positions(weights: NDArray[np.float64], size: int, replace: bool) -> NDArray[np.int64]:
    """Draw `size` positions. The weights are finite and not negative, and enough are positive."""
    # cumsum adds from left to right, as R does here; sum adds in pairs.
    probabilities = weights / np.cumsum(weights)[-1]
    if not replace:
        return _draw_without_replacement(probabilities, size)
    shares = probabilities * len(weights)
    if np.count_nonzero(shares > 0.1) > _MOST_ITEMS_TO_SEARCH:
        return _draw_by_alias(shares, size)
    return _draw_by_search(probabilities, size)


def _sort_descending(probabilities: NDArray[np.float64]) -> NDArray[np.int64]:
    """Sort in place, and return where each value came from."""
    items = np.arange(len(probabilities), dtype=np.int64)
    heapsort_descending(probabilities, items)
    return items


def _draw_without_replacement(probabilities: NDArray[np.float64], size: int) -> NDArray[np.int64]:
    items = _sort_descending(probabilities)
    draws = uniforms(size)
    picks = np.empty(size, np.int64)
    step = max(1, _ADDITIONS_PER_STEP // len(items))
    mass = 1.0
    for done in range(0, size, step):
        mass = draw_and_remove(
            probabilities[done:], items[done:], mass, draws[done : done + step], picks[done:]
        )
    return picks


def _draw_by_search(probabilities: NDArray[np.float64], size: int) -> NDArray[np.int64]:
    items = _sort_descending(probabilities)
    limits = np.cumsum(probabilities)[:-1]
    picks = np.empty(size, np.int64)
    with held() as stream:
        for start in range(0, size, WORDS_PER_STEP):
            step = picks[start : start + WORDS_PER_STEP]
            step[:] = items.take(_limits_passed(limits, stream.uniforms(len(step))))
    return picks


def _limits_passed(limits: NDArray[np.float64], draws: NDArray[np.float64]) -> NDArray[np.integer]:
    if len(limits) > _MOST_LIMITS_TO_COUNT:
        return np.searchsorted(limits, draws)
    passed: NDArray[np.uint8] = (draws > limits[:, np.newaxis]).sum(axis=0, dtype=np.uint8)
    return passed


def _draw_by_alias(shares: NDArray[np.float64], size: int) -> NDArray[np.int64]:
    items = np.arange(len(shares), dtype=np.int64)
    aliases = items.copy()
    short = items[shares < 1]
    if len(short):
        pair_aliases(shares, np.concatenate([short, items[shares >= 1][::-1]]), len(short), aliases)
    cells, tosses = with_tosses(len(shares), size)
    return np.where(tosses < shares[cells], cells, aliases[cells])
