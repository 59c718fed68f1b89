"""The fitted forest, with R's fields."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.display.summaries import summary
from rstyle.kernels.records import Floats, Integers
from rstyle.models.fields import fields_summary
from rstyle.models.forests.engine.trees import Trees
from rstyle.models.forests.layouts import forest_list
from rstyle.models.forests.outcomes import (
    Importances,
    Outcome,
    matrix_of,
    response_series,
    votes_frame,
)
from rstyle.models.forests.predictors import Predictors
from rstyle.models.forests.printouts import forest_text
from rstyle.models.model import Model
from rstyle.models.model_terms import ModelTerms, terms_field
from rstyle.models.predictions import Classes
from rstyle.models.rows import TrainingRows
from rstyle.runtime.arguments import shown
from rstyle.runtime.saving import State
from rstyle.values.arrays import Matrix, Table, Vector
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import List

_SHARED_FIELDS = ("importance", "importanceSD", "localImportance", "proximity", "ntree", "mtry")
_CLASS_FIELDS = (
    *("call", "type", "predicted", "err.rate", "confusion", "votes", "oob.times", "classes"),
    *(*_SHARED_FIELDS, "forest", "y", "test", "inbag"),
)
_REGRESSION_FIELDS = (
    *("call", "type", "predicted", "mse", "rsq", "oob.times"),
    *(*_SHARED_FIELDS, "forest", "coefs", "y", "test", "inbag"),
)
_PLAIN = ("levels", "draws", "mtry", "units", "cutoff", "norm_votes", "has_named_y")


@dataclass(eq=False, repr=False, kw_only=True)
class RandomForest(Model, kind="randomForest"):
    """A model from `randomForest`. Its predictions and errors are those out of bag.

    Attributes:
        mtry: How many predictors each node tried.

    Examples:
        >>> set_seed(1)
        >>> forest = randomForest("mpg ~ wt + hp", data("mtcars"), ntree=3)
        >>> forest.oob_times.rloc[1:5]
        [1] 2 1 2 1 1
    """

    FIELDS = (*dict.fromkeys(_CLASS_FIELDS + _REGRESSION_FIELDS), "terms", "na.action")

    levels: Integers
    trees: Trees | None
    rows: TrainingRows
    out_of_bag: Outcome
    tested: Outcome | None
    importances: Importances
    draws: NDArray[np.int32] | None
    mtry: int
    units: Floats
    cutoff: Floats
    norm_votes: bool
    has_named_y: bool

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("randomForest.formula", "randomForest")[self.terms is None :]

    def field(self, name: str) -> Any:
        if name == "classes":
            return Vector(self.classes.levels) if self.classes else None
        return super().field(name)

    def field_names(self) -> tuple[str, ...]:
        """R lists even those that are NULL."""
        optional = [name for name in ("terms", "na.action") if self.field(name) is not None]
        return (*(_CLASS_FIELDS if self.classes else _REGRESSION_FIELDS), *optional)

    @property
    def predictors(self) -> Predictors:
        """How the forest reads new data."""
        return Predictors(self.schema, self.levels)

    @property
    def variable_names(self) -> tuple[str, ...]:
        """The predictors' names, or their numbers if `x` had no names."""
        has_none = self.schema.matching == "position"
        return numbered_labels(len(self.levels)) if has_none else self.schema.names

    @property
    def type(self) -> str:
        """``"classification"`` or ``"regression"``."""
        return "classification" if self.classes else "regression"

    @property
    def ntree(self) -> int:
        """The number of trees."""
        return len(self.out_of_bag.errors)

    @property
    def predicted(self) -> RSeries:
        """Each training row as predicted by the trees that did not draw it."""
        return self._predicted(self.out_of_bag)

    @property
    def err_rate(self) -> Matrix | None:
        """After each tree, the error rate in all rows and in each class."""
        return self.out_of_bag.error_rates(self.classes, "OOB") if self.classes else None

    @property
    def confusion(self) -> Matrix | None:
        """The rows by true class (down) and predicted class (across), and each class's error."""
        return self.out_of_bag.confusion(self.classes) if self.classes else None

    @property
    def votes(self) -> RFrame | None:
        """Each training row's votes for each class."""
        return self._votes(self.out_of_bag, self.classes) if self.classes else None

    @property
    def mse(self) -> Vector | None:
        """The mean squared error after each tree."""
        return None if self.classes else self.out_of_bag.mse()

    @property
    def rsq(self) -> Vector | None:
        """The share of the variance that is explained after each tree."""
        return None if self.classes else self.out_of_bag.rsq()

    @property
    def oob_times(self) -> Vector:
        """How many trees did not draw each row."""
        return Vector(self.out_of_bag.times.astype(np.float64 if self.classes else np.int64))

    @property
    def importance(self) -> Matrix:
        """Each predictor's importance, not divided by its standard error; see `importance`."""
        losses, purity = self.importances.losses, self.importances.purity
        headings = self._loss_headings() if losses is not None else ()
        values = purity[:, None] if losses is None else np.column_stack([losses, purity])
        last = "MeanDecreaseGini" if self.classes else "IncNodePurity"
        return matrix_of(values, self.variable_names, (*headings, last))

    @property
    def importanceSD(self) -> Matrix | Vector | None:
        """The standard errors of the importances by permutation."""
        if (errors := self.importances.errors) is None:
            return None
        if self.classes:
            return matrix_of(errors, self.variable_names, self._loss_headings())
        return Vector(errors[:, 0], self.variable_names)

    @property
    def localImportance(self) -> Matrix | None:
        """Each predictor's importance (down) for each row (across)."""
        local = self.importances.local
        return (
            None if local is None else matrix_of(local, self.variable_names, self.out_of_bag.labels)
        )

    @property
    def proximity(self) -> Matrix | None:
        """The share of the trees in which two rows have the same leaf."""
        if (shares := self.out_of_bag.proximity) is None:
            return None
        return matrix_of(shares, self.out_of_bag.labels, self.out_of_bag.labels)

    @property
    def forest(self) -> List | None:
        """The trees in R's layout. `getTree` is easier to read."""
        y = self.out_of_bag.truths
        assert y is not None
        if self.trees is None:
            return None
        return forest_list(self.trees, self.schema, self.variable_names, self.units, self.cutoff, y)

    @property
    def coefs(self) -> None:
        """Always None, as there is no correction of bias."""
        return None

    @property
    def y(self) -> RSeries:
        """The response."""
        assert self.out_of_bag.truths is not None
        return response_series(
            self.out_of_bag.truths, self.rows.index, self.classes, self.has_named_y
        )

    @property
    def test(self) -> List | None:
        """The results for `xtest`, under the same names as those out of bag."""
        if (tested := self.tested) is None:
            return None
        is_judged, classes = tested.truths is not None, self.classes
        fields: dict[str, Any] = {"predicted": self._predicted(tested)}
        if classes:
            fields["err.rate"] = tested.error_rates(classes, "Test") if is_judged else None
            fields["confusion"] = tested.confusion(classes) if is_judged else None
            fields["votes"] = self._votes(tested, classes)
        else:
            fields["mse"], fields["rsq"] = (
                (tested.mse(), tested.rsq()) if is_judged else (None, None)
            )
        fields["proximity"] = None
        if tested.proximity is not None:
            own, others = tested.labels, self.out_of_bag.labels
            fields["proximity"] = matrix_of(tested.proximity, own, own and others and own + others)
        return List.of(fields.values(), tuple(fields))

    @property
    def inbag(self) -> Matrix | None:
        """How often each row (down) was drawn for each tree (across)."""
        return None if self.draws is None else matrix_of(self.draws.T, self.out_of_bag.labels, None)

    @property
    def terms(self) -> ModelTerms | None:
        """The formula, with its predictors written out."""
        return terms_field(self.schema, zeroes_intercept=True)

    @property
    def na_action(self) -> Vector | None:
        """The positions of the rows that were dropped for their missing values."""
        return self.rows.omitted_field()

    def kept_trees(self) -> Trees:
        """The trees, for what cannot do without them."""
        if self.trees is None:
            raise ValueError("the forest has not kept its trees: fit it with keep_forest=True")
        return self.trees

    def _predicted(self, outcome: Outcome) -> RSeries:
        return response_series(outcome.predicted, outcome.index, self.classes, outcome.named)

    def _votes(self, outcome: Outcome, classes: Classes) -> RFrame:
        counts = outcome.vote_counts(as_shares=self.norm_votes)
        return votes_frame(counts, outcome.index, classes, outcome.named)

    def _loss_headings(self) -> tuple[str, ...]:
        return (*self.classes.levels, "MeanDecreaseAccuracy") if self.classes else ("%IncMSE",)

    def __str__(self) -> str:
        return forest_text(self.call, self.classes, self.mtry, self.out_of_bag, self.tested)

    def to_state(self) -> State:
        parts = ("trees", "rows", "out_of_bag", "tested")
        state = {name: (part := getattr(self, name)) and part.to_state() for name in parts}
        state |= {name: getattr(self, name) for name in _PLAIN}
        return super().to_state() | state | {"importances": dict(vars(self.importances))}

    @classmethod
    def from_state(cls, state: State) -> Self:
        shared = cls.shared_from(state)
        sizes = len(shared["schema"].predictors), len(state["units"])
        return cls(
            **shared,
            **{name: state[name] for name in _PLAIN},
            trees=state["trees"] and Trees.from_state(state["trees"], *sizes),
            rows=TrainingRows.from_state(state["rows"]),
            out_of_bag=Outcome.from_state(state["out_of_bag"]),
            tested=state["tested"] and Outcome.from_state(state["tested"]),
            importances=Importances(**state["importances"]),
        )


def require_forest(x: object, function: str) -> RandomForest:
    """`x`, which must be a forest."""
    if not isinstance(x, RandomForest):
        raise TypeError(f"{function}() needs a model from randomForest first, not {shown(x)}")
    return x


@summary.register(RandomForest)
def _summary(object: RandomForest) -> Table:
    """R has no summary of its own for a forest, and so describes it as a list."""
    omission = object.rows.na_action.removeprefix("na_")
    return fields_summary(object, {"votes": "matrix", "na.action": omission})
