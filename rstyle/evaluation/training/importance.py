"""`varImp`: how much each predictor counts."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.display import r_text
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.filters import filter_importance
from rstyle.evaluation.training.result import Train
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import with_undefined
from rstyle.runtime.arguments import keywords_of, one_flag, one_integer, refuse_argument, shown
from rstyle.streams.generator import uniforms
from rstyle.values.records import Record

_MOST_SHOWN = 20


@singledispatch
def importance_method(model: object) -> pd.DataFrame | None:
    """A row for each predictor, if the model has a measure: ``@importance_method.register``."""
    return None


def overall(importances: Mapping[str, float]) -> pd.DataFrame:
    """The table of a measure that is the same for all classes."""
    return pd.DataFrame({"Overall": list(importances.values())}, list(importances), dtype=float)


@dataclass(frozen=True, eq=False, repr=False)
class Importance(Record, Printable):
    """What `varImp` gives for a trained model. As in R, printing it draws to order the ties.

    Attributes:
        importance: A row for each predictor, and a column for each class or for all.
        model: The method, or the measure if it needed no model.
    """

    FIELDS = ("importance", "model", "calledFrom")
    r_classes = ("varImp.train",)
    calledFrom = "varImp"

    importance: pd.DataFrame
    model: str

    def to_pandas(self) -> pd.DataFrame:
        """The table. With this method, plotnine's `ggplot` accepts the result."""
        return self.importance

    def ranked(self) -> pd.DataFrame:
        """The table from the top down. Two classes have the same figures, and share a column."""
        table = self.importance
        if table.shape[1] == 2:
            table = table.iloc[:, :1].set_axis(["Importance"], axis="columns")
        return table.take(_descending(np.fmax.reduce(table.to_numpy(float), axis=1)))

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None, top: int = _MOST_SHOWN) -> str:
        """The `top` predictors."""
        table, notes, top = self.ranked(), [], one_integer(top, "top", at_least=1)
        if table.shape[1] > 1:
            notes.append("  variables are sorted by maximum importance across the classes")
        if len(table) > top:
            notes.append(f"  only {top} most important variables shown (out of {len(table)})\n")
        text = r_text(table.head(top), digits or max(3, settings.digits - 3))
        return "\n".join([f"{self.model} variable importance\n", *notes, text])


def _descending(values: Any) -> Rows:
    values = np.nan_to_num(values, nan=-np.inf)
    order = np.argsort(-values, kind="stable")
    groups = (np.array(list(tied)) for _, tied in itertools.groupby(order, values.__getitem__))
    return np.concatenate([x[uniforms(len(x)).argsort()] if len(x) > 1 else x for x in groups])


@declare("caret", forwards=importance_method.registry.values)
def varImp(
    object: Any, useModel: bool = True, nonpara: bool = True, scale: bool = True, **options: Any
) -> Importance | pd.DataFrame:
    """How much each predictor counts in a model.

    Args:
        object: A result of `train`. A tree, a forest or a linear model gives a plain frame, and
            ignores the other arguments.
        useModel: Whether to use the model's own measure, if it has one. Otherwise each predictor is
            judged alone, by the area under its ROC curve or by the R squared of a smooth curve.
        nonpara: If False, a line's t statistic takes the place of that R squared.
        scale: Whether to stretch the figures to run from 0 to 100.
        **options: For an `rpart`, whether to count its `surrogates` (False) and the splits that
            only `competes` (True).

    Examples:
        >>> set_seed(1)
        >>> varImp(train("Species ~ .", data("iris"), method="rpart"))
        rpart variable importance
                     Overall
        Petal.Width   100.00
        Petal.Length   97.57
        Sepal.Length   33.53
        Sepal.Width     0.00
    """
    if not isinstance(object, Train):
        if (table := _own_measure(object, options)) is None:
            raise TypeError(
                "varImp() needs a result of train, or a model with its own measure of importance, "
                f"not {shown(object)}"
            )
        return table
    table = _own_measure(object.finalModel, options) if one_flag(useModel, "useModel") else None
    measure = object.method
    if table is None:
        table, measure = filter_importance(object.kept_data, one_flag(nonpara, "nonpara"))
    values = table.to_numpy(float)
    if one_flag(scale, "scale"):
        values = values - np.fmin.reduce(values, axis=None)
        with np.errstate(invalid="ignore"):
            values = with_undefined(
                values / np.fmax.reduce(values, axis=None) * 100, np.isnan(values)
            )
    return Importance(pd.DataFrame(values, table.index, table.columns), measure)


def _own_measure(model: object, options: Mapping[str, Any]) -> pd.DataFrame | None:
    method = importance_method.dispatch(type(model))
    for name in options.keys() - keywords_of(method):
        refuse_argument("varImp", name, [*keywords_of(varImp), *keywords_of(method)[1:]])
    return method(model, **options)
