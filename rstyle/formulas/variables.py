"""A formula's variables as columns, each with the expression that a model keeps for it."""

import functools
from collections.abc import Callable

from rstyle.formulas.evaluation import Evaluation
from rstyle.formulas.replay import replayable
from rstyle.formulas.schema import Variable
from rstyle.formulas.sources import Source, source_of_rows, source_of_table
from rstyle.formulas.terms import Terms, terms_of
from rstyle.formulas.text import scope_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.tree import Argument, Name, Node
from rstyle.values.cells import Array, Cells


def evaluation_of(formula: object, data: object) -> tuple[Terms, Evaluation]:
    """A formula's terms, and what computes them among `data`, if any, and the user's variables."""
    source = source_of_rows(None) if data is None else source_of_table(data, "data")
    terms = terms_of(formula, None if data is None else source.names)
    evaluation = Evaluation(source, scope_of(formula))
    if data is None and (first := terms.response or next(iter(terms.predictors), None)):
        evaluation.source = source_of_rows(evaluation.checked_value(first))
    return terms, evaluation


class Evaluated:
    """A variable's values in all the rows. `read` takes whether to give text as a factor."""

    def __init__(self, name: str, expression: Node, read: Callable[[bool], Cells]) -> None:
        self.name, self.expression, self._read = name, expression, read
        self.column = read(True)

    def is_text(self) -> bool:
        """Whether the user gave text, which `column` holds as a factor."""
        return self.column.kind == "factor" and self._read(False).kind == "character"

    def in_rows(self, rows: Array | None) -> tuple[Variable, Cells]:
        column = self.column if rows is None else self.column.take(rows)
        if rows is not None and column.kind == "factor":
            # A factor keeps its unused levels, but text has only those of the rows that are left.
            column = self._read(False).take(rows).as_factor()
        variable = Variable(self.name, self.expression, column.kind, column.levels, column.ordered)
        return variable, column


def variable_name(node: Node, source: Source) -> str:
    """What R calls a formula's variable: ``b c``, ``log(x)``."""
    name = node.name if isinstance(node, Name) else deparse(node)
    while not isinstance(node, Name) and name in source:
        name = f"I({name})"  # A column that is really called log(x) keeps that name to itself.
    return name


def evaluated(node: Node, evaluation: Evaluation) -> list[Evaluated]:
    """A variable, or if it is a matrix such as ``poly(x, 2)``, one for each of its columns."""
    source = evaluation.source
    if isinstance(node, Name) and evaluation.is_column(node) and not source.matrices:
        column = node if node.quoted else tree.variable(node.name)
        return [Evaluated(node.name, column, functools.partial(source.column, node.name))]
    columns = evaluation.matrix_columns(node)
    name, kept = variable_name(node, source), replayable(node, evaluation)
    if not columns:
        return [Evaluated(name, kept, functools.partial(evaluation.column, node))]
    has_names = any(suffix for suffix, _ in columns)
    return [
        Evaluated(
            name + (suffix if has_names else str(at)),
            _column_of(kept, at),
            functools.partial(_read, cells),
        )
        for at, (suffix, cells) in enumerate(columns, 1)
    ]


def _column_of(matrix: Node, number: int) -> Node:
    subscripts = Argument(0, 0, None, None), Argument(0, 0, None, tree.Number(0, 0, str(number)))
    return tree.Index(0, 0, matrix, subscripts, double=False)


def _read(cells: Cells, text_as_factor: bool) -> Cells:
    return cells.as_factor() if text_as_factor and cells.kind == "character" else cells
