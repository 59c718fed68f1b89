"""`margin`: by how much each row's own class leads in the votes."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.scatter import plot_default
from rstyle.models.forests.model import RandomForest
from rstyle.runtime.arguments import one_flag
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import numeric_array


class Margins(Vector):
    """A margin for each row, named by its class."""

    r_classes = ("margin",)


@declare("randomForest")
def margin(x: Any, observed: Any = None) -> Vector:
    """Each row's share of the votes for its own class, less the largest share for another.

    Args:
        x: A forest of classes, whose votes out of bag are used. Or a matrix of votes, with a
            column named after each class.
        observed: With a matrix, the class of each row.

    Examples:
        >>> from rstyle.library.randomForest import margin
        >>> set_seed(1)
        >>> rprint(head(margin(randomForest("Species ~ .", data("iris"))), 2))
           setosa    setosa
        1.0000000 0.9901478
    """
    if isinstance(x, RandomForest):
        if x.classes is None:
            raise ValueError("margins are for classes, and this forest is a regression")
        x, observed = x.votes, x.y
    votes, classes = numeric_array(x), tuple(as_column(observed, "observed").texts())
    labels = votes.dimnames[-1] or ()
    if votes.ndim != 2 or len(votes) != len(classes) or not set(classes) <= set(labels):
        raise ValueError("x must have a row for each of observed, and a column for each class")
    shares = votes.values.astype(np.float64)
    if (shares > 1).any():
        shares /= shares.sum(axis=1, keepdims=True)
    is_own = np.equal.outer(np.array(classes, object), np.array(labels, object))
    leads = shares[is_own] - np.where(is_own, -np.inf, shares).max(axis=1)
    result = Margins.of(Cells(leads, "double"), (classes,))
    result.attributes = {"class": Vector(["margin"])}
    return result


@plot_method.register(Margins)
def plot_margin(x: Margins, sort: bool = True, **options: Any) -> Axes:
    """`plot` of margins: from the least up unless `sort` is False, in a colour for each class."""
    order = np.argsort(x.values) if one_flag(sort, "sort") else np.arange(len(x))
    _, codes = np.unique(x.names or [""] * len(x), return_inverse=True)
    usual: dict[str, Any] = {"col": codes[order] + 2, "pch": 20, "xlab": "Index", "ylab": "Margin"}
    return plot_default(np.arange(1, len(x) + 1), x.values[order], **usual | options)
