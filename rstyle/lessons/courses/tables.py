"""The tables that end the work on a course."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rstyle.formatting.text import pad_all, widest
from rstyle.lessons.comparison.terminal import harmless
from rstyle.lessons.documents import Report

_MOST_NAMES = 10
# What the translator says that rstyle lacks, and how the table names it.
_LACKS = {
    re.compile(r"(?:^|where )(\S+|\S+ <- value) is not in rstyle"): "{}",
    re.compile(r"(\S+)\(\) has no argument (\S+) in rstyle"): "{}({}=)",
    re.compile(r"rstyle has no data set (\S+)"): "data({})",
    re.compile(r"a formula of rstyle's cannot call (\S+)"): "{} in a formula",
    re.compile(r"(\S+) is not assigned in this lesson, nor in rstyle"): "{}",
}


def table_text(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Columns under their headings, with counts to the right. Without rows it is empty."""
    columns = []
    for heading, *cells in zip(headings, *rows, strict=True):
        texts = [heading, *(harmless(str(cell)) for cell in cells)]
        is_count = any(isinstance(cell, int) for cell in cells)
        columns.append(pad_all(texts, widest(texts), "right" if is_count else "left"))
    lines = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    return "\n".join(lines) if rows else ""


def missing_names(problems: Iterable[Report]) -> str:
    """The names that rstyle lacks, by the statements lost with each, dependent ones included."""
    lost: dict[str, set[tuple[object, int]]] = defaultdict(set)
    for problem in problems:
        for pattern, form in _LACKS.items():
            if found := pattern.search(problem.reason):
                # A script that several lessons source counts once.
                lost[form.format(*found.groups())].add((problem.file.resolve(), problem.line))
    rows = [(name, len(places), len(dict(places))) for name, places in lost.items()]
    rows.sort(key=lambda row: (-row[1], -row[2], row[0]))
    table = table_text(["Missing name", "Statements lost", "Files"], rows[:_MOST_NAMES])
    return table + f"\nand {len(rows) - _MOST_NAMES} more" * (len(rows) > _MOST_NAMES)
