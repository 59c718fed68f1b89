"""Lays a translation out in cells, with the code that knitr hides in a side file."""

import ast
import itertools
import json
import re
from dataclasses import dataclass, replace
from typing import Any

from rstyle.language.source import R_NAMES
from rstyle.lessons.documents import Cell, Lesson, Report
from rstyle.lessons.handout.options import ChunkOptions
from rstyle.lessons.handout.parts import PLACEHOLDER, placeholder, side_file_text
from rstyle.lessons.notebooks import values
from rstyle.lessons.notebooks.exercises import BLANK, exercises_of
from rstyle.lessons.notebooks.prose import Paragraph, parts_of
from rstyle.lessons.notebooks.showing import keywords, shown_by, unknown_in
from rstyle.lessons.translation import REFUSAL, Problem, Step, Translation

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_FOLDED = {"jupyter": {"source_hidden": True}}
_MAY_FAIL = {"tags": ["raises-exception"]}
_NEVER_SHOWN = ("comment", "css", "js")  # Engines whose chunks are no part of a page's text.


@dataclass(frozen=True)
class Notebook:
    """A notebook's file, its side file's if it has one, and what its author should be told."""

    text: str
    hidden: str | None
    remarks: list[Report]


def notebook_of(lesson: Lesson, translation: Translation, side_file: str) -> Notebook:
    """The lesson as a notebook, which finds its hidden code under the name `side_file`."""
    builder = _Builder(lesson, translation)
    if lesson.cells is None:
        builder.add_script()
    else:
        builder.add_document(side_file)
    cells = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(builder.cells)]
    notebook = {"cells": cells, "metadata": {"kernelspec": _KERNEL}}
    version = {"nbformat": 4, "nbformat_minor": 5}
    return Notebook(
        json.dumps(notebook | version, indent=1, ensure_ascii=False) + "\n",
        side_file_text(builder.hidden) if builder.hidden else None,
        lesson.reports(builder.remarks),
    )


def first_cell_code(translation: Translation) -> str:
    """The imports of a notebook that has no hidden code, whose cells then show values as R does."""
    return _header(translation.header, "show_as_r", "show_as_r()")


