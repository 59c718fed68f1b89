"""An expression's syntax tree back to text, spaced and wrapped as R writes it."""

import math
from collections.abc import Callable, Sequence

from rstyle.formatting.numbers import number_text
from rstyle.language import tree
from rstyle.language.names import valid_name
from rstyle.language.tree import Argument, Node

_UNSPACED = frozenset(["/", "^", ":", "?", "%%", "%/%"])
_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})


def deparse(node: Node, cutoff: float = math.inf) -> str:
    """R's text for `node`. A line ends at the first chance after `cutoff` bytes."""
    return _Writer(cutoff, None).text_of(node)


def source_of(node: Node, write_known: Callable[[tree.Known], str] = str) -> str:
    """Text that parses back to `node`: with every digit, and each quoted name in backticks."""
    return _Writer(math.inf, write_known).text_of(node)


def _quoted(text: str, quote: str) -> str:
    return quote + text.translate(_ESCAPES).replace(quote, "\\" + quote) + quote


def _name_text(name: str) -> str:
    # A formula's bare dot would read as "all other columns".
    return name if valid_name(name) == name != "." else _quoted(name, "`")


class _Writer:
    def __init__(self, cutoff: float, write_known: Callable[[tree.Known], str] | None) -> None:
        self._cutoff = cutoff
        self._write_known = write_known  # Given only for the exact text.
        self._pieces: list[str] = []
        self._line_bytes = 0
        self._indent = 0

    def text_of(self, node: Node) -> str:
        self._node(node)
        return "".join(self._pieces)

    def _put(self, text: str) -> None:
        self._pieces.append(text)
        self._line_bytes += len(text.encode(errors="replace"))

    def _break_if_long(self, indent: int) -> None:
        if self._line_bytes > self._cutoff:
            self._indent, self._line_bytes = indent, 0
            self._pieces.append("\n")
            self._put("    " * indent)

    def _node(self, node: Node | None) -> None:
        match node:
            case tree.Known():
                self._put(self._write_known(node) if self._write_known else node.shown)
            case tree.Name(package=None, quoted=True) if self._write_known:
                self._put(_quoted(node.name, "`"))
            case tree.Name():
                package = f"{_name_text(node.package)}::" if node.package else ""
                self._put(package + (_name_text(node.name) if node.quoted else node.name))
            case tree.Number(value=float(number)):
                is_exact = self._write_known and math.isfinite(number)
                self._put(repr(number) if is_exact else number_text(number))
            case tree.Number():
                self._put(f"{node.value}L" if isinstance(node.value, int) else node.spelling)
            case tree.Text():
                self._put(_quoted(node.value, '"'))
            case tree.Group():
                self._list("(", [Argument(0, 0, None, node.inner)], ")")
            case tree.Unary():
                self._put(node.operator)
                self._node(node.operand)
            case tree.Binary():
                first, steps = tree.chain_of(node)
                self._node(first)
                for step in steps:
                    self._binary(step.operator, step.right)
            case tree.Call():
                self._node(node.function)
                self._list("(", node.arguments, ")")
            case tree.Index():
                self._node(node.target)
                self._list("[" * (1 + node.double), node.arguments, "]" * (1 + node.double))
            case tree.Field():
                self._node(node.target)
                self._put(("@" if node.slot else "$") + _name_text(node.name))

    def _binary(self, operator: str, operand: Node) -> None:
        outer = self._indent
        if operator in _UNSPACED:
            self._put(operator)
        else:
            self._put(f" {operator} ")
            if operator != "~":
                self._break_if_long(outer + 1)
        self._node(operand)
        self._indent = outer

    def _list(self, opening: str, items: Sequence[Argument], closing: str) -> None:
        outer = self._indent
        self._put(opening)
        for position, item in enumerate(items):
            if position:
                self._put(", ")
                self._break_if_long(outer + 1)
            if item.name is not None:
                self._put(f"{_name_text(item.name)} = ")
            self._node(item.value)
        self._put(closing)
        self._indent = outer
