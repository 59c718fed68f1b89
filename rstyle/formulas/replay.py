"""An expression as a fitted model keeps it, to compute it again on new rows and after saving.

Whatever had a value for each training row must come from the new data. All else that was found
outside the data is kept with the model, and so is what a function has learnt from the data.
"""

import base64
import inspect
import re
import weakref
from dataclasses import replace

import pandas as pd

from rstyle.base.functions import is_callable
from rstyle.datasets.serialized.encoding import encoded_object
from rstyle.datasets.serialized.objects import Converter
from rstyle.datasets.serialized.parsing import parsed
from rstyle.formulas.evaluation import GLOBAL_ENVIRONMENT, Evaluation, Outside
from rstyle.formulas.functions import declaration_of
from rstyle.formulas.sources import rows_of
from rstyle.language import tree
from rstyle.language.deparsing import deparse, source_of
from rstyle.language.parser import parse
from rstyle.language.tree import Argument, Node
from rstyle.values.convert import is_data, is_scalar
from rstyle.values.lists import stored

_SAVED_VALUE = ".Saved"  # As in .Saved("the value as an .rds file, in base 64", "cutoff").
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
        if is_callable(value):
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
            # In d$x %in% v the rows come from d$x, and v is a constant like any other.
            operands = map(self._values.get, tree.operands_of(node))
            for_rows |= not any(map(self._has_rows, operands))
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
    return _reopened(expression)


def _known_text(known: tree.Known) -> str:
    if is_callable(known.value):
        return f"{GLOBAL_ENVIRONMENT}${deparse(tree.variable(known.shown))}"
    content = base64.b64encode(encoded_object(known.value)).decode()
    text = f'{_SAVED_VALUE}("{content}", {deparse(tree.Text(0, 0, known.shown))})'
    return f"{text}[1]" if is_scalar(known.value) else text  # R's files have only vectors.


def _reopened(node: Node) -> Node:
    match node:
        case tree.Call(
            arguments=[Argument(value=tree.Text() as content), Argument(value=tree.Text() as shown)]
        ) if node.name == _SAVED_VALUE:
            root, _ = parsed(base64.b64decode(content.value), "the model")
            return tree.Known(0, 0, Converter().converted(root, shown.value), shown.value)
        case tree.Number(value=float()):
            node.value = float(node.spelling)  # R's own reading can be off in the last bit.
            return node
    return tree.rebuilt(node, _reopened)