class _Builder:
    """Collects the cells, the hidden parts by their names, and the remarks."""

    def __init__(self, lesson: Lesson, translation: Translation) -> None:
        self._lesson, self._translation = lesson, translation
        self.cells: list[dict[str, Any]] = []
        self.hidden: dict[str, str] = {}
        self.remarks: list[Problem] = []
        self._names = values.names_in(translation)
        # Cells that students add get the global options too, but must show their results.
        shown = shown_by(lesson.defaults | {"include": True, "output": True})
        self._defaults = replace(shown, results="markup", pictures=True)
        self._handout = "handout"
        while self._handout in self._names.assigned:
            self._handout += "_"

    def add_script(self) -> None:
        self._add("code", first_cell_code(self._translation))
        for steps in _by_paragraph(self._translation.steps):
            self._add("code", self._with_last_value(values.python_of(steps), steps))

    def add_document(self, side_file: str) -> None:
        exercises = exercises_of(self._lesson, self._translation.header)
        for part in parts_of(self._lesson):
            if isinstance(part, str):
                self._add_prose(part)
            elif isinstance(part, list):
                self._add_paragraph(part)
            elif part.runs:
                self._add_chunk(part)
            else:
                self._add_listing(part, exercises.get(part))
        header = self._without_hidden_names(self._translation.header)
        given = [_literal(side_file)] * bool(self.hidden) + keywords(self._defaults, ChunkOptions())
        start = f"{self._handout} = Handout({', '.join(given)})"
        first = next((n for n, cell in enumerate(self.cells) if cell["cell_type"] == "code"), None)
        self._add("code", _header(header, "Handout", start))
        self.cells.insert(len(self.cells) if first is None else first, self.cells.pop())

    def _without_hidden_names(self, header: str) -> str:
        """R's spelling of the variables would give away those of hidden code."""

        def hidden(line: re.Match[str]) -> str:
            return f"{self._handout}.run({_literal(self._hide(line[0], 'names'))})"

        return re.sub(f"(?m)^{R_NAMES} = .*", hidden, header) if self.hidden else header

    def _add(self, kind: str, text: str, metadata: dict[str, Any] | None = None) -> None:
        source = text.strip("\n").splitlines(keepends=True)
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
        self.cells.append({"cell_type": kind, "metadata": metadata or {}, "source": source} | unrun)

    def _add_prose(self, text: str) -> None:
        if text.strip():
            self._add("markdown", text)

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        """Its values are known only when it runs, so it is a cell of code that shows Markdown."""
        text = "".join(each if isinstance(each, str) else self._inline(each) for each in paragraph)
        if PLACEHOLDER.search(text):
            self._add("code", f"{self._handout}.text({_literal(text)})", _FOLDED)
        else:
            self._add_prose(text)

    def _inline(self, cell: Cell) -> str:
        steps = values.steps_in(self._translation, cell.lines)
        code = values.python_of(steps)
        if cell.options.get("include", True):
            if not code or REFUSAL in code:
                return "*(not translated)*"
            code = values.with_result_passed(code, f"{self._handout}.insert")
        return placeholder(self._hide(code, "inline", is_numbered=True))

    def _add_chunk(self, cell: Cell) -> None:
        self._remark_on_guesses(cell)
        steps = values.steps_in(self._translation, cell.lines)
        if cell.options.get("error") is not True:
            return self._add_code(cell, steps, {})
        # Jupyter stops a cell at an error, and knitr goes on with the next statement.
        is_meant = self._lesson.defaults.get("error") is not True
        for group in _by_statement(steps) if is_meant else [steps]:
            self._add_code(cell, group, _MAY_FAIL)
        return None

    def _add_code(self, cell: Cell, steps: list[Step], metadata: dict[str, Any]) -> None:
        shown = shown_by(cell.options)
        given = keywords(shown, self._defaults)
        lines, names = [], []
        for is_hidden, group in itertools.groupby(steps, lambda step: self._is_hidden(step, cell)):
            code = values.python_of(part := list(group))
            if not is_hidden:
                lines.append(code)
            elif _has_statements(code):
                names.append(self._hide(self._with_tables(code), self._name(cell, part)))
                lines.append(f"{self._handout}.run({_literal(names[-1])})")
        code = "\n".join(lines).strip("\n")
        if len(lines) == len(names) == 1:
            arguments = ", ".join([_literal(names[0]), *given])
            return self._add("code", f"{self._handout}.run({arguments})", metadata | _FOLDED)
        # An empty chunk that is shown is a place for a student to work.
        is_shown = shown.include and cell.options.get("echo", True) is True
        if not code and (not is_shown or any(self._is_hidden(step, cell) for step in steps)):
            return None
        if given and _has_statements(code):
            code = f"{self._handout}.options({', '.join(given)})\n{code}"
        if shown.include and shown.results == "markup":
            code = self._with_last_value(code, steps)
        else:
            code = values.silenced(code, self._names.assigned)
        return self._add("code", self._with_tables(code), metadata)

    def _add_listing(self, cell: Cell, python: str | None) -> None:
        """A chunk that does not run is Markdown, so that running all cells passes over it."""
        self._remark_on_guesses(cell)
        opening, *lines, _ = self._lesson.lines_in(cell.lines)
        engine = str(cell.options.get("engine", "r")).lower()
        text = "\n".join(line.text for line in lines)
        if opening.is_hidden or cell.options.get("include") is False or engine in _NEVER_SHOWN:
            remark = "a chunk that knitr neither runs nor shows is left out"
            return self.remarks.append(Problem(cell.lines.start, remark))
        if engine == "asis":
            return self._add_prose(text if cell.options.get("eval", True) is True else "")
        if python is not None and not _has_statements(python) and REFUSAL not in python:
            return self._add("code", python)
        if engine == "r" and (python is None or REFUSAL in python):
            remark = "this chunk is not run, and is shown with R that was not translated"
            self.remarks.append(Problem(cell.lines.start, remark))
        if python is not None:
            engine, text = "python", values.with_last_value(python, self._names)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        self._add("markdown", f"{fence}{engine}\n{text}\n{fence}")
        return self._add("code", "# Your answer") if BLANK.search(text) else None

    def _remark_on_guesses(self, cell: Cell) -> None:
        for name in unknown_in(cell.options):
            remark = f"only R can tell what {name} shows of this chunk, so that is hidden"
            self.remarks.append(Problem(cell.lines.start - cell.runs, remark))

    def _is_hidden(self, step: Step, cell: Cell) -> bool:
        lines = self._lesson.lines_in(step.lines)
        return cell.options.get("include") is False or any(line.is_hidden for line in lines)

    def _name(self, cell: Cell, steps: list[Step]) -> str:
        """The chunk's label, or the name of the script that a visible line sources."""
        first, *rest = self._lesson.lines_in(range(steps[0].lines.start, steps[-1].lines.stop))
        scripts = (line.file.name for line in rest if line.file != first.file)
        label = str(cell.options["label"]).removeprefix("unnamed-")
        return label if first.is_hidden else next(scripts, label)

    def _hide(self, code: str, word: str, is_numbered: bool = False) -> str:
        """Put `code` in the side file, and give its name there: `word`, or such as `word`-2."""
        word = " ".join(word.split())
        names = (f"{word}-{n}" if n > 1 or is_numbered else word for n in itertools.count(1))
        name = next(name for name in names if name not in self.hidden)
        self.hidden[name] = code
        return name

    def _with_tables(self, code: str) -> str:
        return values.with_tables_shown(code, self._names.formatted, f"{self._handout}.show")

    def _with_last_value(self, code: str, steps: list[Step]) -> str:
        """A `print` that R's code has stays."""
        typed = (self._lesson.text_in(step.lines) for step in reversed(steps) if step.is_code)
        if re.match(r"\s*print\(", next(typed, "")):
            return values.silenced(code, self._names.assigned)
        return values.with_last_value(code, self._names)


