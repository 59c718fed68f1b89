"""The model frame: a formula's variables, evaluated on the rows that a model will use."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.formulas.among_columns import among_columns
from rstyle.formulas.evaluation import Evaluation
from rstyle.formulas.missing import NaAction, na_action_named, rows_to_drop
from rstyle.formulas.schema import Schema, Variable
from rstyle.formulas.sources import Source, source_of_table
from rstyle.formulas.terms import Terms, is_offset
from rstyle.formulas.variables import Evaluated, evaluated, evaluation_of
from rstyle.language import tree
from rstyle.runtime.limits import FORMULA_TERMS
from rstyle.runtime.warnings import warn
from rstyle.values.bracket.series import index_axis
from rstyle.values.bracket.subscripts import positions_of
from rstyle.values.cells import NUMBER_KINDS, Cells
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
        is_text: Says whether the predictor at a position was text before it became a factor.
        extras: The same rows of the further variables that `assemble` was given.
    """

    schema: Schema
    response: Cells | None
    predictors: Sequence[Cells]
    weights: NDArray[np.float64] | None
    index: pd.Index
    rows: NDArray[np.intp] | None
    omitted: NDArray[np.intp]
    omitted_index: pd.Index | None
    na_action: NaAction
    is_text: Callable[[int], bool]
    extras: Sequence[tuple[Variable, Cells]] = ()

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
        for variable, column in self._columns(in_predictors):
            if column.kind == "double" and np.isinf(column.values).any():
                row = self.index[np.isinf(column.values).argmax()]
                raise ValueError(
                    f"{variable.name!r} is infinite in row {row}: drop the row, or make it NA"
                )

    def refuse_missing(self, advice: str, *, in_predictors: bool) -> None:
        """Raise if the response, or if asked a predictor, has a missing value."""
        for variable, column in self._columns(in_predictors):
            if column.missing().any():
                role = "the response " if variable is self.schema.response else ""
                raise ValueError(f"{role}{variable.name!r} has missing values: {advice}")

    def _columns(self, with_predictors: bool) -> Iterator[tuple[Variable, Cells]]:
        if self.schema.response is not None and self.response is not None:
            yield self.schema.response, self.response
        if with_predictors:
            yield from zip(self.schema.predictors, self.predictors, strict=True)

    def warn_of_identifiers(self) -> None:
        """Name each factor that only tells the rows apart. Call this after checking the limits."""
        for at, variable in enumerate(self.schema.predictors):
            if variable.levels and _is_identifier(variable, self.predictors[at]):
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
    needs_predictor: bool = True,
) -> ModelFrame:
    """Evaluate a formula on `data`. There is at least one row, or it raises.

    Args:
        formula: Text such as ``"y ~ ."``.
        data: A DataFrame, or a dict of columns, or a matrix with column names, or None.
        subset: The rows to use, as R's bracket takes them, or an expression among the columns.
        weights: A number for each row of `data`, the name of a column, or such an expression.
        na_action: A function such as `na_omit`, or its name.
        needs_response: Whether to refuse ``~ a + b``.
        needs_predictor: Whether to refuse ``y ~ 1``.
    """
    terms, evaluation = evaluation_of(formula, data)
    if terms.response is None and needs_response:
        raise ValueError('the formula needs a response left of the ~, as in "y ~ ."')
    response, *others = evaluated(terms.response, evaluation) if terms.response else [None]
    if others:
        raise ValueError(f"the response must be one column, and not {1 + len(others)}")
    subset, weights = among_columns(subset, data), among_columns(weights, data)
    if terms.predictors or needs_predictor:
        terms = _of_predictors(terms)
    return assemble(evaluation, terms, response, subset, weights, na_action)


