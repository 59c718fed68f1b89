"""What a run printed, and how two runs compare."""

import difflib
import enum
import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rstyle.lessons.documents import Report

# A model's call, up to the blank line after it; rpart's summary and a forest have none.
_CALL = re.compile(
    r"^(?:(?<=Call:\n)|(?<= tree:\n)) *\S+\((?s:.*?)\) ?$(?=\n\n|\n *n=|\n *Type of)", re.MULTILINE
)
_TIBBLE = "# A tibble, laid out as a data frame\n"  # From driver.R.


@dataclass(frozen=True)
class Outcome:
    """Some code, and what came of running it.

    Attributes:
        notes: The stated reasons why it may print otherwise than R, such as its warnings.
        pictures: Those that it started, as PNG files.
    """

    code: str = ""
    line: int = 0
    output: str = ""
    errors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    pictures: tuple[bytes, ...] = ()

    @property
    def shown(self) -> list[str]:
        """The lines that a reader would see."""
        lines = self.output.removesuffix("\n").split("\n") if self.output else []
        return lines + [line for error in self.errors for line in f"Error: {error}".split("\n")]


Pair = tuple[Outcome, Outcome]  # R's, then Python's.


def combined(outcomes: Sequence[Outcome]) -> Outcome:
    """Consecutive outcomes as one. A note on one that prints nothing explains no other's text."""
    noted = [outcome for outcome in outcomes if outcome.shown] or outcomes
    return Outcome(
        "\n".join(outcome.code for outcome in outcomes),
        outcomes[0].line if outcomes else 0,
        "".join(outcome.output for outcome in outcomes),
        tuple(error for outcome in outcomes for error in outcome.errors),
        tuple(dict.fromkeys(note for outcome in noted for note in outcome.notes)),
        tuple(picture for outcome in outcomes for picture in outcome.pictures),
    )


class Status(enum.Enum):
    """How a statement came through."""

    EQUAL = "equal"
    EXPLAINED = "different for a stated reason"
    DIFFERENT = "different"
    UNTRANSLATED = "not translated"


class LinePair(NamedTuple):
    """A line of R's beside one of rstyle's. None is a line that one of them lacks."""

    r: str | None
    python: str | None
    differs: bool


@dataclass(frozen=True)
class Row:
    """A statement in both languages. `refusals` say why some of it was not translated."""

    r: Outcome
    python: Outcome
    refusals: tuple[str, ...] = ()

    @functools.cached_property
    def is_same(self) -> bool:
        """Whether both sides ran, and printed the same text."""
        return not (self.r.errors or self.python.errors) and self._r_output == self.python.output

    @functools.cached_property
    def difference_in_form(self) -> str | None:
        """How the texts differ, if that is only in a tibble's layout or a model's call."""
        if self.is_same or self.r.errors or self.python.errors:
            return None
        r, python = self._r_output.replace(_TIBBLE, ""), self.python.output
        if r == python:
            return "R lays the same values out as a tibble."
        is_call = _CALL.sub("", r) == _CALL.sub("", python)
        return "The model's call is only spelt otherwise." if is_call else None

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it is not equal, as far as that is known. No warning explains a failure."""
        if self.refusals or self.is_same:
            return self.refusals
        if self.python.errors:
            messages = tuple(error.partition(": ")[2] for error in self.python.errors)
            is_alike = messages == self.r.errors and self._r_output == self.python.output
            return ("Both stop with this message.",) * is_alike
        return (self.difference_in_form,) if self.difference_in_form else self.python.notes

    @property
    def status(self) -> Status:
        """How it came through."""
        if self.refusals:
            return Status.UNTRANSLATED
        if self.is_same:
            return Status.EQUAL
        return Status.EXPLAINED if self.reasons else Status.DIFFERENT

    @property
    def counts(self) -> bool:
        """Whether there is anything to say of it."""
        return bool(self.refusals or self.r.shown or self.python.shown)

    @property
    def _r_output(self) -> str:
        """Some of R's printouts, such as ROCR's, leave their last line open."""
        r = self.r.output
        return r + "\n" * bool(r and not r.endswith("\n") and self.python.output.endswith("\n"))

    def line_pairs(self) -> Iterator[LinePair]:
        """The two outputs, aligned."""
        left, right = self.r.shown, self.python.shown
        if left == right and not (self.is_same or self.r.errors):
            right = [*right[:-1], f"{right[-1]} (no line end)"]
        for tag, ours, theirs in aligned(left, right):
            for pair in itertools.zip_longest(left[ours], right[theirs]):
                yield LinePair(*pair, differs=tag != "equal")


@dataclass(frozen=True)
class Comparison:
    """A lesson, run both ways.

    Attributes:
        rows: Its statements.
        problems: All that `translate` reports of it.
        unplaced: Those of them that no row stands for, such as a chunk that was left as prose.
        partly_copied: The folders that were too large to copy whole.
    """

    rows: list[Row]
    problems: list[Report]
    unplaced: list[Report]
    partly_copied: list[Path]

    @property
    def agrees(self) -> bool:
        """Whether all of the lesson ran in Python, and printed R's results. There must be some."""
        rows = [row for row in self.rows if row.counts]
        has_rs_results = all(row.is_same or row.difference_in_form for row in rows)
        return bool(rows) and has_rs_results and not self.problems

    @property
    def counts(self) -> dict[Status, int]:
        """The statements that print or were not translated, by how they came through."""
        counts = Counter(row.status for row in self.rows if row.counts)
        counts[Status.UNTRANSLATED] += len(self.unplaced)
        return {status: counts[status] for status in Status}

    @property
    def verdict(self) -> str:
        """The result in a line."""
        if not any(self.counts.values()):
            return "Nothing was compared, since neither side printed anything."
        return " ".join(f"{status.value.capitalize()}: {n}." for status, n in self.counts.items())


def aligned(left: Iterable[str], right: Iterable[str]) -> Iterator[tuple[str, slice, slice]]:
    """difflib's edits, each as its kind and the parts of both sequences that it covers."""
    left, right = list(left), list(right)
    if left == right:  # difflib gives up on long runs of one line.
        yield "equal", slice(0, len(left)), slice(0, len(right))
        return
    matcher = difflib.SequenceMatcher(None, left, right)
    for tag, left_start, left_stop, right_start, right_stop in matcher.get_opcodes():
        yield tag, slice(left_start, left_stop), slice(right_start, right_stop)
