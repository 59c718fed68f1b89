"""Runs a Python lesson one statement at a time."""

import ast
import contextlib
import io
import itertools
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from rstyle import RNGkind, options
from rstyle.graphics.pages import collect_pictures
from rstyle.lessons.comparison.results import Outcome
from rstyle.runtime.warnings import DiffersFromRWarning
from rstyle.runtime.writing import DIVERSIONS


def run_in_python(code: str, folder: Path) -> list[Outcome]:
    """Run `code` in `folder`. A statement that fails does not stop those after it."""
    try:
        statements = ast.parse(code).body
    except SyntaxError as error:
        place = f"line {error.lineno}, column {error.offset}"
        raise ValueError(f"the Python lesson, {place}: {error.msg}") from None
    lines = code.split("\n")
    with (
        tempfile.TemporaryDirectory() as scratch,
        _own_session(folder),
        collect_pictures() as pages,
    ):
        # Tables and models read their headings and calls from the file that is running.
        script = Path(scratch, "lesson.py")
        script.write_text(code, encoding="utf-8")
        namespace: dict[str, object] = {"__name__": "__main__", "__file__": str(script)}
        outcomes, counts = [], [0]
        for group in _by_line(statements):
            outcomes.append(_run(group, lines, script, namespace))
            counts.append(len(pages))
    pictures = list(map(_png, pages))  # Only now, when nothing more can be added to them.
    started = (pictures[start:stop] for start, stop in itertools.pairwise(counts))
    return [replace(o, pictures=(*own,)) for o, own in zip(outcomes, started, strict=True)]


def _png(page: Any) -> bytes:
    file = io.BytesIO()
    page.savefig(file, format="png")
    return file.getvalue()


@contextlib.contextmanager
def _own_session(folder: Path) -> Iterator[None]:
    """What a lesson sets lasts only as long as it runs, as in an R of its own."""
    settings, generators = options(), RNGkind()
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        options(settings)
        RNGkind(*generators)
        DIVERSIONS.clear()


def _by_line(statements: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
    """The statements, with those that share a line together."""
    group: list[ast.stmt] = []
    for statement in statements:
        if group and statement.lineno != group[-1].end_lineno:
            yield group
            group = []
        group.append(statement)
    if group:
        yield group


def _run(
    statements: list[ast.stmt], lines: list[str], script: Path, namespace: dict[str, object]
) -> Outcome:
    errors: tuple[str, ...] = ()
    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        warnings.catch_warnings(record=True) as raised,
    ):
        warnings.simplefilter("always")
        try:
            exec(compile(ast.Module(statements, []), script, "exec"), namespace)
        except (Exception, SystemExit) as error:
            errors = (f"{type(error).__name__}: {error}",)
    notes = dict.fromkeys(
        f"DiffersFromRWarning: {w.message}" for w in raised if w.category is DiffersFromRWarning
    )
    first, last = statements[0].lineno, statements[-1].end_lineno
    return Outcome("\n".join(lines[first - 1 : last]), first, output.getvalue(), errors, (*notes,))
