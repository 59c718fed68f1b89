"""Drives the growing kernel: its work arrays, its steps, and the room for the tree."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.runtime.jobs import Job
from rstyle.trees.engine.presorting import STEP, Presorted
from rstyle.trees.engine.problem import Control
from rstyle.trees.kernels import records
from rstyle.trees.kernels.grow import grow
from rstyle.trees.kernels.records import Integers, Sapling, Workspace
from rstyle.trees.kernels.screening import BLOCK

_FIRST_NODES = 64
_NO_ROWS = np.empty(0, np.int64)


class Growth(NamedTuple):
    """A grown tree, with the extremes of the improves that it met."""

    sapling: Sapling
    largest_improve: float
    least_primary: float


class Grower:
    """Grows trees from one problem under one control, on any threads, reusing its work arrays."""

    def __init__(self, presorted: Presorted, control: Control) -> None:
        self._training = presorted.training
        self._levels = presorted.problem.levels
        self._primaries = min(1 + control.maxcompete, len(self._levels))
        self._idle: list[tuple[Workspace, Sapling]] = []
        self._settings = presorted.settings.copy()
        rows, settings = len(presorted.problem), self._settings[0]
        settings["minsplit"] = min(control.minsplit, rows + 1)
        settings["minbucket"] = min(max(control.minbucket, 1), rows + 1)
        settings["maxsurrogate"] = min(control.maxsurrogate, len(self._levels))
        settings["usesurrogate"] = control.usesurrogate
        settings["surrogatestyle"] = control.surrogatestyle
        settings["maxdepth"] = control.maxdepth
        self._classes = int(settings["classes"])
        # A row costs a logarithm for each class, at worst.
        self._step = STEP // max(1, self._classes * (4 if settings["information"] else 1) // 2)

    def root_risk(self) -> float:
        """The risk of all rows, which `cp` is relative to."""
        work, tree = self._start(math.inf, _NO_ROWS, reports=False, largest_improve=0.0)
        grow(self._training, work, tree, 1)
        risk = float(tree.nodes[0]["risk"])
        self._idle.append((work, tree))
        return risk

    def grow(
        self,
        alpha: float,
        held_out: Integers = _NO_ROWS,
        *,
        reports: bool,
        largest_improve: float = 0.0,
    ) -> Job[Growth]:
        """Grow a tree, yielding the rows that each step has settled in leaves.

        Args:
            alpha: The least complexity worth a split.
            held_out: Rows to leave out of the training, and carry down the tree.
            reports: Whether to keep the splits and class weights. If not, `where` has only the
                held-out rows.
            largest_improve: The largest improve of the trees that R would have grown before.
        """
        work, tree = self._start(alpha, held_out, reports, largest_improve)
        state, settled = work.state, 0
        while True:
            has_room = grow(self._training, work, tree, self._step)
            yield state["rows_settled"] - settled
            settled = state["rows_settled"]
            if state["phase"] == records.DONE:
                break
            if not has_room:
                tree = _enlarged(tree, work)

        nodes = state["node_count"]
        sapling = Sapling(
            tree.nodes[:nodes].copy(),
            tree.splits[: state["split_count"] if reports else 0].copy(),
            tree.directions[: state["direction_count"] if reports else 0].copy(),
            tree.class_weights[: nodes if reports else 0].copy(),
            tree.where.copy() if len(held_out) == 0 else tree.where[held_out],
        )
        growth = Growth(sapling, float(state["largest_improve"]), float(state["least_primary"]))
        self._idle.append((work, tree))
        return growth

    def _start(
        self, alpha: float, held_out: Integers, reports: bool, largest_improve: float
    ) -> tuple[Workspace, Sapling]:
        try:
            work, tree = self._idle.pop()
        except IndexError:
            work, tree = self._allocate()
        settings, state, root = work.settings, work.state, work.stack[0]
        settings["alpha"], settings["reports"] = alpha, reports
        settings["primaries"] = self._primaries if reports else 1
        state["phase"] = state["node_count"] = state["rows_settled"] = 0
        state["split_count"] = state["direction_count"] = state["depth"] = 0
        state["largest_improve"], state["least_primary"] = largest_improve, math.inf

        rows = len(work.members)
        training_rows = rows - len(held_out)
        work.sides.fill(records.LEFT)
        work.sides[held_out] = records.RIGHT
        work.members[:training_rows] = (work.sides == records.LEFT).nonzero()[0]
        work.members[training_rows:] = held_out
        root["stop"] = root["held_start"] = training_rows
        root["held_stop"], root["cap"] = rows, math.inf
        return work, tree

    def _allocate(self) -> tuple[Workspace, Sapling]:
        predictors, rows = self._training.x.shape
        levels = self._levels.tolist()
        work = Workspace(
            settings=self._settings.copy()[0],
            state=np.zeros(1, records.STATE)[0],
            stack=np.zeros(self._settings[0]["maxdepth"] + 1, records.FRAME),
            orderings=np.empty_like(self._training.orderings),
            members=np.empty(rows, np.uint32),
            spare=np.empty(rows, np.uint32),
            sides=np.empty(rows, np.int8),
            candidates=np.zeros(predictors, records.SPLIT),
            windows=np.zeros(predictors, records.WINDOW),
            directions=np.zeros(sum(levels), np.int8),
            leaders=np.zeros(predictors),
            scores=np.zeros(BLOCK),
            levels=np.zeros(max(levels), records.LEVEL),
            level_order=np.zeros(max(levels), np.int64),
            tallies=np.zeros((records.LEVEL_TALLIES + max(levels), self._classes)),
        )
        tree = Sapling(
            nodes=np.zeros(_FIRST_NODES, records.NODE),
            splits=np.zeros(4 * _FIRST_NODES + 2 * predictors, records.SPLIT),
            directions=np.zeros(8 * sum(levels), np.int8),
            class_weights=np.zeros((_FIRST_NODES, self._classes)),
            where=np.zeros(rows, np.uint32),
        )
        return work, tree


def _enlarged(tree: Sapling, work: Workspace) -> Sapling:
    """The tree with room for at least one more node."""
    state = work.state
    return Sapling(
        _with_room(tree.nodes, state["node_count"] + 1),
        _with_room(tree.splits, state["split_count"] + 2 * len(work.candidates)),
        _with_room(tree.directions, state["direction_count"] + 2 * len(work.directions)),
        _with_room(tree.class_weights, state["node_count"] + 1),
        tree.where,
    )


def _with_room(array: NDArray[Any], length: int) -> NDArray[Any]:
    if length <= len(array):
        return array
    longer = np.zeros((2 * length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer
