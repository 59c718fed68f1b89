"""A translation as a Jupyter notebook."""

import ast
import itertools
import json
from collections.abc import Iterator

from rstyle.lessons.documents.lesson import Cell, Lesson
from rstyle.lessons.translation import Translation


def notebook_text(lesson: Lesson, translation: Translation) -> str:
    """The translation as a Jupyter notebook, with the lesson's prose between its cells."""
    sources = [("code", translation.header)]
    for cell in lesson.cells or _paragraphs(translation):
        if cell.kind == "code":
            text = cell_code(translation, cell)
        else:
            text = "\n".join(lesson.lines[cell.lines.start - 1 : cell.lines.stop - 1])
        sources.append((cell.kind, text.strip("\n")))
    if len(sources) > 1 and sources[1][0] == "raw":  # Front matter counts only in the first cell.
        sources[:2] = sources[1], sources[0]
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": text.splitlines(True)}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, text) in enumerate(sources)
        if text.strip()
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    version = {"nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook | version, indent=1, ensure_ascii=False) + "\n"


def cell_code(translation: Translation, cell: Cell) -> str:
    """The Python for a cell's lines, as a notebook needs it."""
    steps = (step for step in translation.steps if step.lines.start in cell.lines)
    return _silenced("\n".join(step.python for step in steps)).strip("\n")


def _silenced(code: str) -> str:
    """Jupyter shows the value of a cell's last line, which R did not, unless it ends in ``;``."""
    match ast.parse(code).body:
        case [*_, ast.Expr(value=ast.Call(func=ast.Name(id="print" | "cat" | "set_seed")))]:
            pass
        case [*_, ast.Expr(end_lineno=int(row), end_col_offset=int(column))]:
            lines = code.encode().split(b"\n")
            lines[row - 1] = lines[row - 1][:column] + b";" + lines[row - 1][column:]
            return b"\n".join(lines).decode()
    return code


def _paragraphs(translation: Translation) -> Iterator[Cell]:
    """A cell for each part of a script between blank lines."""
    for _, group in itertools.groupby(translation.steps, key=lambda step: not step.python):
        steps = list(group)
        yield Cell("code", range(steps[0].lines.start, steps[-1].lines.stop))
