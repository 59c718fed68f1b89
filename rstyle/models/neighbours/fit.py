"""caret's `knn3` and `knnreg`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.formulas.sources import source_of_table
from rstyle.models.neighbours.model import Knn3, KnnReg
from rstyle.models.neighbours.preparing import with_spelt_numbers
from rstyle.models.numeric import has_row_names, training_frame
from rstyle.models.predictions import Classes
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.warnings import differs_from_r


@declare("caret", among_columns=("subset",))
def knn3(
    x: Any = None,
    y: Any = None,
    k: int = 5,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Knn3:
    """A model that classifies by the `k` nearest training rows, and gives each class's share.

    Args:
        x: A formula such as ``"y ~ ."``, in which a factor becomes columns of 0 and 1. Or the
            predictors, as a DataFrame or a matrix of numbers.
        y: After a formula, its data. After predictors, the class of each row.
        k: The number of neighbours.
        formula: The formula, given by name.
        data: Its data.
        subset: The rows to use: a mask, or positions from 1.
        na_action: What to do with incomplete rows. By default a formula drops them.

    Examples:
        >>> iris = data("iris")
        >>> rprint(predict(knn3("Species ~ .", iris), iris.rloc[c(1, 71), ]))
             setosa versicolor virginica
        [1,]      1        0.0       0.0
        [2,]      0        0.4       0.6
    """
    return Knn3(**_fields("knn3", x, y, k, formula, data, subset, na_action))


@declare("caret", among_columns=("subset",))
def knnreg(
    x: Any = None,
    y: Any = None,
    k: int = 5,
    *,
    formula: str | None = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> KnnReg:
    """A model that predicts the mean response of the `k` nearest training rows.

    Args:
        x: A formula, or the predictors, as in `knn3`.
        y: After a formula, its data. After predictors, the response.
        k: The number of neighbours. `formula`, `data`, `subset` and `na_action` are as in `knn3`.

    Examples:
        >>> cars = data("mtcars")
        >>> rprint(predict(knnreg("mpg ~ wt + hp", cars, k=3), cars.rloc[c(1, 2), ]))
        [1] 21.13333 21.13333
    """
    return KnnReg(**_fields("knnreg", x, y, k, formula, data, subset, na_action))


def _fields(function: str, x: Any, y: Any, k: int, *others: Any) -> dict[str, Any]:
    k = one_integer(k, "k", at_least=1)
    if isinstance(x, pd.DataFrame):
        source = source_of_table(x, "x")
        x = with_spelt_numbers(source, set(source.names))
    frame, predictors = training_frame(function, x, y, *others)
    matrix = np.ascontiguousarray(predictors.training_matrix(frame))
    frame.refuse_infinities(in_predictors=False)
    assert frame.response is not None
    if function == "knn3":
        if predictors.has_formula and frame.response.kind != "factor":
            differs_from_r(
                "the response is made a factor. R leaves it, and predicts NA as the class"
            )
        factor = frame.response.as_factor()
        classes, response = Classes.of(factor), factor.values
    else:
        classes, response = None, frame.response.floats("the response of knnreg")
    return {
        "call": None,
        "schema": frame.schema,
        "classes": classes,
        "intercept": predictors.intercept,
        "k": k,
        "x": matrix,
        "y": response.copy(),
        "index": frame.index if predictors.has_formula or has_row_names(x) else None,
    }
