"""Sets each statement of R's beside the Python that stands for it."""

import bisect
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rstyle.lessons.comparison.in_python import run_in_python
from rstyle.lessons.comparison.in_r import run_in_r, without_echo
from rstyle.lessons.comparison.results import Comparison, Outcome, Row, Run, aligned, combined
from rstyle.lessons.documents import Lesson
from rstyle.lessons.translation import Translation

Pair = tuple[Outcome, Outcome]


def compare(
    lesson: Lesson, folder: Path, *, python: str | None = None, transcript: str | None = None
) -> Comparison:
    """Run `lesson` both ways, in `folder`.

    Args:
        lesson: The R side.
        folder: Where the lesson's files are.
        python: The Python side. By default it is the translation.
        transcript: What R printed, to use instead of running R.
    """
    translation = lesson.translation() if python is None else None
    in_r = run_in_r(lesson.code, folder) if transcript is None else Run([])
    in_python = run_in_python(translation.text if translation else python or "", folder)
    if translation:
        pairs = list(_by_step(lesson, translation, in_r.outcomes, in_python.outcomes))
    else:
        pairs = list(_by_output(in_r.outcomes, in_python.outcomes))
    if transcript is not None:
        pairs = _with_transcript(pairs, without_echo(transcript, lesson.code))
    problems = translation.problems if translation else []
    return Comparison(list(_rows(pairs)), in_r.pictures, in_python.pictures, problems)


def _by_step(
    lesson: Lesson, translation: Translation, in_r: list[Outcome], in_python: list[Outcome]
) -> Iterator[Pair]:
    """The pairs of a translation, which knows the lines that each statement became."""
    line = len(translation.header.split("\n")) + 1
    if (header := combined(_within(in_python, range(line)))).errors:
        yield Outcome(), header
    for step in translation.steps:
        written = range(line, line := line + step.python.count("\n") + 1)
        if step.is_code:
            r_code = "\n".join(lesson.lines[step.lines.start - 1 : step.lines.stop - 1])
            r = replace(combined(_within(in_r, step.lines)), code=r_code, line=step.lines.start)
            yield r, replace(combined(_within(in_python, written)), code=step.python)


def _within(outcomes: list[Outcome], lines: range) -> list[Outcome]:
    start = bisect.bisect_left(outcomes, lines.start, key=lambda outcome: outcome.line)
    stop = bisect.bisect_left(outcomes, lines.stop, key=lambda outcome: outcome.line)
    return outcomes[start:stop]


def _by_output(in_r: list[Outcome], in_python: list[Outcome]) -> Iterator[Pair]:
    """The pairs of a translation made by hand, found from what the statements print."""
    left, right = list(_up_to_each_output(in_r)), list(_up_to_each_output(in_python))
    for tag, ours, theirs in aligned((o.output for o in left), (o.output for o in right)):
        whole = combined(left[ours]), combined(right[theirs])
        if tag != "equal" and whole[0].output == whole[1].output:
            yield whole  # The same text, printed in more or fewer statements.
        else:
            yield from itertools.zip_longest(left[ours], right[theirs], fillvalue=Outcome())


def _up_to_each_output(outcomes: list[Outcome]) -> Iterator[Outcome]:
    start = 0
    for stop, outcome in enumerate(outcomes, 1):
        if outcome.shown or stop == len(outcomes):
            yield combined(outcomes[start:stop])
            start = stop


def _with_transcript(pairs: list[Pair], transcript: str) -> list[Pair]:
    """Share out a transcript: each part goes to the statement that printed its like in Python."""
    pairs = pairs or [(Outcome(), Outcome())]
    ends = list(itertools.accumulate(len(python.output) for _, python in pairs))
    expected = transcript.splitlines(keepends=True)
    printed = "".join(python.output for _, python in pairs).splitlines(keepends=True)
    starts = [0, *itertools.accumulate(map(len, printed))]
    failed = {position for position, (_, python) in enumerate(pairs) if python.errors}
    shares = [""] * len(pairs)
    for tag, ours, theirs in aligned(expected, printed):
        start, stop = starts[theirs.start], starts[theirs.stop]
        owners = range(bisect.bisect_left(ends, start), bisect.bisect_right(ends, stop) + 1)
        if tag == "equal":
            for owner in owners[: len(pairs) - owners.start]:
                output = pairs[owner][1].output
                offset = ends[owner] - len(output)
                shares[owner] += output[max(start - offset, 0) : max(stop - offset, 0)]
            continue
        for place, line in enumerate(expected[ours], theirs.start):
            if place < theirs.stop:
                owner = bisect.bisect_right(ends, starts[place])
            else:  # Python has no such line: blame a statement that failed, or the one before.
                owner = min(failed.intersection(owners), default=bisect.bisect_left(ends, stop))
            shares[owner] += line
    return [
        (replace(r, output=share), python) for (r, python), share in zip(pairs, shares, strict=True)
    ]


def _rows(pairs: Iterable[Pair]) -> Iterator[Row]:
    """A warning comes from fitting a model, and the difference from printing it afterwards."""
    pending: tuple[str, ...] = ()
    for r, python in pairs:
        pending += python.notes
        row = Row(r, python)
        if row.status == "different":
            row, pending = Row(r, python, tuple(dict.fromkeys(pending))), ()
        yield row
