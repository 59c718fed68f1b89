"""Finds the best split of a chosen predictor."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import LEFT, NOWHERE, RIGHT, Floats, Integers, Sides
from rstyle.models.conditional_trees.engine.problem import Problem, Rules, Sample
from rstyle.models.conditional_trees.kernels.criteria import TIE
from rstyle.models.conditional_trees.kernels.cuts import MEAN, VARIANCE, find_moments, score_cuts
from rstyle.runtime.jobs import Job
from rstyle.values.numerics.sorting import group_order, stable_order

_NEAR_TIE = 1e-9  # The order of a sum cannot change which is the better of cuts further apart.
_LEVELS_AT_ONCE = 12  # The subsets of so many levels are scored as one array.


class Cut(NamedTuple):
    """A number's largest value on the left, or each level's side and whether the node has it."""

    value: float = math.nan
    sides: Sides = np.empty(0, np.int8)
    present: Sides = np.empty(0, np.int8)


class Cutter:
    """The rows of a node in which a predictor is known, and the limits on the left one's weight."""

    def __init__(
        self, problem: Problem, rules: Rules, variable: int, sample: Sample, weight: float
    ) -> None:
        self._problem, self._levels = problem, int(problem.levels[variable])
        self._is_party = rules.package == "party"
        self._x, self._sample = problem.x[variable].take(sample.rows), sample
        if np.count_nonzero(missing := np.isnan(self._x)):
            known = (~missing).nonzero()[0]
            self._x, self._sample = self._x.take(known), sample.where(known)
        self._moments = np.zeros((3, max(problem.classes, 1)))
        self._n = n = find_moments(
            self._sample.y, self._sample.weights, problem.classes, self._moments
        )
        if self._is_party:
            self._least = max(rules.minbucket, n * rules.minprob + 1)
            self._most = min(n - rules.minbucket, n * (1 - rules.minprob) - 1)
        else:
            self._least = float(max(rules.minbucket, math.ceil(rules.minprob * weight)))
            self._most = n - self._least

    def best(self) -> Job[Cut | None]:
        """The best cut, if the limits allow any."""
        if self._least > self._most:
            return None
        if self._levels:
            return (yield from self._best_ranking() if self._is_party else self._best_subset())
        scores = self._scores(self._x, stable_order(self._x))
        at = scores.argmax()  # party takes the tied cut whose last row is the first in the data.
        if scores[at] <= 0:
            return None
        if self._is_party:
            return Cut(self._x[at])
        return Cut(min(self._x[scores >= scores[at] * (1 - TIE)].tolist()))

    def _scores(self, keys: Floats, order: Integers) -> Floats:
        scores = np.zeros(len(keys))
        node = self._problem.classes, self._moments, self._n, self._least, self._most
        _, y, weights = self._sample
        score_cuts(keys, order, y, weights, *node, not self._is_party, scores)
        return scores

    def _by_level(self) -> tuple[Integers, Floats, Floats]:
        """The rows' codes, each level's weight, and how far its sums exceed those expected."""
        codes, (_, y, weights) = self._x.astype(np.int64), self._sample
        sizes = np.asarray(np.bincount(codes, weights, self._levels), np.float64)
        if classes := self._problem.classes:
            cells = codes * classes + y.astype(np.int64)
            sums = np.bincount(cells, weights, self._levels * classes)
        else:
            sums = np.bincount(codes, y * weights, self._levels)
        return codes, sizes, sums.reshape(self._levels, -1) - sizes[:, None] * self._moments[MEAN]

    def _best_ranking(self) -> Job[Cut | None]:
        """party's search: each response column ranks the levels, and the ranks are cut."""
        codes, sizes, excesses = self._by_level()
        n, present = self._n, sizes > 0
        best, sides = 0.0, None
        for column in self._moments[VARIANCE].nonzero()[0].tolist():
            spread = np.sqrt(self._moments[VARIANCE, column] * sizes * (n - sizes) / (n - 1))
            signed = excesses[:, column] / np.where(present, spread, 1)
            ranks = np.sort(signed).searchsorted(signed) + 1
            row_ranks = ranks.take(codes)
            keys = row_ranks.astype(np.float64)
            scores = self._scores(keys, group_order(row_ranks, self._levels))
            top = scores.max()
            if top > best and np.count_nonzero(scores >= top * (1 - _NEAR_TIE)) > 1:
                order = shell_order(row_ranks, self._sample.rows, len(self._problem.y))
                scores = self._scores(keys, order)
            if scores[at := scores.argmax()] > best:
                best, sides = scores[at], np.where(ranks > keys[at], LEFT, RIGHT)
            yield 0
        if sides is None:
            return None
        return Cut(sides=sides.astype(np.int8), present=present.view(np.int8))

    def _best_subset(self) -> Job[Cut | None]:
        """partykit's search. The first level stays left, and the others count up in binary."""
        _, sizes, excesses = self._by_level()
        present, columns = sizes.nonzero()[0], self._moments[VARIANCE].nonzero()[0]
        scales = self._moments[MEAN if self._problem.classes else VARIANCE, columns]
        levels = np.vstack([sizes, (excesses[:, columns] / np.sqrt(scales)).T])[:, present[1:]]
        low, high = levels[:, :_LEVELS_AT_ONCE], levels[:, _LEVELS_AT_ONCE:]
        low_sums = np.zeros((len(levels), 1))
        for level in low.T:
            low_sums = np.concatenate([low_sums, low_sums + level[:, None]], axis=1)
        best, subset = 0.0, 0
        for upper in range(2 ** high.shape[1]):
            sums = low_sums + (high @ _bits(upper, high.shape[1]))[:, None]
            right = sums[0]
            allowed = (right >= self._least) & (right <= self._most) & (right > 0)
            products = np.where(allowed, right * (self._n - right), np.inf)
            scores = np.square(sums[1:]).sum(axis=0) / products
            if (top := scores.max()) > best * (1 + TIE):
                lower = int((scores >= top * (1 - TIE)).argmax())
                best, subset = top, upper << _LEVELS_AT_ONCE | lower
            yield 0
        if not subset:
            return None
        sides = np.full(self._levels, NOWHERE, np.int8)
        sides[present] = np.where(_bits(2 * subset, len(present)), RIGHT, LEFT)
        return Cut(sides=sides, present=np.abs(sides))


def shell_order(ranks: Integers, rows: Integers, count: int) -> Integers:
    """The order of some `rows` by their `ranks`, after party's unstable sort, which is Shell's.

    That sorts all `count` rows of the data, with rank 0 for the others. A pass stably sorts each
    chain of places that lie a gap apart, and so moves these rows to the ends of their chains. Only
    they need following, which keeps the work in proportion to the node.
    """
    gap = 1
    while gap <= count // 9:
        gap = 3 * gap + 1
    # Places count back from the last, so a chain fills from its start, highest rank first.
    order, places = np.arange(len(rows)), count - 1 - rows
    while gap:
        chains = places % gap
        moves = np.lexsort((places, -ranks[order], chains))
        order, chains = order[moves], chains[moves]
        places = chains + gap * (np.arange(len(rows)) - chains.searchsorted(chains))
        gap //= 3
    return order[::-1].copy()


def _bits(number: int, count: int) -> Integers:
    return number >> np.arange(count, dtype=np.int64) & 1
