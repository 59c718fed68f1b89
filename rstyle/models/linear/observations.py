"""The rows that a linear model is fitted to. Like R's, the model keeps them."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.among_columns import among_columns
from rstyle.formulas.contrasts import Contrasts
from rstyle.formulas.design import Design
from rstyle.formulas.frames import ModelFrame, assemble
from rstyle.formulas.outlines import (
    Outline,
    outline_of,
    without_dot,
    without_offsets,
)
from rstyle.formulas.schema import Schema, Variable
from rstyle.formulas.sources import Source
from rstyle.formulas.terms import formula_text, is_offset, sides_of
from rstyle.formulas.variables import Evaluated, evaluated, evaluation_of
from rstyle.language import tree
from rstyle.models.linear.coding import Choice, chosen_contrasts, contrasts_named
from rstyle.models.rows import TrainingRows
from rstyle.runtime.saving import State
from rstyle.values.cells import Cells, recoded
from rstyle.values.convert import frame_of
from rstyle.values.numerics.householder import Floats

GIVEN_OFFSET = "(offset)"


@dataclass(frozen=True, eq=False)
class Observations:
    """A model frame whose values are its own.

    Attributes:
        formula: The formula, with its dot written out.
        intercept: Whether it has one.
        schema: The response and the predictors.
        offset_schema: The offsets, as if they were predictors. That of ``offset=`` comes last.
        choices: The contrasts that the user chose, by the factor's name.
        response: Numbers, a factor's codes, or two columns of counts.
        predictors: The values of each.
        offsets: The values of each.
        weights: The prior weights, if any were given.
        rows: The rows' labels.
    """

    formula: str
    intercept: bool
    schema: Schema
    offset_schema: Schema
    choices: Mapping[str, Choice]
    response: NDArray[Any]
    predictors: list[NDArray[Any]]
    offsets: list[Floats]
    weights: Floats | None
    rows: TrainingRows

    def __len__(self) -> int:
        return len(self.rows.index)

    @property
    def outline(self) -> Outline:
        return outline_of(self.formula)

    @property
    def response_name(self) -> str:
        """The response as R heads it: a lone name has no backticks."""
        left, _ = sides_of(self.formula)
        return left.name if isinstance(left, tree.Name) else self.outline.response

    @cached_property
    def design(self) -> Design:
        contrasts: dict[str, Contrasts] = {}
        for variable in self.schema.predictors:
            if variable.name in self.choices:
                contrasts[variable.name] = contrasts_named(self.choices[variable.name], variable)
        return Design(self.schema, self.intercept, contrasts)

    @cached_property
    def offset(self) -> Floats | None:
        return functools.reduce(np.add, self.offsets) if self.offsets else None

    def equals(self, other: "Observations") -> bool:
        """Whether the same variables have the same values in both."""
        ours: list[Any] = [self.response, self.weights, self.offset, *self.predictors]
        theirs: list[Any] = [other.response, other.weights, other.offset, *other.predictors]
        return len(ours) == len(theirs) and all(map(np.array_equal, ours, theirs))

    def matrix(self) -> Floats:
        """A new design matrix."""
        return self.design.matrix(self.predictors, rows=len(self))

    def frame(self) -> pd.DataFrame:
        """R's model frame. A matrix in it is spread over columns."""
        columns = []
        if response := self.schema.response:
            for at, values in enumerate(np.atleast_2d(self.response.T), 1):
                suffix = str(at) if self.response.ndim == 2 else ""
                columns.append((self.response_name + suffix, _shown(response, values)))
        variables = (*self.schema.predictors, *self.offset_schema.predictors)
        pairs = zip(variables, [*self.predictors, *self.offsets], strict=True)
        columns += [(variable.name, _shown(variable, values)) for variable, values in pairs]
        if self.weights is not None:
            columns.append(("(weights)", self.weights))
        return frame_of([x for _, x in columns], [name for name, _ in columns], self.rows.index)

    def to_state(self) -> State:
        parts = ("schema", "offset_schema", "rows")
        state = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return state | {name: state[name].to_state() for name in parts}

    @classmethod
    def from_state(cls, state: State) -> Self:
        parts: State = {
            name: Schema.from_state(state[name]) for name in ("schema", "offset_schema")
        }
        parts["rows"] = TrainingRows.from_state(state["rows"])
        return cls(**state | parts)


