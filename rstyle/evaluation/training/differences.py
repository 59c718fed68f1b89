"""`diff` of `resamples`, and `compare_models`: paired t tests between trained models."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base import diff as any_diff
from rstyle.conventions import method_of
from rstyle.declarations import declare
from rstyle.display import summary as any_summary
from rstyle.evaluation.hypotheses.means import t_test
from rstyle.evaluation.hypotheses.result import HypothesisTest
from rstyle.evaluation.training.comparison import (
    Resamples,
    call_lines,
    chosen,
    method_call,
    resamples,
)
from rstyle.evaluation.training.predictors import Floats
from rstyle.evaluation.training.result import require_train
from rstyle.formatting.cells import UNQUOTED
from rstyle.formatting.matrices import matrix_text
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.p_values import p_value_texts
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.runtime.arguments import match_arg, one_integer, one_number, suggests_arguments
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.lists import List, list_of
from rstyle.values.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class Differences(Record, Printable):
    """The result of `diff` of `resamples`.

    Attributes:
        difs: For each score, a matrix with a row for each resample and a column for each pair.
        statistics: For each score, the t test of each pair.
    """

    FIELDS = ("call", "difs", "confLevel", "adjustment", "statistics", "models", "metric")
    r_classes = ("diff.resamples",)

    call: str | None
    difs: List
    confLevel: float
    adjustment: str
    statistics: List
    models: Vector
    metric: Vector

    def __str__(self) -> str:
        return (
            f"{call_lines(self.call)}\nModels: {', '.join(self.models)} \n"
            f"Metrics: {', '.join(self.metric)} \n"
            f"Number of differences: {len(self.statistics[0])} \n"
            f"p-value adjustment: {self.adjustment} "
        )


@dataclass(frozen=True, eq=False, repr=False)
class DifferencesSummary(Record, Printable):
    """Its summary. For each score, `table` has the differences above and the p-values below."""

    FIELDS = ("call", "adjustment", "table")
    r_classes = ("summary.diff.resamples",)

    call: str | None
    adjustment: str
    table: List

    def __str__(self) -> str:
        adjusted = f"p-value adjustment: {self.adjustment} \n" * (self.adjustment != "none")
        heading = (
            f"{call_lines(self.call)}\n{adjusted}"
            "Upper diagonal: estimates of the difference\n"
            "Lower diagonal: p-value for H0: difference = 0\n"
        )
        tables = (
            f"{name} \n{matrix_text(x.values, x.rownames, x.colnames, style=UNQUOTED)}\n"
            for name, x in self.table.items()
        )
        return "\n".join([heading, *tables])


@method_of(any_diff, Resamples)
def diff(
    x: Resamples,
    models: object = None,
    metric: object = None,
    *,
    confLevel: float = 0.95,
    adjustment: str = "bonferroni",
) -> Differences:
    names, metrics = chosen(models, x.models, "models"), chosen(metric, x.metrics, "metric")
    if not (pairs := list(itertools.combinations(names, 2))):
        raise ValueError("diff() needs at least two models")
    adjustment = match_arg(adjustment, ("bonferroni", "none"), "adjustment")
    level = one_number(confLevel, "confLevel", above=0, at_most=1)
    if adjustment == "bonferroni":
        level = 1 - (1 - level) / len(pairs)
    labels = tuple(".diff.".join(pair) for pair in pairs)
    gaps = {name: [_gaps(x, *pair, name) for pair in pairs] for name in metrics}
    tests = {name: List([_test(gap, level) for gap in gaps[name]], labels) for name in metrics}
    return Differences(
        call=method_call("diff", ("x", "models", "metric"), "resamples"),
        difs=list_of({name: Matrix(np.column_stack(gaps[name]), None, labels) for name in metrics}),
        confLevel=level,
        adjustment=adjustment,
        statistics=list_of(tests),
        models=Vector(names),
        metric=Vector(metrics),
    )


def _gaps(x: Resamples, first: str, second: str, metric: str) -> Floats:
    return np.asarray(x.values[f"{first}~{metric}"] - x.values[f"{second}~{metric}"])


def _test(gaps: Floats, level: float) -> HypothesisTest:
    test = t_test(gaps, conf_level=level)
    return HypothesisTest(**vars(test) | {"data_name": "x"})


@any_summary.register(Differences)
@suggests_arguments
def summary(object: Differences, digits: int | None = None) -> DifferencesSummary:
    digits = one_integer(digits or max(3, settings.digits - 3), "digits", at_least=1, at_most=22)
    models, tables = list(map(str, object.models)), {}
    above = np.triu_indices(len(models), 1)
    for metric, tests in object.statistics.items():
        factor = len(tests) if object.adjustment == "bonferroni" else 1
        p_values = np.minimum([factor * float(test.p_value) for test in tests], 1)
        texts = np.full((len(models), len(models)), "", "O")
        texts[above] = format_numbers([float(test.estimate) for test in tests], digits)
        texts[above[::-1]] = p_value_texts(p_values.tolist(), digits)
        tables[metric] = Matrix(texts, models, models)
    call = method_call("summary", ("object", "digits"), "diff.resamples")
    return DifferencesSummary(call, object.adjustment, list_of(tables))


@declare("caret", "compare_models")
def compare_models(a: Any, b: Any, metric: str | None = None) -> HypothesisTest:
    """A paired t test of two trained models' scores in their resamples.

    Args:
        a: A result of `train`.
        b: Another, trained after the same seed.
        metric: The score; by default the one that chose `a`.

    Examples:
        >>> fits = []
        >>> for method in ("lda", "rpart"):
        ...     set_seed(1)
        ...     fits.append(train("Species ~ .", data("iris"), method=method))
        >>> bool(compare_models(*fits).p_value < 0.01)
        True
    """
    own = require_train(a, "compare_models").metric
    both = resamples({"a": a, "b": b})
    name = match_arg(own if metric is None else metric, list(both.metrics), "metric")
    return _test(_gaps(both, "a", "b", name), 0.95)
