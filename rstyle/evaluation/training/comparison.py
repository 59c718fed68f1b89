"""`resamples`: several trained models' scores, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_matrix
from rstyle.base.correlation import cor
from rstyle.base.statistics import quantiles
from rstyle.declarations import declare
from rstyle.display import r_text
from rstyle.display import summary as any_summary
from rstyle.evaluation.splits.row_sets import padded_names
from rstyle.evaluation.training.predictors import Floats
from rstyle.evaluation.training.printouts import wrapped
from rstyle.evaluation.training.result import Train, require_train
from rstyle.formatting.printable import Printable
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.language.calls import call_text
from rstyle.runtime.arguments import match_arg, shown, suggests_arguments
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.collation import text_order
from rstyle.values.convert import is_list, text_cells
from rstyle.values.labels import labels_of, numbered_index
from rstyle.values.lists import List, list_of
from rstyle.values.numerics import sums
from rstyle.values.records import Record

_ONE_LINE = 500  # caret breaks a call by its own rule.
_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.", "NA's")


@dataclass(frozen=True, eq=False, repr=False)
class Resamples(Record, Printable):
    """The result of `resamples`.

    Attributes:
        values: A row for each resample, and a column such as ``tree~Accuracy`` for each score.
        models: The models' names.
        metrics: The scores that they all have.
        methods: Their methods.
    """

    FIELDS: ClassVar[tuple[str, ...]] = ("call", "values", "models", "metrics", "methods")
    r_classes = ("resamples",)

    call: str | None
    values: pd.DataFrame
    models: Vector
    metrics: Vector
    methods: Vector

    def known_scores(self, model: str, metric: str) -> Floats:
        return np.asarray(self.values[f"{model}~{metric}"].dropna())

    def heading(self) -> str:
        call, models = call_lines(self.call), ", ".join(self.models)
        return f"{call}\nModels: {models} \nNumber of resamples: {len(self.values)} "

    def __str__(self) -> str:
        return (
            f"{self.heading()}\nPerformance metrics: {', '.join(self.metrics)} \n"
            "Time estimates for: everything, final model fit "
        )


@dataclass(frozen=True, eq=False, repr=False)
class ResamplesSummary(Resamples):
    """Its summary. For each score, `statistics` has a matrix with a row for each model."""

    FIELDS = ("values", "call", "statistics", "models", "metrics", "methods")
    r_classes = ("summary.resamples",)

    statistics: List

    def __str__(self) -> str:
        tables = (f"{name} \n{r_text(table)}\n" for name, table in self.statistics.items())
        return "\n".join([f"{self.heading()}\n", *tables])


@declare("caret", quotes=True)
def resamples(x: Any, modelNames: Any = None) -> Resamples:
    """Collect several models' scores in each resample, for `summary`, `bwplot` and `dotplot`.

    Args:
        x: A dict or a list of results of `train`. Set the same seed before each, so that they are
            judged on the same rows.
        modelNames: Their names, in place of those of `x`.

    Examples:
        >>> fits = {}
        >>> for method in ("rpart", "svmLinear2"):
        ...     set_seed(1)
        ...     fits[method] = train("Species ~ .", data("iris"), method=method)
        >>> rprint(resamples(fits).values.rloc[1, c(1, 2, 4)])
            Resample rpart~Accuracy svmLinear2~Accuracy
        1 Resample01      0.9310345           0.9655172
    """
    members = list_of(x if is_list(x) or isinstance(x, list | tuple) else [x])
    fits = [require_train(each, "resamples") for each in members]
    if len(fits) < 2:
        raise ValueError("resamples() needs a list of at least two results of train")
    names = labels_of(modelNames, len(fits), "modelNames") or members.names
    names = names or tuple(padded_names("Model", len(fits)))
    if len(set(filter(None, names))) < len(fits):
        raise ValueError(f"each model needs a name of its own, not {shown(list(names))}")
    tables = list(map(_winners_scores, fits))
    if any(not table.index.equals(tables[0].index) for table in tables):
        raise ValueError("the models must be resampled alike: give them the same trControl")
    metrics = [name for name in tables[0] if all(name in table for table in tables)]
    if any(table.shape[1] > len(metrics) for table in tables):
        warn("Some performance measures were not computed for each model", RWarning)
    columns = {
        f"{name}~{metric}": table[metric].to_numpy()
        for name, table in zip(names, tables, strict=True)
        for metric in metrics
    }
    labels = {"Resample": tables[0].index.to_numpy(object)}
    return Resamples(
        call=method_call("resamples", ("x", "modelNames"), "default"),
        values=pd.DataFrame(labels | columns, numbered_index(len(tables[0]))),
        models=Vector(names),
        metrics=Vector(metrics),
        methods=Vector([fit.method for fit in fits], members.names),
    )


@declare("caret")
def modelCor(x: Resamples, metric: str | None = None) -> Matrix:
    """The correlations of the models in `x`, from `resamples`, by a `metric` or else the first.

    Examples:
        >>> fits = [train("mpg ~ wt", data("mtcars"), method=name) for name in ("lm", "knn")]
        >>> dim(modelCor(resamples(fits)))
        [1] 2 2
    """
    if not isinstance(x, Resamples):
        raise TypeError(f"modelCor() needs a result of resamples, not {shown(x)}")
    models, name = list(map(str, x.models)), chosen(metric, x.metrics, "metric")[0]
    return as_matrix(
        cor(x.values[[f"{model}~{name}" for model in models]].set_axis(models, axis=1))
    )


def _winners_scores(fit: Train) -> pd.DataFrame:
    """Resample by score, with both in the order of their names."""
    scores, names = fit.found.scores, [each.name for each in fit.resamples]
    if scores.are_pooled or not names:
        raise ValueError('a model trained with "LOOCV" or "none" has no scores by resample')
    table = pd.DataFrame(scores.values[:, fit.found.winner], names, scores.metrics)
    return table.iloc[text_order(names), text_order(scores.metrics)]


def method_call(generic: str, positional: Sequence[str], kind: str) -> str | None:
    """The user's call of a generic function, under the name of R's method for a `kind`."""
    names = (generic, "summarised") if generic == "summary" else (generic,)  # As translated.
    method = f"{generic}.{kind}"
    calls = (call_text(name, positional, r_function=method, cutoff=_ONE_LINE) for name in names)
    return next(filter(None, calls), None)


def call_lines(call: str | None) -> str:
    """The start of a printout."""
    return f"\nCall:\n{wrapped(call)}\n" if call else ""


def chosen(given: object, among: Vector, name: str) -> list[str]:
    """The models or metrics that an argument names: by default, all."""
    known = list(map(str, among))
    return known if given is None else [match_arg(x, known, name) for x in text_cells(given).values]


@any_summary.register(Resamples)
@suggests_arguments
def summary(object: Resamples, metric: object = None) -> ResamplesSummary:
    models = list(map(str, object.models))
    statistics = {
        name: Matrix(
            np.array(
                [_described(object.known_scores(x, name), len(object.values)) for x in models]
            ),
            models,
            _STATISTICS,
        )
        for name in chosen(metric, object.metrics, "metric")
    }
    call = method_call("summary", ("object", "metric"), "resamples")
    fields: dict[str, Any] = vars(object) | {"call": call, "statistics": list_of(statistics)}
    return ResamplesSummary(**fields)


def _described(known: Floats, resamples: int) -> Sequence[float]:
    if not len(known):
        return [np.nan] * 3 + [NOT_A_NUMBER] + [np.nan] * 2 + [resamples]
    quartiles = quantiles(known, np.linspace(0, 1, 5))
    return [*quartiles[:3], sums.mean(known), *quartiles[3:], resamples - len(known)]
