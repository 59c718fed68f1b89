"""Names that R takes from the way a call is written."""

import ast
from collections.abc import Mapping, Sequence

from rstyle.runtime.arguments import refuse_argument
from rstyle.runtime.source import call_of


def variable_names(function: str, count: int) -> list[str]:
    """For each positional argument its name if it is a bare variable, and otherwise ""."""
    nodes = _positional(function, count)
    return [node.id if isinstance(node, ast.Name) else "" for node in nodes]


def argument_texts(function: str, count: int) -> list[str]:
    """Each positional argument as R would have it, `d$x` for `d["x"]`, or "" without source."""
    return [_text(node) for node in _positional(function, count)]


def refuse_misspelt(function: str, named: Mapping[str, object], options: Sequence[str]) -> None:
    """Refuse a keyword that would become a column, though it is an option but for its spelling."""
    spellings = {option.casefold().replace("_", "") for option in options}
    for name in named:
        if name.casefold().replace("_", "").replace(".", "") in spellings:
            refuse_argument(function, name, options)


def _positional(function: str, count: int) -> list[ast.expr | None]:
    call = call_of(function) if count else None
    if call is None or any(isinstance(node, ast.Starred) for node in call.args):
        return [None] * count
    return [*call.args, *[None] * count][:count]


def _text(node: ast.expr | None) -> str:
    match node:
        case None:
            return ""
        case ast.Subscript(value=ast.Attribute(value=indexed, attr="rloc"), slice=key):
            parts = key.elts if isinstance(key, ast.Tuple) else [key]
            texts = ["" if (text := _text(part)) == ":" else text for part in parts]
            if isinstance(key, ast.Tuple) and len(parts) == 1:
                texts.append("")
            return f"{_text(indexed)}[{', '.join(texts)}]"
        case ast.Subscript(value=frame, slice=ast.Constant(value=str(column))):
            return f"{_text(frame)}${column}"
        case ast.Attribute(value=frame, attr=column):
            return f"{_text(frame)}${column}"
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return f"{name.replace('_', '.')}({', '.join(map(_text, arguments))})"
    return ast.unparse(node)
