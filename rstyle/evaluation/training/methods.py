"""What `train` needs to know of a model. Each model's folder says it in its `training.py`."""

import functools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from rstyle.evaluation.pairs import positions_in
from rstyle.evaluation.splits.balancing import BALANCED_ROWS
from rstyle.evaluation.splits.strata import Rows
from rstyle.evaluation.training.predictors import Floats, Predictors
from rstyle.models.outcomes import class_chances, outcomes
from rstyle.models.predictions import Classes
from rstyle.runtime.arguments import did_you_mean, lone_item, shown
from rstyle.values.cells import Cells, recoded
from rstyle.values.collation import sorted_text
from rstyle.values.columns import as_column
from rstyle.values.convert import frame_dimnames
from rstyle.values.labels import numbered_index

Candidate = dict[str, Any]  # A value for each parameter.
Grid = dict[str, NDArray[Any]]  # For each parameter, its value in each candidate.

OUTCOME = ".outcome"
FORMULA = f"{OUTCOME} ~ ."
NO_PARAMETER = "parameter"  # What caret lists for a method that has nothing to tune.

METHODS: dict[str, type["Method"]] = {}


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows that a model is fitted to. `was_frame` is whether R's `x` is a data frame."""

    x: Predictors
    response: Cells
    weights: Floats | None
    was_frame: bool = False

    @property
    def has_classes(self) -> bool:
        return self.response.kind == "factor"

    @functools.cached_property
    def y(self) -> Any:
        """The response, for a function that takes `x` and `y`."""
        return response_array(self.response)

    @functools.cached_property
    def data(self) -> Any:
        """The predictors and the response, for a function that takes `FORMULA`."""
        return self.x.table({OUTCOME: self.y})

    def with_x(self, x: Predictors) -> "Sample":
        return replace(self, x=x)

    def take(self, rows: Rows) -> "Sample":
        weights = None if self.weights is None else self.weights[rows]
        return Sample(self.x.take(rows), self.response.take(rows), weights)

    def balanced(self, sampling: str) -> "Sample":
        """A random choice of rows in which the classes are equally common, numbered afresh."""
        part = self.take(BALANCED_ROWS[sampling](self.response))
        return part.with_x(
            replace(part.x, index=numbered_index(len(part.x)), is_passing=self.x.is_passing)
        )


class Guess(NamedTuple):
    """For each row a number or the position of a class, and row by class any probabilities."""

    values: NDArray[Any]
    probabilities: Floats | None = None


@dataclass(frozen=True)
class Method:
    """One of caret's methods: ``class Forest(Method, name="rf")``.

    Attributes:
        options: The user's further arguments for `FUNCTION`.
        class_probs: Whether the model will be asked for probabilities.
    """

    NAME: ClassVar[str]
    LABEL: ClassVar[str]  # The heading of the printout.
    FUNCTION: ClassVar[Callable[..., Any]]
    PARAMETERS: ClassVar[Mapping[str, str]] = {NO_PARAMETER: NO_PARAMETER}  # With their labels.
    TYPES: ClassVar[tuple[str, ...]] = ("Classification", "Regression")
    TAKES_WEIGHTS: ClassVar[bool] = False
    FITS_ONCE: ClassVar[bool] = False  # Whether one fit gives a model for every candidate.
    MENDS_ROW_NAMES: ClassVar[bool] = False  # Whether the final model's rows are X1, X2 and so on.
    NEEDS_CLASS_PROBS: ClassVar[bool] = False  # Whether it must be fitted for probabilities.
    # A fit to fewer cells spends its time in the interpreter, where threads only take turns.
    CELLS_WORTH_A_THREAD: ClassVar[int] = 2000

    options: dict[str, Any]
    class_probs: bool

    def __init_subclass__(cls, *, name: str | None = None) -> None:
        if name is not None:
            cls.NAME, METHODS[name] = name, cls

    def call(self, sample: Sample, **candidate: Any) -> tuple[str, dict[str, str]] | None:
        """The function and the arguments in the final model's `Call:` line, without `options`."""
        return None

    def grid(self, sample: Sample, length: int, prepared: Predictors) -> Mapping[str, ArrayLike]:
        """The default values of each parameter, given `tuneLength` and the preprocessed rows."""
        return {NO_PARAMETER: ["none"]}

    def complexity(self, grid: Grid) -> list[NDArray[Any]]:
        """The keys that sort candidates from the simplest, which wins a tie."""
        return [grid[name] for name in self.PARAMETERS]

    def fit(self, sample: Sample, **candidate: Any) -> Any:
        """The model for one candidate."""
        raise NotImplementedError

    def guesses(
        self, sample: Sample, held_out: Predictors, candidates: list[Candidate]
    ) -> Iterator[Guess]:
        """What each candidate in turn predicts, once it is fitted to a resample.

        A method may share work among them, and leave out what no prediction depends on. Whatever
        a candidate draws, it must draw in its own turn, which has its own seed.
        """
        for candidate in candidates:
            yield self.guess(self.fit(sample, **candidate), held_out, sample.response.levels)

    def guess(self, model: Any, x: Predictors, levels: tuple[str, ...]) -> Guess:
        values = predicted_values(self.predict(model, x), levels)
        if not self.class_probs:
            return Guess(values)
        return Guess(values, probability_values(class_chances(model, x.frame), levels))

    def fitting_order(self, grid: Grid) -> Rows:
        """For a method that `FITS_ONCE`: the candidate that is fitted, and then the others."""
        raise NotImplementedError

    def predict(self, model: Any, x: Predictors) -> Any:
        """A class or a number for each row."""
        return outcomes(model, x.frame)


def predicted_values(predictions: object, levels: tuple[str, ...]) -> NDArray[Any]:
    """A model's numbers, or its classes as positions in `levels`, of which it may lack some."""
    column = as_column(predictions, "the predictions")
    if not levels or column.levels == levels:
        return column.values
    factor = column.as_factor()
    return recoded(factor.values, positions_in(levels, factor.levels))


def probability_values(probabilities: Any, levels: tuple[str, ...]) -> Floats:
    """A model's probabilities, with 0 for each class that it has not met."""
    values = np.asarray(probabilities, np.float64)
    names = frame_dimnames(probabilities)[1] if isinstance(probabilities, pd.DataFrame) else None
    if names in (None, levels):
        return values
    table: Floats = np.zeros((len(values), len(levels)))
    table[:, positions_in(levels, names)] = values
    return table


def response_array(response: Cells) -> Any:
    """Classes or numbers as pandas holds them."""
    is_factor = response.kind == "factor"
    return Classes.of(response).categorical(response.values) if is_factor else response.values


def method_named(name: object) -> type[Method]:
    """The method that caret calls so."""
    if isinstance(name := lone_item(name), str) and name in METHODS:
        return METHODS[name]
    raise ValueError(
        f"train() has no method {shown(name)}; it has {', '.join(sorted_text(list(METHODS)))}"
        + did_you_mean(str(name), METHODS)
    )


def doubling_costs(length: int) -> Floats:
    """The default costs of a support vector machine: 0.25, 0.5, 1 and so on."""
    return np.asarray(2.0 ** np.arange(-2, length - 2))
