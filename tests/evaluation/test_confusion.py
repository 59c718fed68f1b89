"""`confusionMatrix` has caret's numbers and text."""

import numpy as np
import pandas as pd
import pytest

from oracle import recorded, run_r
from rstyle import NA, c, confusionMatrix, data, factor, matrix, sample, set_seed, table
from rstyle.display import r_text

MODES = ["sens_spec", "prec_recall", "everything"]
RESPONSES = {"iris": "Species", "Glass": "Type", "Sonar": "Class"}


def noisy_predictions(name, seed):
    truth = data(name)[RESPONSES[name]]
    predicted = truth.copy()
    set_seed(seed)
    wrong = sample(truth, 60)  # R evaluates the right side of an assignment first.
    predicted.rloc[sample(len(truth), 60)] = wrong
    return predicted, truth


def assert_prints(result, name, **options):
    assert r_text(result, **options) + "\n" == recorded(__file__, "confusion").text(name)


@pytest.mark.parametrize("name", RESPONSES)
@pytest.mark.parametrize("seed", [1, 2])
def test_recorded_printouts(name, seed):
    for mode in MODES:
        result = confusionMatrix(*noisy_predictions(name, seed), mode=mode)
        assert_prints(result, f"{name} {seed} {mode}")
    assert_prints(result.overall, f"{name} {seed} overall")
    assert_prints(result.byClass, f"{name} {seed} byClass")


def test_tables_and_matrices():
    predicted, truth = noisy_predictions("Sonar", 2)
    counts = table(predicted, truth)
    assert_prints(confusionMatrix(counts, "R", prevalence=0.25), "table")
    assert_prints(confusionMatrix(counts), "digits", digits=2)
    assert_prints(confusionMatrix(matrix(c(5, 0, 0, 0), 2), mode="everything"), "degenerate")
    three = matrix(c(5, 1, 0, 1, 3, 2, 0, 1, 4), 3)
    assert_prints(confusionMatrix(three, prevalence=c(C=0.1, A=0.2, B=0.7)), "prevalences")


def is_halfway(p_value):
    """Whether, like 11/32, its fifth and last digit is 5. R's last bit then decides the text."""
    return f"{p_value:.12e}"[5:14] == "500000000"


@pytest.mark.live_r
def test_generated_tables():
    generator = np.random.default_rng(0)
    cases = []
    while len(cases) < 600:
        size = int(generator.choice([2, 2, 2, 3, 4, 9]))
        means = generator.choice([0.4, 3, 30, 400]) * generator.random((size, size))
        counts = generator.poisson(means * (1 + generator.choice([0, 2, 20]) * np.eye(size)))
        if counts.any():
            positive = "AB"[len(cases) % 2]
            cases.append({"data": counts, "positive": positive, "mode": MODES[len(cases) % 3]})
    answers = run_r(
        """for (i in seq_along(cases)) {
          cm <- do.call(caret::confusionMatrix, cases[[i]])
          printout(i, cm)
          value(paste("numbers", i), list(cm$overall, cm$byClass))
        }""",
        cases=cases,
    )
    for number, case in enumerate(cases, start=1):
        result = confusionMatrix(**case)
        if not is_halfway(result.overall["AccuracyPValue"]):
            assert str(result) + "\n" == answers.text(str(number))
        overall, by_class = answers.value(f"numbers {number}")
        np.testing.assert_allclose(result.overall.values, overall, rtol=1e-9, atol=1e-15)
        np.testing.assert_array_equal(result.byClass.values, by_class)


@pytest.mark.parametrize(
    "arguments",
    [
        (["b", "b", "b", None], ["a", "b", "b", "a"]),
        (factor(["b", "b", "b"], levels=["b", "a"]), factor(["a", "b", "b"])),
        (table(["b", "b", "b"], ["a", "b", "b"]),),
        (pd.crosstab(pd.Series(["b", "b", "b"]), pd.Series(["a", "b", "b"])),),
    ],
)
def test_classes_match_by_label(arguments):
    counts = confusionMatrix(*arguments).table
    assert counts.dimnames == (("a", "b"), ("a", "b"))
    assert counts.values.tolist() == [[0, 0], [1, 2]]


@pytest.mark.parametrize("positive", [1, "1", 1.0, True])
def test_positive_may_be_a_number(positive):
    assert confusionMatrix([0, 1, 1], [0, 1, 0], positive=positive).positive == "1"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: confusionMatrix(c("a", "b")), "data must be a two-way table"),
        (lambda: confusionMatrix(c("a", "b"), c("a", "b", "a")), "reference has 3 values"),
        (lambda: confusionMatrix(c(0, 1), c("no", "yes")), "no class in common"),
        (lambda: confusionMatrix(c("a", "a"), c("a", "a")), "at least 2 classes"),
        (lambda: confusionMatrix(c("a", NA), c(NA, "b")), "1 complete case"),
        (lambda: confusionMatrix(c(0, 1), c(0, 1), positive="yes"), "positive must be one of"),
        (lambda: confusionMatrix(c(0, 1), c(0, 1), mode="all"), "mode must be one of"),
        (lambda: confusionMatrix(np.ones((2, 3))), "must be square"),
        (lambda: confusionMatrix(np.full((2, 2), 0.25)), "must hold counts"),
        (lambda: confusionMatrix(np.eye(3), prevalence=0.5), "prevalence must name a share"),
        (lambda: confusionMatrix(np.eye(2), c(0, 1)), 'type="class"'),
        (lambda: confusionMatrix(np.arange(9000), np.arange(9000)), "numbers, not classes"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
