"""`tune_svm` and `tune_rpart`, which take their ranges as arguments."""

from dataclasses import replace
from typing import Any

from rstyle.base import na_omit
from rstyle.declarations import declare
from rstyle.evaluation.tuning.control import Function
from rstyle.evaluation.tuning.result import Tuning
from rstyle.evaluation.tuning.tune import tune, with_call
from rstyle.models.support_vectors import svm
from rstyle.models.trees import rpart, rpart_control
from rstyle.runtime.warnings import DiffersFromRWarning, warn
from rstyle.values.convert import names_of

_SVM_RANGES = ("degree", "gamma", "coef0", "cost", "nu", "class_weights", "epsilon")
_RPART_RANGES = (
    "minsplit", "minbucket", "cp", "maxcompete", "maxsurrogate", "usesurrogate", "xval",
    "surrogatestyle", "maxdepth",
)  # fmt: skip
_ALL_WEIGHTS = (
    "every fit gets all of class_weights, where R's tune.svm tries each weight alone; "
    "put them in a list to mean the same in both"
)


@declare("e1071", random=True)
def tune_svm(
    x: Any,
    y: Any = None,
    data: Any = None,
    degree: Any = None,
    gamma: Any = None,
    coef0: Any = None,
    cost: Any = None,
    nu: Any = None,
    class_weights: Any = None,
    epsilon: Any = None,
    **options: Any,
) -> Tuning:
    """`tune` for `svm`, with the values to try of each parameter as an argument.

    Args:
        x: A formula, or the predictors.
        y: After predictors, the response.
        data: The formula's data.
        degree: This and the other parameters are those of `svm`, each with one value or several.
        class_weights: One dict of weights, or a list of them.
        **options: Other arguments of `tune`, such as `tunecontrol`, or of `svm`, such as `kernel`.

    Examples:
        >>> set_seed(1)
        >>> tuned = tune_svm("Species ~ .", data=data("iris"), gamma=c(0.1, 10), cost=c(1, 10))
        >>> rprint(tuned.best_parameters)
          gamma cost
        1   0.1    1
    """
    if (classes := names_of(class_weights)) is not None:
        if len(classes) > 1:
            warn(_ALL_WEIGHTS, DiffersFromRWarning)
        class_weights = [class_weights]
    values = (degree, gamma, coef0, cost, nu, class_weights, epsilon)
    result = tune(svm, x, y, data, ranges=_ranges(_SVM_RANGES, values, options), **options)
    return with_call(result, "tune_svm", ("x", "y", "data", *_SVM_RANGES), "best.svm")


@declare("e1071", random=True)
def tune_rpart(
    formula: str,
    data: Any,
    na_action: Any = na_omit,
    minsplit: Any = None,
    minbucket: Any = None,
    cp: Any = None,
    maxcompete: Any = None,
    maxsurrogate: Any = None,
    usesurrogate: Any = None,
    xval: Any = None,
    surrogatestyle: Any = None,
    maxdepth: Any = None,
    predict_func: Function | None = None,
    **options: Any,
) -> Tuning:
    """`tune` for `rpart`, with the values to try of each control as an argument.

    Args:
        formula: Such as ``"Species ~ ."``.
        data: A DataFrame.
        na_action: Which rows not to train on. Unlike `rpart`'s default, all incomplete ones.
        minsplit: This and the other controls are those of `rpart_control`, each with one value or
            several. As in R, `minsplit` stays 20 here when only `minbucket` is given.
        predict_func: As in `tune`.
        **options: Other arguments of `tune`, such as `tunecontrol`, or of `rpart`, such as `parms`.

    Examples:
        >>> set_seed(1)
        >>> rprint(tune_rpart("mpg ~ .", data("mtcars"), minsplit=c(5, 10)).best_performance)
        [1] 13.03879
    """
    values = (
        minsplit, minbucket, cp, maxcompete, maxsurrogate, usesurrogate, xval, surrogatestyle,
        maxdepth,
    )  # fmt: skip
    ranges = _ranges(_RPART_RANGES, values, options)
    if minsplit is None and minbucket is not None:
        options["minsplit"] = rpart_control()["minsplit"]
    result = tune(
        rpart,
        formula,
        data=data,
        ranges=ranges,
        predict_func=predict_func,
        na_action=na_action,
        **options,
    )
    arguments = ("formula", "data", "na_action", *_RPART_RANGES, "predict_func")
    return with_call(replace(result, method="rpart.wrapper"), "tune_rpart", arguments, "best.rpart")


def _ranges(
    names: tuple[str, ...], values: tuple[Any, ...], options: dict[str, Any]
) -> dict[str, Any]:
    if "ranges" in options:
        raise TypeError(f"ranges= is for tune(); here each is an argument: {', '.join(names)}")
    return dict(zip(names, values, strict=True))