def _header(header: str, name: str, start: str) -> str:
    """A translation's header, which also imports `name` and runs `start`."""
    imports, _, rest = header.partition("\n\n")
    return f"{imports.rstrip()}\nfrom rstyle.lessons.handout import {name}\n\n{start}\n{rest}"


def _by_paragraph(steps: list[Step]) -> list[list[Step]]:
    """A script's parts between blank lines. A picture's are one, since a cell's end closes it."""
    paragraphs: list[list[Step]] = []
    started = None  # The paragraph that started the latest picture.
    for is_blank, group in itertools.groupby(steps, lambda step: not step.python):
        paragraphs.append(list(group))
        calls = [] if is_blank else values.picture_calls(values.python_of(paragraphs[-1]))
        if calls[:1] == ["adds"] and started is not None:
            paragraphs[started:] = [[step for each in paragraphs[started:] for step in each]]
        if "starts" in calls:
            started = len(paragraphs) - 1
    return [paragraph for paragraph in paragraphs if paragraph[0].python]


def _has_statements(code: str) -> bool:
    return bool(ast.parse(code).body)


def _by_statement(steps: list[Step]) -> list[list[Step]]:
    """Each statement with the comments before it, unless they draw a picture together."""
    if {"adds", "divides"} & set(values.picture_calls(values.python_of(steps))):
        return [steps]
    ends = [at for at, step in enumerate(steps, 1) if step.is_code][:-1]
    return [steps[start:stop] for start, stop in itertools.pairwise([0, *ends, len(steps)])]


def _literal(text: str) -> str:
    """A string as Python, with its lines and backslashes as they are where quotes allow that."""
    quote = '"""' if "\n" in text or '"' in text else '"'
    if '"""' in text or text.endswith(('"', "\\")) or not text.replace("\n", "").isprintable():
        return repr(text)
    return "r" * ("\\" in text) + quote + text + quote
