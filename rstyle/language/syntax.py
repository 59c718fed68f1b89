"""The syntax tree of the R expressions that formulas and `Call:` lines are made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Name:
    """A column's name. Whatever its text, it is only ever looked up."""

    text: str


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Text that is shown and never evaluated: the dot, an empty index, Python that R lacks."""

    text: str


@dataclass(frozen=True, slots=True)
class Constant:
    """A literal. An int is R's ``2L``, and None is NA."""

    value: float | int | bool | str | None


@dataclass(frozen=True, slots=True)
class Group:
    """Parentheses, which R keeps in a term's label."""

    inner: "Node"


@dataclass(frozen=True, slots=True)
class Unary:
    operator: str
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, applied left to right. Being flat, a long sum is not deep."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


@dataclass(frozen=True, slots=True)
class Call:
    """``function(arguments)``. An argument is its name, or None, and its value."""

    function: str
    arguments: tuple[tuple[str | None, "Node"], ...]


@dataclass(frozen=True, slots=True)
class Index:
    """``target[indices]``."""

    target: "Node"
    indices: tuple["Node", ...]


Node: TypeAlias = Name | Verbatim | Constant | Group | Unary | Chain | Call | Index

DOT = Verbatim(".")

# From R's ?Syntax, loosest first. "%" stands for every %operator%.
BINARY_PRECEDENCE = {
    "~": 1,
    "|": 2,
    "&": 3,
    **dict.fromkeys(["==", "!=", "<", "<=", ">", ">="], 5),
    **dict.fromkeys("+-", 6),
    **dict.fromkeys("*/", 7),
    "%": 8,
    ":": 9,
    "^": 11,
    "$": 12,
}
UNARY_PRECEDENCE = {"~": 1, "!": 4, "+": 10, "-": 10}


def precedence_of(operator: str) -> int:
    """How tightly a binary operator binds; 0 for text that is no such operator."""
    return BINARY_PRECEDENCE.get("%" if operator.startswith("%") else operator, 0)


def names_in(node: Node) -> Iterator[str]:
    """The columns that an expression reads, from left to right, with repeats."""
    match node:
        case Name(text):
            yield text
        case Group(inner) | Unary(_, inner):
            yield from names_in(inner)
        case Chain(first, rest):
            yield from names_in(first)
            for _, operand in rest:
                yield from names_in(operand)
        case Call(_, arguments):
            for _, argument in arguments:
                yield from names_in(argument)
