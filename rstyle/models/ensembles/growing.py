"""The rows that an ensemble draws from, and the trees that rpart's engine grows of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.frames import ModelFrame
from rstyle.formulas.schema import Schema
from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.descent import find_leaves
from rstyle.models.predictions import Classes
from rstyle.models.rows import TrainingRows
from rstyle.models.trees.control import draw_folds, engine_control
from rstyle.models.trees.engine.fitting import fit_tree
from rstyle.models.trees.engine.presorting import THREADED_CELLS, presort
from rstyle.models.trees.engine.problem import Problem
from rstyle.models.trees.model import Inputs, Rpart
from rstyle.models.trees.preparing import as_floats, check_subsets, prepare
from rstyle.runtime.jobs import Job, run_jobs
from rstyle.runtime.limits import ENSEMBLE_ROWS, ENSEMBLE_TREES

_KEPT = {"model": False, "x": False, "y": True}


@dataclass(frozen=True, eq=False)
class Training:
    """The data and the controls of every tree in an ensemble.

    Attributes:
        problem: All the rows. A missing response is NaN.
        columns: Their predictors, as `leaves_of` takes them.
        usable: Which rows rpart would keep: those with a response and at least one predictor.
        settings: A result of `merged_control`.
    """

    schema: Schema
    classes: Classes | None
    problem: Problem
    columns: list[Floats]
    index: pd.Index
    usable: NDArray[np.bool_]
    settings: dict[str, Any]

    @classmethod
    def of(cls, frame: ModelFrame, settings: dict[str, Any], trees: int, *, classify: bool) -> Self:
        """The rows of a model frame, checked for growing so many trees."""
        assert frame.response is not None
        ENSEMBLE_TREES.check(trees, "the ensemble")
        ENSEMBLE_ROWS.check(trees * len(frame), "the ensemble", "grow fewer trees")
        unknown = frame.response.missing()
        usable = ~(unknown | np.all([each.missing() for each in frame.predictors], axis=0))
        if not usable.any():
            raise ValueError("no row has both a response and a predictor")
        # `prepare` takes no missing response, so a known one stands in for each.
        known = frame.response.take(np.where(unknown, usable.argmax(), np.arange(len(frame))))
        problem, classes = prepare(replace(frame, response=known), "class" if classify else "anova")
        check_subsets(problem, frame.schema, engine_control(settings), folds=trees - 1)
        problem.y[unknown] = np.nan
        columns = floats_of(frame.schema, [each.values for each in frame.predictors])
        return cls(frame.schema, classes, problem, columns, frame.index, usable, settings)

    def __len__(self) -> int:
        return len(self.usable)

    def take(self, rows: Integers) -> Self:
        """Only these rows."""
        return replace(
            self,
            problem=self.problem.take(rows),
            columns=[values[rows] for values in self.columns],
            index=self.index[rows],
            usable=self.usable[rows],
        )

    def spend_folds(self, rows: Integers | slice = slice(None)) -> None:
        """Make the draws of rpart's cross-validation of these rows, whose result nothing uses."""
        if isinstance(xval := self.settings["xval"], int):
            draw_folds(xval, int(np.count_nonzero(self.usable[rows])))

    def grow(self, rows: Integers, weights: Floats | None = None) -> Rpart:
        """The tree of these rows, in this order. `weights` has one for each of all the rows."""
        if not len(rows := rows[self.usable[rows]]):
            raise ValueError("a sample has no row with both a response and a predictor")
        problem = replace(self.problem, weights=weights).take(rows)
        presorted = presort(problem)
        return Rpart(
            call=None,
            schema=self.schema,
            classes=self.classes,
            fit=fit_tree(presorted, engine_control(self.settings)),
            totals=presorted.classes,
            settings=self.settings,
            inputs=Inputs(None, problem.y, problem.weights, problem.parms, problem.costs, _KEPT),
            rows=TrainingRows(self.index.take(rows), np.empty(0, np.intp), None, "na_rpart"),
            whole_ranges={},
        )

    def grow_each(self, bags: Sequence[Integers]) -> list[Rpart]:
        """A tree for each sample of rows. They are grown side by side."""

        def job(rows: Integers) -> Job[Rpart]:
            tree = self.grow(rows)
            yield 1
            return tree

        threaded = self.problem.x.size > THREADED_CELLS // 4
        return run_jobs(list(map(job, bags)), threaded=threaded, label="bagging", total=len(bags))


def floats_of(schema: Schema, columns: Sequence[NDArray[Any]]) -> list[Floats]:
    """The columns of a model frame, or of `Schema.encode`, converted once for all the trees."""
    return [np.ascontiguousarray(each) for each in map(as_floats, schema.predictors, columns)]


def leaves_of(tree: Rpart, columns: Sequence[Floats]) -> Rows:
    """The node where each row ends."""
    usesurrogate = tree.settings["usesurrogate"]
    return find_leaves(tree.tree, columns.__getitem__, len(columns), len(columns[0]), usesurrogate)


def classes_of(tree: Rpart, columns: Sequence[Floats]) -> Integers:
    """The class, from 0, that a tree gives each row."""
    codes: Integers = tree.tree.nodes["value"].astype(np.int64).take(leaves_of(tree, columns))
    return codes
