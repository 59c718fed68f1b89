"""`predict` for forests."""

from typing import Any

import numpy as np

from rstyle.kernels.records import Floats
from rstyle.models.forests.kernels.voting import elect
from rstyle.models.forests.model import RandomForest
from rstyle.models.forests.outcomes import matrix_of, response_series, row_labels, votes_frame
from rstyle.models.forests.preparing import cutoff_of
from rstyle.models.generics import fitted_method, predict_method, residuals_method
from rstyle.models.numeric import NewRows
from rstyle.runtime.arguments import match_arg, one_flag, suggests_arguments
from rstyle.runtime.limits import FOREST_CELLS
from rstyle.runtime.warnings import RWarning, warn
from rstyle.streams.generator import held
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import List
from rstyle.values.marks import attributes_of, set_attributes

_TYPES = ("response", "prob", "votes", "class")


@predict_method.register(RandomForest)
@suggests_arguments
def predict(
    object: RandomForest,
    newdata: Any = None,
    type: str = "response",
    norm_votes: bool = True,
    predict_all: bool = False,
    proximity: bool = False,
    nodes: bool = False,
    cutoff: object = None,
) -> Any:
    """The trees' mean or their elected class; or, by `type`, their votes."""
    wanted = match_arg(type, _TYPES, "type", {"raw": "prob"})
    wants_votes = wanted in ("prob", "votes")
    if wants_votes and not object.classes:
        raise ValueError(f"type={type!r} is for classes, and this forest is a regression")
    as_shares = wanted == "prob" or one_flag(norm_votes, "norm_votes")
    if newdata is None:
        result = _out_of_bag(object, wants_votes, as_shares)
        if not one_flag(proximity, "proximity"):
            return result
        if object.proximity is None:
            warn("the forest has no proximities: fit it with proximity=True", RWarning)
        return List.of([result, object.proximity], ("pred", "proximity"))

    rows = _rows_of(object, newdata)
    x, index, classes, trees = rows.x, rows.index, object.classes, object.kept_trees()
    FOREST_CELLS.check(len(x) * len(object.units), "the table of votes", "predict fewer rows")
    totals = trees.totals(x, len(object.units))
    if classes and wants_votes:
        votes = rows.spread(totals / len(trees) if as_shares else totals)
        result = votes_frame(votes, index, classes, named=True)
    else:
        if classes:
            divisors = object.cutoff if cutoff is None else cutoff_of(cutoff, classes.levels)
            values = _winners(totals / len(trees) / divisors)
        else:
            values = totals[:, 0] / len(trees)
        result = response_series(rows.spread(values), index, classes, named=True)
    extras = {"predict_all": predict_all, "proximity": proximity, "nodes": nodes}
    asked = {name for name, flag in extras.items() if one_flag(flag, name)}
    return _with_extras(result, object, rows, asked) if asked else result


@fitted_method.register(RandomForest)
@residuals_method.register(RandomForest)
def _nothing(object: RandomForest) -> None:
    """As in R, a forest has neither: `predict` without new data stands in for them."""


def _out_of_bag(model: RandomForest, wants_votes: bool, as_shares: bool) -> Any:
    outcome = model.out_of_bag
    if model.classes and wants_votes:
        counts = outcome.vote_counts(as_shares=as_shares or model.norm_votes)
        return votes_frame(*model.rows.restore(counts, np.nan), model.classes, outcome.named)
    values, index = model.rows.restore(outcome.predicted, np.nan)
    return response_series(values, index, model.classes, outcome.named)


def _rows_of(model: RandomForest, newdata: Any) -> NewRows:
    if isinstance(newdata, Vector):  # One row, as a matrix's bracket gives it.
        newdata = Matrix(newdata.values[None, :], colnames=newdata.names)
    return NewRows.complete_among(*model.predictors.read(newdata))


def _winners(shares: Floats) -> Floats:
    """Each row's class. Ties are broken from the stream's current place, which does not move."""
    winners = shares.argmax(axis=1).astype(np.uint32)
    if np.count_nonzero(shares == shares.max(axis=1, keepdims=True)) > len(shares):
        with held() as stream:
            elect(shares, winners, stream.twister())
    return np.asarray(winners, np.float64)


def _with_extras(result: Any, model: RandomForest, rows: NewRows, asked: set[str]) -> Any:
    """The prediction with what each tree says of the complete rows."""
    x, index, trees = rows.x, rows.index, model.kept_trees()
    labels = row_labels(rows.complete_index)
    width = max(len(trees), len(x) if "proximity" in asked else 0)
    FOREST_CELLS.check(len(x) * width, "the result", "predict fewer rows at a time")
    leaves = trees.leaves(x, len(model.units))
    if "predict_all" in asked:
        values = trees.values[trees.starts[:-1] + leaves.T]
        if model.classes:
            texts = np.array(model.classes.levels, object)[values.astype(np.intp)]
            individual = Matrix.of(Cells(texts, "character"), (labels, None))
        else:
            individual = matrix_of(rows.spread(values), row_labels(index), None)
        result = List.of([result, individual], ("aggregate", "individual"))
    if "proximity" in asked:
        shares = matrix_of(trees.proximity(leaves, len(x)), labels, labels)
        result = List.of([result, shares], ("predicted", "proximity"))
    if "nodes" in asked:
        numbers = {"nodes": matrix_of(leaves.T + 1, labels, numbered_labels(len(trees)))}
        if isinstance(result, List):
            result.attributes = numbers
        else:
            set_attributes(result, {**attributes_of(result), **numbers})
    return result
