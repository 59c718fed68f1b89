"""The fast kernels against the obvious splitter, and against themselves without shortcuts."""

import itertools

import numba
import numpy as np
import pandas as pd
import pytest

from benchmarks.inputs import realistic_frame
from rstyle import predict, rpart, set_seed
from rstyle.formulas.frames import model_frame
from rstyle.kernels.descent import descend, list_forks
from rstyle.kernels.sorting import quicksort
from rstyle.models.trees.control import engine_control, rpart_control
from rstyle.models.trees.engine import growth, presorting
from rstyle.models.trees.engine.fitting import fit_tree
from rstyle.models.trees.engine.presorting import presort
from rstyle.models.trees.kernels.grow import grow
from rstyle.models.trees.kernels.pruning_table import add_errors, add_to_slices
from rstyle.models.trees.kernels.records import NODE
from rstyle.models.trees.preparing import prepare
from tests.trees import obvious
from tests.trees.comparing import assert_same_fit


def small_frame(rng, rows, criterion):
    signal = rng.normal(size=rows)
    noisy = [signal + rng.normal(size=rows) for _ in range(4)]
    frame = pd.DataFrame(
        {
            "smooth": noisy[0],
            "tied": noisy[1].round(),
            "gappy": np.where(rng.random(rows) < 0.2, np.nan, noisy[2].round(1)),
            "factor": pd.Categorical(np.clip(noisy[3], -2, 2).astype(int)),
        }
    )
    y = signal.round(2) if criterion == "anova" else np.digitize(signal, [-0.5, 0.6])
    return frame, y


@pytest.mark.parametrize("criterion", ["anova", "gini", "information"])
@pytest.mark.parametrize("weighted", [False, True])
def test_each_node_reports_each_predictors_best_split(criterion, weighted):
    rng = np.random.default_rng(len(criterion) + weighted)
    frame, y = small_frame(rng, 70, criterion)
    weights = rng.integers(0, 4, len(y)) if weighted else np.ones(len(y), int)
    options = {"method": "class", "parms": {"split": criterion}} if criterion != "anova" else {}
    fit = rpart(
        "y ~ .",
        frame.assign(y=y),
        weights if weighted else None,
        cp=0,
        minbucket=4,
        xval=0,
        **options,
    )
    numbers = fit.frame.index.to_numpy()[fit.where.to_numpy() - 1].tolist()
    first, checked = 0, 0
    for number, node in fit.frame[fit.frame["var"] != "<leaf>"].iterrows():
        reported = fit.splits["improve"].iloc[first : first + 1 + node["ncompete"]]
        first += 1 + node["ncompete"] + node["nsurrogate"]
        inside = np.array([bin(end).startswith(bin(number)) for end in numbers])
        scale = node["dev"] if criterion == "anova" else 1
        for name, column in frame[inside].items():
            best = obvious.best_improve(
                column, y[inside].tolist(), weights[inside].tolist(), criterion, 4
            )
            assert reported.get(name, 0) * scale == pytest.approx(best, rel=1e-10, abs=1e-10)
            checked += 1
    assert checked >= 8


@pytest.mark.parametrize("seed", range(4))
def test_surrogates_agree_as_much_as_any_cut(seed):
    frame, y = small_frame(np.random.default_rng(seed), 300, "anova")
    frame = frame.drop(columns="factor").assign(signal=y, y=y)
    fit = rpart("y ~ .", frame, maxdepth=1, maxcompete=0, xval=0)
    assert len(fit.splits) == 4
    for name, agreement in fit.splits["improve"].iloc[1:].items():
        assert agreement == obvious.best_agreement(frame[name], fit.where == 2) / len(frame)


def problem_of(frame, weights=None, **options):
    return prepare(model_frame("y ~ .", frame, weights=weights, na_action="na_rpart"), **options)[0]


