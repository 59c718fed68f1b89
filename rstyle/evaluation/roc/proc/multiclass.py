"""Hand and Till's area for several classes (Machine Learning, 2001): the mean over their pairs."""

import itertools
from dataclasses import dataclass
from typing import Any

from rstyle.base.factors import used_levels
from rstyle.declarations import declare
from rstyle.evaluation.roc.proc import building
from rstyle.evaluation.roc.proc.curve import Area, Roc, call_lines
from rstyle.formatting.printable import Printable
from rstyle.language.calls import call_text, typed_arguments
from rstyle.runtime.arguments import one_flag, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.columns import as_column
from rstyle.values.convert import numeric_array
from rstyle.values.labels import labels_of
from rstyle.values.lists import List
from rstyle.values.numerics import sums
from rstyle.values.records import Record

_POSITIONAL = ("response", "predictor", "levels", "percent", "direction")


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassRoc(Record, Printable):
    """The curves of all pairs of classes, and their mean area.

    Attributes:
        levels: The classes.
        rocs: A curve for each pair, or from a matrix of probabilities a list of two.
        auc: The mean area.
    """

    FIELDS = ("percent", "levels", "rocs", "auc", "call")
    r_classes = ("multiclass.roc",)

    percent: bool
    levels: Vector
    rocs: List
    auc: Area
    call: str
    description: str

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        return "\n".join([*call_lines(self.call), self.description, self.auc.to_text(digits)])


@declare("pROC", quotes=True)
def multiclass_roc(
    response: Any,
    predictor: Any,
    levels: Any = None,
    percent: bool = False,
    direction: str | None = None,
    *,
    quiet: bool = False,
) -> MulticlassRoc:
    """The mean area under the ROC curves of all pairs of classes.

    Args:
        response: The true classes.
        predictor: A score for each case, or a matrix of probabilities whose columns are named
            after the classes.
        levels: The classes to compare; by default all.
        percent: Give the areas as percentages.
        direction: As in `roc`, for a vector of scores.
        quiet: Do not report the choice of directions.

    Examples:
        >>> iris = data("iris")
        >>> multiclass_roc(iris.Species, iris["Petal.Width"], quiet=True).auc
        Multi-class area under the curve: 0.9935
    """
    classes, is_percent = as_column(response, "response"), one_flag(percent, "percent")
    factor = classes.as_factor()
    asked, present = labels_of(levels, name="levels") or factor.levels, used_levels(factor)
    if absent := [label for label in asked if label not in present]:
        warn(f"No observation for response level(s): {', '.join(absent)}", RWarning)
    if len(labels := [label for label in asked if label in present]) < 2:
        raise ValueError(f"response must have at least two levels, not {shown(labels)}")

    def curve(scores: object, control: str, case: str, direction: str) -> Roc:
        trues, preds = building.from_vectors(response, scores)
        options = {"percent": is_percent, "quiet": one_flag(quiet, "quiet")}
        return building.curve_of(trues, preds, (control, case), direction, **options)

    typed, pairs = typed_arguments("multiclass_roc", _POSITIONAL), itertools.combinations(labels, 2)
    scored = typed.get("predictor", "predictor")
    if getattr(predictor, "ndim", 1) == 2 and predictor.shape[1] > 1:
        matrix = numeric_array(predictor, "predictor")
        columns = dict(zip(matrix.colnames or (), matrix.values.T, strict=False))
        if not set(labels) <= set(columns):
            raise ValueError(f"predictor must have a column named after each of {shown(labels)}")
        if direction is not None:
            raise ValueError("direction goes with a vector of scores: probabilities have their own")
        both = {
            f"{one}/{other}": [
                curve(columns[x], one, other, side) for x, side in ((one, ">"), (other, "<"))
            ]
            for one, other in pairs
        }
        curves = list(itertools.chain(*both.values()))
        rocs, scored = List.of(both.values(), tuple(both)), f"multivariate predictor {scored}"
    else:
        curves = [curve(predictor, *pair, direction or "auto") for pair in pairs]
        rocs = List.of(curves)
    area = Area(sums.mean([each.area().real for each in curves]))
    area.title, area.is_percent = "Multi-class area under the curve", is_percent
    call = call_text("multiclass_roc", _POSITIONAL, r_function="multiclass.roc.default")
    among = f"{len(labels)} levels of {typed.get('response', 'response')}: {', '.join(labels)}"
    description = f"Data: {scored} with {among}."
    return MulticlassRoc(
        is_percent, Vector(labels), rocs, area, call or "multiclass.roc()", description
    )
