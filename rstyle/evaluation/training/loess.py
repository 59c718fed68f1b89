"""R's default `loess` of one predictor: local parabolas at a few knots, joined by cubics."""

from collections.abc import Iterator

import numpy as np

from rstyle.evaluation.training.predictors import Floats

_SPAN = 0.75  # The share of the rows in each local fit.
_CELL = 0.2  # The most rows between two knots, as a share of those.
_MARGIN = 0.005  # How far the outer knots lie beyond the data, as a share of its range.


def smoothed(x: Floats, y: Floats) -> Floats:
    """The fitted value at each `x`."""
    from scipy.interpolate import CubicHermiteSpline

    ascending, margin = np.sort(x), _MARGIN * np.ptp(x)
    ends = ascending[0] - margin, ascending[-1] + margin
    knots = np.unique([*ends, *_cuts(ascending, int(len(x) * _SPAN * _CELL))])
    heights, slopes = np.transpose([_local_fit(x - knot, y) for knot in knots])
    if np.isnan(heights).any():  # Most rows share one value.
        return np.full(len(x), np.nan)
    return np.asarray(CubicHermiteSpline(knots, heights, slopes)(x))


def _cuts(ascending: Floats, most_rows: int) -> Iterator[float]:
    """Halve the values, at the change of value nearest the middle, until few are left."""
    if len(ascending) <= max(most_rows, 1):
        return
    middle = (len(ascending) - 1) // 2
    changes = np.flatnonzero(np.diff(ascending))
    # Of two that are equally near, the later one wins. The search ends with the shorter side.
    turns = 2 * np.abs(changes - middle) - (changes > middle)
    reach = min(2 * (len(ascending) - 1 - middle) - 1, 2 * (middle + 1))
    last = changes[turns.argmin()] if (turns < reach).any() else middle
    yield float(ascending[last])
    if len(changes):
        yield from _cuts(ascending[: last + 1], most_rows)
        yield from _cuts(ascending[last + 1 :], most_rows)


def _local_fit(offsets: Floats, y: Floats) -> tuple[float, float]:
    """The height and slope at offset 0 of a parabola, under tricube weights."""
    nearest = int(len(y) * _SPAN) - 1
    radius = np.partition(np.abs(offsets), nearest)[nearest]
    if not radius:
        return np.nan, np.nan
    near = offsets / radius
    roots = np.clip(1 - np.abs(near) ** 3, 0, None) ** 1.5
    powers = np.vander(near, 3, increasing=True) * roots[:, np.newaxis]
    lengths = np.linalg.norm(powers, axis=0)
    lengths[lengths == 0] = 1
    height, slope, _ = np.linalg.lstsq(powers / lengths, y * roots, rcond=1e-13)[0] / lengths
    return height, slope / radius
