"""`predict` for `knn3` and `knnreg`."""

import itertools
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.kernels.records import Floats
from rstyle.models.generics import predict_method
from rstyle.models.neighbours.engine import Search, hold_election, voters_means
from rstyle.models.neighbours.model import Knn3, KnnReg
from rstyle.models.neighbours.preparing import with_spelt_numbers
from rstyle.models.numeric import NewRows
from rstyle.models.predictions import row_matrix, row_series
from rstyle.runtime.arguments import match_arg, suggests_arguments
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.streams.sampling import with_replacement
from rstyle.values.labelled import RFrame, RSeries


@predict_method.register(Knn3)
@suggests_arguments
def predict(object: Knn3, newdata: Any = None, type: str = "prob") -> RSeries | RFrame:
    """Each class's share of the votes or, with ``type="class"``, the class that has the most."""
    wants_classes = match_arg(type, ("prob", "class"), "type", {"raw": "prob"}) == "class"
    assert object.classes is not None
    levels, rows = object.classes.levels, _new_rows(object, newdata)
    DESIGN_CELLS.check(len(levels) * len(rows.x), "the result", "predict fewer rows at a time")
    winners, shares = voted(Search(object.x, rows.x, object.k), object.y)
    if wants_classes:
        return object.classes.predictions(rows.spread(winners), rows.index, named=False)
    return row_matrix(rows.spread(shares), rows.index, levels[: shares.shape[1]], named=False)


@predict_method.register(KnnReg)
@suggests_arguments
def _predict_means(object: KnnReg, newdata: Any = None, type: str = "response") -> RSeries:
    """The mean response of each row's neighbours. As in R, `type` changes nothing."""
    match_arg(type, ("response", "raw", "vector"), "type")
    rows = _new_rows(object, newdata)
    means = voters_means(Search(object.x, rows.x, object.k), object.y)
    return row_series(rows.spread(means), rows.index, named=False)


def voted(search: Search, codes: NDArray[np.integer]) -> tuple[NDArray[np.intp], Floats]:
    """Each new row's class, and each class's share of its votes."""
    # R makes the draws of `knn` and ignores them, and then its own, whichever type is asked for.
    shares = hold_election(search, codes, with_shares=True).shares
    assert shares is not None
    return _largest_at_random(shares), shares


def _new_rows(model: Knn3 | KnnReg, newdata: Any) -> NewRows:
    if newdata is None:
        raise TypeError("newdata is missing: give the rows to predict")
    if isinstance(newdata, pd.DataFrame) and not model.predictors.has_formula:
        newdata = with_spelt_numbers(model.schema.source_of(newdata), model.schema.names)
    return model.predictors.new_rows(newdata)


def _largest_at_random(shares: Floats) -> NDArray[np.intp]:
    """Each row's largest column. A row in which n columns tie draws ``sample(n, 1)``."""
    is_largest = shares == shares.max(axis=1, keepdims=True)
    ties, winners = is_largest.sum(axis=1), is_largest.argmax(axis=1)
    if len(tied := np.flatnonzero(ties > 1)):
        runs = itertools.groupby(ties[tied].tolist())
        picks = np.concatenate([with_replacement(n, len(list(run))) for n, run in runs])
        winners[tied] = (is_largest[tied].cumsum(axis=1) > picks[:, np.newaxis]).argmax(axis=1)
    return np.asarray(winners)
