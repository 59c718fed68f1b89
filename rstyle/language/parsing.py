"""R's text to a syntax tree.

formulaic's own tokenizer reads what is inside a term as Python, in which ``x^2`` is XOR and
``Sepal.Length`` an attribute, so the text is read here and only the term algebra is left to it.
"""

import functools
import re
import reprlib
from typing import NamedTuple, NoReturn

from rstyle.language.literals import unquoted
from rstyle.language.syntax import (
    DOT,
    UNARY_PRECEDENCE,
    Call,
    Chain,
    Constant,
    Group,
    Name,
    Node,
    Unary,
    precedence_of,
)
from rstyle.runtime.limits import FORMULA_LENGTH, FORMULA_NESTING

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?L?)
    | (?P<name>[\w.]+)
    | (?P<quoted>`(?:[^`\\]|\\.)*`)
    | (?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    | (?P<symbol>%[^%\s]*%|\*\*|[=!<>]=|\S)
    | (?P<end>\Z)
    )""",
    flags=re.VERBOSE | re.DOTALL,
)
_KEYWORDS: dict[str, Node] = {
    ".": DOT,
    "TRUE": Constant(True),
    "FALSE": Constant(False),
    "NA": Constant(None),
    "Inf": Constant(float("inf")),
}


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


@functools.lru_cache(maxsize=256)
def parse(text: str) -> Node:
    """The syntax tree of a formula, or of one expression in it."""
    FORMULA_LENGTH.check(len(text), "the formula", "write y ~ . and pass only the columns to use")
    return _Parser(text).whole()


class _Parser:
    """Precedence climbing over tokens that are read on demand, so that a refusal comes early."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._matches = _TOKEN.finditer(source)
        self._depth = 0
        self._token = self._read()

    def whole(self) -> Node:
        node = self._expression(0)
        if self._token.kind != "end":
            self._refuse()
        return node

    def _read(self) -> _Token:
        match = next(self._matches, None)
        if match is None or match.lastgroup is None:
            return _Token("end", "", len(self._source))
        kind = match.lastgroup
        return _Token(kind, "^" if match[kind] == "**" else match[kind], match.start(kind))

    def _advance(self) -> _Token:
        token, self._token = self._token, self._read()
        return token

    def _accept(self, symbol: str) -> bool:
        found = self._token.text == symbol
        if found:
            self._advance()
        return found

    def _expect(self, symbol: str) -> None:
        if not self._accept(symbol):
            self._refuse(f"{symbol!r} is missing")

    def _expression(self, looser: int) -> Node:
        """An expression whose operators all bind more tightly than `looser`."""
        self._depth += 1
        FORMULA_NESTING.check(self._depth, "the formula")
        node = self._operand()
        while (level := precedence_of(self._token.text)) > looser:
            rest = []
            while precedence_of(self._token.text) == level:
                operator = self._advance().text
                # Only ^ groups to the right.
                rest.append((operator, self._expression(level - (operator == "^"))))
            node = Chain(node, tuple(rest))
        self._depth -= 1
        return node

    def _operand(self) -> Node:
        kind, text, _ = self._token
        if kind in ("symbol", "end") and text != "(" and text not in UNARY_PRECEDENCE:
            self._refuse()
        self._advance()
        match kind:
            case "number":
                number = float(text.removesuffix("L"))
                return Constant(int(number) if text[-1] == "L" and number.is_integer() else number)
            case "text":
                return Constant(unquoted(text))
            case "quoted":
                return Name(unquoted(text))
            case "name" if self._accept("("):
                return Call(text, self._arguments())
            case "name":
                return _KEYWORDS.get(text) or Name(text)
        if text != "(":
            return Unary(text, self._expression(UNARY_PRECEDENCE[text]))
        inner = self._expression(0)
        self._expect(")")
        return Group(inner)

    def _arguments(self) -> tuple[tuple[str | None, Node], ...]:
        arguments: list[tuple[str | None, Node]] = []
        while not self._accept(")"):
            if arguments and not self._accept(","):
                self._refuse("')' is missing")
            value = self._expression(0)
            if isinstance(value, Name) and self._accept("="):
                arguments.append((value.text, self._expression(0)))
            else:
                arguments.append((None, value))
        return tuple(arguments)

    def _refuse(self, when_ended: str = "it ends too early") -> NoReturn:
        kind, text, start = self._token
        if kind == "end":
            problem = when_ended
        else:
            problem = (
                f"unexpected {reprlib.repr(text)} at character {start + 1}. Join columns with +, "
                "and put a name with spaces or symbols in backticks, as in `my column`"
            )
        raise ValueError(f"cannot read the formula {excerpt(self._source)}: {problem}")


def excerpt(text: str) -> str:
    """A formula, or a part of one, in quotes and cut short enough for an error message."""
    return repr(text if len(text) <= 80 else text[:77] + "...")
