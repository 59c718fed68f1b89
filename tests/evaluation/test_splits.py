"""Splits pick R's rows from the same seed."""

import pickle

import numpy as np
import pandas as pd
import pytest

from oracle import recorded, run_r
from rstyle import NA, c, createDataPartition, createFolds, data, runif, sample_split, set_seed
from rstyle.display import r_text

RESPONSES = {
    "iris": lambda: data("iris").Species,
    "Glass": lambda: data("Glass").Type,
    "mtcars": lambda: data("mtcars").mpg,
    "am": lambda: data("mtcars").am,
    "cats": lambda: data("cats").Sex.astype(str),
}


@pytest.mark.parametrize("name", RESPONSES)
@pytest.mark.parametrize("seed", [1, 123])
def test_recorded_rows(name, seed):
    y = RESPONSES[name]()
    set_seed(seed)
    ours = {
        "mask": np.flatnonzero(sample_split(y, SplitRatio=0.7)) + 1,
        "counted": np.flatnonzero(sample_split(y, 17)) + 1,
        "partition": np.ravel(createDataPartition(y, p=0.8, list=False).values),
        "folds": createFolds(y, k=5, list=False).values,
        "after": runif(1).values,
    }
    np.testing.assert_equal(ours, recorded(__file__, "splits").value(f"{name} {seed}"))


def test_printouts():
    y = ["a", "b"] * 6
    set_seed(1)
    results = {
        "matrix": createDataPartition(y, times=2, p=0.3, list=False),
        "partitions": createDataPartition(y, times=2),
        "folds": createFolds(y, k=3, returnTrain=True),
        "frame": sample_split(data("iris"), 0.7),
    }
    for name, result in results.items():
        assert r_text(result) + "\n" == recorded(__file__, "splits").text(name)


def test_splits_select_rows():
    iris = data("iris")
    chosen, mask = createDataPartition(iris.Species, p=0.8, list=False), sample_split(iris.Species)
    assert (len(iris.rloc[chosen,]), len(iris.rloc[-chosen,])) == (120, 30)
    assert (len(iris.rloc[mask,]), len(iris.rloc[~mask,])) == (99, 51)


def test_folds_are_a_list_with_names():
    folds = pickle.loads(pickle.dumps(createFolds(data("iris").Species)))
    assert [len(fold) for fold in folds] == [15] * 10
    assert folds[9] is folds["Fold10"] is folds.r.Fold10 is dict(folds)["Fold10"]
    with pytest.raises(KeyError, match="no 'Fold1'"):
        folds["Fold1"]


def generated_responses(count):
    generator = np.random.default_rng(1)
    for number in range(count):
        size = int(generator.integers(8, 160))
        labels = generator.permutation(["b", "A", "a", "10", "9", "_x"])[: 2 + number % 5]
        text = generator.choice(labels, size, p=generator.dirichlet(np.full(len(labels), 3)))
        yield [
            pd.Categorical(text, labels),
            text,
            generator.normal(5, 20, size),
            generator.poisson(3, size),
            np.round(generator.exponential(1000, size), -2),
            generator.random(size) < 0.4,
        ][number % 6]


@pytest.mark.live_r
@pytest.mark.filterwarnings("ignore:the classes .* have one row each")
def test_generated_rows():
    generator = np.random.default_rng(2)
    cases = [
        {
            "y": y,
            "p": float(generator.choice([0.1, 0.5, 0.55, 2 / 3, 0.7, 0.75, 0.9])),
            "count": int(generator.integers(1, len(y))),
            "group": generator.integers(0, len(y) // 2, len(y)),
            "k": int(generator.integers(2, 13)),
            "groups": int(generator.integers(1, 12)),
        }
        for y in generated_responses(300)
    ]
    answers = run_r(
        """for (i in seq_along(cases)) with(cases[[i]], suppressWarnings({
          set.seed(i)
          value(i, list(
            caTools::sample.split(y, p), caTools::sample.split(y, count),
            caTools::sample.split(y, p, group), caret::createDataPartition(y, 2, p, FALSE, groups),
            caret::createFolds(y, k), runif(1)))
        }))""",
        cases=cases,
    )
    for seed, case in enumerate(cases, start=1):
        y, p, count, group, k, groups = case.values()
        set_seed(seed)
        ours = [
            sample_split(y, p).values,
            sample_split(y, count).values,
            sample_split(y, p, group).values,
            createDataPartition(y, 2, p, False, groups).values,
            {name: rows.values for name, rows in createFolds(y, k).items()},
            runif(1).values,
        ]
        np.testing.assert_equal(ours, answers.value(str(seed)), err_msg=f"case {seed}")


@pytest.mark.live_r
def test_missing_classes():
    y = pd.Categorical(["a", None, "b", "a", "b", None, "b", "a", None, "a"] * 2)
    answers = run_r(
        """set.seed(1)
        value("rows", list(caTools::sample.split(y), caret::createDataPartition(y)[[1]]))""",
        y=y,
    )
    set_seed(1)
    ours = [sample_split(y).values, createDataPartition(y)[0].values]
    np.testing.assert_equal(ours, answers.value("rows"))


def test_a_constant_response_is_one_class():
    assert len(createDataPartition([7.0] * 10)[0]) == 5


def test_a_lone_row_is_chosen_with_a_warning():
    with pytest.warns(UserWarning, match=r"\['z'\] have one row"):
        assert 3 in createDataPartition(c("a", "a", "z"))[0].tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sample_split(c(1, 2, 1), 70), "SplitRatio must be below the 3 values"),
        (lambda: sample_split(c(1, 2, 1), group=c(1, 2)), "group must have a label for each"),
        (lambda: createDataPartition(c(1, 2, 3), p=70), "p must be above 0 and at most 1"),
        (lambda: createDataPartition(c(1, NA, 3)), "y is missing at position 2"),
        (lambda: createDataPartition(data("iris")), "y must be a vector"),
        (lambda: createFolds(150), "at least 2 values"),
        (lambda: createFolds(c("a", NA, "b"), 2), "y is missing at position 2"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
