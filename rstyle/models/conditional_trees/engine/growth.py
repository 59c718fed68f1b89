"""Grows a tree depth first and left first, which is the order of R's random draws."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rstyle.kernels.records import LEFT, NOWHERE, RIGHT, Records, Rows, Sides
from rstyle.models.conditional_trees.engine.cutting import Cut, Cutter
from rstyle.models.conditional_trees.engine.problem import Problem, Rules, Sample
from rstyle.models.conditional_trees.engine.selection import LEAST_VARIANCE, Selector
from rstyle.models.conditional_trees.engine.tree import NO_SURROGATES, NODE, SPLIT, Tree, draw_sides
from rstyle.models.conditional_trees.kernels.placing import place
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
        self._selector, self._is_partykit = Selector(problem, rules), rules.package == "partykit"
        self._has_weightless = self._is_partykit and not problem.weights.all()
        self._nodes: list[tuple[int, int, float]] = []  # Each one's rows, depth and left share.
        self._rights: dict[int, int] = {}
        self._tests: dict[int, Records] = {}
        self._cuts: list[tuple[int, Cut]] = []
        self._too_small: set[int] = set()

    def grow(self, root: Sample) -> Job[Grown]:
        where = np.zeros(len(self._problem.y), np.uint32)
        waiting: list[tuple[Sample, int, int | None]] = [(root, 0, None)]
        while waiting:
            sample, depth, right_of = waiting.pop()
            node, share = len(self._nodes), 0.0
            if right_of is not None:
                self._rights[right_of] = node
            if found := (yield from self._split(node, sample, depth)):
                self._cuts.append(found)
                sides, share = self._sides(sample, *found)
                waiting.append((sample.where((sides == RIGHT).nonzero()[0]), depth + 1, node))
                waiting.append((sample.where((sides == LEFT).nonzero()[0]), depth + 1, None))
            else:
                where[sample.rows] = node
            self._nodes.append((len(sample.rows), depth, share))
            yield 0 if found else len(sample.rows)
        return Grown(self._tree(), where, self._too_small)

    def _split(self, node: int, sample: Sample, depth: int) -> Job[tuple[int, Cut] | None]:
        problem, rules = self._problem, self._rules
        weight, is_deepest = np.add.reduce(sample.weights), depth >= rules.maxdepth
        if weight < rules.minsplit or (is_deepest and self._is_partykit):  # party tests those too.
            return None
        if self._has_weightless:
            sample = sample.where(sample.weights.nonzero()[0])
        self._tests[node] = tests = self._selector.tested(sample)
        for variable in () if is_deepest else self._selector.ranked(tests):
            if self._is_partykit and problem.levels[variable] > SPLIT_LEVELS.most:
                SPLIT_LEVELS.check(
                    int(np.count_nonzero(~np.isnan(np.unique(problem.x[variable, sample.rows])))),
                    f"predictor {self._names[variable]!r}",
                    "partykit tries every subset of its levels. Merge levels, or use party's ctree",
                )
            if cut := (yield from Cutter(problem, rules, variable, sample, weight).best()):
                if tests["variance"][variable] < LEAST_VARIANCE[rules.package]:
                    self._too_small.add(variable)
                return variable, cut
        return None

    def _sides(self, sample: Sample, variable: int, cut: Cut) -> tuple[Sides, float]:
        """Each row's side, and the node's `left_share`."""
        column, sides = self._problem.x[variable], np.zeros(len(sample.rows), np.int8)
        split = np.array([_split_record(variable, cut, 0)], SPLIT)
        unplaced = place(split, cut.sides, column, sample.rows, sides)
        if unplaced and self._rules.surrogates:
            raise ValueError(NO_SURROGATES)
        if not self._is_partykit:
            share = float(np.add.reduce(sample.weights * sides) < 0)  # LEFT is -1.
            if unplaced:
                sides[sides == NOWHERE] = LEFT if share else RIGHT
            return sides, share
        counted = sides
        if unplaced and self._has_weightless:
            # A level that only such rows have is drawn once for the share, and then again.
            counted, is_absent = sides.copy(), (sides == NOWHERE) & ~np.isnan(column[sample.rows])
            counted[is_absent] = draw_sides(0.5, int(np.count_nonzero(is_absent)))
        share = np.count_nonzero(counted == LEFT) / np.count_nonzero(counted)
        share = float(share > 0.5) if self._rules.majority else share
        if unplaced:
            sides[sides == NOWHERE] = draw_sides(share, unplaced)
        return sides, share

    def _tree(self) -> Tree:
        nodes, cuts = np.zeros(len(self._nodes), NODE), [cut for _, cut in self._cuts]
        nodes["rows"], nodes["depth"], nodes["left_share"] = zip(*self._nodes, strict=True)
        nodes["right"][list(self._rights)] = list(self._rights.values())
        nodes["first_split"][nodes["right"] > 0] = np.arange(len(cuts))
        offsets = itertools.accumulate((len(cut.sides) for cut in cuts), initial=0)
        splits = [_split_record(*found, at) for found, at in zip(self._cuts, offsets, strict=False)]
        statistics, criteria = np.zeros((2, len(nodes), len(self._problem.x)))
        for node, tests in self._tests.items():
            statistics[node], criteria[node] = tests["statistic"], tests["criterion"]
        return Tree(
            nodes=nodes,
            splits=np.array(splits, SPLIT),
            directions=np.concatenate([cut.sides for cut in (Cut(), *cuts)]),
            present=np.concatenate([cut.present for cut in (Cut(), *cuts)]),
            statistics=statistics,
            criteria=criteria,
        )


def _split_record(variable: int, cut: Cut, offset: int) -> tuple[int, float, int, int]:
    lower = NOWHERE if len(cut.sides) else LEFT
    return variable, math.nextafter(cut.value, math.inf), lower, offset
