"""Translates a whole script, in as many passes as it takes for the facts to settle."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rstyle.language import tree
from rstyle.language.parser import parse
from rstyle.lessons.translation import flow, idioms, results, values  # noqa: F401  They register themselves.
from rstyle.lessons.translation.code import Refusal, Statement, quoted
from rstyle.lessons.translation.context import Context, Ending
from rstyle.lessons.translation.flow.blocks import translate_or_refuse
from rstyle.lessons.translation.layout import lay_out, refusals_in
from rstyle.lessons.translation.names import Names, assigned_in
from rstyle.lessons.translation.scopes import Facts, Scope

# Each pass carries facts through one more level of calls among the lesson's functions.
_MOST_PASSES = 12


class Problem(NamedTuple):
    """A statement that was not translated."""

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


def translate(source: str) -> Translation:
    """R source in Python. Raises `RSyntaxError` if it is not R."""
    script = parse(source.replace("\r\n", "\n").replace("\r", "\n"))
    groups = list(_by_line(script))
    context, blocks = _settled(script, [nodes for _, nodes in groups])
    steps, problems = [], []
    for (lines, nodes), block in zip(groups, blocks, strict=True):
        python = lay_out(block, script, lines)
        if not _is_python(python):
            text = script.source[nodes[0].start : nodes[-1].end]
            block = [Refusal(text, lines.start, reason="Python's syntax does not allow its like")]
            python = lay_out(block, script, lines)
        steps.append(Step(lines, python, is_code=bool(nodes)))
        problems += [Problem(refusal.line, refusal.reason) for refusal in refusals_in(block)]
    draws = any(map(results.draws, context.used))
    return Translation(_header(context), steps, "\nshow_pictures()\n" if draws else "", problems)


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


def _settled(
    script: tree.Script, groups: Sequence[list[tree.Node]]
) -> tuple[Context, list[list[Statement]]]:
    names, facts = Names(script), Facts()
    assigned = set().union(*map(assigned_in, script.statements)) | names.assigned_outwards
    for number in range(_MOST_PASSES + 1):
        if number == _MOST_PASSES:  # They do not settle, so assume nothing of any value.
            facts = replace(facts, variables={}, arguments={}, definitions={})
        names.avoid(facts.reserved)
        context = Context(script, names, facts, Scope(None, None, assigned))
        blocks = [_translated(nodes, context) for nodes in groups]
        context.learnt.keep(facts)
        if context.learnt.confirm(facts) and not names.hide_any(context.learnt.reserved):
            break
        facts = context.learnt
    return context, blocks


def _translated(nodes: list[tree.Node], context: Context) -> list[Statement]:
    with context.new_block() as block:
        for node in nodes:
            translate_or_refuse(node, context, Ending.PRINTED)
    return block


def _is_python(text: str) -> bool:
    """Python has limits of its own, as on how deeply brackets and blocks may nest."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "lesson.py", "exec")
    except (SyntaxError, RecursionError, MemoryError):
        return False
    return True


def _header(context: Context) -> str:
    loads = [f"{context.names.spelling(name)} = data({quoted(name)})" for name in context.data_sets]
    imports = [*context.imports(), "from rstyle import *"]
    return "\n".join([*imports, "", *loads, *[""] * bool(loads)])