def _shown(variable: Variable, values: NDArray[Any]) -> Any:
    if variable.kind == "factor":
        return pd.Categorical.from_codes(values, list(variable.levels), variable.ordered)
    return Cells(values, variable.kind).for_pandas()


def observations_of(
    formula: object,
    data: object,
    subset: object = None,
    weights: object = None,
    na_action: object = None,
    offset: object = None,
    contrasts: object = None,
    *,
    drops_levels: bool = True,
) -> Observations:
    """Evaluate a formula as `lm` does. With `drops_levels`, factors lose their unused levels."""
    terms, evaluation = evaluation_of(formula, data)
    left = evaluated(terms.response, evaluation) if terms.response else []
    response, further = next(iter(left), None), left[1:]
    offsets = [
        Evaluated(each.name, each.expression, functools.partial(_numbers, each.column))
        for node in filter(is_offset, terms.mentioned)
        for each in evaluated(node, evaluation)
    ]
    if (given := offset_values(offset, evaluation.source)) is not None:
        offsets.append(Evaluated(GIVEN_OFFSET, tree.variable(GIVEN_OFFSET), lambda _: given))
    subset, weights = among_columns(subset, data), among_columns(weights, data)
    action = "na_omit" if na_action is None else na_action
    frame = assemble(
        evaluation, without_offsets(terms), response, subset, weights, action, further + offsets
    )
    if drops_levels:
        frame = _with_used_levels(frame)
        frame.warn_of_identifiers()
    _check_levels(frame)
    counts, kept_offsets = frame.extras[: len(further)], frame.extras[len(further) :]
    responses = [] if frame.response is None else [frame.response.values]
    responses += [column.floats("the response") for _, column in counts]
    return Observations(
        formula=without_dot(formula_text(formula), evaluation.source.names),
        intercept=terms.intercept,
        schema=frame.schema,
        offset_schema=Schema(None, tuple(variable for variable, _ in kept_offsets), ()),
        choices=chosen_contrasts(contrasts, frame.schema),
        response=np.column_stack(responses) if counts else np.array(responses).ravel(),
        predictors=[column.values.copy() for column in frame.predictors],
        offsets=[np.array(column.values, np.float64) for _, column in kept_offsets],
        weights=None if frame.weights is None else np.array(frame.weights, np.float64),
        rows=TrainingRows.of(frame),
    )


def offset_values(offset: object, source: Source) -> Cells | None:
    """The argument ``offset=`` among the columns of `source`."""
    if (offset := among_columns(offset, source.table)) is None:
        return None
    column = source.column(offset) if isinstance(offset, str) else source.per_row(offset, "offset")
    return _numbers(column)


def _numbers(column: Cells, _: bool = False) -> Cells:
    return Cells(column.floats("an offset"), "double")


def _with_used_levels(frame: ModelFrame) -> ModelFrame:
    def used(variable: Any, column: Any) -> tuple[Any, Any]:
        if not variable or column.kind != "factor" or (is_used := column.level_counts() > 0).all():
            return variable, column
        levels = tuple(level for level, keep in zip(column.levels, is_used, strict=True) if keep)
        codes = recoded(column.values, is_used.cumsum() - 1)
        return replace(variable, levels=levels), Cells(codes, "factor", levels, column.ordered)

    variable, response = used(frame.schema.response, frame.response)
    pairs = list(map(used, frame.schema.predictors, frame.predictors))
    schema = replace(frame.schema, response=variable, predictors=tuple(pair[0] for pair in pairs))
    return replace(frame, schema=schema, response=response, predictors=[pair[1] for pair in pairs])


def _check_levels(frame: ModelFrame) -> None:
    for variable in frame.schema.predictors:
        if variable.kind == "factor" and len(variable.levels) < 2:
            raise ValueError(
                "contrasts can be applied only to factors with 2 or more levels, and "
                f"{variable.name!r} has one in these rows: leave it out"
            )
