"""Sets each statement of R's beside the Python that stands for it."""

import bisect
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rstyle.lessons.comparison.in_python import run_in_python
from rstyle.lessons.comparison.in_r import run_in_r
from rstyle.lessons.comparison.results import Comparison, Outcome, Pair, Row, Run, aligned, combined
from rstyle.lessons.comparison.scratch import Needs, needs_of, scratch_copy
from rstyle.lessons.comparison.transcripts import with_transcript
from rstyle.lessons.documents import Lesson
from rstyle.lessons.translation import Translation


def compare(
    lesson: Lesson, folder: Path, *, python: str | None = None, transcript: str | None = None
) -> Comparison:
    """Run `lesson` both ways, each in its own copy of the files.

    Args:
        lesson: The R side.
        folder: Where the lesson's files are.
        python: The Python side. By default it is the translation.
        transcript: What R printed, to use instead of running R.
    """
    translation = lesson.translation() if python is None else None
    python = translation.text if translation else python or ""
    needs = needs_of(folder, [lesson.code, python])
    in_r = Run([])
    if transcript is None:
        in_r = _in_a_copy(functools.partial(run_in_r, start=folder), lesson.code, needs)
    in_python = _in_a_copy(run_in_python, python, needs)
    if translation:
        pairs = list(_by_step(lesson, translation, in_r.outcomes, in_python.outcomes))
    else:
        pairs = list(_by_output(in_r.outcomes, in_python.outcomes))
    if transcript is not None:
        pairs = with_transcript(pairs, transcript, lesson.code)
    rows = list(_rows((_as_in_file(r, lesson), ours) for r, ours in pairs))
    problems = lesson.reports(translation.problems if translation else lesson.problems)
    return Comparison(rows, in_r.pictures, in_python.pictures, problems, sorted(needs.partial))


def _in_a_copy(run: Callable[[str, Path], Run], code: str, needs: Needs) -> Run:
    with scratch_copy(needs) as scratch:
        done = run(scratch.redirected(code), scratch.folder)

    def restored(outcome: Outcome) -> Outcome:
        code, output, *errors = map(
            scratch.restored, [outcome.code, outcome.output, *outcome.errors]
        )
        return replace(outcome, code=code, output=output, errors=tuple(errors))

    return replace(done, outcomes=list(map(restored, done.outcomes)))


def _as_in_file(r: Outcome, lesson: Lesson) -> Outcome:
    return replace(r, line=r.line and lesson.source[r.line - 1].number)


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
            r_code = "\n".join(lesson.lines[step.lines.start - 1 : step.lines.stop - 1]).rstrip()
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
        if tag != "equal" and Row(*whole).status == "same":
            yield whole  # The same text, printed in more or fewer statements.
        else:
            yield from itertools.zip_longest(left[ours], right[theirs], fillvalue=Outcome())


def _up_to_each_output(outcomes: list[Outcome]) -> Iterator[Outcome]:
    start = 0
    for stop, outcome in enumerate(outcomes, 1):
        if outcome.shown or stop == len(outcomes):
            yield combined(outcomes[start:stop])
            start = stop


def _rows(pairs: Iterable[Pair]) -> Iterator[Row]:
    """A warning comes from fitting a model, and the difference from printing it afterwards."""
    pending: tuple[str, ...] = ()
    for r, python in pairs:
        pending += python.notes
        row = Row(r, python)
        if row.status == "different":
            row, pending = Row(r, python, tuple(dict.fromkeys(pending))), ()
        yield row
