"""Printing, summaries and formatting. pandas is the peer, although its text is not R's."""

from collections.abc import Iterator

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import as_matrix, cat, rformat, rprint, rstr, sprintf, summary, table


def groups() -> Iterator[Group]:
    for rows in (150, 5_000):
        yield _printing(rows)
    for rows in (150, 200_000):
        yield _summaries(rows)


def _printing(rows: int) -> Group:
    d = realistic_frame(rows, 9, factors=2, missing=0.02)
    m, x, y, counts = as_matrix(d.iloc[:, :7]), d["x5"], d["y"], table(d["x9"], d["y"])
    cases = [
        Case("print a frame", lambda: rprint(d), "print(d)", {"pandas": d.to_string}),
        Case("print a matrix", lambda: rprint(m), "print(m)"),
        Case("print numbers", lambda: rprint(x), "print(x)", {"pandas": x.to_string}),
        Case("print a factor", lambda: rprint(y), "print(y)", {"pandas": y.to_string}),
        Case("print a table", lambda: rprint(counts), "print(counts)"),
        Case("cat", lambda: cat(x), "cat(x)"),
        Case("format", lambda: rformat(x), "format(x)"),
        Case("sprintf", lambda: sprintf("%s: %.3f", y, x), 'sprintf("%s: %.3f", y, x)'),
    ]
    setup = "m <- as.matrix(d[1:7]); x <- d$x5; y <- d$y; counts <- table(d$x9, d$y)"
    return Group(f"{rows:,} x 10", cases, {"d": d}, setup)


def _summaries(rows: int) -> Group:
    d = realistic_frame(rows, 9, factors=2, missing=0.02)
    describe = {"pandas": lambda: d.describe(include="all").to_string()}
    cases = [
        Case("summary of a frame", lambda: print(summary(d)), "print(summary(d))", describe),
        Case("str of a frame", lambda: rstr(d), "str(d)", {"pandas": d.info}),
    ]
    return Group(f"{rows:,} x 10", cases, {"d": d})
