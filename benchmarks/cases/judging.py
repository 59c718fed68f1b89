"""Hypothesis tests, pROC's curves, `CrossTable` and caret's scores."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import rstyle as r
from benchmarks.harness import Case, Group
from benchmarks.inputs import SEED

SETUP = "suppressMessages({library(caret); library(pROC); library(gmodels)})"


def groups() -> Iterator[Group]:
    yield _judgements(150)
    yield _judgements(200_000)


def _judgements(n: int) -> Group:
    from scipy import stats
    from sklearn import metrics

    generator = np.random.default_rng(SEED)
    x = generator.normal(10, 2, n)
    fitted = x + generator.normal(0, 1, n)
    y, p = (pd.Series(pd.Categorical(np.where(v > 11, "yes", "no"))) for v in (x, fitted))
    d = pd.DataFrame({"fitted": fitted, "y": y})
    cases = [
        Case("postResample", lambda: r.postResample(fitted, x), "postResample(fitted, x)"),
        Case("sensitivity", lambda: r.sensitivity(p, y), "sensitivity(p, y)"),
        Case("CrossTable", lambda: r.CrossTable(y, p), "CrossTable(y, p)"),
        Case(
            "roc",
            lambda: r.roc(y, fitted, quiet=True),
            "roc(y, fitted, quiet = TRUE)",
            {"scikit-learn": lambda: metrics.roc_auc_score(y, fitted)},
        ),
        Case("ci_auc", lambda: r.ci_auc(y, fitted, quiet=True), "ci.auc(y, fitted, quiet = TRUE)"),
        Case(
            "t_test",
            lambda: r.t_test(x, fitted),
            "t.test(x, fitted)",
            {"scipy": lambda: stats.ttest_ind(x, fitted, equal_var=False)},
        ),
        Case("t_test, formula", lambda: r.t_test("fitted ~ y", d), "t.test(fitted ~ y, d)"),
        Case(
            "wilcox_test",
            lambda: r.wilcox_test(x, fitted),
            "wilcox.test(x, fitted)",
            {"scipy": lambda: stats.mannwhitneyu(x, fitted)},
        ),
        Case(
            "cor_test",
            lambda: r.cor_test(x, fitted),
            "cor.test(x, fitted)",
            {"scipy": lambda: stats.pearsonr(x, fitted)},
        ),
        Case("chisq_test", lambda: r.chisq_test(y, p), "chisq.test(y, p)"),
        Case("mcnemar_test", lambda: r.mcnemar_test(y, p), "mcnemar.test(y, p)"),
    ]
    return Group(f"{n:,}", cases, {"x": x, "fitted": fitted, "y": y, "p": p, "d": d}, SETUP)
