"""Drives the growing kernel: its work arrays, its steps, and the room for the tree."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Integers, Records
from rstyle.models.trees.engine.presorting import STEP, THREADED_CELLS, Presorted
from rstyle.models.trees.engine.problem import Control
from rstyle.models.trees.kernels import records
from rstyle.models.trees.kernels.grow import grow
from rstyle.models.trees.kernels.ranking import NEGLIGIBLE
from rstyle.models.trees.kernels.records import Sapling, Workspace
from rstyle.models.trees.kernels.sweeping import BLOCK
from rstyle.runtime.jobs import Job, run_jobs

_FIRST_NODES = 64
_NO_SPLITS, _NO_DIRECTIONS = np.empty(0, records.SPLIT), np.empty(0, np.int8)
_SPARE_BYTES = 256 << 20  # The work arrays may always take this much,
_SPARE_SHARE = 1.75  # or else this multiple of the predictors' own size.

_Kit: TypeAlias = tuple[Workspace, Sapling, Records | None]  # What `grow` writes to.


class Fold(NamedTuple):
    """Which tree to grow.

    Attributes:
        number: The group of rows to hold out, and to carry down the tree; -1 for none.
        held_out: Those rows.
        alpha: The least complexity worth a split.
        factor: What R multiplied the previous tree's `alpha` by.
    """

    number: int
    held_out: Integers
    alpha: float
    factor: float = 1.0


def all_rows(alpha: float) -> Fold:
    """The main tree."""
    return Fold(-1, np.empty(0, np.int64), alpha)


class Growth(NamedTuple):
    """A grown tree, with the extremes of the improves that it met.

    A fold's `where` has only its held-out rows, and its splits are not kept.
    """

    sapling: Sapling
    largest_improve: float
    least_primary: float


class Grower:
    """Grows trees from one problem under one control, on any threads, reusing its work arrays."""

    def __init__(
        self, presorted: Presorted, control: Control, groups: Integers | None, details: bool = False
    ) -> None:
        """`groups` has each row's fold from 0. With `details` folds keep their class weights."""
        rows = len(presorted.problem)
        self._training, self._levels = presorted.training, presorted.problem.levels.tolist()
        self._groups = np.zeros(rows, np.int64) if groups is None else groups.astype(np.int64)
        self._details = details
        self._primaries = min(1 + control.maxcompete, len(self._levels))
        self._idle: list[_Kit] = []
        self._settings = presorted.settings.copy()
        settings = self._settings[0]
        settings["minsplit"] = min(control.minsplit, rows + 1)
        settings["minbucket"] = min(max(control.minbucket, 1), rows + 1)
        settings["maxsurrogate"] = min(control.maxsurrogate, len(self._levels))
        settings["usesurrogate"] = control.usesurrogate
        settings["surrogatestyle"] = control.surrogatestyle
        settings["maxdepth"] = control.maxdepth
        self._classes = int(settings["classes"])
        # At worst a row costs a division, or a logarithm, for each class.
        self._step = STEP // max(1, self._classes * (4 if settings["information"] else 1) // 2)

    def root_risk(self) -> float:
        """The risk of all rows, which `cp` is relative to."""
        work, tree, levels = self._start(all_rows(math.inf), largest_improve=0.0)
        while grow(self._training, work, tree, levels, self._step) != records.DONE:
            pass
        self._idle.append((work, tree, levels))
        return float(tree.nodes["risk"][0])

    def grow_all(self, folds: Sequence[Fold]) -> list[Growth]:
        """Grow the trees side by side, and yet as R does one after another.

        All that R carries from tree to tree is the largest improve, by which it discards tiny
        ones. A tree is grown again in the rare case that this would discard a primary split.
        """
        x, waiting = self._training.x, iter(list(enumerate(folds)))  # Shared by the lanes.
        grown: dict[int, Growth] = {}

        def lane() -> Job[None]:
            for position, fold in waiting:
                grown[position] = yield from self._grow(fold, 0.0)

        threaded = x.size > THREADED_CELLS // 4
        work_bytes = self._training.orderings.nbytes + 16 * x.shape[1]
        affordable = int(max(_SPARE_BYTES, _SPARE_SHARE * x.nbytes) // work_bytes)
        lanes = [lane() for _ in range(min(len(folds), max(affordable, 2)) if threaded else 1)]
        total = sum(x.shape[1] - len(fold.held_out) for fold in folds)
        run_jobs(lanes, threaded=threaded, label="rpart", total=total)

        largest = 0.0
        for position, fold in enumerate(folds):
            if grown[position].least_primary <= 2 * NEGLIGIBLE * largest:
                [grown[position]] = run_jobs([self._grow(fold, largest)])
            largest = max(largest, grown[position].largest_improve)
        return [grown[position] for position in range(len(folds))]

    def _grow(self, fold: Fold, largest_improve: float) -> Job[Growth]:
        """Grow a tree, yielding the number of rows that each step has settled in leaves."""
        work, tree, levels = self._start(fold, largest_improve)
        state, settled = work.state, 0
        while (phase := grow(self._training, work, tree, levels, self._step)) != records.DONE:
            if phase == records.OPEN:
                tree = _enlarged(tree, work)
            before, settled = settled, state["rows_settled"]
            yield settled - before
        yield len(tree.where) - len(fold.held_out) - settled

        nodes = tree.nodes[: state["node_count"]].copy()
        is_main = fold.number < 0
        sapling = Sapling(
            nodes,
            tree.splits[: state["split_count"]].copy() if is_main else _NO_SPLITS,
            tree.directions[: state["direction_count"]].copy() if is_main else _NO_DIRECTIONS,
            tree.class_weights[: len(nodes) if is_main or self._details else 0].copy(),
            tree.where.copy() if is_main else tree.where.take(fold.held_out),
        )
        growth = Growth(sapling, state["largest_improve"], state["least_primary"])
        self._idle.append((work, tree, levels))
        return growth

    def _start(self, fold: Fold, largest_improve: float) -> _Kit:
        try:
            work, tree, levels = self._idle.pop()
        except IndexError:
            work, tree, levels = self._allocate()
        settings, is_main = work.settings, fold.number < 0
        settings["fold"], settings["alpha"] = fold.number, fold.alpha
        settings["primaries"] = self._primaries if is_main else 1
        work.state["phase"], work.state["largest_improve"] = records.START, largest_improve
        return work, tree, levels

    def _allocate(self) -> _Kit:
        predictors, rows = self._training.x.shape
        levels = self._levels
        work = Workspace(
            settings=self._settings.copy()[0],
            state=np.zeros(1, records.STATE)[0],
            sweep=np.zeros(1, records.SWEEP)[0],
            stack=np.zeros(self._settings[0]["maxdepth"] + 1, records.FRAME),
            orderings=np.empty_like(self._training.orderings),
            groups=self._groups,
            members=np.empty(rows, np.uint32),
            spare=np.empty(rows, np.uint32),
            sides=np.empty(rows, np.int8),
            turns=np.arange(predictors, dtype=np.int64),
            candidates=np.zeros(predictors, records.SPLIT),
            windows=np.zeros(predictors, records.WINDOW),
            directions=np.zeros(sum(levels), np.int8),
            leaders=np.zeros(predictors),
            counts=np.zeros(2 * self._classes, np.int64),
            scores=np.zeros(BLOCK),
            level_order=np.zeros(max(levels), np.int64),
            tallies=np.zeros((records.LEVEL_TALLIES + max(levels) + 1, self._classes)),
        )
        counts_rows = work.settings["information"]
        work.tallies[records.PRIOR_TALLY] = 1 if counts_rows else self._training.priors
        tree = Sapling(
            nodes=np.zeros(_FIRST_NODES, records.NODE),
            splits=np.zeros(4 * _FIRST_NODES + 2 * predictors, records.SPLIT),
            directions=np.zeros(8 * sum(levels), np.int8),
            class_weights=np.zeros((_FIRST_NODES, self._classes)),
            where=np.zeros(rows, np.uint32),
        )
        return work, tree, np.zeros(max(levels) + 1, records.LEVEL) if any(levels) else None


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
