"""The model frame: a formula's variables, evaluated on the rows that a model will use."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.among_columns import among_columns
from rstyle.formulas.evaluation import evaluate, with_learnt_constants
from rstyle.formulas.missing import NaAction, na_action_named, rows_to_drop
from rstyle.formulas.schema import Schema, Variable
from rstyle.formulas.sources import Source, source_of_table
from rstyle.formulas.terms import Terms, terms_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.tree import Name, Node
from rstyle.runtime.warnings import warn
from rstyle.values.bracket.series import index_axis
from rstyle.values.bracket.subscripts import positions_of
from rstyle.values.cells import NUMBER_KINDS, Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import flat_cells

# In fewer rows, a real factor may well have no value twice.
_FEWEST_ROWS_OF_AN_IDENTIFIER = 20


@dataclass(frozen=True)
class ModelFrame:
    """The training data of a fit. Text has become factors; logicals and dates keep their kind.

    Attributes:
        schema: What the model keeps, to read new data with.
        response: The response, if there is one.
        predictors: A column for each of the schema's. Their values may be views of the user's.
        weights: A weight for each row, if any were given.
        index: The labels of the rows.
        rows: Their positions in the user's data, from 0, or None if they are all, in order.
        omitted: The positions, from 0 and after `subset`, of the rows that `na_action` dropped.
        omitted_index: The labels of those.
        na_action: The action that did so.
    """

    schema: Schema
    response: Cells | None
    predictors: list[Cells]
    weights: NDArray[np.float64] | None
    index: pd.Index
    rows: NDArray[np.intp] | None
    omitted: NDArray[np.intp]
    omitted_index: pd.Index | None
    na_action: NaAction

    def __len__(self) -> int:
        return len(self.index)

    def refuse_interactions(self, model: str) -> None:
        """Raise if a term is an interaction, for the models that take none."""
        for term in self.schema.terms:
            if len(term) > 1:
                label = ":".join(self.schema.predictors[at].label for at in term)
                raise ValueError(f"{model} takes no interaction such as {label}: join terms with +")

    def refuse_infinities(self, *, in_predictors: bool) -> None:
        """Raise if the response, or if asked a predictor, has an infinite value."""
        checked = [(self.schema.response, self.response)]
        if in_predictors:
            checked += zip(self.schema.predictors, self.predictors, strict=True)
        for variable, column in checked:
            if variable and column and column.kind == "double" and np.isinf(column.values).any():
                row = self.index[np.isinf(column.values).argmax()]
                raise ValueError(
                    f"{variable.name!r} is infinite in row {row}: drop the row, or make it NA"
                )

    def warn_of_identifiers(self) -> None:
        """Name each factor that only tells the rows apart. Call this after checking the limits."""
        for variable, column in zip(self.schema.predictors, self.predictors, strict=True):
            if _is_identifier(variable, column):
                warn(
                    f"{variable.name!r} has another value in every row, so it can say nothing of "
                    f'new rows. If it is an identifier, leave it out: "y ~ . - {variable.label}"'
                )


def _is_identifier(variable: Variable, column: Cells) -> bool:
    if variable.ordered or len(variable.levels) < _FEWEST_ROWS_OF_AN_IDENTIFIER:
        return False
    counts = column.level_counts()
    return bool(counts.sum() >= _FEWEST_ROWS_OF_AN_IDENTIFIER and counts.max() == 1)


def model_frame(
    formula: object,
    data: object,
    *,
    subset: object = None,
    weights: object = None,
    na_action: object = "na_omit",
    needs_response: bool = True,
) -> ModelFrame:
    """Evaluate a formula on `data`. There is at least one predictor and one row, or it raises.

    Args:
        formula: Text such as ``"y ~ ."``.
        data: A DataFrame, or a dict of columns, or a matrix with column names.
        subset: The rows to use, as R's bracket takes them.
        weights: A number for each row of `data`, or the name of a column.
        na_action: A function such as `na_omit`, or its name.
        needs_response: Whether to refuse ``~ a + b``.
    """
    if data is None:
        raise TypeError("data is missing: a formula's variables are the columns of data")
    source = source_of_table(data, "data")
    terms = terms_of(formula, source.names)
    if terms.response is None and needs_response:
        raise ValueError('the formula needs a response left of the ~, as in "y ~ ."')
    response = None
    if terms.response is not None:
        response = _evaluated(terms.response, source)
    subset, weights = among_columns(subset, data), among_columns(weights, data)
    return _assemble(source, terms, response, subset, weights, na_action)


def frame_of_arrays(
    x: object, y: object = None, *, subset: object = None, na_action: object = "na_omit"
) -> ModelFrame:
    """The model frame of predictors `x` and a response `y`, which pair by position."""
    source = source_of_table(x, "x")
    predictors = tuple(map(tree.variable, source.names))
    terms = Terms(None, predictors, tuple((at,) for at in range(len(predictors))))
    response = None
    if y is not None:
        response = _Evaluated(
            "y", tree.variable("y"), functools.partial(_one_for_each_row, y, "y", source)
        )
    frame = _assemble(source, terms, response, among_columns(subset, None), None, na_action)
    schema = replace(frame.schema, matching="name if any" if source.named else "position")
    return replace(frame, schema=schema)


class _Evaluated:
    """A variable's values in all the rows. `read` takes whether to give text as a factor."""

    def __init__(self, name: str, expression: Node, read: Callable[[bool], Cells]) -> None:
        self.name, self.expression, self._read = name, expression, read
        self.column = read(True)

    def in_rows(self, rows: NDArray[np.intp] | None) -> tuple[Variable, Cells]:
        column = _take(self.column, rows)
        if rows is not None and column.kind == "factor":
            # A factor keeps its unused levels, but text has only those of the rows that are left.
            column = self._read(False).take(rows).as_factor()
        variable = Variable(self.name, self.expression, column.kind, column.levels, column.ordered)
        return variable, column


