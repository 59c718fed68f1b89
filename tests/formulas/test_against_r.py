import numpy as np
import pandas as pd
import pytest

from oracle import recorded, run_r
from rstyle.formulas.design import Design
from rstyle.formulas.frames import model_frame

R = recorded(__file__, "formulas")
DATA = R.value("data")


def cases(kind):
    return [name.removeprefix(kind + " ") for name in R.names if name.startswith(kind + " ")]


def assert_same_design(formula, expected):
    frame = model_frame(formula, DATA)
    schema, design = frame.schema, Design(frame.schema)
    labels = [":".join(schema.predictors[at].label for at in term) for term in schema.terms]
    assert labels == expected["labels"].tolist(), formula
    assert design.names == expected["names"].tolist(), formula
    matrix = design.matrix([column.values for column in frame.predictors])
    # Polynomial contrasts come from another QR routine than R's.
    np.testing.assert_allclose(matrix, expected["matrix"], rtol=0, atol=1e-15, err_msg=formula)


@pytest.mark.parametrize("formula", cases("terms"))
def test_terms_and_design(formula):
    assert_same_design(formula, R.value(f"terms {formula}"))


@pytest.mark.parametrize("expression", cases("expression"))
def test_expressions(expression):
    data = DATA.astype({"l": "boolean"})
    data.loc[2, "a"], data.loc[4, "l"], data.loc[5, "s"] = np.nan, pd.NA, None
    frame = model_frame(f"y ~ {expression}", data, na_action="na.pass")
    (column,), expected = frame.predictors, R.value(f"expression {expression}")
    assert frame.schema.names == tuple(expected["name"])
    values = expected["values"]
    if isinstance(values, pd.Categorical):
        assert (column.levels, column.ordered) == (tuple(values.categories), values.ordered)
        values = values.codes
    np.testing.assert_array_equal(column.values, values)
    np.testing.assert_array_equal(frame.schema.encode(data)[0][0], values)


def random_terms(generator, depth):
    if depth == 0 or generator.random() < 0.2:
        return generator.choice(["a", "`b c`", "g", "o", "l", "s", "log(Sepal.Length)"])
    left, right = (random_terms(generator, depth - 1) for _ in range(2))
    form = generator.choice(
        [
            "{} + {}",
            "{} + {}",
            "{} * {}",
            "{}:{}",
            "({}):({})",
            "({})/{}",
            "({} + {})^2",
            "{} %in% {}",
            "a + {} - {}",
        ]
    )
    return form.format(left, right)


@pytest.mark.live_r
def test_generated_formulas():
    generator = np.random.default_rng(5)
    formulas = list({f"y ~ n + {random_terms(generator, 3)}": None for _ in range(500)})
    answers = run_r(
        """for (text in formulas) {
          expanded <- terms(as.formula(text))
          attr(expanded, "intercept") <- 0L
          m <- model.matrix(expanded, d)
          value(text, list(labels = attr(expanded, "term.labels"), names = colnames(m), matrix = m))
        }""",
        formulas=formulas,
        d=DATA,
    )
    for formula in formulas:
        assert_same_design(formula, answers.value(formula))
