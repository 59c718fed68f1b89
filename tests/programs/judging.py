"""Runs programs in R and, translated, in Python, and says how the two compare."""

import contextlib
import io
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from oracle.session import output_of
from rstyle.lessons.comparison.in_python import run_in_python
from rstyle.lessons.translation import translate

_HERE = Path(__file__).parent


class Verdict(Enum):
    EQUAL = "equal"
    UNTRANSLATED = "not translated"
    LOUD = "loud difference"
    SILENT = "silent difference"


class Answer(NamedTuple):
    """What a program printed up to its end or its first error."""

    output: str
    error: str = ""
    notes: tuple[str, ...] = ()


class Trial(NamedTuple):
    source: str
    verdict: Verdict
    r: Answer
    python: Answer

    def __str__(self):
        sides = [
            f"-- {name}\n{answer.output}" + "".join(f"! {n}\n" for n in notes if n)
            for name, answer in (("R", self.r), ("Python", self.python))
            for notes in [(*answer.notes, answer.error)]
        ]
        return f"== {self.verdict.value}\n{self.source}{''.join(sides)}"


def judged(sources):
    """A trial for each program. They share one R process."""
    return list(map(_trial, sources, _r_answers(sources)))


def _r_answers(sources):
    driver = (_HERE / "driver.R").read_text(encoding="utf-8")
    *reports, _ = output_of(driver, {"programs": list(sources)}).split("\f")
    return [Answer(*report.split("\a")) for report in reports]


def _trial(source, r):
    translation = translate(source)
    if translation.problems:
        reasons = tuple(problem.reason for problem in translation.problems)
        return Trial(source, Verdict.UNTRANSLATED, r, Answer("", notes=reasons))
    python = _python_answer(translation.text)
    return Trial(source, _verdict(r, python), r, python)


def _python_answer(code):
    with contextlib.redirect_stderr(io.StringIO()):
        outcomes = run_in_python(code, _HERE).outcomes
    output, notes = "", ()
    for outcome in outcomes:
        output, notes = output + outcome.output, notes + outcome.notes
        if outcome.errors:
            return Answer(output, outcome.errors[0], notes)
    return Answer(output, notes=notes)


def _verdict(r, python):
    if r.output == python.output and bool(r.error) == bool(python.error):
        return Verdict.EQUAL
    gave_up = python.error and r.output.startswith(python.output)
    return Verdict.LOUD if gave_up or python.notes else Verdict.SILENT
