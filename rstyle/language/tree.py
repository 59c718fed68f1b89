"""The syntax tree of R's scripts and formulas. Nodes compare by identity."""

import bisect
import functools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rstyle.language.literals import number_of
from rstyle.language.names import CONSTANTS

# From R's help("Syntax"), loosest first. "%" stands for every %operator%.
_LEVELS = ["?", "=", "<- <<- :=", "-> ->>", "~", "| ||", "& &&", "prefix!", "== != < <= > >="]
_LEVELS += ["+ -", "* /", "% |>", ":", "prefix-", "^"]
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs.split()}
PREFIX_PRECEDENCE = {
    "?": _PRECEDENCE["?"],
    "~": _PRECEDENCE["~"],
    "!": _PRECEDENCE["prefix!"],
    **dict.fromkeys("+-", _PRECEDENCE["prefix-"]),
}


def precedence_of(operator: str) -> int:
    """How tightly an infix operator binds; 0 for text that is no such operator."""
    return _PRECEDENCE.get("%" if operator[0] == "%" else operator, 0)


@dataclass(eq=False)
class Node:
    """Anything with a place in the source: the offsets of its first character and past its last."""

    start: int
    end: int

    @functools.cached_property
    def children(self) -> list["Node"]:
        """The nodes directly below this one."""
        members = (each if type(each) is tuple else [each] for each in vars(self).values())
        return [node for member in members for node in member if isinstance(node, Node)]


@dataclass(eq=False)
class Number(Node):
    """A numeric literal, as it was typed."""

    spelling: str

    @functools.cached_property
    def value(self) -> int | float | complex:
        """What R reads. An int is R's ``2L``."""
        return number_of(self.spelling)


@dataclass(eq=False)
class Text(Node):
    """A string literal, with its escapes resolved."""

    value: str


@dataclass(eq=False)
class Name(Node):
    """A variable, or a constant such as TRUE. `package` is what stood before ``::``.

    One that is `quoted`, as by backticks, is a variable whatever its text, even TRUE or a dot.
    """

    name: str
    package: str | None = None
    quoted: bool = False


@dataclass(eq=False)
class Known(Node):
    """A value that stands in place of the expression that gave it, whose text is `shown`."""

    value: object
    shown: str


@dataclass(eq=False)
class Argument(Node):
    """An argument, a subscript or a parameter. The empty one in ``d[, 1]`` has no value."""

    name: str | None
    value: Node | None


class Dot(Argument):
    """What ``%>%`` passes on, which the function sees as a variable called ``.``."""


@dataclass(eq=False)
class Call(Node):
    """``f(...)``."""

    function: Node
    arguments: tuple[Argument, ...]

    @property
    def name(self) -> str | None:
        """The function's name, unless it is computed."""
        return self.function.name if isinstance(self.function, Name) else None


@dataclass(eq=False)
class Index(Node):
    """``x[...]``, or with `double` ``x[[...]]``."""

    target: Node
    arguments: tuple[Argument, ...]
    double: bool


@dataclass(eq=False)
class Field(Node):
    """``x$name``, or with `slot` ``x@name``."""

    target: Node
    name: str
    slot: bool = False


@dataclass(eq=False)
class Unary(Node):
    """A prefix operator."""

    operator: str
    operand: Node


@dataclass(eq=False)
class Binary(Node):
    """An infix operator other than an assignment or a pipe."""

    operator: str
    left: Node
    right: Node


@dataclass(eq=False)
class Assign(Node):
    """Assignment in any direction. `outer` is ``<<-``."""

    target: Node
    value: Node
    outer: bool = False


@dataclass(eq=False)
class Group(Node):
    """Parentheses, which also make an assignment print."""

    inner: Node


@dataclass(eq=False)
class Block(Node):
    """Statements in braces."""

    statements: tuple[Node, ...]


@dataclass(eq=False)
class If(Node):
    """``if``, as a statement or as a value."""

    condition: Node
    then: Node
    otherwise: Node | None


@dataclass(eq=False)
class For(Node):
    """``for``."""

    variable: str
    sequence: Node
    body: Node


@dataclass(eq=False)
class While(Node):
    """``while``, and ``repeat`` as ``while (TRUE)``."""

    condition: Node
    body: Node


