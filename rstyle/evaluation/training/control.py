"""`trainControl`: how `train` resamples, scores and chooses."""

import math
from collections.abc import Mapping
from typing import Any

from rstyle.declarations import declare
from rstyle.evaluation.training.summaries import defaultSummary
from rstyle.runtime.arguments import (
    checked_function,
    lone_item,
    match_arg,
    one_flag,
    one_integer,
    one_number,
    shown,
)
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.lists import List, list_of, plain_list

SCHEMES = ("boot", "cv", "repeatedcv", "LOOCV", "LGOCV", "none")
_BY_LOWER_CASE = {name.lower(): name for name in SCHEMES}

Control = Mapping[str, Any]  # The checked arguments of `trainControl`, as plain values.


@declare("caret")
def trainControl(
    method: str = "boot",
    number: int | None = None,
    repeats: int | None = None,
    p: float = 0.75,
    search: str = "grid",
    *,
    verboseIter: bool = False,
    returnData: bool = True,
    returnResamp: str = "final",
    savePredictions: bool | str = False,
    classProbs: bool = False,
    summaryFunction: Any = defaultSummary,
    selectionFunction: str = "best",
    preProcOptions: Any = None,
    sampling: str | None = None,
    index: Any = None,
    indexOut: Any = None,
    seeds: Any = None,
    allowParallel: bool = True,
) -> List:
    """The settings of `train`, for its `trControl` argument.

    Args:
        method: "boot" for the bootstrap, "cv" or "repeatedcv" for cross-validation, "LOOCV" to
            leave out each row in turn, "LGOCV" for random splits, or "none" for a single fit.
        number: How many folds (10), or how many bootstrap samples or splits (25).
        repeats: How often "repeatedcv" deals its folds.
        p: The share of rows that "LGOCV" trains on.
        search: Only "grid".
        verboseIter: Whether to list the fits.
        returnData: Whether the result keeps the training data.
        returnResamp: Whose scores it keeps for each resample: "final", "all" or "none".
        savePredictions: Whose held-out predictions it keeps, likewise. True is "all".
        classProbs: Whether to predict probabilities as well as classes.
        summaryFunction: What scores a resample, such as `twoClassSummary`. Your own takes a frame
            like theirs, the classes and the method's name, and gives a named vector.
        selectionFunction: "best", or the simplest candidate within one standard error of the best
            ("oneSE") or within 1.5% of it ("tolerance").
        preProcOptions: A dict of arguments for `preProcess`, such as `thresh`.
        sampling: "down" or "up" evens out the classes of each fit, as `downSample` or `upSample`.
        index: A list of each resample's training rows, counted from 1, in place of drawing them.
        indexOut: A list of their held-out rows; by default all the others.
        seeds: A list with a vector of seeds for each resample, and one seed for the final fit.
        allowParallel: Whether the resamples may be fitted side by side.

    Examples:
        >>> trainControl("repeatedcv", repeats=3)["number"]
        10
    """
    control = _checked(locals())
    if repeats is not None and control["method"] != "repeatedcv":
        warn("`repeats` has no meaning for this resampling method.", RWarning)
    return list_of(control)


def control_of(given: object) -> Control:
    """The settings in the `trControl` argument, which the user may have changed."""
    defaults = plain_list(trainControl())
    if not isinstance(given := plain_list(given), Mapping | None):
        raise TypeError(f"trControl must come from trainControl(), not {shown(given)}")
    if unknown := [name for name in given or () if name not in defaults]:
        raise TypeError(f"trControl has {unknown[0]!r}, which is no argument of trainControl()")
    return _checked(defaults | {"number": None} | dict(given or {}))


def _checked(given: Mapping[str, Any]) -> dict[str, Any]:
    written = str(lone_item(given["method"]))
    method = match_arg(_BY_LOWER_CASE.get(written.lower(), written), SCHEMES, "method")
    number, repeats, saved = (given[name] for name in ("number", "repeats", "savePredictions"))
    if number is None:
        number = 10 if "cv" in written else 25  # So "CV" has 25 folds, as in R.
    if not isinstance(lone_item(saved), str):
        saved = "all" if one_flag(saved, "savePredictions") else "none"
    kept = ("final", "all", "none")
    flags = ("verboseIter", "returnData", "classProbs", "allowParallel")
    return {
        **given,
        **{name: one_flag(given[name], name) for name in flags},
        "method": method,
        "number": one_integer(number, "number", at_least=2 if method.endswith("cv") else 1),
        "repeats": 1 if _is_unset(repeats) else one_integer(repeats, "repeats", at_least=1),
        "p": one_number(given["p"], "p", above=0, at_most=1),
        "search": match_arg(given["search"], ["grid"], "search"),
        "returnResamp": match_arg(given["returnResamp"], kept, "returnResamp"),
        "savePredictions": match_arg(saved, kept, "savePredictions"),
        "summaryFunction": checked_function(
            given["summaryFunction"], "summaryFunction", "a frame", "the classes", "a method's name"
        ),
        "selectionFunction": match_arg(
            given["selectionFunction"], ("best", "oneSE", "tolerance"), "selectionFunction"
        ),
        "sampling": given["sampling"] and match_arg(given["sampling"], ("down", "up"), "sampling"),
        "seeds": None if _is_unset(given["seeds"]) else given["seeds"],
    }


def _is_unset(value: object) -> bool:
    item = lone_item(value)
    return item is None or (isinstance(item, float) and math.isnan(item))


def scheme_words(control: Control, resamples: int) -> str:
    """How a printout describes the resampling."""
    number = control["number"]
    return {
        "boot": f"Bootstrapped ({resamples} reps)",
        "cv": f"Cross-Validated ({number} fold)",
        "repeatedcv": f"Cross-Validated ({number} fold, repeated {control['repeats']} times)",
        "LOOCV": "Leave-One-Out Cross-Validation",
        "LGOCV": "Repeated Train/Test Splits Estimated "
        f"({resamples} reps, {round(100 * control['p'], 1):g}%)",
        "none": "None",
    }[control["method"]]
