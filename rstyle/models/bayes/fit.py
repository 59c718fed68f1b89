"""`naiveBayes`: from a formula, from `x` and `y`, or from a contingency table."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.formulas.frames import ModelFrame, frame_of_arrays, model_frame
from rstyle.formulas.missing import na_pass
from rstyle.formulas.schema import LOGICAL_LEVELS
from rstyle.language.calls import argument_text, call_text
from rstyle.language.tree import Name
from rstyle.models.arguments import formula_and_data
from rstyle.models.bayes.estimation import estimate_tables, level_shares
from rstyle.models.bayes.model import NaiveBayes
from rstyle.models.bayes.predictors import codes_of
from rstyle.models.predictions import Classes
from rstyle.models.sparse import is_sparse, sparse_frame, sparse_source
from rstyle.runtime.arguments import one_number, shape_of
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Table
from rstyle.values.cells import Cells
from rstyle.values.convert import frame_of
from rstyle.values.lists import List

# R fits a formula by calling itself with x and y, and records that inner call.
_INNER_CALL = "naiveBayes.default(x = X, y = Y, laplace = laplace)"
_XY_ARGUMENTS = ("x", "y", "laplace")
_FORMULA_ARGUMENTS = ("formula", "data", "laplace")


@declare("e1071", among_columns=("subset",), ignores_others=True, quotes=True)
def naiveBayes(
    x: Any = None,
    y: Any = None,
    laplace: float = 0,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = na_pass,
) -> NaiveBayes:
    """Fit a naive Bayes classifier, as e1071's `naiveBayes` does.

    Within each class, a numeric predictor gets a normal density, and any other the share of each
    of its levels. A missing value is skipped, and the rest of its row still counts.

    Args:
        x: A formula such as ``"y ~ ."``, or the predictors as a DataFrame or a matrix. A sparse
            matrix, scipy's or a `DocumentTermMatrix`, gives the model of its dense form.
        y: After a formula, its data. After predictors, the class of each row.
        laplace: What to add to every count, so that no level has probability 0.
        formula: The formula, given by name.
        data: A DataFrame, or a table of counts whose dimensions are the variables.
        subset: The rows to use: a mask, or positions from 1.
        na_action: `na_omit` drops the rows that have a missing value.

    Examples:
        >>> iris = data("iris")
        >>> model = naiveBayes("Species ~ .", iris)
        >>> table(predict(model, iris), iris.Species)
                     setosa versicolor virginica
          setosa         50          0         0
          versicolor      0         47         3
          virginica       0          3        47
    """
    laplace = one_number(laplace, "laplace", at_least=0)
    if not (given := formula_and_data("naiveBayes", x, y, formula, data)):
        return _fit_arrays(x, y, laplace, subset, na_action)
    formula, data = given
    if isinstance(data, Table):
        if subset is not None:
            raise TypeError("subset picks rows of a DataFrame; for a table, index it with .rloc")
        return _fit_table(formula, data, laplace)
    frame = model_frame(formula, data, subset=subset, na_action=na_action)
    _warn_of_differences(frame, laplace)
    return _fit_frame(frame, laplace, _INNER_CALL, "Y")


def _fit_arrays(x: Any, y: Any, laplace: float, subset: Any, na_action: Any) -> NaiveBayes:
    if is_sparse(x):
        frame = sparse_frame(sparse_source(x, "x"), y, subset=subset, na_action=na_action)
    else:
        if not isinstance(x, dict | List | Table) and len(shape_of(x, "x")) == 1:
            x = pd.Series(x, name="x")
        frame = frame_of_arrays(x, y, subset=subset, na_action=na_action)
    _warn_of_differences(frame, laplace)
    call = call_text("naiveBayes", _XY_ARGUMENTS, r_function="naiveBayes.default")
    return _fit_frame(frame, laplace, call, argument_text("naiveBayes", _XY_ARGUMENTS, "y") or "")


def _fit_frame(frame: ModelFrame, laplace: float, call: str | None, heading: str) -> NaiveBayes:
    frame.refuse_interactions("naiveBayes")
    frame.refuse_infinities(in_predictors=False)
    assert frame.response is not None
    response = _as_classes(frame.response)
    counts = response.level_counts()
    if not counts.any():
        raise ValueError("the response is missing in every row, so there is no class to learn")
    tables = estimate_tables(frame, response, counts, laplace)
    return NaiveBayes.of(counts, tables, call, frame.schema, Classes.of(response), heading)


def _warn_of_differences(frame: ModelFrame, laplace: float) -> None:
    predictors = frame.schema.predictors
    if dates := [each.name for each in predictors if each.kind == "date"]:
        differs_from_r(f"{dates[0]!r} counts as a number, where R makes a level of each date")
    texts = (each.name for at, each in enumerate(predictors) if each.levels and frame.is_text(at))
    if laplace and (text := next(texts, None)) is not None:
        differs_from_r(
            f"laplace smooths the text of {text!r} as it does a factor. In R the rows of such a "
            "table sum to more than 1, unless the column is made a factor"
        )


def _as_classes(response: Cells) -> Cells:
    """The response as a factor. A logical has both classes, even if only one occurs."""
    if response.kind != "logical":
        return response.as_factor()
    return Cells(codes_of(response.values), "factor", LOGICAL_LEVELS, categories=(False, True))


def _fit_table(formula: object, table: Table, laplace: float) -> NaiveBayes:
    frame = model_frame(formula, _dimensions_of(table), na_action=na_pass)
    frame.refuse_interactions("naiveBayes")
    assert frame.response is not None
    assert frame.schema.response is not None
    axes = {name: axis for axis, name in enumerate(table.headings or ())}
    for variable in (frame.schema.response, *frame.schema.predictors):
        if not isinstance(variable.expression, Name):
            raise ValueError(
                f"with a table, a formula can only name dimensions, not {variable.name}"
            )
    counts = table.cells.floats("data")
    if not (counts >= 0).all() or not 0 < counts.sum() < np.inf:
        raise ValueError("data must be a table of counts: none missing or negative, and not all 0")

    heading = frame.schema.response.name
    class_axis = axes[heading]
    by_class = _margin(counts, [class_axis])
    # R lists the predictors in the table's order, not the formula's.
    predictors = tuple(sorted(frame.schema.predictors, key=lambda variable: axes[variable.name]))
    tables = [
        level_shares(_margin(counts, [class_axis, axes[v.name]]), laplace) for v in predictors
    ]
    call = call_text("naiveBayes", _FORMULA_ARGUMENTS, r_function="naiveBayes.formula")
    schema = replace(frame.schema, predictors=predictors)
    return NaiveBayes.of(by_class, tables, call, schema, Classes.of(frame.response), heading)


def _margin(counts: NDArray[Any], axes: list[int]) -> NDArray[Any]:
    """The sums over all other axes, with `axes` in the order given."""
    leading = np.moveaxis(counts, axes, range(len(axes)))
    return np.asarray(leading.sum(axis=tuple(range(len(axes), counts.ndim))))


def _dimensions_of(table: Table) -> pd.DataFrame:
    """One row with a factor for each dimension, which is all that a formula needs."""
    if not table.headings or not all(table.headings) or None in table.dimnames:
        raise ValueError("data is a table whose dimensions lack names: make it with table(a=, b=)")
    factors = [pd.Categorical([None], labels) for labels in table.dimnames]
    return frame_of(factors, table.headings, pd.RangeIndex(1))
