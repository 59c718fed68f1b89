"""The data sets, the readers and the writer."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from oracle import have_r, run_r
from rstyle import data, load, read_csv, read_csv2, read_table, readRDS, write_csv


def groups() -> Iterator[Group]:
    sets = [
        Case("data, iris", lambda: data("iris"), "data(iris)"),
        Case("data, Sonar", lambda: data("Sonar"), 'data(Sonar, package = "mlbench")'),
    ]
    yield Group("shipped", sets)
    with tempfile.TemporaryDirectory() as folder:
        yield _files("iris", data("iris"), Path(folder))
        yield _files(
            "100,000 x 20", realistic_frame(100_000, factors=4, missing=0.02), Path(folder)
        )


def _files(size: str, d: pd.DataFrame, folder: Path) -> Group:
    csv, spaced, rds, out = (str(folder / name) for name in ("d.csv", "d.txt", "d.rds", "out.csv"))
    semicolons, saved = str(folder / "d2.csv"), str(folder / "d.RData")
    d.to_csv(semicolons, sep=";", decimal=",", na_rep="NA", index=False)
    write_csv(d, csv, row_names=False)
    d.to_csv(spaced, sep=" ", na_rep="NA", index=False)
    cases = [
        Case(
            "read_csv", lambda: read_csv(csv), "read.csv(csv)", {"pandas": lambda: pd.read_csv(csv)}
        ),
        Case("read_csv2", lambda: read_csv2(semicolons), "read.csv2(semicolons)"),
        Case(
            "read_table",
            lambda: read_table(spaced, header=True),
            "read.table(spaced, header = TRUE)",
            {"pandas": lambda: pd.read_csv(spaced, sep=r"\s+")},
        ),
        Case(
            "write_csv",
            lambda: write_csv(d, out),
            "write.csv(d, out)",
            {"pandas": lambda: d.to_csv(out)},
        ),
    ]
    if have_r():
        run_r("saveRDS(d, rds); save(d, file = saved)", d=d, rds=rds, saved=saved)
        cases.append(Case("load", lambda: load(saved), "load(saved)"))
        cases.append(Case("readRDS", lambda: readRDS(rds), "readRDS(rds)"))
    paths = {"csv": csv, "semicolons": semicolons, "spaced": spaced, "rds": rds, "saved": saved}
    return Group(size, cases, {"d": d, "out": out, **paths})
