"""The fitted tree, with R's fields."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.display.preferences import checked_digits
from rstyle.formatting.settings import settings
from rstyle.kernels.records import Floats
from rstyle.models.deviance_trees.engine.growth import Problem
from rstyle.models.deviance_trees.engine.sequence import probabilities
from rstyle.models.deviance_trees.printouts import outline_text, split_labels
from rstyle.models.model import Model
from rstyle.models.model_terms import ModelTerms, terms_field
from rstyle.models.predictions import row_series
from rstyle.models.rows import TrainingRows
from rstyle.models.trees.engine.tree import Tree
from rstyle.models.trees.fields import LEAF
from rstyle.models.trees.saving import tree_from, tree_state
from rstyle.runtime.arguments import shown
from rstyle.runtime.saving import State
from rstyle.values.arrays import Vector
from rstyle.values.labelled import RSeries
from rstyle.values.marks import mark_matrix_column


@dataclass(eq=False, repr=False, kw_only=True)
class DevianceTree(Model, kind="tree"):
    """A tree from `tree`. Its properties are the fields of R's.

    Attributes:
        tree: The arrays behind the fields.
        truths: The response: a number, or a class from 0.
        row_weights: The rows' weights, if they had any.
        problem: The training rows, for `cv_tree`. They are saved only if `saves_problem`.

    Examples:
        >>> list(tree("Species ~ Petal.Width", data("iris")).frame.index)
        [1, 2, 3, 6, 12, 13, 7]
    """

    PREDICTS_INCOMPLETE_ROWS = True
    FIELDS = ("frame", "where", "terms", "call", "y", "weights")

    tree: Tree
    rows: TrainingRows
    truths: Floats
    row_weights: Floats | None
    problem: Problem | None
    saves_problem: bool

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("singlenode", "tree")[len(self.tree.nodes) > 1 :]

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each node, depth first, labelled by its number."""
        nodes, is_split = self.tree.nodes, self.tree.is_split()
        variables, sides = np.zeros(len(nodes), np.int64), np.full((len(nodes), 2), "", object)
        if is_split.any():
            variables[is_split] = self.tree.primaries()["variable"] + 1
            sides[is_split] = split_labels(self.tree, self.schema, None)
        matrices = {"splits": dict(zip(("cutleft", "cutright"), sides.T, strict=True))}
        values = nodes["value"]
        if self.classes:
            values = pd.Categorical.from_codes(values.astype(np.int64), list(self.classes.levels))
            matrices["yprob"] = dict(
                zip(self.classes.levels, probabilities(self.tree).T, strict=True)
            )
        columns = {
            "var": pd.Categorical.from_codes(variables, [LEAF, *self.schema.names]),
            "n": nodes["weight"],
            "dev": nodes["risk"],
            "yval": values,
            **{f"{name}.{part}": x for name in matrices for part, x in matrices[name].items()},
        }
        table = pd.DataFrame(columns, index=nodes["number"].copy(), copy=True)
        for name, parts in matrices.items():
            mark_matrix_column(table, name, {f"{name}.{part}": part for part in parts})
        return table

    @property
    def terms(self) -> ModelTerms | None:
        """The formula, with each predictor written out."""
        return terms_field(self.schema)

    @property
    def where(self) -> RSeries:
        """For each training row, the row of `frame` (from 1) in which it ended."""
        return row_series(self.tree.where.astype(np.int64) + 1, self.rows.index)

    @property
    def y(self) -> RSeries:
        """The response."""
        if self.classes is None:
            return row_series(self.truths.copy(), self.rows.index)
        return self.classes.predictions(self.truths.astype(np.int64), self.rows.index, named=True)

    @property
    def weights(self) -> Vector:
        """The rows' weights."""
        weights = self.row_weights
        return Vector(np.ones(len(self.truths)) if weights is None else weights.copy())

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        """What `print` shows, to `digits` digits: by default, three fewer than other numbers."""
        digits = checked_digits(digits) or max(settings.digits - 3, 1)
        return outline_text(self.tree, self.schema, self.classes, digits)

    def to_state(self) -> State:
        problem = self.problem if self.saves_problem else None
        return super().to_state() | {
            "tree": tree_state(self.tree),
            "rows": self.rows.to_state(),
            "truths": self.truths,
            "weights": self.row_weights,
            "problem": problem and {f.name: getattr(problem, f.name) for f in fields(problem)},
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        problem = state["problem"] and {name: _own(x) for name, x in state["problem"].items()}
        return cls(
            **cls.shared_from(state),
            tree=tree_from(state["tree"]),
            rows=TrainingRows.from_state(state["rows"]),
            truths=state["truths"],
            row_weights=state["weights"],
            problem=Problem(**problem) if problem else None,
            saves_problem=bool(problem),
        )


def _own(value: Any) -> Any:
    """A copy of an array, since joblib may map the file read-only."""
    return np.array(value) if isinstance(value, np.ndarray) else value


def require_tree(given: object, function: str) -> DevianceTree:
    """`given`, if it is such a tree."""
    if not isinstance(given, DevianceTree):
        raise TypeError(f"{function}() needs a model from tree(), not {shown(given)}")
    return given
