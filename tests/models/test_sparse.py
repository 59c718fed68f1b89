"""A sparse matrix gives the model of its dense form, which other tests hold to R's."""

import pickle
import tracemalloc

import numpy as np
import pytest
from scipy import sparse

from rstyle import (
    DiffersFromRWarning,
    DocumentTermMatrix,
    Terms,
    as_matrix,
    attr,
    coef,
    factor,
    naiveBayes,
    predict,
    readRDS,
    saveRDS,
    set_seed,
    svm,
    tune_svm,
)

CHANCE = np.random.default_rng(1)
X = CHANCE.exponential(size=(700, 30)) * (CHANCE.random((700, 30)) < 0.2)
SIGNAL = X[:, :10].sum(axis=1) - X[:, 10:20].sum(axis=1) + CHANCE.normal(size=700)
Y = factor(np.digitize(SIGNAL, [-1, 1]))
TEXTS = ["win cash now", "call mum now", "win win prize", "lunch with mum", "cash prize", "call"]
KINDS = factor(["spam", "ham"] * 3)


def decisions(model, x):
    return np.asarray(attr(predict(model, x, decision_values=True), "decision.values"))


@pytest.mark.parametrize(
    ("y", "options"),
    [
        (Y, {"probability": True, "cross": 3}),
        (Y, {"kernel": "linear", "cost": 5, "cachesize": 0.05}),
        (Y, {"kernel": "polynomial", "coef0": 1}),
        (Y, {"gamma": 2, "type": "nu-classification", "nu": 0.3}),
        (SIGNAL, {"kernel": "sigmoid"}),
        (None, {}),
    ],
)
def test_an_svm_has_the_bits_of_the_unscaled_dense_one(y, options):
    models = []
    for x in (X, sparse.coo_matrix(X)):
        set_seed(1)
        models.append(svm(x, y, scale=x is not X, **options))
    dense, model = models
    for field in ("index", "coefs", "rho", "probA", "accuracies"):
        assert np.array_equal(getattr(model, field), getattr(dense, field)), field
    assert np.array_equal(model.SV.toarray(), dense.SV)
    new = X[::3] * 1.1
    for fit, x in ((model, sparse.csr_array(new)), (model, new), (dense, sparse.csc_array(new))):
        assert np.allclose(decisions(fit, x), decisions(dense, new), rtol=0, atol=1e-11)


@pytest.mark.parametrize("values", [X - 3 * (X > 2), X > 0], ids=["numbers", "truths"])
@pytest.mark.parametrize("options", [{}, {"eps": 0}, {"threshold": 0.01, "eps": 0.05}])
def test_naive_bayes_is_that_of_the_dense_matrix(values, options):
    values = values.copy()
    if values.dtype != bool:
        values[:, 0], values[:, 1], values[5, 2] = 1000 + X[:, 0] / 1000, 0, np.nan
    dense, model = (naiveBayes(x, Y, laplace=1) for x in (values, sparse.csr_array(values)))
    assert np.allclose(model.table_values(), dense.table_values(), rtol=1e-15, atol=0)
    expected = predict(dense, values, type="raw", **options)
    found = predict(model, sparse.csr_array(values), type="raw", **options)
    assert np.allclose(found, expected, rtol=1e-9, atol=0)
    assert predict(model, sparse.csr_array(values), **options).equals(
        predict(dense, values, **options)
    )


@pytest.mark.parametrize("fit", [svm, naiveBayes])
def test_terms_are_found_by_name_and_the_model_is_saved(fit, tmp_path):
    dtm = DocumentTermMatrix(TEXTS)
    model = fit(dtm, KINDS)
    saveRDS(model, tmp_path / "model.rds")
    for again in (model, pickle.loads(pickle.dumps(model)), readRDS(tmp_path / "model.rds")):
        assert list(predict(again, dtm)) == list(predict(again, as_matrix(dtm))) == list(KINDS)
    assert fit is naiveBayes or list(predict(model, dtm.rloc[5:6, :]).index) == [1, 2]
    new = DocumentTermMatrix(["mum call", "prize win cash"], {"dictionary": Terms(dtm)})
    if fit is svm:
        with pytest.warns(DiffersFromRWarning, match="matched by name"):
            assert list(predict(model, new)) == ["ham", "spam"]
        with pytest.raises(ValueError, match="dictionary"):
            predict(model, DocumentTermMatrix("win"))
    else:
        assert list(predict(model, new)) == ["ham", "spam"]


def test_a_linear_svm_has_weights_and_is_tuned_unscaled():
    dtm = DocumentTermMatrix(TEXTS * 4)
    kinds, results = factor(list(KINDS) * 4), []
    for x in (dtm, as_matrix(dtm)):
        set_seed(1)
        results.append(tune_svm(x, kinds, cost=[0.01, 1], kernel="linear", scale=x is dtm))
    assert results[0].performances.equals(results[1].performances)
    assert np.allclose(coef(results[0].best_model), coef(results[1].best_model), atol=1e-15)


def test_missing_and_infinite_values_are_treated_as_in_a_dense_matrix():
    x = X[:50].copy()
    x[3, 4] = np.nan
    model = svm(sparse.csr_array(x), Y[:50], subset=range(1, 41))
    assert np.array_equal(model.rho, svm(x, Y[:50], scale=False, subset=range(1, 41)).rho)
    with pytest.warns(DiffersFromRWarning, match="drops each row"):
        assert list(np.flatnonzero(predict(model, sparse.csr_array(x)).isna())) == [3]
    x[3, 4] = np.inf
    for call in (svm, naiveBayes, lambda x, y: predict(model, x)):
        with pytest.raises(ValueError, match=r"'V5' is infinite.* row 4"):
            call(sparse.csr_array(x), Y[:50])


@pytest.mark.parametrize("fit", [svm, naiveBayes])
@pytest.mark.filterwarnings("ignore::rstyle.DiffersFromRWarning")
def test_a_large_matrix_is_never_dense(fit):
    rows = np.arange(8_000)
    x = sparse.csr_array((np.full(len(rows), 50.0), (rows, rows % 2)), (len(rows), 2_000))
    predict(fit(x[:10], factor(rows[:10] % 2)), x[:10])  # Compiling takes memory too.
    tracemalloc.start()
    predicted = predict(fit(x, factor(rows % 2)), x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(predicted) == ["0", "1"] * 4_000
    assert peak < 8 * len(rows) * 2_000 / 2
