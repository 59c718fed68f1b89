"""The tidyverse's own syntax within arguments, as ordinary R."""

from collections.abc import Container
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.forms import Refused, is_call, unnamed, values_of, word_of

_SET_FUNCTIONS = {"&": "intersect", "|": "union"}
# These give positions already, so the translation is shorter without `all_of` around them.
_HELPERS = {"all_of", "any_of", "one_of", "everything", "last_col", "where", "ncol"}
_HELPERS |= {"starts_with", "ends_with", "contains", "matches", "num_range"}


def in_pairs(call: tree.Call) -> tree.Call:
    """A call with the two sides of each formula as arguments of their own."""
    arguments: list[tree.Argument] = []
    for each in call.arguments:
        is_pair = isinstance(each.value, tree.Binary) and each.value.operator == "~"
        arguments += map(unnamed, each.value.children) if each.value and is_pair else [each]
    return replace(call, arguments=tuple(arguments))


def with_short_functions(node: tree.Node) -> tree.Node:
    """``~ .x + .y`` or ``~ . + 1`` as a function, alone or in a list; and the older ``funs()``."""
    if is_call(node, "funs"):
        items = (_from_funs(each, is_alone=len(node.arguments) == 1) for each in node.arguments)
        listing = tree.Name(node.start, node.start, "list", "base")
        node = replace(node, function=listing, arguments=tuple(items))
    if is_call(node, "list"):
        items = (
            replace(a, value=a.value and with_short_functions(a.value)) for a in node.arguments
        )
        return replace(node, arguments=tuple(items))
    if not (isinstance(node, tree.Unary) and node.operator == "~"):
        return node
    used = set(tree.names_in(node.operand))
    names = [".x" if ".x" in used else ".", *[".y"] * (".y" in used)]
    parameters = tuple(tree.Argument(node.start, node.start, name, None) for name in names)
    return tree.Function(node.start, node.end, parameters, node.operand)


def _from_funs(argument: tree.Argument, is_alone: bool) -> tree.Argument:
    """In ``funs()``, a call is an expression in the dot. Several are named by their functions."""
    if (value := argument.value) is None or isinstance(value, tree.Name | tree.Text):
        name = word_of(value)
    else:
        name = getattr(value, "name", None) or getattr(value, "operator", None)
        value = tree.Unary(value.start, value.end, "~", value)
    return replace(argument, name=argument.name or (None if is_alone else name), value=value)


def without_injection(node: tree.Node) -> tree.Node:
    """`node`, or a refusal if ``!!`` or ``{{ }}`` in it would pass for R's plain operators."""
    for part in tree.walk(node):
        match part:
            case tree.Unary(operator="!", operand=tree.Unary(operator="!")):
                return Refused(node.start, node.end, "the tidyverse's !! is not in rstyle")
            case tree.Block(statements=(tree.Block(statements=(tree.Name(),)),)):
                return Refused(node.start, node.end, "the tidyverse's {{ }} is not in rstyle")
    return node


def as_selection(node: tree.Node, variables: Container[str | None]) -> tree.Node:
    """A selection of columns as a calculation with their positions.

    Args:
        node: The selection.
        variables: The lesson's own, any of which may hold the names of columns.
    """

    def positions(part: tree.Node) -> tree.Node:
        part = as_selection(part, variables)
        return _dplyr("all_of", part, at=part) if _may_be_text(part, variables) else part

    match node := tree.ungrouped(node):
        case tree.Unary(operator="-"):
            return replace(node, operand=positions(node.operand))
        case tree.Unary(operator="!"):
            return _dplyr(
                "setdiff", _dplyr("everything", at=node), positions(node.operand), at=node
            )
        case tree.Binary(operator=":"):
            return replace(node, left=positions(node.left), right=positions(node.right))
        case tree.Binary(operator="==") if (own := word_of(node.left)) and word_of(node.right):
            other = tree.Text(node.right.start, node.right.end, str(word_of(node.right)))
            pair = tree.Argument(node.start, node.end, own, other)  # As join_by() takes it.
            return tree.Call(node.start, node.end, tree.Name(node.start, node.start, "c"), (pair,))
        case tree.Binary(operator="&" | "|"):
            function = _SET_FUNCTIONS[node.operator]
            return _dplyr(function, positions(node.left), positions(node.right), at=node)
        case tree.Call(name="c") if not all(isinstance(x, tree.Text) for x in values_of(node)):
            items = (replace(a, value=a.value and positions(a.value)) for a in node.arguments)
            joined = replace(node, arguments=tuple(items))
            # What a minus sign within c() leaves out, it leaves out of that c() alone.
            has_minus = any(isinstance(x, tree.Unary) for x in values_of(joined))
            return _dplyr("all_of", joined, at=node) if has_minus else joined
    return node


def variables_in(nodes: list[tree.Node]) -> set[str | None]:
    """The names that a lesson assigns to, loops with or has as parameters."""
    assigned = {word_of(node.target) for node in nodes if isinstance(node, tree.Assign)}
    loops = {node.variable for node in nodes if isinstance(node, tree.For)}
    functions = (node for node in nodes if isinstance(node, tree.Function))
    return assigned | loops | {each.name for node in functions for each in node.parameters}


def _may_be_text(selection: tree.Node, variables: Container[str | None]) -> bool:
    match selection:
        case tree.Name():
            return selection.name in variables
        case tree.Call(name="c"):
            return all(isinstance(x, tree.Text) for x in values_of(selection))
        case tree.Call(function=tree.Name(package="dplyr")):
            return False
        case tree.Call():
            return selection.name not in _HELPERS
    return not isinstance(selection, tree.Number | tree.Unary | tree.Binary)


def _dplyr(name: str, *values: tree.Node, at: tree.Node) -> tree.Call:
    function = tree.Name(at.start, at.start, name, "dplyr")
    return tree.Call(at.start, at.end, function, tuple(map(unnamed, values)))
