"""Translates the chunks that are shown and not run, such as those with blanks to fill in.

They are translated as if they ran, in a pass of their own, so that they use the lesson's names
and change nothing in the code that does run.
"""

import ast
import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from rstyle.lessons.documents import Cell, Lesson
from rstyle.lessons.documents.text import Line, parsed
from rstyle.lessons.notebooks.values import python_of, steps_in
from rstyle.lessons.translation import Translation

BLANK = re.compile(r"(?<![\w.])__+(?![\w.])")
_STAND_IN = "RSTYLEBLANK"  # No name of R's starts with an underscore.
_UNASSIGNED = re.compile(r"([\w.]+) is not assigned")


def exercises_of(lesson: Lesson, header: str) -> dict[Cell, str]:
    """The Python for each such chunk that is R, after the imports that `header` lacks for it."""
    source, chosen = list(lesson.source), []
    for cell in lesson.cells or []:
        if cell.kind == "listing" and str(cell.options.get("engine", "R")) == "R":
            inside = cell.lines[1:-1]
            code = [_filled(line) for line in lesson.lines_in(inside)]
            with contextlib.suppress(ValueError):
                if not source[cell.lines.start - 1].is_hidden and parsed(code):
                    source[inside.start - 1 : inside.stop - 1] = code
                    chosen.append(cell)
    if not chosen:
        return {}
    translation = _translation(replace(lesson, source=source), chosen)
    codes = {cell: python_of(steps_in(translation, cell.lines[1:-1])) for cell in chosen}
    return {
        cell: "\n".join([*_needs(code, translation.header, header), code.replace(_STAND_IN, "")])
        for cell, code in codes.items()
    }


def _filled(line: Line) -> Line:
    return line._replace(text=BLANK.sub(rf"{_STAND_IN}\g<0>", line.text))


def _translation(lesson: Lesson, chosen: list[Cell]) -> Translation:
    """Blanks, and the variables that students are to make, get a value at the opening fences."""
    cells = [
        replace(cell, kind="code", lines=cell.lines[:-1]) if cell in chosen else cell
        for cell in lesson.cells or []
    ]
    given: dict[Cell, set[str]] = {
        cell: set(re.findall(rf"{_STAND_IN}_+", lesson.text_in(cell.lines))) for cell in chosen
    }
    while True:
        for cell, names in given.items():
            fence = cell.lines.start - 1
            text = "; ".join(f"{name} <- readRDS('')" for name in sorted(names))
            lesson.source[fence] = lesson.source[fence]._replace(text=text)
        translation = replace(lesson, cells=cells).translation()
        lacking = [
            (cell, found[1])
            for line, reason in translation.problems
            for cell in chosen
            if line in cell.lines and (found := _UNASSIGNED.match(reason))
            if found[1] not in given[cell]
        ]
        if not lacking:
            return translation
        for cell, name in lacking:
            given[cell].add(name)


def _needs(code: str, own_header: str, header: str) -> Iterator[str]:
    """The imports and data sets of `own_header` that `code` uses, and `header` lacks."""
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    lacking = used - {name for name, _ in _definitions(header)}
    return (line for name, line in _definitions(own_header) if name in lacking)


def _definitions(header: str) -> Iterator[tuple[str, str]]:
    for statement in ast.parse(header).body:
        match statement:
            case ast.ImportFrom(module=module, names=names):
                for each in names:
                    yield each.asname or each.name, f"from {module} import {ast.unparse(each)}"
            case ast.Assign(targets=[ast.Name(id=name)]):
                yield name, str(ast.get_source_segment(header, statement))
