"""R's generic functions on models. Each model registers its own: ``@predict_method.register``."""

from __future__ import annotations

from functools import singledispatch
from typing import TYPE_CHECKING, Any

import pandas as pd

from rstyle.declarations import Atomic, declare
from rstyle.models.model import MODELS
from rstyle.runtime.arguments import keywords_of, shown
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import RArray, Vector
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.lists import List

if TYPE_CHECKING:
    from functools import _SingleDispatchCallable as Generic


def generic(name: str, advice: str = "") -> Generic[Any]:
    """A generic without methods. Its error lists the models that have registered one."""

    @singledispatch
    def method(object: object, *more: object, **options: Any) -> Any:
        *others, last = sorted(kind for kind, model in MODELS.items() if model in method.registry)
        kinds = f"{', '.join(others)} or {last}" if others else last
        raise TypeError(f"{name}() needs a model from {kinds} first, not {shown(object)}{advice}")

    return method


predict_method: Generic[RSeries | RFrame | List] = generic("predict")
fitted_method: Generic[RSeries | None] = generic(
    "fitted", "; predict(model) gives any other's fitted values"
)
residuals_method: Generic[RSeries | None] = generic("residuals")
coef_method: Generic[Vector] = generic("coef")
anova_method: Generic[pd.DataFrame] = generic("anova")
confint_method: Generic[RArray] = generic("confint")
deviance_method: Generic[float] = generic("deviance")
update_method: Generic[Any] = generic("update")
weights_method: Generic[Any] = generic("weights")


@declare(
    "stats",
    "predict",
    "predict.train",
    forwards=predict_method.registry.values,
    ignores_others=True,
    lacks=("df", "nwts", "perm", "pred.var", "split"),
    pure=True,
)
def predict(
    object: object, newdata: object = None, type: str | None = None, **options: Any
) -> RSeries | RFrame | List:
    """A model's predictions: one row for each row of `newdata`, with its index.

    Args:
        object: A fitted model.
        newdata: A DataFrame with the model's predictors, which are found by name. Without it, a
            tree or an svm gives its predictions of the training rows.
        type: ``"class"`` for a categorical Series, ``"prob"`` or ``"raw"`` for a DataFrame with a
            column for each class; for trees also ``"vector"`` and ``"matrix"``. The kinds and their
            default are R's for each model: a tree gives probabilities, most others classes, `glm`
            the linear predictor, and a regression numbers.
        **options: For naive Bayes `threshold` and `eps`; for an svm `decision_values` and
            `probability`, whose results are read with `attr`; for a forest `norm_votes`,
            `predict_all`, `proximity`, `nodes` and `cutoff`; for `lda` and `qda` `prior` and
            `method`, and for `lda` `dimen`; for adabag's ensembles `newmfinal`, and for ipred's
            `aggregation`. For `lm` and `glm`, see `predict_lm` and `predict_glm`.

    Examples:
        >>> iris = data("iris")
        >>> fit = rpart("Species ~ .", iris)
        >>> rprint(predict(fit, iris.rloc[c(1, 51), ], type="class"))
                 1         51
            setosa versicolor
        Levels: setosa versicolor virginica
    """
    if type is not None:
        options["type"] = type
    return predict_method(object, newdata, **_without_others_options(object, options))


def _without_others_options(model: object, options: dict[str, Any]) -> dict[str, Any]:
    """R passes over an argument that only another model's `predict` has, such as `probability`."""
    method = predict_method.dispatch(type(model))
    if not (foreign := options.keys() - keywords_of(method)):
        return options
    ignored = foreign & set().union(*map(keywords_of, predict_method.registry.values()))
    for name in sorted(ignored):
        warn(f"predict() ignores {name} for this kind of model, as R does")
    return {name: value for name, value in options.items() if name not in ignored}


@declare("stats", "fitted", "fitted.values", ignores_others=True, pure=True)
def fitted(object: object) -> RSeries | None:
    """The model `object`'s predictions of its training rows. As in R, a tree has none.

    A tree's are given by `predict`.

    Examples:
        >>> rprint(head(fitted(svm("Species ~ .", data("iris"))), 2))
             1      2
        setosa setosa
        Levels: setosa versicolor virginica
    """
    return fitted_method(object)


