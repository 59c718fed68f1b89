"""An expression as a fitted model keeps it, to compute it again on new rows and after saving.

Whatever had a value for each training row must come from the new data. All else that was found
outside the data is kept with the model, and so is what a function has learnt from the data.
"""

import inspect
import re
import weakref
from dataclasses import replace
from typing import Any

import pandas as pd

from rstyle.formulas.among_columns import is_function
from rstyle.formulas.evaluation import GLOBAL_ENVIRONMENT, Evaluation, Outside
from rstyle.formulas.functions import declaration_of
from rstyle.formulas.sources import rows_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse, source_of
from rstyle.language.parser import parse
from rstyle.language.tree import Argument, Node
from rstyle.values.convert import (
    as_array,
    column_of,
    is_categorical,
    is_data,
    is_dated,
    is_list,
    is_null,
    is_scalar,
    names_of,
)
from rstyle.values.lists import list_of, stored

_LONE_NAME = re.compile(r"(`?)([\w.]+)\1")


def replayable(node: Node, evaluation: Evaluation) -> Node:
    """What computes `node`, which `evaluation` has computed, from new data alone."""
    kept = _Keeper(evaluation).kept(node)
    if isinstance(node, tree.Call) and isinstance(kept, tree.Call):
        declared = declaration_of(evaluation.values[node.function])
        if declared and declared.learns and (learnt := declared.learns(evaluation.value(node))):
            first = next(iter(inspect.signature(declared.function).parameters))
            x = min(kept.arguments, key=lambda each: (each.name != first, each.name is not None))
            known = (Argument(0, 0, name, tree.Known(0, 0, v, name)) for name, v in learnt.items())
            return replace(kept, arguments=(x, *known))
    return kept


class _Keeper:
    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._values = evaluation, evaluation.values
        self._callees: set[Node] = set()

    def kept(self, node: Node, *, for_rows: bool = False) -> Node:
        """`for_rows` says that `node` helps to make rows out of no column, as d does in d$x."""
        value = self._values.get(node)
        if is_function(value):
            if declared := declaration_of(value):
                # As an argument it needs its package, so as not to be taken for a column.
                package = declared.package if node not in self._callees else None
                return tree.Name(0, 0, declared.r_names[0], package, quoted=True)
            return tree.Known(0, 0, value, getattr(node, "name", ""))
        if isinstance(node, tree.Name) and self._evaluation.is_column(node):
            return tree.variable(node.name)
        if any(tree.variables_in(node)) and not any(map(self._is_like_column, tree.walk(node))):
            if is_scalar(value) or not (for_rows or self._has_rows(value)):
                return tree.Known(0, 0, stored(value), deparse(node))
            for_rows = True
        if isinstance(node, tree.Call):
            self._callees.add(node.function)
        if isinstance(node, tree.Index):  # In x[i], an i that is no column picks the rows from x.
            for_rows |= not any(map(self._evaluation.is_column, tree.walk(node)))
        if isinstance(node, tree.Name) and tree.is_variable(node):
            frame = weakref.ref(value) if isinstance(value, pd.DataFrame) else None
            return Outside(0, 0, node.name, quoted=True, frame=frame)
        return tree.rebuilt(node, lambda part: self.kept(part, for_rows=for_rows))

    def _is_like_column(self, node: Node) -> bool:
        if not isinstance(node, tree.Name):
            return False
        value = self._values.get(node)
        return self._evaluation.is_column(node) or (is_data(value) and self._has_rows(value))

    def _has_rows(self, value: object) -> bool:
        return not is_scalar(value) and rows_of(value) == len(self._evaluation.source.index)


def saved_text(expression: Node) -> str:
    """R's text for a kept expression, with every digit."""
    return source_of(expression, _known_text)


def saved_expression(text: str) -> Node:
    """The expression that `saved_text` wrote."""
    if name := _LONE_NAME.fullmatch(text):  # Most are, and a wide model has thousands.
        return tree.variable(name[2])
    (expression,) = parse(text).statements
    for node in tree.walk(expression):
        if isinstance(node, tree.Number) and isinstance(node.value, float):
            node.value = float(node.spelling)  # R's own reading can be off in the last bit.
    return expression


def _known_text(known: tree.Known) -> str:
    if is_function(known.value):
        return f"{GLOBAL_ENVIRONMENT}${deparse(tree.variable(known.shown))}"
    try:
        return f"({_literal(known.value)})"
    except TypeError:
        raise TypeError(
            f"the model cannot be saved, as its formula uses {known.shown}, which is no vector, "
            "matrix or list: compute that term as a column of the data"
        ) from None


def _literal(x: Any) -> str:
    if is_null(x):
        return "NULL"
    if is_list(x):
        text = f"list({', '.join(map(_literal, list_of(x)))})"
    elif not is_data(x) or is_dated(x):
        raise TypeError
    elif is_categorical(x):
        cells = column_of(x)
        labels, levels = _literal(cells.texts()), _literal(cells.levels)
        text = f"factor({labels}, {levels}, ordered = {_literal(cells.ordered)})"
    else:
        array = as_array(x)
        cells = array.cells.flat()
        values = cells.values if cells.kind == "character" else cells.floats()
        text = ", ".join(_cell(value, cells.kind) for value in values.tolist())
        if not (is_scalar(x) and cells.kind in ("double", "logical") and text != "NA"):
            text = f"as.{cells.kind}(c({text}))"
        if array.ndim > 1:
            dimnames = ", ".join(map(_literal, array.dimnames))
            return f"array({text}, {_literal(array.shape)}, list({dimnames}))"
    return f"setNames({text}, {_literal(names)})" if (names := names_of(x)) else text


def _cell(value: Any, kind: str) -> str:
    if value is None or value != value:
        return "NA"
    if kind == "character":
        return deparse(tree.Text(0, 0, value))
    return str(bool(value)).upper() if kind == "logical" else repr(value).replace("inf", "Inf")
