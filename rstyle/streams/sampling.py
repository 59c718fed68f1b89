"""Positions from 0, drawn with equal probabilities as R's `sample.int` draws them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.streams.generator import Stream, as_uniforms, held
from rstyle.streams.kernels.uniform import draw_by_rejection, draw_with_spares, take_from_pool

# Above this population R redraws repeats, and keeps no pool of the items that are left.
_LARGEST_POOL = 10_000_000
_COARSE_STEPS = 2**25


def permutation(population: int) -> NDArray[np.int64]:
    """R's `sample(population) - 1`."""
    return without_replacement(population, population)


def with_replacement(population: int, size: int) -> NDArray[np.int64]:
    """R's `sample(population, size, replace=TRUE) - 1`."""
    with held() as stream:
        return _draw_below(stream, population, size, shrink=0)


def without_replacement(population: int, size: int) -> NDArray[np.int64]:
    """R's `sample(population, size) - 1`."""
    if population > VECTOR_LENGTH.most or (population > _LARGEST_POOL and size <= population / 2):
        return _redraw_repeats(population, size)
    with held() as stream:
        picks = _draw_below(stream, population, size, shrink=1)
    take_from_pool(np.arange(population, dtype=np.int32), picks)
    return picks


def with_tosses(population: int, size: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Positions with replacement, and for each a uniform number: what the alias method needs."""
    with held() as stream:
        if stream.rounding:
            tosses, wholes = np.modf(stream.uniforms(size) * population)
            return wholes.astype(np.int64), tosses
        picks, spares = np.empty((2, size), np.int64)
        words_used = np.empty(1, np.int64)
        bits = (population - 1).bit_length()
        filled = 0
        while filled < size:
            words = stream.peek_for(size - filled)
            filled += draw_with_spares(
                words, picks[filled:], spares[filled:], population, bits, words_used
            )
            stream.skip(words_used.item())
    return picks, as_uniforms(spares)


def _redraw_repeats(population: int, size: int) -> NDArray[np.int64]:
    picks = np.empty(0, np.int64)
    with held():
        while len(picks) < size:
            more = with_replacement(population, size - len(picks))
            picks = pd.unique(np.concatenate([picks, more]))
    return picks


def _draw_below(stream: Stream, bound: int, size: int, shrink: int) -> NDArray[np.int64]:
    """Draw `size` numbers below a bound that falls by `shrink` after each."""
    if stream.rounding:
        return _draw_by_rounding(stream, bound, size, shrink)
    picks = np.empty(size, np.int64)
    words_used = np.empty(1, np.int64)
    filled = 0
    while filled < size:
        words = stream.peek_for(size - filled)
        left = int(bound) - shrink * filled
        bits = (left - 1).bit_length()
        filled += draw_by_rejection(words, picks[filled:], left, shrink, bits, words_used)
        stream.skip(words_used.item())
    return picks


def _draw_by_rounding(stream: Stream, bound: int, size: int, shrink: int) -> NDArray[np.int64]:
    if bound > VECTOR_LENGTH.most:
        # One uniform has too few bits to reach every position.
        coarse, fine = stream.uniforms(2 * size).reshape(size, 2).T
        fractions = (np.floor(_COARSE_STEPS * coarse) + fine) / _COARSE_STEPS
    else:
        fractions = stream.uniforms(size)
    return ((bound - shrink * np.arange(size)) * fractions).astype(np.int64)
