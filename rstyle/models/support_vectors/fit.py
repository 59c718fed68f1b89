"""`svm`: from the user's arguments to a fitted model."""

from collections.abc import Mapping
from typing import Any

from rstyle.declarations import declare
from rstyle.language.calls import call_text
from rstyle.models.rows import TrainingRows
from rstyle.models.support_vectors.engine.fitting import fit_in_full
from rstyle.models.support_vectors.model import SupportVectorMachine
from rstyle.models.support_vectors.preparing import TrainingSet, svm_frame
from rstyle.models.support_vectors.settings import SETTING_NAMES
from rstyle.runtime.arguments import one_flag, picked, positional_names

_FORMULA_ORDER = ("formula", "data", "...", "subset", "na_action", "scale")


@declare("e1071", random=True, among_columns=("subset",), ignores_others=True, quotes=True)
def svm(
    x: object = None,
    y: object = None,
    scale: object = True,
    type: str | None = None,
    kernel: str = "radial",
    degree: float = 3,
    gamma: float | None = None,
    coef0: float = 0,
    cost: float = 1,
    nu: float = 0.5,
    class_weights: Mapping[Any, float] | str | None = None,
    cachesize: float = 40,
    tolerance: float = 0.001,
    epsilon: float = 0.1,
    shrinking: bool = True,
    cross: int = 0,
    probability: bool = False,
    fitted: bool = True,
    *,
    formula: str | None = None,
    data: object = None,
    subset: object = None,
    na_action: object = "na_omit",
) -> SupportVectorMachine:
    """Fit a support vector machine, as e1071's `svm` does.

    Call it with a formula and data, ``svm("y ~ .", d)``, or with predictors and a response,
    ``svm(x, y)``.

    Args:
        x: A formula, or the predictors as a DataFrame, matrix or vector. A sparse matrix,
            scipy's or a `DocumentTermMatrix`, stays sparse, and as in R is never scaled.
        y: After a formula, the data. Otherwise the response, which pairs with `x` by position.
        scale: Whether to standardise the predictors and a numeric response; or a flag for each
            column. The columns of factors are never scaled.
        type: ``"C-classification"``, ``"nu-classification"``, ``"one-classification"``,
            ``"eps-regression"`` or ``"nu-regression"``. By default the first if the response
            has classes, the third if there is none, and the fourth if it is numeric.
        kernel: ``"linear"``, ``"polynomial"``, ``"radial"`` or ``"sigmoid"``.
        degree: The polynomial kernel's power.
        gamma: The scale of all kernels but the linear. By default 1 / the number of columns.
        coef0: The constant in the polynomial and sigmoid kernels.
        cost: The price of a row on the wrong side of the margin.
        nu: For the nu and one-class types, the least share of rows to be support vectors.
        class_weights: Factors on `cost` by class, as in ``dict(yes=5)``, or ``"inverse"``.
        cachesize: Megabytes for each cache of kernel values; a regression takes three times as
            many. It never changes the result.
        tolerance: How near to the optimum the solver stops.
        epsilon: In eps-regression, the largest error that costs nothing, in scaled units.
        shrinking: Whether the solver sets aside the rows that seem settled.
        cross: The number of folds of a cross-validation, whose scores `summary` shows.
        probability: Whether to prepare for ``predict(..., probability=True)``.
        fitted: Whether to keep the predictions of the training rows.
        formula: The formula, by name.
        data: The formula's data, by name.
        subset: The rows to use, as R's bracket takes them.
        na_action: What to do with incomplete rows: `na_omit`, `na_exclude` or `na_fail`.

    Examples:
        >>> iris = data("iris")
        >>> fit = svm("Species ~ .", iris, kernel="linear", cost=10)
        >>> fit.nSV
        [1] 2 8 8
        >>> table(predicted=predict(fit, iris), true=iris.Species)
                    true
        predicted    setosa versicolor virginica
          setosa         50          0         0
          versicolor      0         47         1
          virginica       0          3        49
    """
    frame = svm_frame(x, y, formula, data, subset=subset, na_action=na_action)
    training = TrainingSet.of(frame, type, scale)
    settings = training.settings(**picked(locals(), SETTING_NAMES))
    fit = fit_in_full(training, settings, keep_fitted=one_flag(fitted, "fitted"))
    positional: tuple[str, ...]
    if frame.schema.matching == "name":
        positional = ("data",) if formula else ("formula", "data")
        call = call_text("svm", positional, _FORMULA_ORDER)
    else:
        positional = positional_names(svm)
        order = (*positional, "...", "subset", "na_action")
        call = call_text("svm", positional, order, r_function="svm.default")
    return SupportVectorMachine(
        call=call,
        schema=training.schema,
        classes=training.classes,
        rows=TrainingRows.of(frame),
        settings=settings,
        fit=fit,
    )
