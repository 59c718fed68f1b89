"""Grows a tree depth first. Python takes the nodes in turn, and kernels pass over their rows."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import LEFT, NOWHERE, Floats, Integers, Rows
from rstyle.models.deviance_trees.kernels.nodes import choose, describe, divide, route, search
from rstyle.models.deviance_trees.kernels.records import (
    CANDIDATE,
    LEVEL_TALLIES,
    NODE_FACTS,
    SETTINGS,
    Data,
    Scratch,
)
from rstyle.models.trees.engine.tree import Tree
from rstyle.models.trees.kernels.records import NODE, SPLIT
from rstyle.runtime.jobs import Job, map_jobs
from rstyle.values.numerics import libm

THREADED_CELLS = 100_000
_NEGLIGIBLE = 1e-6  # Of the root's deviance: no node is split to get below so little.
_DEEPEST_NUMBER = 2**30  # The children of a later node would not fit R's integers.
_NODE_FIELDS = ["number", "parent", "right", "rows", "weight", "risk", "value", "first_split"]


class Rules(NamedTuple):
    """When and how a node is split. The defaults are R's."""

    mincut: int = 5
    minsize: int = 10
    mindev: float = 0.01
    gini: bool = False


@dataclass(frozen=True, eq=False)
class Problem:
    """The training rows. The arrays are those of `Data`, but `weights` may be None."""

    x: Floats
    levels: Integers
    in_order: NDArray[np.int8]
    y: Floats
    weights: Floats | None
    classes: int

    @cached_property
    def row_weights(self) -> Floats:
        """The weights, which by default are 1."""
        return np.ones(len(self.y)) if self.weights is None else self.weights

    @cached_property
    def orderings(self) -> Rows:
        """The rows by each number, sorted once for the tree and its folds, and then in order."""
        orderings = np.empty((len(self.x) + 1, len(self.y)), np.uint32)
        orderings[:] = np.arange(len(self.y))

        def sort(variable: int) -> None:
            orderings[variable] = self.x[variable].argsort()

        numbers = np.flatnonzero(self.levels == 0).tolist()
        map_jobs(sort, numbers, threaded=self.x.size > THREADED_CELLS)
        return orderings

    @cached_property
    def entropies(self) -> Floats:
        """`Data.entropies`."""
        if self.weights is not None or not self.classes:
            return np.empty(0)
        counts = np.arange(len(self.y) + 1.0)
        return counts * libm.log(np.maximum(counts, 1))


def grow(problem: Problem, rules: Rules, kept: NDArray[np.bool_] | None = None) -> Job[Tree]:
    """A job that grows the tree of the `kept` rows, and yields the rows that it settles in leaves.

    The tree has rpart's records: a node's `risk` is its deviance. Its cuts are rounded as R keeps
    them for new data. The `where` of a row that is not kept means nothing.
    """
    grower = _Grower(problem, rules, kept)
    yield from grower.grow(number=1, parent=0, start=0, stop=grower.orderings.shape[1])
    return grower.tree()


class _Grower:
    def __init__(self, problem: Problem, rules: Rules, kept: NDArray[np.bool_] | None) -> None:
        weighted = problem.weights is not None
        settings = np.array([(problem.classes, rules.mincut, rules.gini, weighted)], SETTINGS)[0]
        arrays = problem.x, problem.levels, problem.in_order, problem.y, problem.row_weights
        self.data, self.rules = Data(settings, *arrays, problem.entropies), rules
        whole, (predictors, rows) = problem.orderings, problem.x.shape
        self.orderings = whole.copy() if kept is None else np.array([o[kept[o]] for o in whole])
        self.responses = problem.y[self.orderings[-1]]
        self.classes, most_levels = problem.classes, int(problem.levels.max())
        self.work = Scratch(
            np.zeros(1, NODE_FACTS)[0],
            np.zeros(predictors, CANDIDATE),
            np.zeros((predictors, most_levels), np.int8),
            np.zeros((predictors, most_levels), np.int8),
            # Spare rows keep each predictor's tallies out of the cache lines of the next one's.
            np.zeros((predictors, LEVEL_TALLIES + max(most_levels, 8), max(self.classes, 1) + 1)),
        )
        self.spare, self.where = np.zeros((2, rows), np.uint32)
        self.goes_left = np.zeros(rows, np.int8)
        self.nodes: list[list[float]] = []
        self.tallies: list[Floats] = []
        self.splits: list[tuple[int, float, int, int]] = []
        self.directions: list[int] = []
        self.root_deviance = 0.0

    def grow(self, number: int, parent: int, start: int, stop: int) -> Job[None]:
        """Add the node of the rows at `start:stop`, and all below it."""
        at, members = len(self.nodes), self.orderings[-1, start:stop]
        tally = np.empty(self.work.tallies.shape[2])
        deviance = describe(self.data, self.work, members, tally)
        if at == 0:
            self.root_deviance = deviance
        *parts, weight = tally.tolist()
        value = self._class_of(parts, parent if at else None) if self.classes else parts[0] / weight
        node = [number, parent, 0, stop - start, weight, deviance, value, len(self.splits)]
        self.nodes.append(node)
        self.tallies.append(tally)

        target = deviance - self.rules.mindev * self.root_deviance
        if self.rules.gini:
            target = 2 * weight * (1 - sum((part / weight) * (part / weight) for part in parts))
        is_worthwhile = weight >= self.rules.minsize and target > _NEGLIGIBLE * self.root_deviance
        left = self._split(start, stop, target) if is_worthwhile and number < _DEEPEST_NUMBER else 0
        if not left:
            self.where[members] = at
            yield stop - start
            return
        yield 0
        yield from self.grow(2 * number, at, start, start + left)
        node[_NODE_FIELDS.index("right")] = len(self.nodes)
        yield from self.grow(2 * number + 1, at, start + left, stop)

    def _class_of(self, weights: list[float], parent: int | None) -> int:
        """The heaviest class. R prefers, in a tie, that of the row at the parent's position."""
        most = max(weights)
        if parent is not None and parent < len(self.responses):
            preferred = int(self.responses[parent])
            if weights[preferred] == most:
                return preferred
        return weights.index(most)

    def _split(self, start: int, stop: int, target: float) -> int:
        """Split a node if a score is below `target`, and return how many rows went left."""
        data, work, orderings = self.data, self.work, self.orderings
        predictors, members = len(data.x), orderings[-1, start:stop]
        search_among = partial(search, data, work, orderings, start, stop, target)
        if predictors * (stop - start) > THREADED_CELLS:
            map_jobs(lambda at: search_among(at, at + 1), range(predictors), threaded=True)
        else:
            search_among(0, predictors)
        variable = choose(data, work, members, self.spare, target)
        if variable < 0:
            return 0
        levels, cut = data.levels[variable], float(f"{work.candidates['cut'][variable]:g}")
        self.splits.append((variable, cut, NOWHERE if levels else LEFT, len(self.directions)))
        self.directions += work.directions[variable, :levels].tolist()
        left = route(data, work, variable, members, self.goes_left)
        divide(orderings, start, stop, self.goes_left, self.spare)
        return left

    def tree(self) -> Tree:
        nodes, splits = np.zeros(len(self.nodes), NODE), np.zeros(len(self.splits), SPLIT)
        nodes[_NODE_FIELDS] = list(map(tuple, self.nodes))
        splits[["variable", "cut", "lower", "offset"]] = self.splits
        class_weights = np.array(self.tallies)[:, : self.classes]
        return Tree(nodes, splits, np.array(self.directions, np.int8), class_weights, self.where)