@pytest.mark.parametrize("distinct", [2, 7, 300, 10**9])
@pytest.mark.parametrize("rows", [12, 40, 3000])
def test_equal_values_end_in_the_order_of_the_plain_quicksort(rows, distinct):
    values = np.random.default_rng(rows).integers(distinct, size=rows)
    shapes = {
        "random": values,
        "up": np.sort(values),
        "peak": np.abs(np.sort(values) - distinct // 2),
    }
    problem = problem_of(pd.DataFrame(shapes).assign(y=np.arange(rows)))
    for column, ordering in zip(shapes.values(), presort(problem).training.orderings, strict=True):
        assert ordering.tolist() == obvious.r_order(column.tolist())


@pytest.mark.parametrize("classes", [0, 2, 5, 10])
@pytest.mark.parametrize("weighting", ["none", "ones", "uneven"])
def test_screens_and_skips_change_no_bit(classes, weighting):
    """Weights that are all 1 switch off the shortcuts that count; a lightest row of 0, the rest."""
    frame = realistic_frame(4000, 10, classes=classes, factors=1, missing=0.02)
    uneven = np.random.default_rng(0).lognormal(size=len(frame)) if weighting == "uneven" else None
    plain = problem_of(frame, np.ones(len(frame)) if weighting == "ones" else uneven)
    assert_screen_changes_nothing(problem_of(frame, uneven), plain)


@pytest.mark.parametrize("classes", [2, 3, 7])
def test_the_screen_of_information_changes_no_bit(classes):
    frame = realistic_frame(4000, 10, classes=classes, factors=2, missing=0.02)
    assert_screen_changes_nothing(problem_of(frame, parms={"split": "information"}))


@pytest.mark.parametrize(
    ("scale", "shift"), [(1e-161, 0), (1e-90, 0), (1e90, 0), (1e152, 0), (1, 1e9)]
)
def test_the_screen_changes_no_bit_at_any_scale_of_the_response(scale, shift):
    frame = realistic_frame(4000, 10, classes=0)
    assert_screen_changes_nothing(problem_of(frame.assign(y=frame.y.round() * scale + shift)))


def assert_screen_changes_nothing(problem, unscreened=None):
    control, groups = engine_control(rpart_control(cp=0.0005)), np.arange(len(problem)) % 3
    plain = presort(problem if unscreened is None else unscreened)
    plain.settings["lightest"] = 0
    assert_same_fit(fit_tree(presort(problem), control, groups), fit_tree(plain, control, groups))


def test_the_length_of_a_step_changes_no_bit(monkeypatch):
    frame = realistic_frame(500, 6, factors=2, missing=0.1)
    set_seed(1)
    whole = rpart("y ~ .", frame, cp=0)
    monkeypatch.setattr(growth, "STEP", 1)
    monkeypatch.setattr(presorting, "STEP", 1)
    set_seed(1)
    assert_same_fit(whole.fit, rpart("y ~ .", frame, cp=0).fit)


@pytest.mark.parametrize("classes", [0, 3])
def test_the_number_of_threads_changes_no_bit(classes, monkeypatch):
    frame, fits = realistic_frame(6000, 8, classes=classes, factors=2, missing=0.05), []
    for threads in "1", "2", "7":
        monkeypatch.setenv("RSTYLE_THREADS", threads)
        set_seed(1)
        fits.append(rpart("y ~ .", frame, cp=0, minsplit=2).fit)
    assert_same_fit(fits[0], fits[1])
    assert_same_fit(fits[0], fits[2])


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
def test_no_kernel_is_compiled_again_for_another_layout_or_method():
    for classes, factors in itertools.product([0, 3], [0, 1]):
        frame = realistic_frame(200, 4, classes=classes, factors=factors, missing=0.1)
        for weights in None, pd.Series(np.arange(1.0, 401.0))[::2]:
            predict(rpart("y ~ .", frame, weights), frame.iloc[::2])
    for kernel in quicksort, add_errors, add_to_slices:
        assert len(kernel.signatures) == 1
    for shared in descend, list_forks:  # A ctree's nodes are of another type.
        assert sum(nodes.dtype == numba.from_dtype(NODE) for nodes, *_ in shared.signatures) == 1
    assert len(grow.signatures) == 2  # With and without the code for factors.
