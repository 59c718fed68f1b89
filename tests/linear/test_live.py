"""On generated data, every printout is that of a live R."""

import contextlib
import functools
import io
import os
import warnings

import pytest

import rstyle as r
from oracle import run_r
from tests.linear.generated import problem

pytestmark = pytest.mark.live_r

CASES = int(os.environ.get("RSTYLE_LINEAR_CASES", "8"))
# One case in eight is large enough to be reduced to a triangle first.
PROBLEMS = [problem(seed, rows=30_000 * (seed % 8 == 7)) for seed in range(CASES)]
IN_R = """
for (at in seq_along(problems)) with(problems[[at]], {
  formula <- as.formula(formula)
  fit <- if (is.null(family)) lm(formula, data, weights = weights)
         else glm(formula, family, data, weights = weights)
  shown <- fit
  shown$call <- quote(call)
  report <- function(name, x) printout(paste(at, name), tryCatch(x, error = function(e) "error"))
  report("fit", shown)
  report("summary", summary(shown))
  report("anova", anova(fit))
  report("drop1", drop1(fit, test = if (is.null(family)) "F" else "Chisq"))
  report("predict", signif(predict(fit, data[1:4, ], type = "response", se.fit = TRUE)$se.fit, 4))
  report("criteria", c(AIC(fit), BIC(fit)))
  report("influence", head(signif(cbind(hatvalues(fit), rstudent(fit), cooks.distance(fit)), 4), 3))
  if (nrow(data) < 1000) {
    report("confint", signif(confint(fit), 5))
    report("step", invisible(step(fit, direction = "both")))
  }
})
"""


@functools.cache
def answers():
    return run_r(IN_R, problems=PROBLEMS)


def reports(data, formula, weights, family):
    if family is None:
        fit = r.lm(formula, data, weights=weights)
    else:
        fit = r.glm(formula, family, data, weights=weights)
    errors = lambda: r.predict(fit, data[:4], type="response", se_fit=True).r.se_fit  # noqa: E731
    measures = (r.hatvalues, r.rstudent, r.cooks_distance)
    yield "fit", lambda: fit.called("call")
    yield "summary", lambda: r.summary(fit.called("call"))
    yield "anova", lambda: r.anova(fit)
    yield "drop1", lambda: r.drop1(fit, test="Chisq" if family else "F")
    yield "predict", lambda: r.signif(errors(), 4)
    yield "criteria", lambda: r.c(r.AIC(fit), r.BIC(fit))
    yield "influence", lambda: r.head(r.signif(r.cbind(*(each(fit) for each in measures)), 4), 3)
    if len(data) < 1000:
        yield "confint", lambda: r.signif(r.confint(fit), 5)
        yield "step", lambda: r.step(fit, direction="both") and None


def printed(report):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            result = report()
        except ValueError:
            result = "error"
        if result is not None:
            r.rprint(result)
    return output.getvalue()


@pytest.mark.parametrize("case", range(CASES))
def test_prints_what_r_prints(case):
    with warnings.catch_warnings(action="ignore"):
        ours = {name: printed(report) for name, report in reports(**PROBLEMS[case])}
    assert ours == {name: answers().text(f"{case + 1} {name}") for name in ours}
