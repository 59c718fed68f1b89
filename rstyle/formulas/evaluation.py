"""R's meaning of the expression inside a term."""

import contextlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle import base
from rstyle.base.functions import called, is_callable
from rstyle.formulas.functions import declaration_of, operated, pure_functions, unknown_function
from rstyle.formulas.scopes import Scope
from rstyle.formulas.sources import Source, dates_of, r_data, vector_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.parser import excerpt
from rstyle.language.tree import Node
from rstyle.values.arithmetic import COMPARISONS
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import as_array, is_data

GLOBAL_ENVIRONMENT = ".GlobalEnv"  # A saved model calls the user's function as .GlobalEnv$f.

_CONSTANTS = {"TRUE": True, "FALSE": False, "NULL": None}
# R's variables that any other of the same name hides, and Python's spelling of its constants.
PREDEFINED: dict[str, object] = {"T": True, "F": False, "True": True, "False": False}
PREDEFINED |= {"pi": base.pi, "letters": base.letters, "LETTERS": base.LETTERS}


@dataclass(eq=False)
class Outside(tree.Name):
    """A variable outside the data that gave a model its rows. `frame` is a weak reference to it."""

    frame: Callable[[], object] | None = None

    def among(self, newdata: Source) -> object:
        """The variable, in new data that has no column of its name."""
        if self.frame and self.frame() is newdata.table:
            return newdata.table  # As in predict(rpart("d$y ~ d$x"), d).
        raise ValueError(
            f"{newdata.role} has no column {self.name!r}, the variable that the training rows came "
            'from. To predict new rows, name only columns in the formula: "y ~ x" with data=d'
        )


def evaluate(node: Node, source: Source) -> Cells:
    """A fitted model's variable, for each row of `source`."""
    return Evaluation(source).column(node)


