"""A table of many dimensions, laid out in rows and columns."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.base.coercion import as_matrix
from rstyle.base.margins import margin_axes
from rstyle.base.tables import margin_table, table
from rstyle.base.tags import named, tagged_arguments
from rstyle.conventions import method_of
from rstyle.declarations import declare
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.text import pad_all
from rstyle.language import tree
from rstyle.language.calls import variable_names
from rstyle.language.parser import parse_formula
from rstyle.values.arrays import Matrix, RArray, Table, Vector
from rstyle.values.convert import is_data_frame
from rstyle.values.lists import List


class _FlatTable(Matrix):
    """The counts, with the variables of their rows and columns as attributes."""

    r_classes = ("ftable",)

    def __str__(self) -> str:
        return self.to_text()

    def as_table(self) -> Table:
        """The table that it lays out, for `as_table` and `as_data_frame`."""
        down, across = self.attributes["row.vars"].items(), self.attributes["col.vars"].items()
        cells = self.cells.shaped(tuple(len(labels) for _, labels in [*down[::-1], *across[::-1]]))
        axes = [*range(len(down))[::-1], *range(len(down), len(down + across))[::-1]]
        headings, labels = zip(*down, *across, strict=True)
        return Table(cells.with_values(cells.values.transpose(axes)), labels, headings)

    def to_text(self, digits: int | None = None) -> str:
        down, across = self.attributes["row.vars"], self.attributes["col.vars"]
        rows, width = self.shape
        stubs = [
            [""] * len(across) + [name, *labels]
            for name, labels in zip(down.keys(), _spread(down, rows), strict=True)
        ]
        stubs.append([*across.keys(), *[""] * (rows + 1)])
        counts = np.reshape(format_numbers(self.cells.flat().printable(), digits), (width, rows))
        heads = _spread(across, width)
        body = [[*(labels[at] for labels in heads), "", *counts[at]] for at in range(width)]
        columns = [*map(pad_all, stubs), *(pad_all(each, justify="right") for each in body)]
        return "\n".join(map(" ".join, zip(*columns, strict=True)))


@method_of(as_matrix, _FlatTable)
def _as_matrix(x: _FlatTable) -> Matrix:
    """The labels and the names of each side's variables are joined by "_"."""
    sides = x.attributes["row.vars"], x.attributes["col.vars"]
    labels = (tuple(map("_".join, itertools.product(*side))) for side in sides)
    return Matrix.of(x.copy().cells, tuple(labels), tuple("_".join(side.keys()) for side in sides))


@declare("stats", quotes=True, lacks=("exclude", "useNA", "dnn", "subset", "na.action"))
def ftable(
    *vectors: Any, row_vars: object = None, col_vars: object = None, data: Any = None, **named: Any
) -> Matrix:
    """A table of counts with several variables down its rows, and the last across its columns.

    Args:
        *vectors: A table, or what `table` counts, or a formula such as ``"a ~ b + c"`` with the
            columns' variables on its left.
        row_vars: The names or positions of the variables for the rows.
        col_vars: Those for the columns. A variable that is in neither is summed over.
        data: The formula's table or data frame.
        **named: More vectors to count, with their headings.

    Examples:
        >>> ftable("Survived ~ Sex", data("Titanic"))
               Survived   No  Yes
        Sex
        Male            1364  367
        Female           126  344
    """
    given = tagged_arguments(vectors, named, variable_names("ftable", len(vectors)))
    first: Any = given[0][1] if given else None
    if isinstance(first, str):
        col_vars, row_vars = _sides(first)
        first = vectors[1] if len(vectors) > 1 else data
        given = [("", first[[*row_vars, *col_vars]] if is_data_frame(first) else first)]
    is_counted = isinstance(first, RArray) and not isinstance(first, Vector)
    counts: Any = first if is_counted else _counted(given)
    every = range(counts.ndim)
    down = None if row_vars is None else margin_axes(counts, row_vars, "row_vars")
    if col_vars is not None:
        across = margin_axes(counts, col_vars, "col_vars")
    else:
        across = [every[-1]] if down is None else [axis for axis in every if axis not in down]
    down = [axis for axis in every if axis not in across] if down is None else down
    if not (down and across):
        raise ValueError("ftable() needs a variable for its rows and one for its columns")
    # The last variable of each side varies fastest.
    arranged = margin_table(counts, Vector(np.array([*down[::-1], *across[::-1]]) + 1))
    rows = math.prod(counts.shape[axis] for axis in down)
    flat = _FlatTable.of(arranged.cells.flat().shaped((rows, -1)))
    flat.attributes = {"row.vars": _variables(counts, down), "col.vars": _variables(counts, across)}
    return flat


def _counted(given: list[tuple[str, Any]]) -> RArray:
    return table(*(named(**{name: vector}) for name, vector in given))


def _sides(formula: str) -> list[list[str]]:
    node = parse_formula(formula)
    if not isinstance(node, tree.Binary) or any(isinstance(n, tree.Call) for n in tree.walk(node)):
        raise ValueError('the formula must have only names on both its sides, as in "a ~ b + c"')
    return [list(tree.names_in(side)) for side in (node.left, node.right)]


def _variables(counts: RArray, axes: list[int]) -> List:
    if not all(counts.dimnames):
        raise ValueError("the table needs labels for each of its dimensions; see as_table()")
    headings = counts.headings or ("",) * counts.ndim
    return List([Vector(counts.dimnames[at]) for at in axes], tuple(headings[at] for at in axes))


def _spread(variables: List, length: int) -> list[list[str]]:
    """For each variable, its labels where they change along a side, and blanks between."""
    spread, run = [], length
    for labels in variables:
        run //= len(labels)
        texts = ["NA" if label is None else label for label in labels.values]
        spread.append(["" if at % run else texts[at // run % len(texts)] for at in range(length)])
    return spread
