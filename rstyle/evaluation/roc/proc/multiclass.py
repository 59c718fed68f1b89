"""Hand and Till's area for several classes (Machine Learning, 2001): the mean over their pairs."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.factors import used_levels
from rstyle.declarations import declare
from rstyle.evaluation.roc.proc import building
from rstyle.evaluation.roc.proc.curve import Area, Roc, call_lines
from rstyle.formatting.printable import Printable
from rstyle.graphics.coordinates import is_formula
from rstyle.language.calls import call_text, typed_arguments
from rstyle.runtime.arguments import match_arg, one_flag, shown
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
    predictor: Any = None,
    levels: Any = None,
    percent: bool = False,
    direction: str | None = None,
    *,
    data: Any = None,
    quiet: bool = False,
    partial_auc: Any = False,
    partial_auc_focus: str = "specificity",
) -> MulticlassRoc:
    """The mean area under the ROC curves of all pairs of classes.

    Args:
        response: The true classes, or a formula such as ``"class ~ score"``.
        predictor: A score for each case, or a matrix of probabilities whose columns are named
            after the classes. After a formula, its data.
        levels: The classes to compare; by default all.
        percent: Give the areas as percentages.
        direction: As in `roc`. For probabilities, it is that of a class's own against the other.
        data: The formula's data.
        quiet: Do not report the choice of directions.
        partial_auc: As in `roc`, like `partial_auc_focus`.

    Examples:
        >>> iris = data("iris")
        >>> multiclass_roc(iris.Species, iris["Petal.Width"], quiet=True).auc
        Multi-class area under the curve: 0.9935
    """
    typed = typed_arguments("multiclass_roc", _POSITIONAL)
    response_text, scored = (typed.get(name, name) for name in _POSITIONAL[:2])
    call = call_text("multiclass_roc", _POSITIONAL, r_function="multiclass.roc.default")
    if is_formula(response):
        call = call_text("multiclass_roc", ("formula", "data"), r_function="multiclass.roc.formula")
        frame = predictor if data is None else data
        response_text, response, table = building.several_from(response, frame)
        scored, predictor = "".join(table.columns), table.squeeze("columns")
    matrix = numeric_array(predictor, "predictor") if np.shape(predictor)[1:] > (1,) else None
    classes, is_percent = as_column(response, "response"), one_flag(percent, "percent")
    factor = classes.as_factor()
    asked, present = labels_of(levels, name="levels") or factor.levels, used_levels(factor)
    if absent := [label for label in asked if label not in present]:
        warn(f"No observation for response level(s): {', '.join(absent)}", RWarning)
    labels = [label for label in asked if label in present]
    if matrix is not None:
        labels = _scored_among(labels, matrix.colnames or ())
    if len(labels) < 2:
        raise ValueError(f"response must have at least two levels, not {shown(labels)}")

    def curve(scores: object, control: str, case: str, direction: str) -> Roc:
        trues, preds = building.from_vectors(response, scores)
        options = {"percent": is_percent, "quiet": one_flag(quiet, "quiet")}
        return building.curve_of(trues, preds, (control, case), direction, **options)

    pairs = itertools.combinations(labels, 2)
    if matrix is not None:
        columns = dict(zip(matrix.colnames or (), matrix.values.T, strict=False))
        side = match_arg(">" if direction is None else direction, [">", "<"], "direction")
        both = {
            f"{one}/{other}": [
                curve(columns[own], own, rest, side) for own, rest in ((one, other), (other, one))
            ]
            for one, other in pairs
        }
        curves = list(itertools.chain(*both.values()))
        rocs, scored = List.of(both.values(), tuple(both)), f"multivariate predictor {scored}"
    else:
        curves = [
            curve(predictor, *pair, "auto" if direction is None else direction) for pair in pairs
        ]
        rocs = List.of(curves)
    span = building.span_of(curves[0], partial_auc, partial_auc_focus, False)
    areas = [each.area(span) for each in curves]
    area = Area(sums.mean([each.real for each in areas]))
    area.title, area.is_percent = f"Multi-class {areas[0].title.lower()}", is_percent
    among = f"{len(labels)} levels of {response_text}: {', '.join(labels)}"
    description = f"Data: {scored} with {among}."
    return MulticlassRoc(
        is_percent, Vector(labels), rocs, area, call or "multiclass.roc()", description
    )


def _scored_among(labels: list[str], columns: tuple[str, ...]) -> list[str]:
    """The classes that have a column, in the columns' order."""
    if len(scored := [name for name in columns if name in labels]) < 2:
        raise ValueError(f"predictor must have a column named after each of {shown(labels)}")
    if unscored := ",".join(label for label in labels if label not in columns):
        warn(
            f"You did not provide decision values for the following classes: {unscored}.", RWarning
        )
    return scored
