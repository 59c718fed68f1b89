"""Scores counted at each cutoff, from which every ROC curve and area is computed."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.evaluation.metrics.outcomes import Floats, Outcomes


class Ranking(NamedTuple):
    """The cutoffs from infinity down, and the positive and negative cases that reach each."""

    cutoffs: Floats
    tp: Floats
    fp: Floats

    @classmethod
    def of(cls, scores: Floats, is_positive: NDArray[np.bool_]) -> Self:
        """Count the cases. Sorting values is far faster than sorting their positions."""
        ordered, positives = np.sort(scores), np.sort(scores[is_positive])
        firsts = np.concatenate([[True], ordered[1:] != ordered[:-1]]).nonzero()[0]
        cutoffs, tp, fp = np.zeros((3, len(firsts) + 1))
        cutoffs[0], cutoffs[:0:-1] = np.inf, (distinct := ordered[firsts])
        tp[:0:-1] = len(positives) - positives.searchsorted(distinct)
        fp[:0:-1] = len(scores) - firsts - tp[:0:-1]
        return cls(cutoffs, tp, fp)

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])

    def outcomes(self) -> Outcomes:
        """All four counts at each cutoff."""
        return Outcomes(self.tp, self.fp, self.positives - self.tp, self.negatives - self.fp)

    def area(self) -> float:
        """The area under the ROC curve, from the counts and so without rounding errors."""
        return float(trapezoids(self.fp, self.tp).sum()) / (self.positives * self.negatives)

    def hull(self) -> "Ranking":
        """The cutoffs at the corners of the ROC curve's convex hull, found by Quickhull.

        Heights are rounded as in R, which lifts some points on a side just enough to be corners.
        """
        x, y, end = self.fp / self.negatives, self.tp / self.positives, len(self.fp) - 1
        top_left = int(np.count_nonzero(x == 0)) - 1
        corners, sides = {0, top_left, end}, [(top_left, end)]
        while sides:
            left, right = sides.pop()
            if right - left < 2 or x[left] == x[right]:
                continue
            slope, between = (y[right] - y[left]) / (x[right] - x[left]), slice(left + 1, right)
            heights = y[between] - slope * x[between] - (y[right] - slope * x[right])
            if heights.max() > 0:
                corners.add(corner := left + 1 + int(heights.argmax()))
                sides += [(left, corner), (corner, right)]
        return Ranking(*(values[sorted(corners)] for values in self))


def trapezoids(x: Floats, y: Floats, start: float = -np.inf, stop: float = np.inf) -> Floats:
    """The area under each piece of a line whose `x` never falls, between `start` and `stop`.

    Packages add these up in different ways, which shows in a printed last digit of 5.
    """
    if start > x[0] or stop < x[-1]:
        x, y = part_between(x, y, start, stop)
    return 0.5 * (x[1:] - x[:-1]) * (y[1:] + y[:-1])


def part_between(x: Floats, y: Floats, start: float, stop: float) -> tuple[Floats, Floats]:
    """The part of a line whose `x`, which never falls, is from `start` to `stop`."""
    start, stop = max(start, x[0]), min(stop, x[-1])
    inside = slice(np.searchsorted(x, start), np.searchsorted(x, stop, side="right"))
    first, last = np.interp([start, stop], x, y)
    return np.r_[start, x[inside], stop], np.r_[first, y[inside], last]
