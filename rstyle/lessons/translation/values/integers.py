"""Which numbers are sure to be Python's integers. R takes any number for a position or a count."""

import collections
import functools

from rstyle.language import tree
from rstyle.lessons.translation.code import Code
from rstyle.lessons.translation.context import Context

_COUNTS = ("length", "ncol", "nlevels", "nrow", "seq_along", "seq_len", "which.max", "which.min")
_LONGEST_CHAIN = 20

# The values that each variable is given. None stands for a function's unseen arguments.
_Sources = dict[str, list[tree.Node | None]]


def as_int(node: tree.Node | None, value: Code, context: Context) -> Code:
    """`value`, the translation of `node`, as Python's lists need it. Like R, it cuts a fraction."""
    is_int = _is_int(node, _sources(context.script.statements), set())
    return value if is_int else context.call("int", value, kind=value.kind)


def _is_int(node: tree.Node | None, sources: _Sources, assumed: set[str]) -> bool:
    match node:
        case tree.Number(spelling=spelling):
            return spelling.removesuffix("L").isdigit() and not spelling.endswith("00000")
        case tree.Group(inner=inner):
            return _is_int(inner, sources, assumed)
        case tree.Binary(operator="+" | "-" | "*"):
            return all(_is_int(side, sources, assumed) for side in (node.left, node.right))
        case tree.Name(name=name) if name in assumed:  # As in i <- i + 1.
            return True
        case tree.Name(name=name) if name in sources and len(assumed) < _LONGEST_CHAIN:
            assumed.add(name)
            return all(_is_int(source, sources, assumed) for source in sources[name])
        case tree.Binary(operator=":"):
            return True
    return isinstance(node, tree.Call) and node.name in _COUNTS


@functools.lru_cache(maxsize=1)
def _sources(statements: tuple[tree.Node, ...]) -> _Sources:
    sources: _Sources = collections.defaultdict(list)
    for node in (part for statement in statements for part in tree.walk(statement)):
        match node:
            case tree.Assign(target=tree.Name(name=name)):
                sources[name].append(node.value)
            case tree.For():
                sources[node.variable].append(node.sequence)
            case tree.Function():
                for parameter in node.parameters:
                    sources[parameter.name or ""].append(None)
    return dict(sources)
