"""`performance`: one measure against another, over all cutoffs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.evaluation.roc.measures import MEASURES, Measure, Options
from rstyle.evaluation.roc.prediction import Prediction
from rstyle.formatting.printable import Printable
from rstyle.formatting.undefined import with_undefined
from rstyle.runtime.arguments import one_integer, one_number, shown
from rstyle.values.arrays import Vector
from rstyle.values.lists import List
from rstyle.values.records import Slotted


@dataclass(frozen=True, eq=False, repr=False)
class Performance(Slotted, Printable):
    """A curve, or one number, for each run of a `prediction`.

    Attributes:
        x_name: The title of the measure along the x axis, or "None".
        y_name: The title of the measure.
        alpha_name: "Cutoff" where the curve is of two measures, or else "none".
        x_values: A vector for each run. It is empty for a measure, such as "auc", of one number.
        y_values: A vector for each run.
        alpha_values: The cutoffs along a curve of two measures. Otherwise it is empty.
    """

    R_PACKAGE = "ROCR"
    HAS_EVERY_SLOT = True
    FIELDS = ("x.name", "y.name", "alpha.name", "x.values", "y.values", "alpha.values")
    r_classes = ("performance",)

    x_name: str
    y_name: str
    alpha_name: str
    x_values: List
    y_values: List
    alpha_values: List

    def __str__(self) -> str:
        lines = ["A performance instance", f"  '{self.y_name}'"]
        if len(self.x_values):
            lines[1] = f"  '{self.x_name}' vs. '{self.y_name}' (alpha: '{self.alpha_name}')"
        if len(self.y_values) > 1:
            lines.append(f"  for {len(self.y_values)} cross validation runs ")
        elif len(self.x_values):
            lines.append(f"  with {len(self.y_values[0])} data points")
        return "\n".join(lines)


@declare("ROCR")
def performance(
    prediction_obj: Prediction,
    measure: str,
    x_measure: str = "cutoff",
    *,
    fpr_stop: float = 1,
    alpha: float = 0.5,
    cost_fp: float = 1,
    cost_fn: float = 1,
    window_size: int = 100,
) -> Performance:
    """Judge a classifier's scores: ``performance(pred, "tpr", "fpr")`` is the ROC curve.

    Args:
        prediction_obj: The result of `prediction`.
        measure: At each cutoff: "acc", "err", "tpr" ("rec", "sens"), "fpr" ("fall"), "tnr"
            ("spec"), "fnr" ("miss"), "prec" ("ppv"), "npv", "pcfall", "pcmiss", "rpp", "rnp",
            "phi" ("mat"), "mi", "chisq", "odds", "lift", "f", "cost" or "sar". As one number:
            "auc", "aucpr", "mxe" or "rmse". As a curve with its own x axis: "rch", "prbe",
            "ecost" or "cal".
        x_measure: A second measure at each cutoff, for the x axis.
        fpr_stop: For "auc", the false positive rate at which the area ends.
        alpha: For "f", the weight of precision.
        cost_fp: For "cost", that of a false positive.
        cost_fn: For "cost", that of a false negative.
        window_size: For "cal", the number of neighbouring scores that are compared at a time.

    Examples:
        >>> pred = prediction(c(0.1, 0.4, 0.35, 0.8), c(0, 0, 1, 1))
        >>> performance(pred, "auc").y_values[0]
        [1] 0.75
        >>> performance(pred, "tpr", "fpr").y_values[0]
        [1] 0.0 0.5 0.5 1.0 1.0
    """
    if not isinstance(prediction_obj, Prediction):
        raise TypeError(f"prediction_obj must come from prediction(), not {shown(prediction_obj)}")
    y, x, cutoff = (
        _measure(measure, "measure"),
        _measure(x_measure, "x_measure"),
        MEASURES["cutoff"],
    )
    for name, each in ((measure, y), (x_measure, x)):
        if x is not cutoff and each.shape != "by cutoff":
            raise ValueError(f"{name!r} is {each.shape}, so it makes no curve with another measure")
    options = Options(
        one_number(fpr_stop, "fpr_stop", above=0, at_most=1),
        one_number(alpha, "alpha", at_least=0, at_most=1),
        one_number(cost_fp, "cost_fp"),
        one_number(cost_fn, "cost_fn"),
        one_integer(window_size, "window_size", at_least=1),
    )

    def results(of: Measure) -> list[Any]:
        with np.errstate(divide="ignore", invalid="ignore"):
            return [of.compute(run, options) for run in prediction_obj.runs]

    def values(of: Measure) -> List:
        return _vectors(results(of))

    if y.shape == "one number":
        return Performance("None", y.title, "none", List(), values(y), List())
    if y.shape == "a curve":
        across, up = map(_vectors, zip(*results(y), strict=True))
        return Performance(y.x_title, y.title, "none", across, up, List())
    if x is cutoff:
        return Performance(x.title, y.title, "none", prediction_obj.cutoffs, values(y), List())
    return Performance(x.title, y.title, cutoff.title, values(x), values(y), values(cutoff))


def _vectors(runs: Iterable[Any]) -> List:
    return List.of(Vector(with_undefined(np.atleast_1d(values))) for values in runs)


def _measure(name: object, argument: str) -> Measure:
    if not isinstance(name, str) or name not in MEASURES:
        raise ValueError(f"{argument} must be one of {', '.join(MEASURES)}, not {shown(name)}")
    return MEASURES[name]
