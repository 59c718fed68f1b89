"""Sets each statement of R's beside the Python that stands for it."""

import bisect
import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from rstyle.lessons.comparison.in_python import run_in_python
from rstyle.lessons.comparison.in_r import run_in_r
from rstyle.lessons.comparison.reasons import with_inherited_notes
from rstyle.lessons.comparison.results import Comparison, Outcome, Pair, Row, aligned, combined
from rstyle.lessons.comparison.scratch import Needs, needs_of, scratch_copy
from rstyle.lessons.comparison.transcripts import with_transcript
from rstyle.lessons.documents import Lesson
from rstyle.lessons.translation import REFUSAL, Problem, Step, Translation


def compare(
    lesson: Lesson, *, python: str | None = None, transcript: str | None = None
) -> Comparison:
    """Run `lesson` both ways, each in its own copy of the files.

    Args:
        lesson: The R side.
        python: The Python side. By default it is the translation.
        transcript: What R printed, to use instead of running R.
    """
    translation = lesson.translation() if python is None else None
    python = translation.text if translation else python or ""
    folder = lesson.folder.resolve()
    needs = needs_of(folder, [lesson.code, python])
    in_r: list[Outcome] = []
    if transcript is None:
        in_r = _in_a_copy(functools.partial(run_in_r, start=folder), lesson.code, needs)
    in_python = _in_a_copy(run_in_python, python, needs)
    if translation:
        pairs = list(_by_step(lesson, translation, in_r, in_python))
    else:
        pairs = list(_by_output(in_r, with_inherited_notes(in_python)))
    if transcript is not None:
        pairs = with_transcript(pairs, transcript, lesson.code)
    problems = translation.problems if translation else lesson.problems
    refused = _refusals_by_step(lesson, translation) if translation else {}
    rows = [Row(_as_in_file(r, lesson), ours, refused.get(r.line, ())) for r, ours in pairs]
    unplaced = lesson.reports(lesson.problems)
    return Comparison(rows, lesson.reports(problems), unplaced, sorted(needs.partial))


def _own_problems(lesson: Lesson, translation: Translation, step: Step) -> list[Problem]:
    inside = [problem for problem in translation.problems if problem.line in step.lines]
    return [problem for problem in inside if problem not in lesson.problems]


def _refusals_by_step(lesson: Lesson, translation: Translation) -> dict[int, tuple[str, ...]]:
    """By its first line, the problems of each step of which something was not translated."""
    refused = (step for step in translation.steps if step.is_code and REFUSAL in step.python)
    problems = {step.lines.start: _own_problems(lesson, translation, step) for step in refused}
    return {line: (*(r.reason for r in lesson.reports(own)),) for line, own in problems.items()}


def _in_a_copy(run: Callable[[str, Path], list[Outcome]], code: str, needs: Needs) -> list[Outcome]:
    with scratch_copy(needs) as scratch:
        done = run(scratch.redirected(code), scratch.folder)

    def restored(outcome: Outcome) -> Outcome:
        code, output, *errors = map(
            scratch.restored, [outcome.code, outcome.output, *outcome.errors]
        )
        return replace(outcome, code=code, output=output, errors=tuple(errors))

    return list(map(restored, done))


def _as_in_file(r: Outcome, lesson: Lesson) -> Outcome:
    return replace(r, line=r.line and lesson.source[r.line - 1].number)


def _by_step(
    lesson: Lesson, translation: Translation, in_r: list[Outcome], in_python: list[Outcome]
) -> Iterator[Pair]:
    """The pairs of a translation, which knows the lines that each statement became."""
    start = len(translation.header.split("\n")) + 1
    heights = (step.python.count("\n") + 1 for step in translation.steps)
    spans = itertools.pairwise(itertools.accumulate(heights, initial=start))
    steps = [
        (s, range(*span)) for s, span in zip(translation.steps, spans, strict=True) if s.is_code
    ]
    noted = _within(in_python, range(start))
    for step, written in steps:
        # A step that was translated whole has only caveats, such as on its random numbers.
        caveats = [] if REFUSAL in step.python else _own_problems(lesson, translation, step)
        notes = [report.reason for report in lesson.reports(caveats)]
        noted += (replace(o, notes=(*o.notes, *notes)) for o in _within(in_python, written))
    in_python = with_inherited_notes(noted)
    if (header := combined(_within(in_python, range(start)))).errors:
        yield Outcome(), header
    for step, written in steps:
        r_code = lesson.text_in(step.lines).rstrip()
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
        if tag != "equal" and Row(*whole).is_same:
            yield whole  # The same text, printed in more or fewer statements.
        else:
            yield from itertools.zip_longest(left[ours], right[theirs], fillvalue=Outcome())


def _up_to_each_output(outcomes: list[Outcome]) -> Iterator[Outcome]:
    start = 0
    for stop, outcome in enumerate(outcomes, 1):
        if outcome.shown or stop == len(outcomes):
            yield combined(outcomes[start:stop])
            start = stop