@dataclass(eq=False)
class Jump(Node):
    """``break`` or ``next``."""

    keyword: str


@dataclass(eq=False)
class Function(Node):
    """``function(...)`` or ``\\(...)``."""

    parameters: tuple[Argument, ...]
    body: Node


@dataclass(frozen=True)
class Script:
    """A parsed file. `remarks` are its comments, and "" for its blank lines, by line from 1."""

    source: str
    statements: tuple[Node, ...]
    remarks: Mapping[int, str]

    @functools.cached_property
    def lines(self) -> list[str]:
        """The source's lines. Only a line feed ends one: other separators may be in a string."""
        return self.source.removesuffix("\n").split("\n")

    @functools.cached_property
    def _line_ends(self) -> list[int]:
        return [offset for offset, character in enumerate(self.source) if character == "\n"]

    def line_at(self, offset: int) -> int:
        """The number of the line that holds the character at `offset`."""
        return bisect.bisect_left(self._line_ends, offset) + 1

    def text_of(self, node: Node) -> str:
        """The node as it was typed."""
        return self.source[node.start : node.end]


def walk(root: Node, *, into_functions: bool = True) -> Iterator[Node]:
    """`root` and all below it, from left to right. A loop, since a long formula is a deep tree."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if into_functions or not isinstance(node, Function):
            pending.extend(reversed(node.children))


def chain_of(node: Node) -> tuple[Node, list[Binary]]:
    """The leftmost operand of ``a * b + c``, and the operations on it from first to last.

    With this a long sum, which is a very deep tree, is gone through without recursion.
    """
    steps = []
    while isinstance(node, Binary):
        steps.append(node)
        node = node.left
    return node, steps[::-1]


def operands_of(node: Node) -> list[Node]:
    """The values of a call's arguments, the operands of a run of operators, or else the parts."""
    if isinstance(node, Call):
        return [each.value for each in node.arguments if each.value]
    first, steps = chain_of(node)
    return [first, *(step.right for step in steps)] if steps else node.children


def variables_in(root: Node) -> Iterator[Name]:
    """The variables that an expression reads, from left to right, with repeats."""
    pending = [root]
    while pending:
        node = pending.pop()
        if not isinstance(node, Name):
            pending += reversed(node.arguments if isinstance(node, Call) else node.children)
        elif is_variable(node):
            yield node


def names_in(root: Node) -> Iterator[str]:
    """Their names."""
    return (node.name for node in variables_in(root))


def rebuilt(node: Node, change: Callable[[Node], Node]) -> Node:
    """An expression like `node`, with `change` made to each of its operands and arguments."""
    first, steps = chain_of(node)
    if steps:
        result = change(first)
        for step in steps:
            result = replace(step, left=result, right=change(step.right))
        return result
    parts: dict[str, Any] = {}
    for name, part in vars(node).items():
        if isinstance(part, Node):
            parts[name] = change(part)
        elif type(part) is tuple:
            parts[name] = tuple(rebuilt(argument, change) for argument in part)
    return replace(node, **parts)


def is_variable(node: Name) -> bool:
    """Whether the name is neither a constant such as TRUE, a formula's dot, nor a package's."""
    return not node.package and (node.quoted or (node.name not in CONSTANTS and node.name != "."))


def is_word(node: Node | None, word: str) -> bool:
    """Whether `node` is that word, such as a formula's dot, and no variable in backticks."""
    return isinstance(node, Name) and node.name == word and not node.quoted


def variable(name: str) -> Name:
    """The variable of that name, such as a column, which stands nowhere in the source."""
    return Name(0, 0, name, quoted=True)


def ungrouped(node: Node) -> Node:
    """`node` without the parentheses, or braces around a lone statement, that enclose it."""
    while True:
        match node:
            case Group(inner=inner) | Block(statements=(inner,)):
                node = inner
            case _:
                return node


def statements_of(body: Node) -> tuple[Node, ...]:
    """The statements of a loop's, branch's or function's body, with braces or without."""
    return body.statements if isinstance(body, Block) else (body,)


def call_to(name: str, *values: Node, at: Node) -> Call:
    """The call ``name(values)``, which stands for the node `at`."""
    arguments = tuple(Argument(at.start, at.start, None, value) for value in values)
    return Call(at.start, at.end, Name(at.start, at.start, name), arguments)
