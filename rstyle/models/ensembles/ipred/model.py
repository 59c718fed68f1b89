"""ipred's bagged trees, with R's fields, printout and summary."""

from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.display import summary
from rstyle.formatting.numbers import format_numbers
from rstyle.kernels.records import Floats, Rows
from rstyle.models.fields import fields_summary
from rstyle.models.model import Model
from rstyle.models.predictions import row_series
from rstyle.models.rows import index_from, index_state
from rstyle.models.trees.fields import model_frame
from rstyle.models.trees.model import Rpart
from rstyle.runtime.saving import State
from rstyle.values.arrays import Table, Vector
from rstyle.values.convert import members_of
from rstyle.values.labelled import RSeries
from rstyle.values.lists import ClassedList, List
from rstyle.values.numerics.rounding import round_values

_PLAIN = ("trees", "bags", "truths", "columns", "err")


class _ClassMember(ClassedList):
    r_classes = ("sclass",)
    attributes = MappingProxyType({"class": Vector(r_classes, ["class"])})


class _RegressionMember(ClassedList):
    r_classes = ("sreg",)
    attributes = MappingProxyType({"class": Vector(r_classes, ["anova"])})


@dataclass(eq=False, repr=False, kw_only=True)
class BaggedTrees(Model, kind="ipred::bagging"):
    """A model from ipred's `bagging`.

    Attributes:
        trees: The trees, each a model as from `rpart`.
        bags: Tree by draw: the rows, from 0, that each was grown on.
        truths: The response: a number, or a class from 0.
        columns: The predictors, if they were kept.
        index: The rows' labels.
        err: With `coob`, the share of wrong classes, or the root mean squared error, out of bag.

    Examples:
        >>> from rstyle.library.ipred import bagging
        >>> rprint(names(bagging("mpg ~ .", data("mtcars")).mtrees.r[1]))
        [1] "bindx" "btree"
    """

    PREDICTS_INCOMPLETE_ROWS = True
    FIELDS = ("y", "X", "mtrees", "OOB", "comb", "err", "call")
    comb = False

    trees: list[Rpart]
    bags: Rows
    truths: Floats
    columns: list[NDArray[Any]] | None
    index: pd.Index
    err: float | None = None

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("classbagg" if self.classes else "regbagg",)

    def field_names(self) -> tuple[str, ...]:
        """R lists `X` even if it is NULL."""
        lacking = [name for name in ("err", "call") if self.field(name) is None]
        return tuple(name for name in self.FIELDS if name not in lacking)

    @property
    def y(self) -> RSeries:
        """The response."""
        if self.classes is None:
            return row_series(self.truths.copy(), self.index, named=False)
        codes = np.nan_to_num(self.truths, nan=-1).astype(np.int64)
        return self.classes.predictions(codes, self.index, named=False)

    @property
    def X(self) -> pd.DataFrame | None:
        """The predictors, unless `keepX` was False."""
        if self.columns is None:
            return None
        return model_frame(self.schema, None, self.truths, self.columns, self.index).iloc[:, 1:]

    @cached_property
    def mtrees(self) -> List:
        """For each tree its rows, from 1, as `bindx`, and the tree itself as `btree`."""
        member = _ClassMember if self.classes else _RegressionMember
        pairs = zip(self.bags.astype(np.int64) + 1, self.trees, strict=True)
        return List.of(member.of([Vector(bag), tree], ("bindx", "btree")) for bag, tree in pairs)

    @property
    def OOB(self) -> bool:
        """Whether the error was estimated out of bag."""
        return self.err is not None

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        """What `print` shows, with the error rounded to `digits` decimals: by default 4."""
        task, count = "classification" if self.classes else "regression", len(self.trees)
        many = f"Bagging {task} trees with {count} bootstrap replications "
        lines = ["", many if count > 1 else f"{task.capitalize()} tree "]
        if self.call:
            lines += ["", f"Call: {self.call}", ""]
        if self.err is not None:
            [error] = format_numbers(round_values(np.array([self.err]), digits or 4))
            measure = "misclassification" if self.classes else "root mean squared"
            lines.append(f"Out-of-bag estimate of {measure} error:  {error} ")
        return "\n".join([*lines, ""])

    def to_state(self) -> State:
        plain = {name: getattr(self, name) for name in _PLAIN}
        return super().to_state() | plain | {"index": index_state(self.index)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        plain = {name: state[name] for name in _PLAIN}
        return cls(**cls.shared_from(state), **plain, index=index_from(state["index"]))


class BaggingSummary(ClassedList):
    """The summary of bagged classification trees: the model's printout, and then every field."""

    r_classes = ("summary.bagging",)
    heading = ""

    def to_text(self, digits: int | None = None) -> str:
        return f"{self.heading}\n{super().to_text(digits)}"


@summary.register(BaggedTrees)
def _summary(object: BaggedTrees) -> BaggingSummary | Table:
    if object.classes is None:
        return fields_summary(object)
    fields = members_of(object)
    report = BaggingSummary.of(fields, fields.names)
    report.heading = str(object)
    return report
