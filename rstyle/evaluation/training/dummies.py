"""`dummyVars` and `class2ind`: factors as columns of 0 and 1."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.printable import Printable
from rstyle.formulas.contrasts import Contrasts
from rstyle.formulas.design import Design
from rstyle.formulas.frames import model_frame
from rstyle.formulas.missing import na_action_named, rows_to_drop
from rstyle.formulas.schema import LOGICAL_LEVELS, Schema
from rstyle.formulas.sources import source_of_table
from rstyle.formulas.terms import terms_of
from rstyle.formulas.text import as_formula
from rstyle.language.tree import variables_in
from rstyle.models.generics import predict_method
from rstyle.models.predictions import row_matrix
from rstyle.runtime.arguments import lone_item, one_flag, shown, suggests_arguments
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.runtime.saving import Saveable, State
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import text_vector
from rstyle.values.labelled import RFrame
from rstyle.values.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class DummyVars(Record, Printable, Saveable, kind="dummyVars"):
    """The result of `dummyVars`, which `predict` applies.

    Attributes:
        form: The formula.
        columns: The columns that it uses.
        factors: Those of them that are factors.
    """

    FIELDS = ("form", "vars", "facVars", "sep", "levelsOnly", "fullRank")
    r_classes = ("dummyVars",)

    form: str
    columns: list[str]
    factors: list[str]
    sep: str | None
    levelsOnly: bool
    fullRank: bool
    schema: Schema
    intercept: bool

    vars = property(lambda self: text_vector(tuple(self.columns)), doc="R's name for `columns`.")
    facVars = property(lambda self: text_vector(tuple(self.factors) or None), doc="For `factors`.")

    def __str__(self) -> str:
        lines = ["Dummy Variable Object\n", f"Formula: {self.form}"]
        lines.append(f"{len(self.columns)} variables, {len(self.factors)} factors")
        if self.levelsOnly:
            lines.append("Factor variable names will be removed")
        elif self.sep is not None:
            lines.append(f"Variables and levels will be separated by '{self.sep}'")
        lines.append(f"A {'' if self.fullRank else 'less than '}full rank encoding is used")
        return "\n".join(lines)

    def to_state(self) -> State:
        return vars(self) | {"schema": self.schema.to_state()}

    @classmethod
    def from_state(cls, state: State) -> Self:
        fields: State = state | {"schema": Schema.from_state(state["schema"])}
        return cls(**fields)


@declare("caret")
def dummyVars(
    formula: str, data: Any, sep: str | None = ".", levelsOnly: bool = False, fullRank: bool = False
) -> DummyVars:
    """Learn a column of 0 and 1 for each level of each factor. `predict` makes the matrix.

    Args:
        formula: The terms to keep, such as ``"~ ."``. A response is left out.
        data: A DataFrame.
        sep: What stands between a factor's name and its level.
        levelsOnly: Whether to name the columns by the levels alone.
        fullRank: Whether to leave out each factor's first level, as a linear model does.

    Examples:
        >>> cats = data("cats")
        >>> rprint(head(predict(dummyVars("Hwt ~ .", cats), cats), 2))
          Sex.F Sex.M Bwt
        1     1     0   2
        2     1     0   2
    """
    schema = model_frame(formula, data, na_action="na_pass", needs_response=False).schema
    source = source_of_table(data, "data")
    terms = terms_of(formula, source.names)
    nodes = filter(None, (terms.response, *terms.mentioned))
    names = list(dict.fromkeys(each.name for node in nodes for each in variables_in(node)))
    return DummyVars(
        form=str.__str__(str(as_formula(formula))),
        columns=names,
        factors=[x for x in names if x in source and source.column(x).kind == "factor"],
        sep=None if sep is None else str(lone_item(sep)),
        levelsOnly=one_flag(levelsOnly, "levelsOnly"),
        fullRank=one_flag(fullRank, "fullRank"),
        schema=schema,
        intercept=terms.intercept,
    )


@predict_method.register(DummyVars)
@suggests_arguments
def _predict(object: DummyVars, newdata: Any = None, na_action: object = "na_pass") -> RFrame:
    """The matrix of the terms' columns."""
    variables, every_level = object.schema.predictors, {}
    renamed: dict[str, str] = {}
    for variable in variables:
        levels = LOGICAL_LEVELS if variable.kind == "logical" else variable.levels
        if levels and not (object.fullRank or variable.ordered):
            every_level[variable.name] = Contrasts(np.eye(len(levels)), levels)
        if variable.name in object.factors and variable.label == variable.name:
            prefix = "" if object.levelsOnly else variable.name + (object.sep or "")
            renamed |= {variable.name + level: prefix + level for level in levels}
    design, terms = Design(object.schema, object.intercept, every_level), int(object.intercept)
    columns, index = object.schema.encode(newdata)
    values = design.matrix(columns)[:, terms:]
    cells = [(each.name, Cells(x, each.kind)) for each, x in zip(variables, columns, strict=True)]
    if (dropped := rows_to_drop(na_action_named(na_action), None, cells, None)) is not None:
        values, index = values[~dropped], index[~dropped]
    return row_matrix(values, index, [renamed.get(name, name) for name in design.names[terms:]])


@declare("caret")
def class2ind(x: Any, drop2nd: bool = False) -> Matrix | Vector:
    """A column of 0 and 1 for each level of a factor. As in R, a missing value has no row.

    Args:
        x: A factor.
        drop2nd: Whether two levels give only the first one's column, as a vector.

    Examples:
        >>> class2ind(factor(c("u", "v")))
          u v
        1 1 0
        2 0 1
    """
    classes = as_column(x, "x")
    if classes.kind != "factor":
        raise TypeError(f"x must be a factor, not {shown(x)}")
    known, count = np.flatnonzero(~classes.missing()), len(classes.levels)
    DESIGN_CELLS.check(len(known) * count, "the result")
    values = np.equal.outer(classes.values[known], np.arange(count)).astype(np.float64)
    rows = [str(at + 1) for at in known]
    if one_flag(drop2nd, "drop2nd") and count == 2:
        return Vector(values[:, 0], rows)
    return Matrix(values, rows, classes.levels)
