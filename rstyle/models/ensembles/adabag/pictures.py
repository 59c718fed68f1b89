"""The predictors' importance, and the error as the trees are added."""

from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.additions import lines
from rstyle.graphics.bars import barplot
from rstyle.graphics.generics import plot_method
from rstyle.graphics.legends import legend
from rstyle.graphics.pages import Axes
from rstyle.graphics.scatter import plot_default
from rstyle.kernels.records import Floats
from rstyle.models.ensembles.adabag.model import Committee, require_committee
from rstyle.models.ensembles.adabag.prediction import ErrorEvolution
from rstyle.runtime.arguments import shown
from rstyle.values.convert import numbers_of


@declare("adabag", visible=False, picture="starts", forwards=lambda: [barplot])
def importanceplot(object: Committee, **options: Any) -> Axes:
    """Draw a bar for each predictor's importance, from the greatest down.

    Args:
        object: A model from `boosting` or adabag's `bagging`.
        **options: Other arguments of `barplot`, such as `horiz`.

    Examples:
        >>> importanceplot(boosting("Species ~ .", data("iris"), mfinal=5)).get_title()
        'Variable relative importance'
    """
    importance = require_committee(object, "importanceplot").importance
    look: dict[str, Any] = {"main": "Variable relative importance", "col": "lightblue"}
    ranked = importance.sort_values(ascending=False, kind="stable")
    return barplot(ranked.to_numpy(), names_arg=list(ranked.index), **look | options).drawn_on


@plot_method.register(ErrorEvolution)
@declare("adabag", visible=False, picture="starts", forwards=lambda: [plot_default])
def plot_errorevol(x: ErrorEvolution, y: ErrorEvolution | None = None, **options: Any) -> Axes:
    """`plot` of a result of `errorevol`: the error against the number of trees.

    Args:
        x: The errors in the test rows.
        y: The errors in the training rows, for a second line.
        **options: Other arguments of `plot_default`.

    Examples:
        >>> iris = data("iris")
        >>> plot(errorevol(boosting("Species ~ .", iris, mfinal=5), iris)).get_xlabel()
        'Iterations'
    """
    test, train = _errors(x), None if y is None else _errors(y)
    look: dict[str, Any] = {
        "type": "l",
        "main": "Ensemble error vs number of trees",
        "xlab": "Iterations",
        "ylab": "Error",
        "ylim": (0, max(each.max() for each in (test, train) if each is not None) + 0.05),
        "col": "red",
    } | options
    ax = plot_default(np.arange(1, len(test) + 1), test, **look)
    if train is not None:
        lines(np.arange(1, len(train) + 1), train, col="blue", lty=2, ax=ax)
        legend("topright", legend=["test", "train"], col=[look["col"], "blue"], lty=[1, 2], ax=ax)
    return ax


def _errors(evolution: object) -> Floats:
    if not isinstance(evolution, ErrorEvolution):
        raise TypeError(f"plot_errorevol() needs a result of errorevol, not {shown(evolution)}")
    return numbers_of(evolution["error"], "error")
