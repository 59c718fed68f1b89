"""A syntax tree back to text, spaced and wrapped as R writes it."""

import math
from collections.abc import Callable, Sequence

from rstyle.formatting.numbers import number_text
from rstyle.language.names import valid_name
from rstyle.language.syntax import Call, Chain, Constant, Group, Index, Name, Node, Unary, Verbatim

_UNSPACED = frozenset(["/", "^", ":", "$", "%%", "%/%"])
_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})


def deparse(node: Node, cutoff: float = math.inf) -> str:
    """R's text for `node`. A line ends at the first chance after `cutoff` bytes."""
    return _Writer(cutoff, number_text).text_of(node)


def source_of(node: Node) -> str:
    """Text that parses back to `node`, with every digit of its numbers."""
    return _Writer(math.inf, _exact_number).text_of(node)


def _exact_number(number: float) -> str:
    if isinstance(number, int):
        return f"{number}L"
    return "Inf" if math.isinf(number) else repr(number)


def _quoted(text: str, quote: str) -> str:
    return quote + text.translate(_ESCAPES).replace(quote, "\\" + quote) + quote


def _name_text(name: str) -> str:
    # A bare dot would read as "all other columns".
    return name if valid_name(name) == name != "." else _quoted(name, "`")


class _Writer:
    def __init__(self, cutoff: float, write_number: Callable[[float], str]) -> None:
        self._cutoff = cutoff
        self._write_number = write_number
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

    def _node(self, node: Node) -> None:
        match node:
            case Name(text):
                self._put(_name_text(text))
            case Verbatim(text):
                self._put(text)
            case Constant(value):
                self._put(self._constant(value))
            case Group(inner):
                self._list("(", [(None, inner)], ")")
            case Unary(operator, operand):
                self._put(operator)
                self._node(operand)
            case Chain(first, rest):
                self._node(first)
                for operator, operand in rest:
                    self._binary(operator, operand)
            case Call(function, arguments):
                self._list(function + "(", arguments, ")")
            case Index(target, indices):
                self._node(target)
                self._list("[", [(None, index) for index in indices], "]")

    def _constant(self, value: float | str | None) -> str:
        if value is None:
            return "NA"
        if isinstance(value, bool):
            return str(value).upper()
        return _quoted(value, '"') if isinstance(value, str) else self._write_number(value)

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

    def _list(self, opening: str, items: Sequence[tuple[str | None, Node]], closing: str) -> None:
        outer = self._indent
        self._put(opening)
        for position, (name, value) in enumerate(items):
            if position:
                self._put(", ")
                self._break_if_long(outer + 1)
            if name is not None:
                self._put(f"{_name_text(name)} = ")
            self._node(value)
        self._put(closing)
        self._indent = outer
