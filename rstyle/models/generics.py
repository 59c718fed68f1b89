"""R's generic functions on models. Each model registers its own: ``@predict_method.register``."""

from __future__ import annotations

from functools import singledispatch
from typing import TYPE_CHECKING, Any

from rstyle.declarations import declare
from rstyle.models.model import MODELS
from rstyle.runtime.arguments import shown
from rstyle.values.arrays import Vector
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.lists import List

if TYPE_CHECKING:
    from functools import _SingleDispatchCallable as Generic


def _generic(name: str, advice: str = "") -> Generic[Any]:
    """A generic without methods. Its error lists the models that have registered one."""

    @singledispatch
    def method(object: object, *more: object, **options: Any) -> Any:
        *others, last = sorted(kind for kind, model in MODELS.items() if model in method.registry)
        kinds = f"{', '.join(others)} or {last}" if others else last
        raise TypeError(f"{name}() needs a model from {kinds} first, not {shown(object)}{advice}")

    return method


predict_method: Generic[RSeries | RFrame | List] = _generic("predict")
fitted_method: Generic[RSeries | None] = _generic(
    "fitted", "; predict(model) gives any other's fitted values"
)
residuals_method: Generic[RSeries | None] = _generic("residuals")
coef_method: Generic[Vector] = _generic("coef")


@declare("stats", forwards=predict_method.registry.values, ignores_others=True)
def predict(
    object: object, newdata: object = None, type: str | None = None, **options: Any
) -> RSeries | RFrame | List:
    """A model's predictions: one row for each row of `newdata`, with its index.

    Args:
        object: A fitted model.
        newdata: A DataFrame with the model's predictors, which are found by name. Without it, a
            tree or an svm gives its predictions of the training rows.
        type: ``"class"`` for a categorical Series, ``"prob"`` or ``"raw"`` for a DataFrame with a
            column for each class; for trees also ``"vector"`` and ``"matrix"``. The default is
            R's: probabilities for a tree, classes for the others, and numbers in regression.
        **options: For naive Bayes `threshold` and `eps`; for an svm `decision_values` and
            `probability`, whose results are read with `attr`.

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
    return predict_method(object, newdata, **options)


@declare("stats", "fitted", "fitted.values")
def fitted(object: object) -> RSeries | None:
    """A model's predictions of its training rows. As in R a tree has none: use `predict`.

    Examples:
        >>> rprint(head(fitted(svm("Species ~ .", data("iris"))), 2))
             1      2
        setosa setosa
        Levels: setosa versicolor virginica
    """
    return fitted_method(object)


@declare("stats", "residuals", "resid")
def residuals(object: object, type: str | None = None) -> RSeries | None:
    """The training rows' residuals.

    Args:
        object: A tree, or an svm for regression.
        type: For a tree, ``"usual"``, ``"pearson"`` or ``"deviance"``.

    Examples:
        >>> rprint(head(residuals(rpart("mpg ~ wt", data("mtcars"))), 1))
        Mazda RX4
         1.142857
    """
    return residuals_method(object) if type is None else residuals_method(object, type=type)


@declare("stats", "coef", "coefficients")
def coef(object: object) -> Vector:
    """The intercept and weights of a linear svm, for two classes or for regression.

    Examples:
        >>> rprint(names(coef(svm("Sex ~ .", data("cats"), kernel="linear"))))
        [1] "(Intercept)" "Bwt"         "Hwt"
    """
    return coef_method(object)
