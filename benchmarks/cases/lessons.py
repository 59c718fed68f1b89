"""Translating R to Python, which neither R nor any peer does."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Case, Group
from rstyle.lessons.translation import translate

SCRIPTS = Path(__file__).parents[2] / "tests" / "lessons" / "scripts"


def groups() -> Iterator[Group]:
    for least_lines in (50, 1_000, 10_000):
        source = _lessons_joined(least_lines)
        case = Case("translate", lambda source=source: translate(source))
        yield Group(f"{source.count(chr(10)):,} lines", [case])


def _lessons_joined(least_lines: int) -> str:
    """Whole lessons, one after another, until there are that many lines."""
    source = ""
    for path in itertools.cycle(sorted(SCRIPTS.glob("*.R"), reverse=True)):
        if source.count("\n") >= least_lines:
            break
        source += path.read_text(encoding="utf-8")
    return source
