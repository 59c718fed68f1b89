"""Lessons as files: R scripts, R Markdown and Quarto in; Python scripts and notebooks out."""

import ast
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rstyle.lessons.translation import Problem, Translation, translate

_FENCE = re.compile(r"(?P<indent>\s*)(?P<ticks>`{3,})\s*(?P<info>[^`]*)$")
_R_CHUNK = re.compile(r"\{[rR]\b.*\}")
_NOT_RUN = re.compile(r"\beval\s*(=\s*F(ALSE)?|:\s*false)\b")
_INLINE_R = re.compile(r"`(r|\{r\}) [^`]+`")


@dataclass(frozen=True)
class Cell:
    """A run of lines, counted from 1, and what a notebook makes of it."""

    kind: Literal["code", "markdown", "raw"]
    lines: range


@dataclass(frozen=True)
class Lesson:
    """A lesson's lines, and which of them are code. A plain script has no cells."""

    lines: list[str]
    cells: list[Cell] | None = None

    @property
    def code(self) -> str:
        """The lesson as an R script with the same line numbers, in which prose is comments."""
        lines = self.lines
        if self.cells is not None:
            lines = [""] * len(lines)
            for cell in self.cells:
                for number in cell.lines:
                    line = self.lines[number - 1]
                    lines[number - 1] = line if cell.kind == "code" or not line else f"# {line}"
        return "\n".join(lines) + "\n"

    def translation(self) -> Translation:
        """The code in Python. R that is embedded in the prose is among the problems."""
        translation = translate(self.code)
        translation.problems.extend(
            Problem(number, "R code within prose is not run in a notebook")
            for cell in self.cells or []
            for number in cell.lines
            if cell.kind == "markdown" and _INLINE_R.search(self.lines[number - 1])
        )
        translation.problems.sort()
        return translation


def read_lesson(path: Path, encoding: str) -> Lesson:
    """The lesson in an .R, .Rmd or .qmd file."""
    lines = read_text(path, encoding).removesuffix("\n").split("\n")
    is_markdown = path.suffix.lower() in (".rmd", ".qmd")
    return Lesson(lines, list(_markdown_cells(lines)) if is_markdown else None)


def read_text(path: Path, encoding: str) -> str:
    """A file's text, or an error that says which option to pass."""
    try:
        return path.read_text(encoding=encoding)
    except UnicodeError:
        advice = "name its encoding, as in --encoding latin-1"
        raise ValueError(f"{path} is not {encoding.removesuffix('-sig')} text: {advice}") from None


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
        case [*_, ast.Expr(value=ast.Call(func=ast.Name(id="rprint" | "cat" | "set_seed")))]:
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


def _markdown_cells(lines: list[str]) -> Iterator[Cell]:
    start = 1
    delimiters = [number for number, line in enumerate(lines, 1) if line.rstrip() == "---"]
    if len(delimiters) > 1 and delimiters[0] == 1:
        start = delimiters[1] + 1
        yield Cell("raw", range(1, start))
    for chunk in _r_chunks(lines):
        yield Cell("markdown", range(start, chunk.start - 1))
        yield Cell("code", chunk)
        start = chunk.stop + 1
    yield Cell("markdown", range(start, len(lines) + 1))


def _r_chunks(lines: list[str]) -> Iterator[range]:
    """The lines within each chunk that knitr would run. Other fenced blocks are prose."""
    numbered = enumerate(lines, 1)
    for opened, line in numbered:
        if not (opening := _FENCE.match(line)):
            continue
        closings = (
            number
            for number, text in numbered
            if text.strip().startswith(opening["ticks"]) and not text.strip().strip("`")
        )
        closed = next(closings, len(lines) + 1)
        options = [line, *(text for text in lines[opened : closed - 1] if text.startswith("#|"))]
        if _R_CHUNK.match(opening["info"]) and not any(map(_NOT_RUN.search, options)):
            yield range(opened + 1, closed)
