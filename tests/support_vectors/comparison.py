"""Compares a fit with what recorded/_outcome.R reports of R's."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from oracle import run_r
from rstyle import attr, predict, set_seed, svm
from rstyle.streams.generator import uniforms

OUTCOME = (Path(__file__).parent / "recorded" / "_outcome.R").read_text(encoding="utf-8")

# Decision values come from a vector exp, so what is built on them can differ in the last bits.
# Newton's method, which fits probA and probB, can magnify that.
CLOSE = {"rtol": 1e-9, "atol": 1e-9}
CLOSE_AFTER_NEWTON = {"rtol": 1e-7, "atol": 1e-7}


def case_of(formula, data, newdata=None, seed=1, **arguments):
    newdata = data.dropna().head(30) if newdata is None else newdata
    return {
        "formula": formula,
        "data": data,
        "newdata": newdata,
        "seed": seed,
        "arguments": arguments,
    }


def outcomes_in_r(cases):
    code = OUTCOME + "for (i in seq_along(cases)) value(i, outcome(cases[[i]]))"
    answers = run_r(code, cases=cases)
    return [answers.value(name) for name in answers.names]


def assert_as_in_r(case, expected):
    set_seed(case["seed"])
    if "error" in expected:
        with pytest.raises(ValueError, match=r"infeasible|empty|undefined|too large"):
            svm(case["formula"], case["data"], **case["arguments"])
        return
    fit = svm(case["formula"], case["data"], **case["arguments"])
    assert_array_equal(uniforms(1), expected["next_draw"])
    for field in ("index", "coefs", "rho", "nSV", "labels", "accuracies", "tot.accuracy"):
        _assert_field(fit, field, expected, rtol=0)
    for field in ("sigma", "MSE", "tot.MSE", "scorrcoeff"):
        _assert_field(fit, field, expected, **CLOSE)
    for field in ("probA", "probB"):
        _assert_field(fit, field, expected, **CLOSE_AFTER_NEWTON)
    _assert_predictions(fit.fitted, expected["fitted"])

    predicted = predict(fit, case["newdata"], decision_values=True, probability=fit.compprob)
    _assert_predictions(predicted, expected["predicted"])
    assert_allclose(attr(predicted, "decision.values"), expected["decisions"], **CLOSE)
    if expected["probabilities"] is not None:
        probabilities = attr(predicted, "probabilities")
        assert_allclose(probabilities, expected["probabilities"], **CLOSE_AFTER_NEWTON)


def _assert_field(fit, field, expected, **tolerance):
    ours = getattr(fit, field.replace(".", "_"))
    if expected.get(field) is None:
        assert ours is None, field
    else:
        assert_allclose(np.ravel(ours), expected[field].ravel(), err_msg=field, **tolerance)


def _assert_predictions(ours, expected):
    if ours.dtype == float:
        assert_allclose(ours, expected, **CLOSE)
    else:
        assert list(map(str, ours)) == list(map(str, expected))
