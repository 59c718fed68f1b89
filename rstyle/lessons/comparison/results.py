"""What a run printed, and how two runs compare."""

import difflib
import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from rstyle.lessons.documents import Report

# A model's call, up to the blank line after it; rpart's summary has "n=" there instead.
_CALL = re.compile(r"^(?:(?<=Call:\n)|(?<= tree:\n))\S+\((?s:.*?)\)$(?=\n\n|\n *n=)", re.MULTILINE)
_TIBBLE = "# A tibble, laid out as a data frame\n"  # From driver.R.


@dataclass(frozen=True)
class Outcome:
    """Some code, and what came of running it. `notes` are its `DiffersFromRWarning`s."""

    code: str = ""
    line: int = 0
    output: str = ""
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def shown(self) -> list[str]:
        """The lines that a reader would see."""
        lines = self.output.removesuffix("\n").split("\n") if self.output else []
        return lines + [line for error in self.errors for line in f"Error: {error}".split("\n")]


Pair = tuple[Outcome, Outcome]  # R's, then Python's.


def combined(outcomes: Sequence[Outcome]) -> Outcome:
    """Consecutive outcomes as one."""
    return Outcome(
        "\n".join(outcome.code for outcome in outcomes),
        outcomes[0].line if outcomes else 0,
        "".join(outcome.output for outcome in outcomes),
        tuple(error for outcome in outcomes for error in outcome.errors),
        tuple(note for outcome in outcomes for note in outcome.notes),
    )


@dataclass(frozen=True)
class Run:
    """An outcome for each statement, and the pictures as PNG files."""

    outcomes: list[Outcome]
    pictures: list[bytes] = field(default_factory=list)


class LinePair(NamedTuple):
    """A line of R's beside one of rstyle's. None is a line that one of them lacks."""

    r: str | None
    python: str | None
    differs: bool


@dataclass(frozen=True)
class Row:
    """A statement in both languages, with the warnings that may explain a difference."""

    r: Outcome
    python: Outcome
    notes: tuple[str, ...] = ()

    @functools.cached_property
    def status(self) -> Literal["same", "call", "layout", "different"]:
        """Whether the outputs are equal, or equal but for a tibble's layout or a model's call."""
        if self.r.errors or self.python.errors:
            return "different"
        r, python = self.r.output, self.python.output
        if r and not r.endswith("\n") and python.endswith("\n"):
            r += "\n"  # Some of R's printouts, such as ROCR's, leave their last line open.
        if r == python:
            return "same"
        if (r := r.replace(_TIBBLE, "")) == python:
            return "layout"
        return "call" if _CALL.sub("", r) == _CALL.sub("", python) else "different"

    def line_pairs(self) -> Iterator[LinePair]:
        """The two outputs, aligned."""
        left, right = self.r.shown, self.python.shown
        if left == right and self.status == "different" and not self.r.errors:
            right = [*right[:-1], f"{right[-1]} (no line end)"]
        for tag, ours, theirs in aligned(left, right):
            for pair in itertools.zip_longest(left[ours], right[theirs]):
                yield LinePair(*pair, differs=tag != "equal")


@dataclass(frozen=True)
class Comparison:
    """A lesson, run both ways."""

    rows: list[Row]
    r_pictures: list[bytes]
    python_pictures: list[bytes]
    problems: list[Report]
    partly_copied: list[Path]

    @property
    def agrees(self) -> bool:
        """Whether all of the lesson ran in Python, and printed R's results. There must be some."""
        return bool(self._statuses) and "different" not in self._statuses and not self.problems

    @property
    def _statuses(self) -> list[str]:
        return [row.status for row in self.rows if row.r.shown or row.python.shown]

    @property
    def verdict(self) -> str:
        """The result in a sentence or two."""
        statuses = self._statuses
        different, calls = statuses.count("different"), statuses.count("call")
        if different:
            sentences = [f"Outputs that differ from R's: {different} of {len(statuses)}."]
        elif statuses:
            sentences = [f"Outputs that equal R's: all {len(statuses)}."]
        else:
            sentences = ["Nothing was compared, since neither side printed anything."]
        if calls:
            sentences.append(f"In {calls}, a model's call is spelt otherwise.")
        if layouts := statuses.count("layout"):
            sentences.append(f"In {layouts}, R lays the same values out as a tibble.")
        if self.problems:
            sentences.append(f"Statements not translated: {len(self.problems)}.")
        return " ".join(sentences)


def aligned(left: Iterable[str], right: Iterable[str]) -> Iterator[tuple[str, slice, slice]]:
    """difflib's edits, each as its kind and the parts of both sequences that it covers."""
    left, right = list(left), list(right)
    if left == right:  # difflib gives up on long runs of one line.
        yield "equal", slice(0, len(left)), slice(0, len(right))
        return
    matcher = difflib.SequenceMatcher(None, left, right)
    for tag, left_start, left_stop, right_start, right_stop in matcher.get_opcodes():
        yield tag, slice(left_start, left_stop), slice(right_start, right_stop)
