"""The nodes that `rewriting` adds to R's own, and ways to tell and to make some forms."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeGuard

from rstyle.language import tree

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(eq=False)
class Callee(tree.Name):
    """A name that R looks up as a function, passing over variables that hold anything else."""


@dataclass(eq=False)
class Delayed(tree.Function):
    """An argument that R evaluates later, often or never. It assigns its writer's variables."""

    may_return: bool = False  # Its value is its function's, so `return` can end just this.


@dataclass(eq=False)
class AmongColumns(tree.Function):
    """An argument whose names R looks for among the columns of a frame first."""


@dataclass(eq=False)
class Steps(tree.Block):
    """Statements that stand for one of R's, and so are translated or refused together."""


@dataclass(eq=False)
class Formula(tree.Node):
    """A formula, which stays R's text, and the names in it."""

    names: tuple[tree.Name, ...]


@dataclass(eq=False)
class Remark(tree.Node):
    """R code that Python has no need of, such as `library(rpart)`."""


@dataclass(eq=False)
class Removal(tree.Node):
    """`rm` of these variables."""

    names: tuple[tree.Name, ...]


@dataclass(eq=False)
class Refused(tree.Node):
    """What Python cannot say."""

    reason: str


def callee_of(node: tree.Name | tree.Text) -> Callee:
    """The function that a name, or a string, stands for."""
    if isinstance(node, tree.Text):
        return Callee(node.start, node.end, node.value)
    return Callee(node.start, node.end, node.name, node.package)


def unnamed(value: tree.Node) -> tree.Argument:
    """`value` as an argument without a name."""
    return tree.Argument(value.start, value.end, None, value)


def base_call(name: str, *values: tree.Node, at: tree.Node) -> tree.Call:
    """A call of R's own function `name`, which no variable can hide, in place of `at`."""
    arguments = tuple(tree.Argument(at.start, at.start, None, value) for value in values)
    return tree.Call(at.start, at.end, Callee(at.start, at.start, name, "base"), arguments)


def is_call(node: tree.Node | None, *names: str) -> TypeGuard[tree.Call]:
    """Whether `node` calls a function by one of these names."""
    return isinstance(node, tree.Call) and node.name in names


def values_of(call: tree.Call | tree.Index) -> list[tree.Node]:
    """The arguments that are not left empty."""
    return [argument.value for argument in call.arguments if argument.value]


def root_of(target: tree.Node) -> tree.Node:
    """The variable that holds a part: `d` for ``d$x[1]``."""
    while isinstance(target, tree.Index | tree.Field):
        target = target.target
    return target


def tails(node: tree.Node) -> Iterator[tree.Node]:
    """What is evaluated last on each path through braces and `if`s."""
    pending = [node]
    while pending:
        match pending.pop():
            case tree.Block(statements=statements):
                pending += statements[-1:]
            case tree.If(then=then, otherwise=otherwise):
                pending += filter(None, [otherwise, then])
            case tail:
                yield tail


def in_scope(root: tree.Node) -> Iterator[tree.Node]:
    """`root` and what is below it, short of the functions with variables of their own."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Delayed) or not isinstance(node, tree.Function):
            pending += node.children


def is_counting(node: tree.Node) -> bool:
    """Whether `node` is written as a run of whole numbers."""
    match tree.ungrouped(node):
        case tree.Binary(operator=":", left=tree.Number(value=int() | float() as first)):
            return float(first).is_integer()
    return is_call(node, "seq_len", "seq_along")


def is_square(node: tree.Binary) -> bool:
    """Whether `node` is a variable squared."""
    return isinstance(node.left, tree.Name) and getattr(node.right, "spelling", "") == "2"


def is_null(node: tree.Node) -> bool:
    """Whether `node` is NULL, written out."""
    return tree.is_word(node, "NULL") or (is_call(node, "c") and not node.arguments)


def may_pick_one(subscript: tree.Node | None) -> bool:
    """Whether `.rloc` may give a single value for a subscript. For a range it gives a vector."""
    match subscript:
        case None | tree.Unary(operator="-") | tree.Call(name="c", arguments=(_, _, *_)):
            return False
        case tree.Binary(operator=":", left=tree.Number(), right=tree.Number()):
            return False
    return True


def may_give_nothing(node: tree.Node) -> bool:
    """Whether it is a `try`, which may fail, or a `switch` that may choose no branch."""
    if is_call(node, "switch"):
        return [bool(each.name) for each in node.arguments[1:]][-2:] != [True, False]
    return is_call(node, "try")


def word_of(node: tree.Node | None) -> str | None:
    """A name that R takes with quotes or without."""
    if isinstance(node, tree.Text):
        return node.value
    return node.name if isinstance(node, tree.Name) else None
