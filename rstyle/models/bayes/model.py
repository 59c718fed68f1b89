"""The fitted naive Bayes classifier, and its printout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.display.summaries import summary
from rstyle.display.summaries.frames import list_summary
from rstyle.formulas.schema import Schema, Variable
from rstyle.models.bayes.predictors import is_numeric
from rstyle.models.model import Model
from rstyle.models.predictions import Classes
from rstyle.runtime.saving import State
from rstyle.values.arrays import Matrix, Table, Vector
from rstyle.values.cells import Cells, Kind
from rstyle.values.convert import as_array
from rstyle.values.lists import List, stored


@dataclass(eq=False, repr=False, kw_only=True)
class NaiveBayes(Model, kind="naiveBayes"):
    """A model from `naiveBayes`. As in R, `predict` follows any change to its two tables.

    Attributes:
        apriori: How many rows each class has.
        tables: For each predictor, a row for each class: its mean and standard deviation, or its
            probability of each level.

    Examples:
        >>> model = naiveBayes("Species ~ .", data("iris"))
        >>> model.tables["Petal.Width"]
                    Petal.Width
        Y             [,1]      [,2]
          setosa     0.246 0.1053856
          versicolor 1.326 0.1977527
          virginica  2.026 0.2746501
    """

    PREDICTS_INCOMPLETE_ROWS = True
    FIELDS = ("apriori", "tables", "levels", "isnumeric", "call")
    CHANGEABLE = ("apriori", "tables")
    r_classes = ("naiveBayes",)

    apriori: Table
    tables: List
    classes: Classes
    heading: str

    @classmethod
    def of(
        cls,
        counts: NDArray[Any],
        tables: Sequence[NDArray[np.float64]],
        call: str | None,
        schema: Schema,
        classes: Classes,
        heading: str,
    ) -> Self:
        """The model with the classes' `counts` and the predictors' `tables`.

        `heading` is what its tables call the response. `call`, `schema` and `classes` are those of
        any `Model`.
        """
        labelled = [
            _labelled(table, variable, classes, heading)
            for variable, table in zip(schema.predictors, tables, strict=True)
        ]
        kind: Kind = "double" if counts.dtype.kind == "f" else "integer"
        apriori = Table.of(Cells(counts.copy(), kind), (classes.levels,), (heading,))
        return cls(
            call=call,
            schema=schema,
            classes=classes,
            apriori=apriori,
            tables=List.of(labelled, schema.names),
            heading=heading,
        )

    def __copy__(self) -> Self:
        return replace(self, apriori=stored(self.apriori), tables=stored(self.tables))

    @property
    def levels(self) -> Vector:
        """The classes."""
        return Vector(self.classes.levels)

    @property
    def isnumeric(self) -> Vector:
        """For each predictor, whether it has a normal density."""
        return Vector(list(map(is_numeric, self.schema.predictors)), self.schema.names)

    def class_counts(self) -> NDArray[Any]:
        """The numbers of `apriori`, which the user may have replaced with priors of their own."""
        counts = as_array(self.apriori).values
        if counts.shape != (len(self.classes.levels),) or not (counts.min() >= 0 < counts.sum()):
            raise ValueError("the model's apriori must have a count or share for each class")
        return counts

    def table_values(self) -> list[NDArray[np.float64]]:
        """The numbers of `tables`, in the order of the predictors."""
        by_name = dict(self.tables.items())
        tables = [np.asarray(as_array(by_name[name]).values, float) for name in self.schema.names]
        for variable, table in zip(self.schema.predictors, tables, strict=True):
            shape = (
                len(self.classes.levels),
                2 if is_numeric(variable) else len(variable.coded_levels),
            )
            if table.shape != shape:
                raise ValueError(
                    f"the model's table of {variable.name!r} must have the shape {shape}"
                )
        return tables

    def __str__(self) -> str:
        counts = self.class_counts()
        priors = Table(counts / counts.sum(), [self.classes.levels], [self.heading])
        return "\n".join(
            [
                "\nNaive Bayes Classifier for Discrete Predictors\n",
                *([] if self.call is None else [f"Call:\n{self.call}\n"]),
                f"A-priori probabilities:\n{priors}\n",
                "Conditional probabilities:",
                *(f"{table}\n" for table in self.tables.values()),
            ]
        )

    def to_state(self) -> State:
        own = {"counts": self.class_counts(), "tables": self.table_values()}
        return super().to_state() | own | {"heading": self.heading}

    @classmethod
    def from_state(cls, state: State) -> Self:
        shared = cls.shared_from(state)
        return cls.of(state["counts"], state["tables"], heading=state["heading"], **shared)


def _labelled(
    values: NDArray[np.float64], variable: Variable, classes: Classes, heading: str
) -> Matrix | Table:
    cells, headings = Cells(values, "double"), (heading, variable.name)
    if is_numeric(variable):
        return Matrix.of(cells, (classes.levels, None), headings)
    return Table.of(cells, (classes.levels, variable.coded_levels), headings)


@summary.register(NaiveBayes)
def _summary(object: NaiveBayes) -> Table:
    """R has no summary of its own for this model, and so describes it as a list."""
    fields = {name: getattr(object, name) for name in ("apriori", "tables", "levels", "isnumeric")}
    if object.call is None:
        return list_summary(fields)
    # A call's length counts the function and its arguments.
    described = list_summary(fields | {"call": [None] * (3 + ("laplace = " in object.call))})
    described[-1, -1] = "call"
    return described
