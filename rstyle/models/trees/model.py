"""The fitted tree. R's fields are built from its arrays when they are first read."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base import Matrix, Vector
from rstyle.display.preferences import checked_digits
from rstyle.formatting.settings import settings as print_settings
from rstyle.kernels.records import Floats, Integers
from rstyle.models.model import Model
from rstyle.models.model_terms import ModelTerms, terms_field
from rstyle.models.predictions import row_series
from rstyle.models.rows import TrainingRows
from rstyle.models.trees import fields, saving
from rstyle.models.trees.engine.fitting import Fit, prune_fit
from rstyle.models.trees.engine.problem import ClassTotals, Parms
from rstyle.models.trees.engine.tree import Tree
from rstyle.models.trees.printouts.outline import outline_text
from rstyle.models.trees.splits import Split, describe_splits
from rstyle.runtime.arguments import one_integer, one_number, shown
from rstyle.runtime.saving import State
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.lists import List, list_of
from rstyle.values.marks import mark_names, mark_row_names
from rstyle.values.scalars import Integer, Text


class Inputs(NamedTuple):
    """What the tree was grown from, for `residuals` and `xpred_rpart`.

    Attributes:
        columns: The predictors, if `rpart` was asked to keep them.
        y: The response, unless the tree was saved without it.
        kept: `rpart`'s arguments `model`, `x` and `y`.
        source: The user's own data, and which of its rows were used. R finds them again through
            the call. They are never saved.
    """

    columns: list[NDArray[Any]] | None
    y: Floats | None
    weights: Floats | None
    parms: Parms | None
    costs: Floats
    kept: dict[str, bool]
    source: tuple[object, Integers | None] | None = None


class Inherited(NamedTuple):
    """What a tree that was cut back keeps of the whole one. Only snipping keeps the importance."""

    csplit_width: int
    importance: dict[str, float] | None


@dataclass(eq=False, repr=False, kw_only=True)
class Rpart(Model, kind="rpart"):
    """A tree from `rpart`. Its properties are the fields of R's.

    Attributes:
        whole_ranges: The range of each predictor of a primary split that held only whole numbers.

    Examples:
        >>> fit = rpart("Kyphosis ~ .", data("kyphosis"))
        >>> rprint(fit.variable_importance)
           Start      Age   Number
        8.198442 3.101801 1.521863
    """

    PREDICTS_INCOMPLETE_ROWS = True
    SUMMARY_PRINTS_ITSELF = True
    FIELDS = (
        "frame", "where", "call", "terms", "cptable", "method", "parms", "control", "functions",
        "numresp", "splits", "csplit", "variable.importance", "model", "x", "y", "ordered",
        "na.action",
    )  # fmt: skip
    r_classes = ("rpart",)

    fit: Fit
    totals: ClassTotals | None
    settings: dict[str, Any]
    inputs: Inputs
    rows: TrainingRows
    whole_ranges: dict[str, tuple[float, float]]
    inherited: Inherited | None = None

    def __str__(self) -> str:
        return self.to_text()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.to_text(dates=True))

    def to_text(
        self,
        digits: int | None = None,
        *,
        minlength: int = 0,
        spaces: int = 2,
        cp: float | None = None,
        nsmall: int | None = None,
        dates: bool = False,
    ) -> str:
        """What `print` shows, with the options of R's.

        Args:
            digits: Significant digits.
            minlength: 0 writes levels in full, 1 as letters, and more abbreviates them.
            spaces: The indentation of each depth.
            cp: Prune at this complexity first.
            nsmall: The fewest decimals of a probability; by default `digits`.
            dates: Whether to show a cut between dates as a date. R shows the days since 1970.
        """
        tree = self if cp is None else self.cut_to(prune_fit(self.fit, one_number(cp, "cp")))
        digits = checked_digits(digits) or print_settings.digits
        nsmall = min(digits, 20) if nsmall is None else nsmall
        return outline_text(
            tree.tree.nodes,
            tree.dated_splits if dates else tree.primary_splits,
            tree.rows,
            (tree.classes.levels, tree.class_probabilities) if tree.classes else None,
            one_integer(minlength, "minlength", at_least=0),
            one_integer(spaces, "spaces", at_least=0, at_most=100),
            digits,
            one_integer(nsmall, "nsmall", at_least=0, at_most=20),
        )

    def cut_to(self, fit: Fit, importance: dict[str, float] | None = None) -> Self:
        """The model of the subtree `fit`. Its `importance` is its own, unless another is given."""
        return replace(self, fit=fit, inherited=Inherited(self._csplit_width, importance))

    def field_names(self) -> tuple[str, ...]:
        # A regression tree lists its `parms`, though they are NULL.
        return tuple(n for n in self.FIELDS if n == "parms" or self.field(n) is not None)

    @property
    def terms(self) -> ModelTerms | None:
        """The formula, with each predictor written out."""
        return terms_field(self.schema)

    @property
    def functions(self) -> List:
        """The names of the functions with which R writes a node, each with NULL in its place."""
        names = ("summary", "text") if self.classes is None else ("summary", "print", "text")
        return List([None] * len(names), names)

    @property
    def na_action(self) -> Vector | None:
        """The positions of the rows that were dropped for their missing values."""
        is_default = self.rows.na_action == "na_rpart"
        return self.rows.omitted_field(*("na.rpart", "omit") * is_default)

    @property
    def tree(self) -> Tree:
        """The arrays behind the fields."""
        return self.fit.tree

    @property
    def control(self) -> List:
        """The settings, as `rpart_control` gives them."""
        return list_of(self.settings)

    @property
    def method(self) -> Text:
        """``"class"`` or ``"anova"``."""
        return Text("anova" if self.classes is None else "class")

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each node, depth first, labelled by its number."""
        return fields.frame(self.tree, self.schema, None if self.classes is None else self.yval2)

    @cached_property
    def cptable(self) -> RFrame:
        """The trees that pruning can give, with their cross-validated errors."""
        return fields.cptable(self.fit.table)

    @cached_property
    def splits(self) -> RFrame | None:
        """Each node's primary split, competitors and surrogates. None if there never was one."""
        if len(self.tree.nodes) == 1 and self.inherited is None:
            return None
        return fields.splits(self.tree, self.schema, self.inherited is not None)

    @cached_property
    def csplit(self) -> Matrix | None:
        """For each split on a factor, where each level goes: 1 left, 3 right, 2 nowhere."""
        return fields.csplit(self.tree, self.schema, self.inherited is not None, self._csplit_width)

    @property
    def _csplit_width(self) -> int:
        if self.inherited is not None:
            return self.inherited.csplit_width
        return fields.csplit_width(self.tree, self.schema)

    @cached_property
    def where(self) -> pd.Series:
        """For each training row, the row of `frame` (from 1) in which it ended.

        In R it loses its names when the tree is cut back, and so does `predict` without newdata.
        """
        return self._counted_from_1(self.tree.where, named=self.inherited is None)

    def _counted_from_1(self, codes: NDArray[Any], *, named: bool) -> pd.Series:
        """A plain Series, so that ``fit.where - 1`` holds ints, which numpy can index with."""
        numbers = pd.Series(codes.astype(np.int64) + 1, self.rows.index)
        return mark_row_names(mark_names(numbers, named))

    @cached_property
    def importance(self) -> dict[str, float]:
        """`variable_importance` as a dict."""
        if self.inherited is not None and self.inherited.importance is not None:
            return self.inherited.importance
        return fields.importance(self.tree, self.schema.names, anova=self.classes is None)

    @cached_property
    def variable_importance(self) -> RSeries | None:
        """What each variable's splits gain, as primaries and as surrogates, in descending order."""
        return mark_names(RSeries(self.importance)) if self.importance else None

    @cached_property
    def parms(self) -> List | None:
        """For classification, the `prior`, the `loss` and the `split`: 1 gini, 2 information."""
        if self.totals is None or self.inputs.parms is None:
            return None
        return list_of(fields.parms(self.totals, self.inputs.parms))

    @property
    def numresp(self) -> Integer:
        """The length of a node's value: 1, or for classification the classes plus two."""
        return Integer(1 if self.totals is None else len(self.totals.prior) + 2)

    @cached_property
    def ordered(self) -> Vector:
        """Which predictors are ordered factors."""
        return Vector([each.ordered for each in self.schema.predictors], self.schema.names)

    @property
    def xlevels(self) -> dict[str, tuple[str, ...]]:
        """The levels of each predictor that is a factor."""
        return {each.name: each.levels for each in self.schema.predictors if each.kind == "factor"}

    @property
    def ylevels(self) -> tuple[str, ...] | None:
        """The classes."""
        return None if self.classes is None else self.classes.levels

    @property
    def attributes(self) -> dict[str, Any]:
        """`xlevels` and `ylevels`, which in R are read with `attr`."""
        xlevels = {name: Vector(levels) for name, levels in self.xlevels.items()}
        ylevels = {"ylevels": Vector(self.ylevels)} if self.ylevels else {}
        return {"xlevels": list_of(xlevels), **ylevels}

    @cached_property
    def y(self) -> pd.Series | None:
        """The response, with classes counted from 1, unless `rpart` was told not to keep it."""
        if self.inputs.y is None or not self.inputs.kept["y"]:
            return None
        if self.classes is None:
            return row_series(self.inputs.y.copy(), self.rows.index)
        return self._counted_from_1(self.inputs.y, named=False)

    @cached_property
    def x(self) -> RFrame | None:
        """The predictors as a matrix of numbers, if `rpart` was given ``x=True``."""
        if self.inputs.columns is None or not self.inputs.kept["x"]:
            return None
        return fields.predictor_matrix(self.schema, self.inputs.columns, self.rows.index)

    @cached_property
    def model(self) -> pd.DataFrame | None:
        """The response and the predictors, if `rpart` was given ``model=True``."""
        columns, y = self.inputs.columns, self.inputs.y
        if columns is None or y is None or not self.inputs.kept["model"]:
            return None
        return fields.model_frame(self.schema, self.classes, y, columns, self.rows.index)

    @cached_property
    def primary_splits(self) -> list[Split | None]:
        """For each row of `frame`, the split that divides the node. A leaf has None."""
        splits = iter(describe_splits(self.tree, self.tree.primaries(), self.schema))
        return [next(splits) if is_split else None for is_split in self.tree.is_split().tolist()]

    @cached_property
    def dated_splits(self) -> list[Split | None]:
        """`primary_splits` for pictures and notebooks, which show a date where R counts days."""
        splits = self.primary_splits
        return [each and each.dated(each.variable.name in self.whole_ranges) for each in splits]

    @property
    def class_counts(self) -> Floats:
        """Node by class, up to the highest class that occurs: the weight of its rows."""
        return self.tree.class_weights

    @cached_property
    def class_probabilities(self) -> Floats:
        """Node by class, as `class_counts`."""
        return self._class_totals.probabilities(self.class_counts)

    @cached_property
    def yval2(self) -> Floats:
        """For each node: its class from 1, its counts, its probabilities, and its own."""
        totals, counts = self._class_totals, self.class_counts
        own = self.tree.nodes["adjusted_weight"] / totals.total
        return np.column_stack(
            [self.tree.nodes["value"] + 1, counts, self.class_probabilities, own]
        )

    @property
    def _class_totals(self) -> ClassTotals:
        if self.totals is None:
            raise ValueError("a regression tree has no classes")
        return self.totals

    def to_state(self) -> State:
        keeps_y = any(self.inputs.kept.values())
        inputs = self.inputs._replace(y=self.inputs.y if keeps_y else None, source=None)
        return super().to_state() | {
            "tree": saving.tree_state(self.tree),
            "table": self.fit.table,
            "totals": self.totals and self.totals._asdict(),
            "control": self.settings,
            "inputs": inputs._asdict() | {"parms": inputs.parms and inputs.parms._asdict()},
            "rows": self.rows.to_state(),
            "whole_ranges": self.whole_ranges,
            "inherited": self.inherited and self.inherited._asdict(),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        inputs = state["inputs"]
        return cls(
            **cls.shared_from(state),
            fit=Fit(saving.tree_from(state["tree"]), state["table"]),
            totals=state["totals"] and ClassTotals(**state["totals"]),
            settings=state["control"],
            inputs=Inputs(**inputs | {"parms": inputs["parms"] and Parms(**inputs["parms"])}),
            rows=TrainingRows.from_state(state["rows"]),
            whole_ranges=state["whole_ranges"],
            inherited=state["inherited"] and Inherited(**state["inherited"]),
        )


def require_tree(given: object, function: str) -> Rpart:
    """`given`, if it is a tree."""
    if not isinstance(given, Rpart):
        raise TypeError(f"{function}() needs a tree from rpart, not {shown(given)}")
    return given
