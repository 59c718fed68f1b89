"""What a forest's proximities are good for: filling in missing values, and a map of the rows."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.distances import cmdscale
from rstyle.declarations import declare
from rstyle.formulas.frames import frame_of_arrays, model_frame
from rstyle.formulas.sources import vector_of
from rstyle.graphics.generics import plot
from rstyle.graphics.pairs import pairs
from rstyle.graphics.palettes.named import brewer_pal
from rstyle.language.calls import argument_text
from rstyle.models.arguments import formula_and_data
from rstyle.models.forests.fit import randomForest
from rstyle.models.forests.imputation import roughly_filled
from rstyle.models.forests.model import require_forest
from rstyle.models.forests.outcomes import matrix_of
from rstyle.runtime.arguments import one_integer
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import column_array, flat_cells, frame_of
from rstyle.values.lists import List

_NO_WEIGHT = 1e-8  # Keeps R's weighted mean defined for a row that is near no other.


@declare(
    "randomForest",
    random=True,
    quotes=True,
    among_columns=("subset",),
    forwards=lambda: [randomForest],
)
def rfImpute(
    x: Any,
    y: Any = None,
    iter: int = 5,
    ntree: int = 300,
    *,
    data: Any = None,
    subset: Any = None,
    **options: Any,
) -> pd.DataFrame:
    """Fill in missing predictors from the rows that a forest finds near, and print its errors.

    The result has the response, and then the predictors.

    Args:
        x: A formula, or the predictors.
        y: After a formula, its data. After predictors, the response, which must be complete.
        iter: How many forests to grow, each on the values that the last one gave.
        ntree: The number of trees in each.
        data: The formula's DataFrame.
        subset: The rows that the formula uses.
        **options: Other arguments of `randomForest`.

    Examples:
        >>> iris = data("iris")
        >>> iris.rloc[1, 1] = NA
        >>> set_seed(1)
        >>> filled = rfImpute("Species ~ .", iris, iter=1, ntree=50)
        ntree      OOB ...
        >>> rprint(round(filled.rloc[1, 2]))
        [1] 5
    """
    if given := formula_and_data("rfImpute", x, y, None, data):
        frame = model_frame(*given, subset=subset, na_action="na_pass")
        assert frame.schema.response is not None
        heading = frame.schema.response.name
    else:
        frame = frame_of_arrays(x, y, na_action="na_pass")
        heading = argument_text("rfImpute", ("x", "y"), "y") or "y"
    assert frame.response is not None
    frame.refuse_missing("only predictors can be filled in", in_predictors=False)
    gaps = [column.missing() for column in frame.predictors]
    if not any(map(np.any, gaps)):
        raise ValueError("the predictors have no missing values to fill in")
    columns, names = list(map(roughly_filled, frame.predictors)), list(frame.schema.names)
    for _ in range(one_integer(iter, "iter", at_least=1)):
        table = _frame(columns, names, frame.index)
        settings: dict[str, Any] = {"ntree": ntree, "do_trace": ntree, "proximity": True}
        forest = randomForest(table, vector_of(frame.response), **options, **settings)
        nearness = forest.out_of_bag.proximity
        columns = [_from_near(*pair, nearness) for pair in zip(columns, gaps, strict=True)]
    return _frame([frame.response, *columns], [heading, *names], frame.index)


def _frame(columns: list[Cells], names: list[str], index: pd.Index) -> pd.DataFrame:
    arrays = [column_array(vector_of(each), len(index), "a column") for each in columns]
    return frame_of(arrays, names, index)


def _from_near(column: Cells, gaps: Any, nearness: Any) -> Cells:
    """The column with each gap as the weighted mean, or the nearest level, of the known rows."""
    if not gaps.any():
        return column
    weights, known, values = (
        nearness[np.ix_(gaps, ~gaps)],
        column.values[~gaps],
        column.values.copy(),
    )
    if column.kind == "factor":
        codes = np.unique(known)
        means = np.column_stack([weights[:, known == code].mean(axis=1) for code in codes])
        values[gaps] = codes[means.argmax(axis=1)]
    else:
        values[gaps] = weights @ known / (_NO_WEIGHT + weights.sum(axis=1))
    return column.with_values(values)


@declare("randomForest", visible=False, picture="starts")
def MDSplot(
    rf: Any, fac: Any, k: int = 2, palette: Any = None, pch: Any = 20, **options: Any
) -> List:
    """Draw the rows so that those that a forest finds near lie near. It returns `cmdscale`'s list.

    Args:
        rf: A forest that was grown with ``proximity=True``.
        fac: The class of each row, which gives its colour.
        k: The number of dimensions. More than two are drawn in pairs.
        palette: A colour for each class.
        pch: The symbol of the points.
        **options: Other arguments of `plot`.

    Examples:
        >>> iris = data("iris")
        >>> forest = randomForest("Species ~ .", iris, ntree=20, proximity=True)
        >>> MDSplot(forest, iris.Species).r.points.shape
        (150, 2)
    """
    if (proximity := require_forest(rf, "MDSplot").proximity) is None:
        raise ValueError("the forest has no proximities: fit it with proximity=True")
    scaled: List = cmdscale(1 - proximity, one_integer(k, "k", at_least=2), eig=True)
    found = scaled["points"]
    names = tuple(f"Dim {at + 1}" for at in range(found.shape[1]))
    scaled.r["points"] = points = matrix_of(found.values, found.rownames, names)
    colours = flat_cells(brewer_pal(9, "Set1") if palette is None else palette, "palette").values
    codes = as_column(fac, "fac").as_factor().values
    col = Vector(np.take(colours, codes, mode="wrap").tolist())
    (plot if k == 2 else pairs)(points, col=col, pch=pch, **options)
    return scaled