def _evaluated(node: Node, source: Source) -> _Evaluated:
    name = node.name if isinstance(node, Name) else deparse(node)
    while not isinstance(node, Name) and name in source:
        name = f"I({name})"  # A column that is really called log(x) keeps that name to itself.
    learnt = with_learnt_constants(node, source)
    return _Evaluated(name, learnt, lambda factor: evaluate(learnt, source, text_as_factor=factor))


def _assemble(
    source: Source,
    terms: Terms,
    response: _Evaluated | None,
    subset: object,
    weights: object,
    na_action: object,
) -> ModelFrame:
    action = na_action_named(na_action)
    predictors = [_evaluated(node, source) for node in terms.predictors]
    removed = [_evaluated(node, source) for node in terms.removed]
    if not predictors:
        raise ValueError(f"there is no predictor: the model needs a column of {source.role} to use")
    if not len(source.index):
        raise ValueError(f"{source.role} has no rows")
    weight_column = _weights(weights, source)

    rows = None if subset is None else _subset_rows(subset, source.index)
    dropped = rows_to_drop(
        action,
        (response.name, _take(response.column, rows)) if response else None,
        [(each.name, _take(each.column, rows)) for each in predictors + removed],
        None if weight_column is None else _take(weight_column, rows),
    )
    omitted, omitted_index = np.empty(0, dtype=np.intp), None
    if dropped is not None:
        if dropped.all():
            raise ValueError(_nothing_left(source, [response, *predictors, *removed], rows))
        omitted = np.flatnonzero(dropped)
        omitted_index = source.index[omitted if rows is None else rows[omitted]]
        rows = np.flatnonzero(~dropped) if rows is None else rows[~dropped]

    response_variable, response_column = response.in_rows(rows) if response else (None, None)
    variables, columns = zip(*(each.in_rows(rows) for each in predictors), strict=True)
    return ModelFrame(
        schema=Schema(response_variable, variables, terms.terms),
        response=response_column,
        predictors=list(columns),
        weights=None if weight_column is None else _take(weight_column, rows).values,
        index=source.index if rows is None else source.index[rows],
        rows=rows,
        omitted=omitted,
        omitted_index=omitted_index,
        na_action=action,
    )


def _take(column: Cells, rows: NDArray[np.intp] | None) -> Cells:
    return column if rows is None else column.take(rows)


def _subset_rows(subset: object, index: pd.Index) -> NDArray[np.intp]:
    if isinstance(subset, str):
        raise TypeError('subset must be a mask or positions, such as d["x"] > 1, not text')
    if not isinstance(subset, slice) and (cells := flat_cells(subset, "subset")).kind == "logical":
        # In R a missing value gives a row of NAs, which is then dropped.
        subset = cells.values == 1
    try:
        rows = positions_of(subset, index_axis(index, "row"))
    except (IndexError, ValueError) as error:
        raise type(error)(f"subset: {error}") from None
    if not len(rows):
        raise ValueError("subset selects no rows")
    return rows


def _one_for_each_row(vector: object, name: str, source: Source, text_as_factor: bool) -> Cells:
    column = as_column(vector, name, text_as_factor=text_as_factor)
    if len(column) != len(source.index):
        raise ValueError(
            f"{name} has {len(column)} values, but {source.role} has {len(source.index)} rows"
        )
    return column


def _weights(weights: object, source: Source) -> Cells | None:
    if weights is None:
        return None
    if isinstance(weights, str):
        column = source.column(weights)
    else:
        column = _one_for_each_row(weights, "weights", source, False)
    if column.kind not in NUMBER_KINDS:
        raise TypeError(f"weights must be numbers, not of R's type {column.kind}")
    return column


def _nothing_left(
    source: Source, variables: Sequence[_Evaluated | None], rows: NDArray[np.intp] | None
) -> str:
    counts = {each.name: _take(each.column, rows).missing().sum() for each in variables if each}
    worst = max(counts, key=counts.__getitem__)
    return (
        f"no rows of {source.role} are left once those with missing values are dropped: "
        f"{worst!r} is missing in {counts[worst]} of them"
    )
