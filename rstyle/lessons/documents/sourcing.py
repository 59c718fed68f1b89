"""Writes out, in place of each ``source()``, the script that it runs.

How a function is translated depends on its callers, so a script is translated with the lesson
that sources it. Its code goes in braces, where R prints no value unasked, as in `source`.
"""

import itertools
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.lessons.documents.options import value_of
from rstyle.lessons.documents.settings import Settings
from rstyle.lessons.documents.text import Line, parsed, read_lines
from rstyle.runtime.limits import DOCUMENT_LINES

_WRAPPERS = ("invisible", "suppressMessages", "suppressWarnings", "suppressPackageStartupMessages")
_POSITIONAL = ("file", "local", "echo", "print.eval")
_PRINTING = ("echo", "print.eval", "verbose")


class _Unread(Exception):
    """A script cannot be written out. The message says why."""


@dataclass
class Sources:
    """Goes through a lesson's code in order.

    Attributes:
        folder: R's working folder at the statement being read.
        encoding: That of a script for which `source` names none.
        settings: What the statements so far have set.
    """

    folder: Path
    encoding: str
    settings: Settings = field(default_factory=Settings)
    _open: list[Path] = field(default_factory=list)
    _lines_read: int = 0

    def written_out(self, code: list[Line], *, is_certain: bool = True) -> list[Line]:
        """`code` with the scripts that it sources. Unless it `is_certain`, it may not be run."""
        script = parsed(code)
        code = list(code)
        found: list[tuple[tree.Node, list[Line]]] = []
        for statement in script.statements:
            is_plain = is_certain and _source_call(statement) is not None
            if not is_plain:
                at = script.line_at(statement.start) - 1
                followed = statement if is_certain else tree.Block(0, 0, (statement,))
                doubts = (*code[at].doubts, *self.settings.follow(followed))
                code[at] = code[at]._replace(doubts=doubts)
                self._follow_setwd(statement)
            for node, call, in_function in _source_calls(statement):
                at = script.line_at(call.start) - 1
                try:
                    found.append((node, self._block(call, code[at], in_function, is_plain)))
                except _Unread as reason:
                    self.settings.forget_variables()
                    code[at] = code[at]._replace(unread=str(reason))
        for node, block in reversed(found):
            _put(block, node, script, code)
        return code

    def _follow_setwd(self, statement: tree.Node) -> None:
        """A folder that is computed, or is on another machine, is taken for the lesson's own."""
        match statement:
            case tree.Call(name="setwd", arguments=[tree.Argument(value=value)]):
                name = value_of(value, self.settings.variables)
                if isinstance(name, str) and (folder := self._path(name)).is_dir():
                    self.folder = folder

    def _block(self, call: tree.Call, at: Line, in_function: bool, is_certain: bool) -> list[Line]:
        """The lines that go between the braces."""
        given = self._arguments(call)
        name, moves = given.get("file"), given.get("chdir", False)
        if not isinstance(name, str) or not isinstance(moves, bool):
            raise _Unread("only R can tell which file source() runs here")
        local = given.get("local", False)
        is_knitrs = isinstance(local, tree.Call) and local.name == "knit_global"
        if not (local is True if in_function else isinstance(local, bool) or is_knitrs):
            raise _Unread("source() assigns its variables elsewhere than the code around it does")
        path = self._path(name)
        lines = self._read(path, name, given.get("encoding"))
        before = self.folder
        self.folder = path.parent if moves else before
        self._open.append(path.resolve())
        try:
            lines = self.written_out(lines, is_certain=is_certain)
        finally:
            self._open.pop()
            self.folder = before if moves else self.folder
        first = []
        # With its package, `invisible` gets no line in Python.
        last = [f"base::invisible()  # The end of {name!r}."]
        if moves:
            kept = "folder_before" + "_" * len(self._open)
            first = [f"{kept} <- setwd(dirname({deparse(tree.Text(0, 0, name))}))"]
            last.insert(0, f"setwd({kept})")
        doubts = [
            f"source({each}=TRUE) prints more than the script does"
            for each in _PRINTING
            if given.get(each, False) is not False
        ]
        start = Line(f"# The code of {name!r}, which R runs with source():", at.file, at.number)
        return [
            start._replace(doubts=(*doubts,)),
            *(start._replace(text=text) for text in first),
            *lines,
            *(start._replace(text=text) for text in last),
        ]

    def _arguments(self, call: tree.Call) -> dict[str, Any]:
        named = {each.name for each in call.arguments}
        free = itertools.chain((n for n in _POSITIONAL if n not in named), itertools.repeat(""))
        variables = self.settings.variables
        return {each.name or next(free): value_of(each.value, variables) for each in call.arguments}

    def _path(self, name: str) -> Path:
        return self.folder / (Path.home() / name[2:] if name[:2] in ("~", "~/") else name)

    def _read(self, path: Path, name: str, encoding: object) -> list[Line]:
        if "://" in name:
            raise _Unread(f"{name} is not downloaded: save it beside the lesson, and source that")
        if path.resolve() in self._open:
            raise _Unread(f"{path} sources itself")
        try:
            lines = read_lines(path, encoding if isinstance(encoding, str) else self.encoding)
            parsed(lines)
        except OSError as error:
            raise _Unread(f"source() cannot read {path}: {error.strerror}") from None
        except (ValueError, LookupError) as error:
            raise _Unread(f"source() cannot read its script: {error}") from None
        self._lines_read += len(lines)
        DOCUMENT_LINES.check(self._lines_read, str(path), "source it fewer times")
        return lines


