"""What a model remembers of its variables, and how that is replayed on new data."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.evaluation import PREDEFINED, Evaluation
from rstyle.formulas.replay import saved_expression, saved_text
from rstyle.formulas.sources import Source, source_of_table
from rstyle.language.deparsing import deparse
from rstyle.language.tree import Argument, Index, Name, Node, Number, variables_in
from rstyle.runtime.arguments import shown
from rstyle.runtime.saving import State
from rstyle.runtime.warnings import warn
from rstyle.values.cells import Cells, Kind, recoded

Unseen = Literal["raise", "skip"]

LOGICAL_LEVELS = ("FALSE", "TRUE")
_HOLDS = {"factor": "text", "date": "dates", "logical": "True/False"}


@dataclass(frozen=True)
class Variable:
    """One column of a model frame.

    Attributes:
        name: What R calls it in a tree or in naive Bayes' tables: ``b c``, ``log(x)``.
        expression: How to compute it, with anything learnt from the training data filled in.
        kind: R's type, which is never "character": text has become a factor.
        levels: A factor's levels.
        ordered: Whether a factor is ordered.
    """

    name: str
    expression: Node = field(compare=False)
    kind: Kind
    levels: tuple[str, ...] = ()
    ordered: bool = False

    @property
    def label(self) -> str:
        """What R calls it in a formula or a design matrix, with backticks where it needs them."""
        return deparse(self.expression) if isinstance(self.expression, Name) else self.name

    @property
    def coded_levels(self) -> tuple[str, ...]:
        """A factor's levels, or both of a logical's, even if only one occurs."""
        return LOGICAL_LEVELS if self.kind == "logical" else self.levels

    @property
    def continues_matrix(self) -> bool:
        """Whether it is a column after the first of a term such as ``poly(x, 3)``."""
        return self._place_in_matrix()[1] != 1

    @property
    def term_label(self) -> str:
        """Its `label` or, for a column of a term such as ``poly(x, 3)``, that of the whole."""
        if (matrix := self._place_in_matrix()[0]) is None:
            return self.label
        # A call holds what it has learnt, and only the name has it as it was written.
        return self.name[: self.name.rindex(")") + 1] if ")" in self.name else deparse(matrix)

    def _place_in_matrix(self) -> tuple[Node | None, object]:
        match self.expression:
            # The user's own m[, 2] is named after its brackets.
            case Index(target=matrix, arguments=[_, Argument(value=Number(value=number))]):
                if not self.name.rstrip(")").endswith("]"):
                    return matrix, number
        return None, 1

    def encode(self, column: Cells, role: str, unseen: Unseen = "raise") -> NDArray[Any]:
        """New values in the form that the training values had: codes, or else floats."""
        if self.kind == "factor":
            return self._codes(column.as_factor(), self.levels, role, unseen)
        if column.kind == self.kind or {column.kind, self.kind} == {"integer", "double"}:
            return column.values
        if column.missing().all():
            return np.full(len(column), np.nan)
        if self.kind == "logical" and column.kind != "date":
            codes = self._codes(column.as_factor(), LOGICAL_LEVELS, role, unseen)
            return np.where(codes < 0, np.nan, codes)
        if column.kind == "logical" and self.kind != "date":
            return column.values
        example = column.texts()[~column.missing()][0]
        raise TypeError(
            f"column {self.name!r} of {role} holds {_HOLDS.get(column.kind, 'numbers')} (such as "
            f"{example!r}), but the model was fitted on {_HOLDS.get(self.kind, 'numbers')}: "
            f"convert it, with pd.to_{'datetime' if self.kind == 'date' else 'numeric'} say"
        )

    def _codes(
        self, factor: Cells, levels: tuple[str, ...], role: str, unseen: Unseen
    ) -> NDArray[np.int32]:
        if factor.levels == levels:
            return factor.values
        known = _codes_by_spelling(levels)
        translation = [
            known.get(label, known.get(category, -1))
            for label, category in zip(factor.levels, factor.categories, strict=True)
        ]
        codes = recoded(factor.values, translation)
        if -1 in translation:
            lost = np.unique(factor.values[(codes < 0) & ~factor.missing()])
            self._report_unseen([factor.levels[code] for code in lost], levels, role, unseen)
        return codes

    def _report_unseen(
        self, labels: list[str], levels: tuple[str, ...], role: str, unseen: Unseen
    ) -> None:
        if not labels:
            return
        problem = (
            f"column {self.name!r} of {role} has levels that the model has not seen, "
            f"{shown(labels)}; it knows {shown(list(levels))}"
        )
        if unseen == "raise":
            raise ValueError(problem)
        warn(f"{problem}. They count as missing")


def _codes_by_spelling(levels: tuple[str, ...]) -> dict[object, int]:
    """Each level by its label, and by its number: 100000 and 1e+05 are one, as are 1 and TRUE."""
    codes: dict[object, int] = {}
    for code, label in enumerate(levels):
        try:
            number = float(LOGICAL_LEVELS.index(label) if label in LOGICAL_LEVELS else label)
        except ValueError:
            continue
        codes[number] = -1 if number in codes else code  # "01" beside "1" makes 1.0 ambiguous.
    return codes | {label: code for code, label in enumerate(levels)}


@dataclass(frozen=True)
class Schema:
    """A fitted model's variables and terms.

    Attributes:
        response: The response, if there is one.
        predictors: The variables that the terms use, in the terms' order.
        terms: Each term's variables, as positions in `predictors`.
        matching: How new data's columns are found. A model fitted on `x` and `y` accepts a
            matrix without column names, and if `x` had none it has only position to go by.
        leaves_out: Whether the formula takes a variable out, as ``. - id`` does. It is not saved.
    """

    response: Variable | None
    predictors: tuple[Variable, ...]
    terms: tuple[tuple[int, ...], ...]
    matching: Literal["name", "name if any", "position"] = "name"
    leaves_out: bool = field(default=False, compare=False)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The predictors' names."""
        return tuple(variable.name for variable in self.predictors)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns that they are computed from."""
        nodes = (node for each in self.predictors for node in variables_in(each.expression))
        # Format 1 has R's own pi and T unquoted.
        return tuple(dict.fromkeys(n.name for n in nodes if n.quoted or n.name not in PREDEFINED))

    @cached_property
    def _unchanging(self) -> list[str]:
        """The predictors that would have the training rows' values, whatever the new data."""
        return [each.name for each in self.predictors if not any(variables_in(each.expression))]

    def encode(
        self, newdata: object, unseen: Unseen = "raise"
    ) -> tuple[list[NDArray[Any]], pd.Index]:
        """Each predictor's values in `newdata`, and the index of its rows. No row is dropped.

        A factor gives int32 codes of the training levels, -1 where missing, and anything else
        float64. The arrays may be strided or read-only views of the user's data. With
        ``unseen="skip"`` a new level counts as missing, with a warning.
        """
        source = self.source_of(newdata)
        if self._unchanging:
            raise ValueError(
                f"the predictor {self._unchanging[0]!r} uses no column, so {source.role} cannot "
                "give its values: make it a column of the data"
            )
        evaluation = Evaluation(source)
        columns = [
            variable.encode(evaluation.column(variable.expression), source.role, unseen)
            for variable in self.predictors
        ]
        return columns, source.index

    def source_of(self, newdata: object) -> Source:
        """`newdata` with its columns under the names that the model knows."""
        if isinstance(newdata, pd.Series) and self.names[0] in newdata.index:
            newdata = newdata.to_frame().T  # One row, as `.iloc[0]` gives it.
        source = source_of_table(newdata, "newdata")
        if self.matching == "position" or (self.matching == "name if any" and not source.named):
            return source.renamed(self.names)
        return source

    def to_state(self) -> State:
        """Plain data, for a saved model."""
        return {
            "response": self.response and _variable_state(self.response),
            "predictors": [_variable_state(variable) for variable in self.predictors],
            "terms": self.terms,
            "matching": self.matching,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The schema that `to_state` described."""
        response = state["response"] and _variable_from(state["response"])
        predictors = tuple(map(_variable_from, state["predictors"]))
        return cls(response, predictors, state["terms"], state["matching"])


def _variable_state(variable: Variable) -> State:
    return vars(variable) | {"expression": saved_text(variable.expression)}


def _variable_from(state: State) -> Variable:
    fields: State = state | {"expression": saved_expression(state["expression"])}
    return Variable(**fields)