class Evaluation:
    """Expressions among the columns of `source`. Each node is computed once.

    With a `scope`, what the columns lack is found there. Without one, the expressions are a fitted
    model's, in which all that came from outside has been filled in.
    """

    def __init__(self, source: Source, scope: Scope | None = None) -> None:
        self.source, self.scope = source, scope
        self.values: dict[Node, Any] = {}

    def column(self, node: Node, text_as_factor: bool = True) -> Cells:
        """A variable's value for each row."""
        name = self._column_within(node)
        if name is None:
            return self._for_each_row(self.checked_value(node), node, text_as_factor)
        if not isinstance(node, tree.Call) or node.name == "I":
            return self.source.column(name, text_as_factor=text_as_factor)
        column = self.source.column(name, text_as_factor=True)
        if column.kind == "factor" and node.name == "factor" and not column.level_counts().all():
            return as_column(self.value(node))  # It loses its unused levels.
        return column.as_factor()

    def matrix_columns(self, node: Node) -> list[tuple[str, Cells]]:
        """Each column with its name, or "", if the variable is a matrix of several."""
        if self._column_within(node) is not None:
            return []
        value = self.checked_value(node)
        if not is_data(value) or np.ndim(value) != 2 or value.shape[1] < 2:
            return []
        matrix = as_array(value)
        names = matrix.dimnames[1] or ("",) * matrix.shape[1]
        columns = (Vector.of(matrix.cells.with_values(each)) for each in matrix.values.T)
        return [(n or "", self._for_each_row(c, node)) for n, c in zip(names, columns, strict=True)]

    def _column_within(self, node: Node) -> str | None:
        """The column's name, if `node` is one alone, or in ``I()`` or ``factor()``.

        Such a column keeps what a vector would not: its dates, and the user's own values behind
        its labels, which predictions must compare equal to.
        """
        match node:
            case tree.Call(
                name="I" | "factor" | "as.factor",
                arguments=[tree.Argument(name=None, value=tree.Name() as inner)],
            ) if declaration_of(self._function(node)):
                node = inner
        if isinstance(node, tree.Name) and self.is_column(node):
            return None if node.name in self.source.matrices else node.name
        return None

    def _for_each_row(self, value: object, node: Node, text_as_factor: bool = False) -> Cells:
        try:
            return self.source.per_row(value, "it", text_as_factor)
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"{excerpt(deparse(node))} is no variable: {error}") from None

    def checked_value(self, node: Node) -> Any:
        """`value`, with errors that say where they are."""
        try:
            with np.errstate(all="ignore"):  # As in R, log(0) is -Inf and 0/0 is missing.
                return self.value(node)
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            if isinstance(node, tree.Name):
                raise
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"in {excerpt(deparse(node))}: {error}") from None

    def is_column(self, node: Node) -> bool:
        """Whether `node` is the name of one of the data's columns."""
        return isinstance(node, tree.Name) and node.name in self.source and tree.is_variable(node)

    def value(self, node: Node) -> Any:
        """One of R's values, or a function that the formula may call."""
        if node not in self.values:
            self.values[node] = self._computed(node)
        return self.values[node]

    def _computed(self, node: Node) -> Any:
        match node:
            case tree.Number(value=complex()) | tree.Name(name=".", quoted=False):
                pass
            case tree.Number(value=int(count)):
                return base.Integer(count)
            case tree.Number() | tree.Text() | tree.Known():
                return node.value
            case tree.Name():
                return self._variable(node)
            case tree.Group():
                return self.value(node.inner)
            case tree.Unary():
                return operated(node.operator, self.value(node.operand))
            case tree.Binary():
                first, steps = tree.chain_of(node)
                result = self.value(first)
                for step in steps:
                    operands = self._comparable(step, result, self.value(step.right))
                    result = operated(step.operator, *operands)
                return result
            case tree.Call():
                return self._result(node)
            case tree.Field(target=tree.Name(name=name)) if name == GLOBAL_ENVIRONMENT:
                return _function_named(node.name, Scope(), declared=False)
            case tree.Field(slot=False) | tree.Index():
                return r_data(self._part(node), "what it selects")
        raise ValueError(f"{deparse(node)} has no meaning here")

    def _result(self, call: tree.Call) -> Any:
        """Dates are numbers of days here, but text that is made of them shows the dates."""
        function, arguments = self._function(call), self._arguments(call)
        result = called(function, arguments)
        dates = list(map(self._dates, tree.operands_of(call))) if base.is_character(result) else []
        if all(each is None for each in dates):
            return result
        pairs = zip(arguments, dates, strict=True)
        return called(function, [(tag, x if d is None else d) for (tag, x), d in pairs])

    def _dates(self, node: Node) -> pd.DatetimeIndex | None:
        """The dates, if `node` is a column of them."""
        name = self._column_within(node)
        column = None if name is None else self.source.column(name, text_as_factor=True)
        return dates_of(column) if column is not None and column.kind == "date" else None

    def _comparable(self, step: tree.Binary, *operands: Any) -> Sequence[Any]:
        """Text that is compared with dates becomes a number of days too."""
        if step.operator not in (*COMPARISONS, "%in%"):
            return operands
        is_text = [base.is_character(each) for each in operands]
        if sum(is_text) != 1 or not base.is_numeric(operands[is_text.index(False)]):
            return operands
        if all(self._dates(each) is None for each in tree.variables_in(step)):
            return operands
        return [_days_in(x) if text else x for x, text in zip(operands, is_text, strict=True)]

    def _variable(self, node: tree.Name, *, or_function: bool = False) -> Any:
        name = node.name
        if self.is_column(node):
            return self.source.value(name)
        if isinstance(node, Outside):
            return node.among(self.source)
        if node.package:
            if or_function:
                return _function_named(name)
            raise ValueError(f"{deparse(node)} has no meaning here")
        if not tree.is_variable(node):
            return _CONSTANTS[name] if name in _CONSTANTS else getattr(base, name, base.NA)
        if self.scope is None and node.quoted:
            raise self.source.lacks(name)  # It was a column, and nothing may stand in for it.
        for found in self.scope.values_of(name) if self.scope else ():
            if not (is_callable(found) or inspect.ismodule(found)):
                return r_data(found, name)
        if name in PREDEFINED:
            return PREDEFINED[name]
        if or_function:
            with contextlib.suppress(ValueError):
                return _function_named(name, self.scope)
        raise self.source.lacks(name)

    def _function(self, call: tree.Call) -> Any:
        match call.function:
            case tree.Name(name=name, package=package):
                found = _function_named(name, None if package else self.scope)
            case other if not is_callable(found := self.value(other)):
                raise TypeError(f"{deparse(other)} is not a function")
        self.values[call.function] = found
        return found

    def _arguments(self, call: tree.Call) -> list[tuple[str, Any]]:
        arguments = []
        for argument in call.arguments:
            name, node = argument.name, argument.value
            if node is None:
                raise ValueError("an argument is empty")
            if isinstance(node, tree.Name) and not tree.is_word(node, "."):
                self.values[node] = self._variable(node, or_function=True)  # As in sapply(x, f).
                if call.name == "cbind":  # It would look for the name in Python's source.
                    name = name or node.name
            arguments.append((name or "", self.value(node)))
        return arguments

    def _part(self, node: tree.Field | tree.Index) -> Any:
        whole = base.as_r(self.value(node.target))
        if isinstance(node, tree.Field):
            return whole.r[node.name] if node.name.startswith("_") else getattr(whole.r, node.name)
        options = {a.name: self.value(a.value) for a in node.arguments if a.name and a.value}
        given = (each.value for each in node.arguments if not each.name)
        subscripts = tuple(slice(None) if each is None else self.value(each) for each in given)
        bracket = whole.r if node.double else whole.rloc
        key = subscripts[0] if len(subscripts) == 1 else subscripts
        return (bracket(**options) if options else bracket)[key]


def _days_in(texts: object) -> Any:
    return vector_of(as_column(pd.to_datetime(as_column(texts).values, format="ISO8601")))


def _function_named(name: str, scope: Scope | None = None, *, declared: bool = True) -> Any:
    """The user's own function, or else rstyle's. An imported one could do anything."""
    pure = pure_functions()
    for found in scope.values_of(name) if scope else ():
        if scope and scope.defines(found):
            return found
        if name not in pure and declaration_of(found):
            return found
    if declared and name in pure:
        return pure[name].function
    raise unknown_function(name)
