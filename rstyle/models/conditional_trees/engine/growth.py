"""Grows a tree depth first and left first, which is the order of R's random draws."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import LEFT, NOWHERE, Floats, Rows
from rstyle.models.conditional_trees.engine.cutting import Cut, Cutter
from rstyle.models.conditional_trees.engine.problem import Problem, Rules, Sample
from rstyle.models.conditional_trees.engine.selection import LEAST_VARIANCE, ranked, tested
from rstyle.models.conditional_trees.engine.tree import NO_SURROGATES, NODE, SPLIT, Tree, draw_sides
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.runtime.limits import SPLIT_LEVELS


class Grown(NamedTuple):
    """A tree, the leaves of the rows that it grew on, and its predictors that R overlooks."""

    tree: Tree
    where: Rows
    too_small_for_r: set[int]


def grow(problem: Problem, rules: Rules, names: Sequence[str]) -> Grown:
    """The tree. The predictors' `names` are for errors."""
    # partykit draws sides even for the rows that have no weight.
    is_used = problem.weights > 0 if rules.package == "party" else ~np.isnan(problem.y)
    root = Sample(np.arange(len(problem.y)), problem.y, problem.weights).where(is_used.nonzero()[0])
    job = _Grower(problem, rules, names).grow(root)
    return run_jobs([job], label="ctree", total=len(root.rows))[0]


class _Grower:
    def __init__(self, problem: Problem, rules: Rules, names: Sequence[str]) -> None:
        self._problem, self._rules, self._names = problem, rules, names
        self._has_weightless = rules.package == "partykit" and not problem.weights.all()
        self._statistics: dict[int, Floats] = {}
        self._criteria: dict[int, Floats] = {}
        self._too_small: set[int] = set()

    def grow(self, root: Sample) -> Job[Grown]:
        where = np.zeros(len(self._problem.y), np.uint32)
        nodes: list[tuple[int, int, float]] = []  # Each one's rows, depth and left share.
        rights: dict[int, int] = {}
        cuts: list[tuple[int, Cut]] = []
        waiting: list[tuple[Sample, int, int | None]] = [(root, 0, None)]
        while waiting:
            sample, depth, right_of = waiting.pop()
            node, share = len(nodes), 0.0
            if right_of is not None:
                rights[right_of] = node
            if found := (yield from self._split(node, sample, depth)):
                cuts.append(found)
                is_left, share = self._sides(sample, *found)
                waiting.append((sample.where((~is_left).nonzero()[0]), depth + 1, node))
                waiting.append((sample.where(is_left.nonzero()[0]), depth + 1, None))
            else:
                where[sample.rows] = node
            nodes.append((len(sample.rows), depth, share))
            yield 0 if found else len(sample.rows)
        return Grown(self._tree(nodes, rights, cuts), where, self._too_small)

    def _split(self, node: int, sample: Sample, depth: int) -> Job[tuple[int, Cut] | None]:
        problem, rules = self._problem, self._rules
        is_deepest = depth >= rules.maxdepth
        # party tests its deepest nodes too.
        if sample.weights.sum() < rules.minsplit or (is_deepest and rules.package == "partykit"):
            return None
        if self._has_weightless:
            sample = sample.where(sample.weights.nonzero()[0])
        tests, criteria = tested(problem, rules, sample)
        self._statistics[node], self._criteria[node] = tests["statistic"], criteria
        for variable in () if is_deepest else ranked(tests, criteria, rules):
            if rules.package == "partykit" and problem.levels[variable] > SPLIT_LEVELS.most:
                SPLIT_LEVELS.check(
                    np.count_nonzero(~np.isnan(np.unique(problem.x[variable, sample.rows]))),
                    f"predictor {self._names[variable]!r}",
                    "partykit tries every subset of its levels. Merge levels, or use party's ctree",
                )
            if cut := (yield from Cutter(problem, rules, variable, sample).best()):
                if tests["variance"][variable] < LEAST_VARIANCE[rules.package]:
                    self._too_small.add(variable)
                return variable, cut
        return None

    def _sides(self, sample: Sample, variable: int, cut: Cut) -> tuple[NDArray[np.bool_], float]:
        """Which rows go left, and the node's `left_share`."""
        values = self._problem.x[variable].take(sample.rows)
        missing = np.isnan(values)
        if len(cut.sides):
            sides = cut.sides.take(np.where(missing, 0, values).astype(np.intp))
            is_left = (sides == LEFT) & ~missing
            if self._has_weightless and (unplaced := (sides == NOWHERE) & ~missing).any():
                is_left[unplaced] = draw_sides(0.5, 0.5, np.count_nonzero(unplaced)) == 0
            unknown = missing | (sides == NOWHERE)
        else:
            is_left, unknown = values <= cut.value, missing
        if self._rules.package == "party":
            share = float(
                sample.weights[is_left].sum() > sample.weights[~(is_left | missing)].sum()
            )
        else:
            share = np.count_nonzero(is_left) / (len(values) - np.count_nonzero(missing))
            share = float(share >= 0.5) if self._rules.majority else share
        if count := np.count_nonzero(unknown):
            if self._rules.surrogates:
                raise ValueError(NO_SURROGATES)
            is_drawn = self._rules.package == "partykit"
            is_left[unknown] = draw_sides(share, 1 - share, count) == 0 if is_drawn else share
        return is_left, share

    def _tree(
        self,
        described: list[tuple[int, int, float]],
        rights: dict[int, int],
        cuts: list[tuple[int, Cut]],
    ) -> Tree:
        nodes, splits = np.zeros(len(described), NODE), np.zeros(len(cuts), SPLIT)
        nodes["rows"], nodes["depth"], nodes["left_share"] = zip(*described, strict=True)
        nodes["right"][list(rights)] = list(rights.values())
        nodes["first_split"][nodes["right"] > 0] = np.arange(len(cuts))
        offset = 0
        for at, (variable, cut) in enumerate(cuts):
            lower = NOWHERE if len(cut.sides) else LEFT
            splits[at] = variable, math.nextafter(cut.value, math.inf), lower, offset
            offset += len(cut.sides)
        directions = np.concatenate([Cut().sides, *(cut.sides for _, cut in cuts)])
        present = np.concatenate([Cut().present, *(cut.present for _, cut in cuts)])
        tables: Any = np.zeros((2, len(nodes), len(self._problem.x)))
        for node, statistics in self._statistics.items():
            tables[0, node], tables[1, node] = statistics, self._criteria[node]
        return Tree(nodes, splits, directions, present, *tables)
