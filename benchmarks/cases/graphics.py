"""Pictures, each timed from the call until its PNG file is written, at the same size in R."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.harness import Call, Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import (
    barplot,
    boxplot,
    dev_off,
    fancyRpartPlot,
    hist,
    pairs,
    performance,
    plot,
    plotcp,
    png,
    prediction,
    prp,
    rpart,
    rpart_plot,
    rpart_rules,
    svm,
    table,
    text,
    tune,
)

WIDTH, HEIGHT = 1400, 700

_SETUP = """
    library(rpart); library(rpart.plot); library(e1071); library(ROCR)
    fit <- rpart(y ~ ., d, cp = cp)
    machine <- svm(y ~ x1 + x2, few)
    ranges <- list(cost = 4^(0:3), gamma = 2^(-2:1))
    tuned <- tune(svm, y ~ x1 + x2, data = head(few, 60), ranges = ranges)
    roc <- performance(prediction(d$x1, d$y == levels(d$y)[1]), "tpr", "fpr")
"""


def _to_file(draw: Callable[[], object]) -> Call:
    def call() -> None:
        with tempfile.TemporaryDirectory() as folder:
            png(Path(folder, "picture.png"), WIDTH, HEIGHT)
            draw()
            dev_off()

    return call


def _picture(name: str, draw: Callable[[], object], r_code: str) -> Case:
    return Case(name, _to_file(draw), f'{{png("p.png", {WIDTH}, {HEIGHT}); {r_code}; dev.off()}}')


def _group(rows: int, leaves: int) -> Group:
    d = realistic_frame(rows, 8)
    costs = rpart("y ~ .", d, cp=0, xval=0).cptable
    cp = float(costs["CP"][costs["nsplit"] >= leaves - 1].iloc[0]) * 1.000001
    fit, few = rpart("y ~ .", d, cp=cp), d[["x1", "x2", "y"]].head(rows // 5)
    machine = svm("y ~ x1 + x2", few)
    ranges = {"cost": [1, 4, 16, 64], "gamma": [0.25, 0.5, 1, 2]}
    tuned = tune(svm, "y ~ x1 + x2", data=few.head(60), ranges=ranges)
    roc = performance(prediction(d["x1"], d["y"] == d["y"].cat.categories[0]), "tpr", "fpr")
    cases = [
        _picture("rpart_plot", lambda: rpart_plot(fit), "rpart.plot(fit)"),
        _picture("prp", lambda: prp(fit, 4, 101), "prp(fit, 4, 101)"),
        _picture(
            "plot and text of a tree", lambda: text(fit, ax=plot(fit)), "plot(fit); text(fit)"
        ),
        _picture("plotcp", lambda: plotcp(fit), "plotcp(fit)"),
        _picture("plot of an svm", lambda: plot(machine, few), "plot(machine, few)"),
        _picture("plot of a tuning", lambda: plot(tuned), "plot(tuned)"),
        _picture("plot of a ROC curve", lambda: plot(roc), "plot(roc)"),
        _picture("plot of points", lambda: plot(d["x1"], d["x2"]), "plot(d$x1, d$x2)"),
        _picture("hist", lambda: hist(d["x1"]), "hist(d$x1)"),
        _picture("barplot", lambda: barplot(table(d["y"])), "barplot(table(d$y))"),
        _picture("boxplot", lambda: boxplot("x1 ~ y", data=d), "boxplot(x1 ~ y, data = d)"),
        _picture("pairs", lambda: pairs(few), "pairs(few)"),
        Case("fancyRpartPlot", _to_file(lambda: fancyRpartPlot(fit))),
        Case("rpart_rules", lambda: print(rpart_rules(fit)), "print(rpart.rules(fit))"),
    ]
    size = f"{rows:,} rows, {(fit.frame['var'] == '<leaf>').sum()} leaves"
    return Group(size, cases, {"d": d, "few": few, "cp": cp}, _SETUP)


def groups() -> Iterator[Group]:
    yield _group(300, 5)
    yield _group(10_000, 30)
