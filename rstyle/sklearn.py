"""Any of rstyle's models as a scikit-learn estimator."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from numbers import Integral
from typing import Any, Self, get_args, get_type_hints

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import assert_all_finite, check_array, check_random_state, column_or_1d
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from rstyle.evaluation.training.methods import (
    FORMULA,
    OUTCOME,
    predicted_values,
    probability_values,
)
from rstyle.models.model import Model
from rstyle.models.outcomes import class_chances, outcomes
from rstyle.streams.generator import changes, side_stream
from rstyle.values.columns import as_column

__all__ = ["Classifier", "Regressor"]

_SEEDS = 2**31 - 1  # R's largest integer.


class _Estimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self, function: Callable[..., Any], *, random_state: Any = None, **arguments: Any
    ) -> None:
        self.function = function
        self.random_state = random_state
        self._arguments = arguments

    # scikit-learn finds parameters in the signature of `__init__`, which cannot list these.
    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters and the function's arguments; with `deep`, nested estimators' too."""
        return {**super().get_params(deep), **self._arguments}

    def set_params(self, **params: Any) -> Self:
        """Change `params`: `function`, `random_state`, or any of the function's arguments."""
        own = {name: params.pop(name) for name in super().get_params() if name in params}
        self._arguments = self._arguments | params
        super().set_params(**own)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self._model_class().PREDICTS_INCOMPLETE_ROWS
        return tags

    def _model_class(self) -> type[Model]:
        """What `function` says that it returns, since scikit-learn asks about it before a fit."""
        returned = get_type_hints(self.function).get("return") if callable(self.function) else None
        classes = [each for each in get_args(returned) or [returned] if isinstance(each, type)]
        return next((each for each in classes if issubclass(each, Model)), Model)

    def _fit(self, predictors: pd.DataFrame, response: object) -> Self:
        check_consistent_length(predictors, response)
        data = pd.concat([predictors, pd.Series(response, name=OUTCOME)], axis="columns")
        if self.random_state is None or isinstance(self.random_state, Integral):
            self._seed = self.random_state
        else:
            self._seed = check_random_state(self.random_state).randint(_SEEDS)
        with self._stream():
            self.model_ = self.function(FORMULA, data=data, **self._arguments)
        return self

    def _ask(self, question: Callable[[Any, object], Any], X: Any) -> Any:
        check_is_fitted(self, "model_")
        predictors = self._predictors(X, is_training=False)
        with self._stream():
            return question(self.model_, predictors)

    def _stream(self) -> AbstractContextManager[None]:
        return nullcontext() if self._seed is None else side_stream(int(self._seed), rounding=False)

    def _predictors(self, X: Any, *, is_training: bool) -> pd.DataFrame:
        """X under the names of the training columns. A DataFrame keeps its factors and text."""
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=is_training, skip_check_array=True)
        else:
            rows = 2 if is_training else 1
            X = validate_data(
                self, X, reset=is_training, ensure_all_finite="allow-nan", ensure_min_samples=rows
            )
        names = getattr(self, "feature_names_in_", [f"x{at}" for at in range(self.n_features_in_)])
        frame = pd.DataFrame(X).set_axis(names, axis="columns").reset_index(drop=True)
        if not self._model_class().PREDICTS_INCOMPLETE_ROWS and frame.isna().any(axis=None):
            raise ValueError(
                f"X has NaN in column {frame.isna().any().idxmax()!r}, and this model predicts "
                "only complete rows: put an imputer before it"
            )
        return frame


class Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """A model that predicts classes, for pipelines and searches.

    Args:
        function: What fits the model, such as `svm`. It is given a formula and `data`.
        random_state: The seed, as `set_seed` takes it, or a numpy RandomState to draw one from.
            By default the model draws from rstyle's own stream.
        **arguments: The function's other arguments, by R's names.

    Attributes:
        model_: The fitted model, for `print`, `summary` and `plot`.
        classes_: The labels, sorted. Arguments with a value for each class follow this order.

    Examples:
        >>> from rstyle.sklearn import Classifier
        >>> iris = data("iris")
        >>> X, y = iris.drop(columns="Species"), iris["Species"]
        >>> Classifier(svm, cost=1).fit(X, y).predict(X.head(1)).tolist()
        ['setosa']
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the model to the predictors `X` and the labels `y`."""
        predictors, labels = self._predictors(X, is_training=True), column_or_1d(y, warn=True)
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(self.classes_) > 2 and not self._model_class().TAKES_MANY_CLASSES:
            count = len(self.classes_)
            raise ValueError(f"Only binary classification is supported. y has {count} classes")
        response = pd.Categorical.from_codes(codes, self.classes_)
        self._levels = as_column(response, "y").levels
        return self._fit(predictors, response)

    def predict(self, X: Any) -> NDArray[Any]:
        """One of `classes_` for each row of `X`."""
        codes = self._ask(self._codes, X)
        if (codes < 0).any():
            raise ValueError(f"the model has no class for the row at position {codes.argmin()}")
        return np.asarray(self.classes_[codes])

    def _codes(self, model: Any, predictors: object) -> NDArray[Any]:
        draws_before = changes()
        codes = predicted_values(outcomes(model, predictors), self._levels)
        if changes() == draws_before:
            return codes
        # It settled a tie at random, as R does. Here a row's class must depend on that row alone.
        chances = probability_values(class_chances(model, predictors), self._levels)
        return np.asarray(chances.argmax(axis=1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self._model_class().TAKES_MANY_CLASSES
        return tags

    def _has_probabilities(self) -> bool:
        needed = self._model_class().PROBABILITY_ARGUMENT
        if needed and not self._arguments.get(needed):
            raise AttributeError(f"predict_proba needs the argument {needed}=True")
        return True

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """For each row of `X`, the probability of each of `classes_`."""
        return np.array(probability_values(self._ask(class_chances, X), self._levels))


class Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """A model that predicts numbers, for pipelines and searches.

    Args:
        function: What fits the model, such as `rpart`. It is given a formula and `data`.
        random_state: As for `Classifier`.
        **arguments: The function's other arguments, by R's names.

    Attributes:
        model_: The fitted model, for `print`, `summary` and `plot`.

    Examples:
        >>> from rstyle.sklearn import Regressor
        >>> cars = data("mtcars")
        >>> Regressor(lm).fit(cars[["wt"]], cars["mpg"]).predict(cars[["wt"]].head(1)).round(2)
        array([23.28])
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the model to the predictors `X` and the numbers `y`."""
        predictors, column = self._predictors(X, is_training=True), column_or_1d(y, warn=True)
        numbers = check_array(column, ensure_2d=False, dtype=np.float64, input_name="y")
        return self._fit(predictors, numbers)

    def predict(self, X: Any) -> NDArray[np.float64]:
        """A number for each row of `X`."""
        return np.array(self._ask(outcomes, X), np.float64).ravel()
