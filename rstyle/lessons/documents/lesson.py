"""A lesson that has been read."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from rstyle.lessons.documents.options import Options
from rstyle.lessons.documents.text import Line
from rstyle.lessons.translation import Problem, Translation, translate

_INLINE_R = re.compile(r"`(r|\{r\}) [^`]+`")
_CAUSE = re.compile(r"(?<=from line )\d+|(?<=: line )\d+")


class Report(NamedTuple):
    """A problem, at its line in the user's own file."""

    file: Path
    line: int
    reason: str


@dataclass(frozen=True)
class Cell:
    """A run of lines, counted from 1, and what a notebook makes of it."""

    kind: Literal["code", "markdown", "raw"]
    lines: range


@dataclass(frozen=True)
class Chunk:
    """The lines between two fences, and the options that hold for them, global ones included."""

    lines: range
    options: Options
    runs: bool


@dataclass(frozen=True)
class Lesson:
    """A lesson, with the scripts, child documents and chunks that it takes in written out.

    Attributes:
        source: Its lines. Everything else counts them from 1, whichever file they come from.
        cells: Which of them are code. A plain script has no cells.
        chunks: Every chunk of a document, whether it runs or not.
        undecided: The chunks and settings that could not be followed.
    """

    source: list[Line]
    cells: list[Cell] | None = None
    chunks: Sequence[Chunk] = ()
    undecided: Sequence[Problem] = ()

    @functools.cached_property
    def lines(self) -> list[str]:
        """The text of each line, as R is given it."""
        return [line.for_r for line in self.source]

    @property
    def code(self) -> str:
        """The lesson as an R script with the same line numbers, in which prose is comments."""
        return self._as_script(self.lines)

    def _as_script(self, texts: list[str]) -> str:
        lines = texts
        if self.cells is not None:
            lines = [""] * len(lines)
            for cell in self.cells:
                for number in cell.lines:
                    line = texts[number - 1]
                    lines[number - 1] = line if cell.kind == "code" or not line else f"# {line}"
        return "\n".join(lines) + "\n"

    def translation(self) -> Translation:
        """The code in Python. R that is embedded in the prose is among the problems."""
        numbered = list(enumerate(self.source, 1))
        unread = {number: line.unread for number, line in numbered if line.unread}
        translation = translate(self._as_script([line.text for line in self.source]), unread)
        in_chunks = {number for chunk in self.chunks for number in chunk.lines}
        translation.problems.extend(
            Problem(number, "R code within prose is not run in a notebook")
            for cell in self.cells or []
            if cell.kind == "markdown"
            for number in cell.lines
            if number not in in_chunks and _INLINE_R.search(self.lines[number - 1])
        )
        translation.problems.extend(self.problems)
        translation.problems.sort()
        return translation

    @property
    def problems(self) -> list[Problem]:
        """Where the code that R would run cannot be told."""
        numbered = enumerate(self.source, 1)
        return [*self.undecided, *(Problem(n, why) for n, line in numbered for why in line.doubts)]

    def reports(self, problems: Sequence[Problem]) -> list[Report]:
        """The problems at their places in the files, as are the lines that they need."""
        return [self._report(problem) for problem in problems]

    def _report(self, problem: Problem) -> Report:
        own = self.source[problem.line - 1]

        def renumbered(number: re.Match[str]) -> str:
            line = self.source[min(int(number[0]), len(self.source)) - 1]
            return str(line.number) if line.file == own.file else f"{line.number} of {line.file}"

        return Report(own.file, own.number, _CAUSE.sub(renumbered, problem.reason))
