"""The nodes of an R program. They compare by identity, so that they can key what is inferred."""

import bisect
import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass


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


@dataclass(eq=False)
class Text(Node):
    """A string literal, with its escapes resolved."""

    value: str


@dataclass(eq=False)
class Name(Node):
    """A variable, or a constant such as TRUE. `package` is what stood before ``::``."""

    name: str
    package: str | None = None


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
    """``x$name`` or ``x@name``."""

    target: Node
    name: str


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

    # One that is made up around an expression is the same function each time that it is made.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and other.body is self.body

    def __hash__(self) -> int:
        return hash(self.body)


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
    """`root` and everything below it. A loop, because a long formula is a very deep tree."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if into_functions or not isinstance(node, Function):
            pending.extend(node.children)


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
