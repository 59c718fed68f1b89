"""A lesson that has been read."""

import functools
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from rstyle.lessons.documents.options import Options
from rstyle.lessons.documents.text import Line
from rstyle.lessons.translation import Problem, Step, Translation, translate

CellKind = Literal["markdown", "code", "listing", "inline"]
_CAUSE = re.compile(r"(?<=from line )\d+|(?<=: line )\d+")


class Report(NamedTuple):
    """A problem or a remark, at its line in the user's own file."""

    file: Path
    line: int
    reason: str


@dataclass(frozen=True, eq=False)
class Cell:
    """A part of a document.

    Attributes:
        kind: Prose, a chunk that runs, one that does not, or R from within the prose before it.
        lines: Its lines. A listing's include the fences, and those of code do not.
        options: A chunk's options, global ones included.
    """

    kind: CellKind
    lines: range
    options: Options = field(default_factory=dict)

    @property
    def runs(self) -> bool:
        """Whether R runs it."""
        return self.kind in ("code", "inline")


@dataclass(frozen=True)
class Lesson:
    """A lesson, with the scripts, child documents and chunks that it takes in written out.

    Attributes:
        source: Its lines. Everything else counts them from 1, whichever file they come from.
        folder: The folder that it runs in.
        cells: Which of the lines are code. A plain script has no cells.
        defaults: The global chunk options at the end of a document.
        undecided: The chunks and settings that could not be followed.
        children: The documents that it takes in.
    """

    source: list[Line]
    folder: Path
    cells: list[Cell] | None = None
    defaults: Options = field(default_factory=dict)
    undecided: Sequence[Problem] = ()
    children: Sequence[Path] = ()

    def lines_in(self, numbers: range) -> list[Line]:
        """The lines that have those numbers."""
        return self.source[numbers.start - 1 : numbers.stop - 1]

    def text_in(self, numbers: range) -> str:
        """Their text, as R is given it."""
        return "\n".join(line.for_r for line in self.lines_in(numbers))

    @functools.cached_property
    def code(self) -> str:
        """The lesson as an R script with the same line numbers, in which prose is comments."""
        return self._as_script([line.for_r for line in self.source])

    @functools.cached_property
    def problems(self) -> list[Problem]:
        """Where the code that R would run cannot be told."""
        numbered = enumerate(self.source, 1)
        return [*self.undecided, *(Problem(n, why) for n, line in numbered for why in line.doubts)]

    def translation(self) -> Translation:
        """The code in Python."""
        unread = {number: line.unread for number, line in enumerate(self.source, 1) if line.unread}
        translation = translate(self._as_script([line.text for line in self.source]), unread)
        steps = [self._renumbered(step, translation.problems) for step in translation.steps]
        problems = sorted([*translation.problems, *self.problems])
        return replace(translation, steps=steps, problems=problems)

    def reports(self, problems: Sequence[Problem]) -> list[Report]:
        """The problems at their places in the files, as are the lines that they need."""
        return [self._report(problem) for problem in problems]

    def _as_script(self, texts: list[str]) -> str:
        lines = texts
        if self.cells is not None:
            lines = [""] * len(lines)
            for cell in self.cells:
                for number in cell.lines:
                    line = texts[number - 1]
                    lines[number - 1] = line if cell.runs or not line else f"# {line}"
        return "\n".join(lines) + "\n"

    def _renumbered(self, step: Step, problems: list[Problem]) -> Step:
        """`step`, whose comments name the lines of the user's files."""
        python = step.python
        for problem in (each for each in problems if each.line in step.lines):
            python = python.replace(problem.reason, " ".join(self._report(problem).reason.split()))
        return replace(step, python=python)

    def _report(self, problem: Problem) -> Report:
        own = self.source[problem.line - 1]

        def renumbered(number: re.Match[str]) -> str:
            line = self.source[min(int(number[0]), len(self.source)) - 1]
            return f"{line.number}" + f" of {line.file.name}" * (line.file != own.file)

        file = Path(os.path.normpath(own.file))
        return Report(file, own.number, _CAUSE.sub(renumbered, problem.reason))
