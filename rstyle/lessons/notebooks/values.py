"""Changes how a cell's Python shows its values, and leaves the rest of its text as it is."""

import ast
import functools
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from rstyle.declarations import DECLARATIONS
from rstyle.lessons.documents import Cell
from rstyle.lessons.translation import Step, Translation

_PRINT = "print("
_FORMATTED = {"kable", "include_graphics"}


class Names(NamedTuple):
    """A lesson's own names, those of them that may give None, and all that give Markdown."""

    assigned: set[str]
    optional: set[str]
    formatted: set[str]


def steps_in(translation: Translation, lines: range) -> list[Step]:
    """The Python for those lines."""
    return [step for step in translation.steps if step.lines.start in lines]


def python_of(steps: list[Step]) -> str:
    """The steps as one text."""
    return "\n".join(step.python for step in steps).strip("\n")


def cell_code(translation: Translation, cell: Cell) -> str:
    """The Python for a cell's lines, which leaves its last value for Jupyter to show."""
    return with_last_value(python_of(steps_in(translation, cell.lines)), names_in(translation))


def silenced(code: str, own: set[str]) -> str:
    """Jupyter shows the value of a cell's last line, which R did not, unless it ends in ``;``.

    The result of a function that is declared invisible is hidden by `conventions`, unless
    the lesson has a function of its `own` by that name.
    """
    match ast.parse(code).body:
        case [*_, ast.Expr(ast.Call(ast.Name(id=name)))] if name in _invisible_names() - own:
            pass
        case [*_, ast.Expr() as last]:
            return _replaced(code, last, f"{ast.get_source_segment(code, last)};")
    return code


def with_last_value(code: str, names: Names) -> str:
    """`code` without the `print` around its last value, which Jupyter then shows.

    It stays around a call of a function that may give None, since Jupyter shows nothing for None.
    """
    last = next(reversed(ast.parse(code).body), None)
    value = _printed(last)
    if not (last and value) or (isinstance(value, ast.Call) and _head(value) in names.optional):
        return silenced(code, names.assigned)
    first, *rest = str(ast.get_source_segment(code, last))[len(_PRINT) : -1].split("\n")
    is_aligned = all(line.startswith(" " * len(_PRINT)) for line in rest)
    bare = "\n".join([first, *(line[len(_PRINT) * is_aligned :] for line in rest)])
    try:
        ast.parse(bare, mode="eval")
    except SyntaxError:  # Only the brackets let it go over several lines.
        bare = f"({textwrap.indent(bare, ' ')[1:]})"
    return _replaced(code, last, bare)


def with_tables_shown(code: str, tables: set[str], show: str) -> str:
    """`code`, which calls `show` in place of `print` for what comes from the names in `tables`."""
    printing = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Expr))
    return _calling(code, [n for n in printing if _head(_printed(n)) in tables], show)


def with_result_passed(code: str, receiver: str) -> str:
    """`code`, which gives `receiver` the value that it would print last."""
    ends = _last_statements(ast.parse(code).body)
    return _calling(code, [end for end in ends if _printed(end, "autoprint")], receiver)


def names_in(translation: Translation) -> Names:
    """What its text tells of the names that a translation assigns."""
    heads: dict[str, set[str | None]] = defaultdict(set)
    for node in ast.walk(ast.parse(translation.text)):
        match node:
            case ast.FunctionDef(name=name):
                heads[name] |= {_head(n.value) for n in ast.walk(node) if isinstance(n, ast.Return)}
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                heads[name].add(_head(value))
            case ast.Name(id=name, ctx=ast.Store()):
                heads.setdefault(name, set())
    results = (
        (d.function.__name__, d.function.__annotations__.get("return")) for d in DECLARATIONS
    )
    optional = {"None", *(name for name, result in results if type(None) in get_args(result))}
    return Names(
        set(heads),
        {name for name, given in heads.items() if given & optional},
        {*_FORMATTED, *(name for name, given in heads.items() if given & _FORMATTED)},
    )


def picture_calls(code: str) -> list[str]:
    """For each call that draws or divides a page, in order: "starts", "adds" or "divides"."""
    roles = {each.function.__name__: each.picture for each in DECLARATIONS if each.picture}
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    names = map(_head, sorted(calls, key=lambda call: (call.lineno, call.col_offset)))
    found = ("divides" if name in ("par", "layout") else roles.get(name or "") for name in names)
    return [role for role in found if role]


@functools.cache
def _invisible_names() -> set[str]:
    shown = {each.function.__name__ for each in DECLARATIONS if each.visible}
    return {"print", *(each.function.__name__ for each in DECLARATIONS)} - shown


def _printed(statement: ast.stmt | None, *other_printers: str) -> ast.expr | None:
    match statement:
        case ast.Expr(ast.Call(ast.Name(id=name), [value], [])):
            return value if name in ("print", *other_printers) else None
    return None


def _head(value: ast.expr | None) -> str | None:
    """The name that an expression is, or calls. None is taken for a name."""
    match value:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)):
            return name
        case ast.Constant(value=None):
            return "None"
    return None


def _last_statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    match body:
        case [*_, ast.If() as last]:
            yield from _last_statements(last.body)
            yield from _last_statements(last.orelse)
        case [*_, last]:
            yield last


def _calling(code: str, statements: Sequence[ast.stmt], function: str) -> str:
    """`code`, in which each of the calls that the `statements` make is one of `function`."""
    for statement in sorted(statements, key=lambda s: (s.lineno, s.col_offset), reverse=True):
        text = str(ast.get_source_segment(code, statement))
        code = _replaced(code, statement, function + text[text.index("(") :])
    return code


def _replaced(code: str, node: ast.stmt, text: str) -> str:
    lines = code.encode().split(b"\n")  # A node's columns count bytes.
    first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
    before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
    lines[first : last + 1] = [before + text.encode() + after]
    return b"\n".join(lines).decode()
