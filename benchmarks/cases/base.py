"""Tables, R's bracket and the base functions that lessons call most, beside pandas and numpy."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import rstyle as rs
from benchmarks.harness import Case, Group
from benchmarks.inputs import SEED, realistic_frame


def groups() -> Iterator[Group]:
    for rows in (150, 200_000):
        frame = realistic_frame(rows, 5, factors=1)
        picked = np.random.default_rng(SEED).permutation(rows)[: rows * 2 // 3] + 1
        cases = [*_counting(frame), *_selecting(frame, picked), *_computing(frame)]
        setup = "text <- as.character(d$y); x <- d$x1; numbers <- d[1:4]; m <- as.matrix(numbers)"
        yield Group(f"{rows:,} x 6", cases, {"d": frame, "picked": picked}, setup)
    yield from (_functions(20_000), _texts(20_000))


def _counting(frame: pd.DataFrame) -> list[Case]:
    classes, groups, x = frame["y"], frame["x5"], frame["x1"]
    text = classes.astype(str)
    return [
        Case(
            "table of two factors",
            lambda: rs.table(classes, groups),
            "table(d$y, d$x5)",
            {"pandas": lambda: pd.crosstab(classes, groups)},
        ),
        Case("table of text", lambda: rs.table(text), "table(text)", {"pandas": text.value_counts}),
        Case(
            "factor of text",
            lambda: rs.factor(text),
            "factor(text)",
            {"pandas": lambda: text.astype("category")},
        ),
        Case("cut", lambda: rs.cut(x, 5), "cut(x, 5)", {"pandas": lambda: pd.cut(x, 5)}),
        Case(
            "tapply",
            lambda: rs.tapply(x, classes, rs.mean),
            "tapply(x, d$y, mean)",
            {"pandas": lambda: x.groupby(classes, observed=False).mean()},
        ),
    ]


def _selecting(frame: pd.DataFrame, picked: np.ndarray) -> list[Case]:
    positions, from_zero, x = rs.c(picked), picked - 1, frame["x1"]
    return [
        Case(
            ".rloc[rows, ]",
            lambda: frame.rloc[positions,],
            "d[picked, ]",
            {"pandas": lambda: frame.iloc[from_zero]},
        ),
        Case(
            ".rloc[-rows, ]",
            lambda: frame.rloc[-positions,],
            "d[-picked, ]",
            {"pandas": lambda: frame.drop(index=picked)},
        ),
        Case(
            ".rloc[:, -6]",
            lambda: frame.rloc[:, -6],
            "d[, -6]",
            {"pandas": lambda: frame.drop(columns="y")},
        ),
        Case(
            ".rloc of a cell",
            lambda: frame.rloc[7, 2],
            "d[7, 2]",
            {"pandas": lambda: frame.iloc[6, 1]},
        ),
        Case(
            "ifelse",
            lambda: rs.ifelse(x > 0, "yes", "no"),
            'ifelse(x > 0, "yes", "no")',
            {"pandas": lambda: pd.Series(np.where(x > 0, "yes", "no"))},
        ),
        Case("order", lambda: rs.order(x), "order(x)", {"pandas": x.argsort}),
        Case("na_omit", lambda: rs.na_omit(frame), "na.omit(d)", {"pandas": frame.dropna}),
        Case(
            "rbind",
            lambda: rs.rbind(frame, frame),
            "rbind(d, d)",
            {"pandas": lambda: pd.concat([frame, frame])},
        ),
    ]


def _computing(frame: pd.DataFrame) -> list[Case]:
    x, numbers = frame["x1"], frame.iloc[:, :4]
    matrix = rs.as_matrix(numbers)
    return [
        Case("mean", lambda: rs.mean(x), "mean(x)", {"pandas": x.mean}),
        Case(
            "colMeans", lambda: rs.colMeans(numbers), "colMeans(numbers)", {"pandas": numbers.mean}
        ),
        Case("sort", lambda: rs.sort(x), "sort(x)", {"pandas": x.sort_values}),
        Case("exp", lambda: rs.exp(x), "exp(x)"),
        Case("sd", lambda: rs.sd(x), "sd(x)", {"pandas": x.std}),
        Case("cor", lambda: rs.cor(numbers), "cor(numbers)", {"pandas": numbers.corr}),
        Case("scale", lambda: rs.scale(numbers), "scale(numbers)"),
        Case("rowSums", lambda: rs.rowSums(matrix), "rowSums(m)"),
        Case("apply by row", lambda: rs.apply(matrix, 1, rs.which_max), "apply(m, 1, which.max)"),
    ]


def _functions(rows: int) -> Group:
    frame = realistic_frame(rows, 10).iloc[:, :10]
    matrix, x = rs.as_matrix(frame), rs.c(frame["x1"])

    def loop() -> float:
        total = 0
        for value in x:
            total = total + value
        return total

    cases = [
        Case(
            "apply of a lambda",
            lambda: rs.apply(matrix, 1, lambda row: rs.rsum(row**2)),
            "apply(m, 1, function(row) sum(row^2))",
        ),
        Case(
            "sapply of a lambda",
            lambda: rs.sapply(x, lambda value: rs.ifelse(value > 0, "yes", "no")),
            'sapply(x, function(value) ifelse(value > 0, "yes", "no"))',
        ),
        Case("a loop over doubles", loop, "{total <- 0; for (value in x) total <- total + value}"),
    ]
    return Group(f"{rows:,} x 10", cases, {"d": frame}, "m <- as.matrix(d); x <- d$x1")


def _texts(count: int) -> Group:
    words = np.random.default_rng(SEED).integers(5_000, size=(count, 8))
    frame = pd.DataFrame({"text": [" ".join(f"w{word}," for word in row) for row in words]})
    text = rs.c(frame["text"])
    cases = [
        Case("gsub", lambda: rs.gsub("[[:punct:]]", "", text), 'gsub("[[:punct:]]", "", text)'),
        Case("strsplit", lambda: rs.strsplit(text, " "), 'strsplit(text, " ")'),
        Case("substr", lambda: rs.substr(text, 2, 8), "substr(text, 2, 8)"),
        Case("paste", lambda: rs.paste(text, text), "paste(text, text)"),
    ]
    return Group(f"{count:,} texts", cases, {"d": frame}, "text <- as.character(d$text)")
