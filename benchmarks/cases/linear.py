"""lm and glm: fitting with the summary, predicting, and choosing terms."""

from collections.abc import Iterator

import pandas as pd

from benchmarks.harness import Call, Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import binomial, glm, lm, predict, step, summary


def groups() -> Iterator[Group]:
    yield _group("150 x 4", rows=150, columns=4, steps=True)
    yield _group("2,000 x 16, mixed", rows=2000, columns=16, factors=4, steps=True)
    yield _group("80,000 x 16", rows=80_000, columns=16)
    yield _group("80,000 x 16, mixed, with NA", rows=80_000, columns=16, factors=4, missing=0.01)


def _group(size: str, steps: bool = False, **shape: float) -> Group:
    d, two = realistic_frame(classes=0, **shape), realistic_frame(classes=2, **shape)
    line, logistic = lm("y ~ .", d), glm("y ~ .", binomial, two)
    ols, logit = _peers(d, two)
    cases = [
        # R's summary works out all of its figures, and ours only those that are read.
        Case("lm, summary", lambda: _read(summary(lm("y ~ .", d))), "summary(lm(y ~ ., d))", ols),
        Case("glm", lambda: glm("y ~ .", binomial, two), "glm(y ~ ., binomial, two)", logit),
        Case("print summary lm", lambda: print(summary(line)), "print(summary(line))"),
        Case("predict lm", lambda: predict(line, d), "predict(line, d)"),
        Case(
            "predict glm",
            lambda: predict(logistic, two, type="response"),
            'predict(logistic, two, type = "response")',
        ),
    ]
    if steps:
        cases += [
            Case("step lm", lambda: step(line, trace=0), "step(line, trace = 0)"),
            Case("step glm", lambda: step(logistic, trace=0), "step(logistic, trace = 0)"),
        ]
    setup = "line <- lm(y ~ ., d); logistic <- glm(y ~ ., binomial, two)"
    return Group(size, cases, {"d": d, "two": two}, setup)


def _read(report: object) -> tuple:
    return report.coefficients, report.adj_r_squared, report.fstatistic


def _peers(d: pd.DataFrame, two: pd.DataFrame) -> tuple[dict[str, Call], dict[str, Call]]:
    """statsmodels through its formulas, with the same figures read."""
    try:
        from statsmodels import api
        from statsmodels.formula import api as formulas
    except ImportError:
        return {}, {}
    formula = "y ~ " + " + ".join(d.columns.drop("y"))
    coded = two.assign(y=two["y"].cat.codes)

    def ols() -> tuple:
        fit = formulas.ols(formula, d).fit()
        return fit.pvalues, fit.rsquared_adj, fit.fvalue

    def logit() -> object:
        return formulas.glm(formula, coded, family=api.families.Binomial()).fit()

    return {"statsmodels": ols}, {"statsmodels": logit}
