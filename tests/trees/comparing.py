"""Compares a tree with what recorded/_report.R says of R's, bit for bit."""

import warnings
from pathlib import Path

import numpy as np

from oracle import run_r
from rstyle import labels, predict, prune, r_text, residuals, rpart, set_seed, summary
from rstyle.models.trees.printouts.table import printcp_text
from rstyle.streams.generator import uniforms

REPORT = (Path(__file__).parent / "recorded" / "_report.R").read_text(encoding="utf-8")


def numbers(*tables):
    """The cells of some tables, column by column, as R's unlist gives them."""
    cells = [np.asarray(table, float).ravel(order="F") for table in tables if table is not None]
    return np.concatenate([[], *cells])


def assert_same_tree(fit, newdata, expected):
    """Call this straight after the fit: it checks where the random stream stands."""
    fit = fit.called(None)
    pruned = prune(fit, 0.03)
    ours = {
        "next_draw": uniforms(1),
        "numbers": fit.frame.index,
        "frame": numbers(fit.frame.iloc[:, 1:]),
        "splits": numbers(fit.splits),
        "csplit": numbers(fit.csplit),
        "cptable": numbers(fit.cptable),
        "where": numbers(fit.where),
        "importance": numbers(fit.variable_importance),
        "predictions": numbers(predict(fit, newdata, type="matrix")),
        "pruned": numbers(
            pruned.cptable, pruned.splits, pruned.csplit, pruned.where, pruned.variable_importance
        ),
    }
    for field, values in ours.items():
        np.testing.assert_array_equal(values, expected[field], err_msg=field)
    # numpy's logarithm may differ from the C library's in the last bit.
    np.testing.assert_allclose(residuals(fit, "deviance"), expected["residuals"], rtol=1e-15)
    texts = [fit, summary(fit), printcp_text(fit, 5), pruned, r_text(labels(fit, minlength=3))]
    for text, wanted in zip(texts, expected["texts"], strict=True):
        assert f"{text}\n" == wanted


def case(formula, data, seed=1, newdata=None, **arguments):
    newdata = data if newdata is None else newdata
    return dict(formula=formula, data=data, seed=seed, newdata=newdata, arguments=arguments)  # noqa: C408


def answers_of_r(cases):
    code = REPORT + "for (i in seq_along(cases)) report_case(i - 1, cases[[i]])"
    answers = run_r(code, cases=cases)
    return [answers.value(str(at)) for at in range(len(cases))]


def assert_case(case, expected):
    set_seed(case["seed"])
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "infinite values|the response .* holds only")
        fit = rpart(case["formula"], case["data"], **case["arguments"])
    assert_same_tree(fit, case["newdata"], expected)


def assert_same_fit(ours, other):
    """Two results of the engine, bit for bit."""
    np.testing.assert_array_equal(ours.table, other.table)
    for mine, theirs in zip(ours.tree, other.tree, strict=True):
        assert mine.tobytes() == theirs.tobytes()