@declare("stats", "residuals", "resid", ignores_others=True, pure=True)
def residuals(object: object, type: str | None = None) -> RSeries | None:
    """The training rows' residuals.

    Args:
        object: A linear model, a tree, or an svm for regression.
        type: For a tree, ``"usual"``, ``"pearson"`` or ``"deviance"``. For `glm`,
            ``"deviance"``, ``"pearson"``, ``"working"`` or ``"response"``.

    Examples:
        >>> rprint(head(residuals(rpart("mpg ~ wt", data("mtcars"))), 1))
        Mazda RX4
         1.142857
    """
    return residuals_method(object) if type is None else residuals_method(object, type=type)


@declare("stats", "coef", "coefficients", ignores_others=True, lacks=("complete",))
def coef(object: object) -> Vector:
    """The coefficients of the model `object`, or the table of them in a linear model's summary.

    An svm has them if its kernel is linear, for two classes or for regression.

    Examples:
        >>> rprint(names(coef(svm("Sex ~ .", data("cats"), kernel="linear"))))
        [1] "(Intercept)" "Bwt"         "Hwt"
    """
    return coef_method(object)


@declare("stats")
def weights(object: object) -> Any:
    """The weights that a linear model's rows were given, or None.

    For party's tree it is a list with a vector for each row: the weights of the rows in its leaf.

    Args:
        object: A model from `lm`, `glm` or party's `ctree`.

    Examples:
        >>> from rstyle.library.stats import weights
        >>> weights(lm("mpg ~ wt", data("mtcars"))) is None
        True
    """
    return weights_method(object)


@declare("stats")
def getCall(x: Any) -> Any:
    """The call that made a model.

    Args:
        x: A fitted model.

    Examples:
        >>> call = getCall(lm("mpg ~ wt", data("mtcars")))
    """
    return x.r.call


@declare("stats")
def deviance(object: object) -> float:
    """A model's deviance. For `lm` that is the residual sum of squares.

    Args:
        object: A fitted model.

    Examples:
        >>> rprint(deviance(lm("mpg ~ wt", data("mtcars"))))
        [1] 278.3219
    """
    return deviance_method(object)


@declare("stats")
def confint(object: object, parm: object = None, level: float = 0.95) -> Atomic:
    """Confidence intervals of coefficients: by Student's t for `lm`, and by profiling for `glm`.

    Args:
        object: A fitted model.
        parm: The coefficients' names, or their positions from 1. By default, all.
        level: The confidence level.

    Examples:
        >>> confint(lm("mpg ~ wt", data("mtcars")), "wt")
               2.5 %    97.5 %
        wt -6.486308 -4.202635
    """
    return confint_method(object, parm, level)


@declare("stats", forwards=anova_method.registry.values)
def anova(object: object, *more: object, **options: Any) -> pd.DataFrame:
    """Test a model's terms in turn, or compare nested models of the same rows.

    Args:
        object: A fitted model.
        *more: The models to compare it with.
        **options: `test` is ``"F"``, ``"Chisq"`` (or ``"LRT"``), ``"Cp"``, for `glm` ``"Rao"``, or
            False for none. By default it is F where the dispersion is estimated. `dispersion` gives
            a known one.

    Examples:
        >>> anova(lm("mpg ~ wt + hp", data("mtcars")))["Df"].tolist()
        [1, 1, 29]
    """
    return anova_method(object, *more, **options)


@declare("stats", quotes=True, among_columns=("subset", "weights", "offset"))
def update(
    object: object,
    formula_: str | None = None,
    *,
    subset: object = ...,
    weights: object = ...,
    offset: object = ...,
    **changes: Any,
) -> Any:
    """Fit a model again with another formula or other arguments, or change a formula.

    As in R, the model's other arguments are read again: after ``d = d.rloc[-3, ]``, a model of
    ``data=d`` is fitted to the rows that are left.

    Args:
        object: A model from `lm`, `aov`, `glm`, `lda`, `qda` or `rpart`, or a formula.
        formula_: The new formula, in which a dot stands for what was on that side.
        subset: As in `lm`, like `weights` and `offset`. None removes the model's own.
        **changes: Any other arguments of the model's function.

    Examples:
        >>> fit = lm("mpg ~ wt + hp", data("mtcars"))
        >>> as_formula(update(fit, ". ~ . - hp + qsec"))
        mpg ~ wt + qsec
    """
    by_row = {"subset": subset, "weights": weights, "offset": offset}
    changes |= {name: value for name, value in by_row.items() if value is not ...}
    # Called directly, as the search for the caller's source text stops at frames that are not ours.
    method = update_method.dispatch(type(object))
    return method(object, changes.pop("formula", formula_), **changes)