def frame_of_arrays(
    x: object, y: object = None, *, subset: object = None, na_action: object = "na_omit"
) -> ModelFrame:
    """The model frame of predictors `x` and a response `y`, which pair by position."""
    source = source_of_table(x, "x")
    predictors = tuple(map(tree.variable, source.names))
    terms = Terms(None, predictors, tuple((at,) for at in range(len(predictors))))
    response = None
    if y is not None:
        response = Evaluated("y", tree.variable("y"), functools.partial(source.per_row, y, "y"))
    subset = among_columns(subset, None)
    frame = assemble(Evaluation(source), _of_predictors(terms), response, subset, None, na_action)
    schema = replace(frame.schema, matching="name if any" if source.named else "position")
    return replace(frame, schema=schema)


def _of_predictors(terms: Terms) -> Terms:
    if not terms.predictors:
        raise ValueError("there is no predictor: the model needs a column or a variable to use")
    if any(map(is_offset, terms.mentioned)):
        raise NotImplementedError("only lm and glm take an offset()")
    return terms


def _spread_terms(terms: Terms, widths: list[int]) -> tuple[tuple[int, ...], ...]:
    """The terms over the columns of variables of those widths. The first changes fastest."""
    if sum(widths) == len(widths):
        return terms.terms
    FORMULA_TERMS.check(sum(math.prod(widths[v] for v in t) for t in terms.terms), "the formula")
    starts = [0, *itertools.accumulate(widths)]
    return tuple(
        columns[::-1]
        for term in terms.terms
        for columns in itertools.product(*(range(starts[v], starts[v + 1]) for v in term[::-1]))
    )


def assemble(
    evaluation: Evaluation,
    terms: Terms,
    response: Evaluated | None,
    subset: object,
    weights: object,
    na_action: object,
    extras: Sequence[Evaluated] = (),
) -> ModelFrame:
    """The model frame of these terms, if any. `extras`, such as offsets, share its rows."""
    action, source = na_action_named(na_action), evaluation.source
    spread = [evaluated(node, evaluation) for node in terms.predictors]
    predictors = list(itertools.chain(*spread))
    removed = [each for node in terms.removed for each in evaluated(node, evaluation)]
    removed += extras
    if not len(source.index):
        raise ValueError(f"{source.role} has no rows")
    weight_column = _weights(weights, source)

    rows = None if subset is None else subset_rows(subset, source.index)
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
    kept = [each.in_rows(rows) for each in predictors]
    variables = tuple(variable for variable, _ in kept)
    spread_terms = _spread_terms(terms, list(map(len, spread)))
    return ModelFrame(
        schema=Schema(response_variable, variables, spread_terms, leaves_out=bool(terms.removed)),
        response=response_column,
        predictors=[column for _, column in kept],
        weights=None if weight_column is None else _take(weight_column, rows).values,
        index=source.index if rows is None else source.index[rows],
        rows=rows,
        omitted=omitted,
        omitted_index=omitted_index,
        na_action=action,
        extras=[each.in_rows(rows) for each in extras],
        is_text=lambda at: predictors[at].is_text(),
    )


def _take(column: Cells, rows: NDArray[np.intp] | None) -> Cells:
    return column if rows is None else column.take(rows)


def subset_rows(subset: object, index: pd.Index) -> NDArray[np.intp]:
    """The positions, from 0, of the rows that a formula's `subset` selects."""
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


def _weights(weights: object, source: Source) -> Cells | None:
    if weights is None:
        return None
    is_name = isinstance(weights, str)
    column = source.column(str(weights)) if is_name else source.per_row(weights, "weights")
    if column.kind not in NUMBER_KINDS:
        raise TypeError(f"weights must be numbers, not of R's type {column.kind}")
    return column


def _nothing_left(
    source: Source, variables: Sequence[Evaluated | None], rows: NDArray[np.intp] | None
) -> str:
    counts = {each.name: _take(each.column, rows).missing().sum() for each in variables if each}
    worst = max(counts, key=counts.__getitem__)
    return (
        f"no rows of {source.role} are left once those with missing values are dropped: "
        f"{worst!r} is missing in {counts[worst]} of them"
    )