def working_folder(path: Path, script: tree.Script, course: Path) -> Path:
    """The folder that has most of the files that a script names, and the nearest of several.

    It is the script's own, or one above it that is the `course` or an RStudio project.
    """
    nodes = (node for statement in script.statements for node in tree.walk(statement))
    values = (value_of(node, {}) for node in nodes if isinstance(node, tree.Text | tree.Call))
    names = {value for value in values if isinstance(value, str)}
    own = path.parent.resolve()
    above = (up for up in own.parents if up == course.resolve() or any(up.glob("*.Rproj")))
    # Unlike Path's method, this one takes a string of any length.
    best = max([own, *above], key=lambda up: sum(os.path.isfile(up / name) for name in names))  # noqa: PTH113
    return Path(os.path.normpath(path.parent / os.path.relpath(best, own)))


def _source_call(node: tree.Node | None) -> tree.Call | None:
    """The call of `source` that `node` is, or only silences."""
    match node:
        case tree.Call(name="source"):
            return node
        case tree.Call(arguments=[tree.Argument(value=inner)]) if node.name in _WRAPPERS:
            return _source_call(inner)
    return None


def _source_calls(statement: tree.Node) -> Iterator[tuple[tree.Node, tree.Call, bool]]:
    """Each statement in it that is such a call, the call, and whether it is in a function."""
    pending: list[tuple[tree.Node | None, bool]] = [(statement, False)]
    while pending:
        node, in_function = pending.pop()
        if node and (call := _source_call(node)):
            yield node, call, in_function
        match node:
            case tree.Block(statements=inner):
                pending += [(each, in_function) for each in reversed(inner)]
            case tree.If(then=then, otherwise=otherwise):
                pending += [(otherwise, in_function), (then, in_function)]
            case tree.For(body=body) | tree.While(body=body):
                pending.append((body, in_function))
            case tree.Assign(value=tree.Function(body=body)):
                pending.append((body, True))


def _put(block: list[Line], node: tree.Node, script: tree.Script, code: list[Line]) -> None:
    """Put `block` in braces, in place of `node`. Later nodes must have been replaced already."""
    first, last = script.line_at(node.start) - 1, script.line_at(node.end - 1) - 1
    before = code[first].text[: node.start - script.source.rfind("\n", 0, node.start) - 1]
    after = code[last].text[node.end - script.source.rfind("\n", 0, node.end - 1) - 1 :]
    opening, *emptied = (
        line._replace(text="", typed=line.for_r) for line in code[first : last + 1]
    )
    code[first : last + 1] = [
        opening._replace(text=f"{before}{{"),
        *emptied,
        *(line._replace(typed="", is_hidden=True) for line in block),
        code[last]._replace(text=f"}}{after}", typed="", doubts=()),
    ]
