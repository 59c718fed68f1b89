"""Runs programs in R and, translated, in Python, and says how the two compare."""

import contextlib
import io
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from oracle import run_r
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
        return f"== {self.verdict.value}\n{self.source.rstrip()}\n{''.join(sides)}"


def judged(sources):
    """A trial for each program. They share one R process."""
    code = (_HERE / "recorded" / "_running.R").read_text(encoding="utf-8")
    code += "for (at in seq_along(programs)) printout(at, run_script(programs[[at]]))"
    sources = list(sources)
    answers = run_r(code, programs=sources)
    return list(map(trial_of, sources, (r_answer(answers.text(at)) for at in answers.names)))


def r_answer(report):
    """What `run_script` printed, as an `Answer`."""
    return Answer(*report.split("\a"))


def trial_of(source, r):
    """Translate and run a program, to which R gave the answer `r`."""
    translation = translate(source)
    if translation.problems:
        reasons = tuple(problem.reason for problem in translation.problems)
        return Trial(source, Verdict.UNTRANSLATED, r, Answer("", notes=reasons))
    python = _python_answer(translation.text)
    return Trial(source, verdict_of(r, python), r, python)


def _python_answer(code):
    with contextlib.redirect_stderr(io.StringIO()):
        outcomes = run_in_python(code, _HERE)
    output, notes = "", ()
    for outcome in outcomes:
        output, notes = output + outcome.output, notes + outcome.notes
        if outcome.errors:
            return Answer(output, outcome.errors[0], notes)
    return Answer(output, notes=notes)


def verdict_of(r, python):
    """A difference is loud if Python warned of one, or raised before it printed anything wrong."""
    if r.output == python.output and bool(r.error) == bool(python.error):
        return Verdict.EQUAL
    gave_up = python.error and r.output.startswith(python.output)
    return Verdict.LOUD if gave_up or python.notes else Verdict.SILENT
