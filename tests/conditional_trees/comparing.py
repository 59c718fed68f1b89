"""The Python twin of recorded/_report.R."""

import re

import numpy as np
import pandas as pd

from rstyle import as_party, predict, rpart, runif, set_seed, treeresponse
from rstyle.library import party, partykit

FIT = {
    "party": party.ctree,
    "partykit": partykit.ctree,
    "rpart": lambda *given, weights: as_party(rpart(*given, weights=weights, xval=0)),
}


def assert_same(answers, name, package, formula, d, new, weights=None, settings=None):
    set_seed(1)
    fit = FIT[package](formula, d, weights=weights, **settings or {})
    expected, text = answers.value(name), answers.text(f"{name} printout")
    printout = f"{fit}\n"
    # Where R errs: see test_differences.py.
    if package == "party" and weights is not None and not weights.all():
        text = re.sub(r"\d+(?= terminal nodes)", lambda count: str(int(count[0]) - 1), text)
    text, printout = (re.sub(r"(\(w = .*err = ).*%", r"\1", each) for each in (text, printout))
    assert printout == text
    np.testing.assert_array_equal(predict(fit, type="node"), expected["leaves"])
    if package == "party":
        numbers = np.array([each.values for each in treeresponse(fit, new)])
    else:
        numbers = predict(fit, new, type="prob" if fit.classes else "response").to_numpy()
    if fit.classes and d.iloc[:, -1].hasnans:
        shares = expected["numbers"].reshape(numbers.shape)
        shares /= shares.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(numbers.ravel(), expected["numbers"], rtol=1e-13, atol=1e-15)
    predicted = predict(fit, new)
    if fit.classes:
        np.testing.assert_array_equal(pd.Categorical(predicted).codes + 1, expected["predicted"])
    else:
        np.testing.assert_allclose(np.ravel(predicted), expected["predicted"], rtol=1e-13)
    assert runif(1).tolist() == expected["next_draw"].tolist()
