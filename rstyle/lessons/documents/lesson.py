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
    """A lesson, with the child documents and the chunks that it refers to written out in place.

    Attributes:
        source: Its lines. Everything else counts them from 1, whichever file they come from.
        cells: Which of them are code. A plain script has no cells.
        chunks: Every chunk of a document, whether it runs or not.
        problems: Where the code that knitr would run cannot be told.
    """

    source: list[Line]
    cells: list[Cell] | None = None
    chunks: Sequence[Chunk] = ()
    problems: Sequence[Problem] = ()

    @functools.cached_property
    def lines(self) -> list[str]:
        """The text of each line."""
        return [line.text for line in self.source]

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

    def reports(self, problems: Sequence[Problem]) -> list[Report]:
        """The problems at their places in the files, as are the lines that they need."""

        def renumbered(line: re.Match[str]) -> str:
            return str(self.source[min(int(line[0]), len(self.source)) - 1].number)

        return [
            Report(*self.source[problem.line - 1][1:], _CAUSE.sub(renumbered, problem.reason))
            for problem in problems
        ]
