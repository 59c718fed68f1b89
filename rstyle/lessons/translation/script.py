"""Translates a whole script."""

import textwrap
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rstyle.language import tree
from rstyle.language.parser import parse
from rstyle.language.source import R_NAMES
from rstyle.lessons.translation import ggplot2
from rstyle.lessons.translation.analysis.lesson import Lesson
from rstyle.lessons.translation.vocabulary import import_of
from rstyle.lessons.translation.writing.code import (
    Caveat,
    Refusal,
    Statement,
    Untranslatable,
    quoted,
)
from rstyle.lessons.translation.writing.context import Context, Ending, expression
from rstyle.lessons.translation.writing.layout import all_in, lay_out
from rstyle.lessons.translation.writing.refusals import attempt, refuse

_LONGEST_IMPORT = 100


class Problem(NamedTuple):
    """A statement that was not translated, or that may not do what R's does."""

    line: int
    reason: str


@dataclass(frozen=True)
class Step:
    """The Python for some whole lines of R: a comment, a blank line, or top-level statements."""

    lines: range
    python: str
    is_code: bool


@dataclass(frozen=True)
class Translation:
    """A lesson in Python.

    Attributes:
        header: The imports, and the data sets that R has at hand.
        steps: Every line of the lesson, in order.
        footer: What a script needs to show its pictures, and a notebook does not.
        problems: What was not translated.
    """

    header: str
    steps: list[Step]
    footer: str
    problems: list[Problem]

    @property
    def text(self) -> str:
        """The script."""
        return "\n".join([self.header, *(step.python for step in self.steps), self.footer])


def translate(source: str, unread: Mapping[int, str] | None = None) -> Translation:
    """R source in Python. Raises `RSyntaxError` if it is not R.

    It opens no file, so it refuses a call of `source`: for the reason that `unread` has for its
    line, if there is one.
    """
    script = parse(source.replace("\r\n", "\n").replace("\r", "\n"))
    lesson = Lesson(script, unread or {})
    # The usual clashes are foreseen, which spares most lessons a second pass.
    for name, (scope, _) in lesson.scopes.candidates.items():
        if declared := lesson.flow.declared(name):
            scope.use(import_of(declared)[0])
    lesson.scopes.root.uses |= {
        "c",
        "print",
        "seq",
        *["data"] * any(map(lesson.data_sets.at_hand, lesson.words)),
    }
    lesson.scopes.spell()
    translation = _written(lesson)
    # Only the writing shows which names of rstyle's the variables must leave free.
    while lesson.scopes.spell():
        translation = _written(lesson)
    return translation


def _written(lesson: Lesson) -> Translation:
    context, steps = Context(lesson), []
    problems: list[Problem] = []
    for lines, nodes in _by_line(lesson.script):
        with context.new_block() as block:
            for node in nodes:
                attempt(lesson.statements[node], context, Ending.PRINTED, node)
        python = lay_out(block, lesson.script, lines)
        if not _is_python(python):
            whole = tree.Block(
                nodes[0].start, nodes[-1].end, tuple(lesson.statements[n] for n in nodes)
            )
            with context.new_block() as block:
                refuse(whole, Untranslatable("Python's syntax does not allow its like"), context)
            python = lay_out(block, lesson.script, lines)
        steps.append(Step(lines, python, is_code=bool(nodes)))
        problems += _problems_in(block)
    draws = any(declared.picture or declared.may_draw for declared in context.used)
    return Translation(_header(context), steps, "\nshow_pictures()\n" if draws else "", problems)


def _problems_in(block: list[Statement]) -> Iterator[Problem]:
    for each in all_in(block):
        if isinstance(each, Refusal):
            yield Problem(each.line, each.reason)
        elif isinstance(each, Caveat):
            yield Problem(each.line, each.text.removeprefix("# "))


def _by_line(script: tree.Script) -> Iterator[tuple[range, list[tree.Node]]]:
    """All the lines in order: those that statements share together, and the others singly."""
    first, last = 1, 0
    nodes: list[tree.Node] = []
    for node in [*script.statements, None]:
        start = script.line_at(node.start) if node else len(script.lines) + 1
        if start > last:
            if nodes:
                yield range(first, last + 1), nodes
            yield from ((range(line, line + 1), []) for line in range(last + 1, start))
            first, nodes = start, []
        if node:
            nodes.append(node)
            last = script.line_at(node.end - 1)


def _is_python(text: str) -> bool:
    """Python has limits of its own, as on how deeply brackets and blocks may nest."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "lesson.py", "exec")
    except (SyntaxError, RecursionError, MemoryError):
        return False
    return True


def _header(context: Context) -> str:
    """The imports, and what R has at hand without being asked."""
    starts = []
    for variable in context.lesson.scopes.root.variables.values():
        if variable.inherited:
            name, value = variable.spelling, expression(variable.inherited, context).text
            # What is attached later may hide it, which a plain variable would not allow.
            is_behind = variable.is_foreign
            starts.append(f"attach(rlist({name}={value}))" if is_behind else f"{name} = {value}")
    if context.r_names:
        entries = (f"{quoted(ours)}: {quoted(rs)}" for ours, rs in context.r_names.items())
        starts.append(f"{R_NAMES} = {{{', '.join(entries)}}}  # for headings and labels")
    modules: dict[str, list[str]] = {}
    for alias, (module, name) in sorted(context.imports.items(), key=lambda item: item[1]):
        modules.setdefault(module, []).append(name if alias == name else f"{name} as {alias}")
    imports = [_import_line(module, ", ".join(names)) for module, names in modules.items()]
    return "\n".join(["from rstyle import *", *imports, "", *starts, *[""] * bool(starts)])


def _import_line(module: str, names: str) -> str:
    # An error shows this line, and so tells a student what to install.
    advice = f"  # pip install {module}" if module == ggplot2.MODULE else ""
    if len(line := f"from {module} import {names}") <= _LONGEST_IMPORT:
        return line + advice
    wrapped = textwrap.indent(textwrap.fill(names, _LONGEST_IMPORT - 4), "    ")
    return f"from {module} import ({advice}\n{wrapped}\n)"
