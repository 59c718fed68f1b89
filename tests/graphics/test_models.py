"""Pictures of an svm, of tuning, and of ROC curves."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure

from oracle import recorded
from rstyle import c, data, log10, performance, plot, predict, prediction, set_seed, svm, tune
from rstyle.graphics.colours import class_colour, tint
from tests.graphics.pictures import legend_names, tick_names, words

SCORES, TRUTH = [0.1, 0.4, 0.35, 0.8], [0, 0, 1, 1]


def class_painted_at(ax, point):
    regions = (one for one in ax.collections if isinstance(one, ContourSet) and one.filled)
    [fill] = [one.get_facecolor()[0] for one in regions if one.get_paths()[0].contains_point(point)]
    return next(code for code in range(3) if np.allclose(tint(class_colour(code), 0.28), fill))


@pytest.mark.parametrize("given", [{}, {"Sepal.Width": 3, "Sepal_Length": c(4)}])
def test_regions_are_the_predictions_in_the_slice(given):
    iris = data("iris")
    fit = svm("Species ~ .", iris, kernel="linear")
    ax = plot(fit, iris, "Petal.Width ~ Petal.Length", slice=given)
    held = {"Sepal.Width": 3 if given else 0, "Sepal.Length": 4 if given else 0}
    places = pd.DataFrame({"Petal.Length": [1.2, 2.5, 4, 6.5], "Petal.Width": [0.2, 0.6, 1.3, 2.3]})
    expected = predict(fit, places.assign(**held)).cat.codes.tolist()
    assert [class_painted_at(ax, place) for place in places.to_numpy()] == expected
    assert len(set(expected)) > 1


def test_support_vectors_are_marked_on_rs_axes():
    cats = data("cats")
    fit = svm("Sex ~ .", cats)
    ax = plot(fit, cats)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Hwt", "Bwt")
    assert ax.get_title() == "SVM classification plot"
    assert legend_names(ax) == ["F", "M", "support vector", "other row"]
    support = cats.iloc[np.sort(fit.index) - 1][["Hwt", "Bwt"]]
    assert ax.collections[0].get_offsets().tolist() == support.to_numpy().tolist()


def test_the_legend_stays_off_the_next_panel_of_the_users_figure():
    cats, page = data("cats"), Figure(figsize=(9, 4))
    left, right = (plot(svm("Sex ~ .", cats), cats, ax=ax) for ax in page.subplots(1, 2))
    page.draw_without_rendering()
    assert left.get_legend().get_window_extent().x1 < right.get_tightbbox().x0
    assert right.get_legend().get_window_extent().x1 < page.bbox.x1


def test_support_vectors_are_found_after_a_subset_and_missing_rows():
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(generator.normal(size=(80, 2)), columns=["a", "b"])
    frame = frame.assign(y=np.where(frame.a > 0, "up", "down"), g=["u", "v"] * 40)
    frame.loc[3, "b"] = np.nan
    fit = svm("y ~ a + exp(b) + g", frame, subset=frame.index < 60)
    marked = plot(fit, frame, "a ~ b").collections[0].get_offsets()
    assert sorted(marked[:, 1]) == sorted(frame.a[fit.SV.index])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "this svm has 4: choose them with formula="),
        ({"formula": "Petal.Width ~ ."}, "Petal.Width ~ .|'.'"),
        ({"formula": "Petal.Width ~ Species"}, "'Species' is not one"),
        ({"formula": "Petal.Width ~ Petal.Length", "slice": {"Sepal.Widht": 1}}, "'Sepal.Width'"),
    ],
)
def test_svm_mistakes_are_named(arguments, message):
    iris = data("iris")
    with pytest.raises((ValueError, TypeError), match=message):
        plot(svm("Species ~ .", iris), iris, **arguments)


def test_a_regression_has_no_regions():
    with pytest.raises(ValueError, match="this svm is eps-regression"):
        plot(svm("mpg ~ wt + hp", data("mtcars")), data("mtcars"))


def tuned(**ranges):
    set_seed(1)
    return tune(svm, "Species ~ .", data=data("iris"), ranges=ranges)


def test_one_parameter_gives_a_line_with_the_best_starred():
    result = tuned(cost=[10, 0.01, 0.1, 1], degree=[3])
    ax = plot(result)
    line, star = ax.lines
    by_cost = result.performances.sort_values("cost")
    assert line.get_ydata().tolist() == by_cost.error.tolist()
    assert np.diff(line.get_xdata(), 2) == pytest.approx(0, abs=1e-12)
    assert star.get_ydata()[0] == result.best_performance
    assert tick_names(ax.xaxis) == ["0.01", "0.1", "1", "10"]
    assert tick_names(plot(result, transform_x=log10).xaxis) == ["-2", "-1", "0", "1"]


def test_two_parameters_give_contours_or_a_surface():
    result = tuned(kernel=["radial", "linear"], cost=[1, 2, 3])
    ax = plot(result)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("kernel", "cost")
    assert tick_names(ax.xaxis) == ["radial", "linear"]
    assert ax.collections[0].zmin == result.best_performance
    assert plot(result, swapxy=True).get_xlabel() == "cost"
    surface = plot(result, type="perspective")
    surface.figure.canvas.draw()
    assert surface.get_zlabel() == "error"


def test_three_parameters_are_refused():
    with pytest.raises(ValueError, match="one or two parameters, not cost, gamma, coef0"):
        plot(tuned(cost=[1, 2], gamma=[1, 2], coef0=[0, 1]))


def roc(scores=SCORES, truth=TRUTH):
    return performance(prediction(scores, truth), "tpr", "fpr")


def test_a_second_curve_is_added():
    ax = plot(roc(), main="ROC")
    assert plot(roc(SCORES[::-1]), add=True, col="red") is ax
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [0, 0.5], [0.5, 0.5], [0.5, 1], [1, 1]]
    assert (len(ax.lines), ax.get_title()) == (2, "ROC")


def test_colours_and_marks_follow_the_cutoff():
    ax = plot(roc(), colorize=True, print_cutoffs_at=c(0.8, 0.35))
    assert ax.collections[0].get_array().tolist() == [0.8, 0.4, 0.35, 0.1]
    assert words(ax) == ["0.8", "0.35"]
    assert [mark.xy for mark in ax.texts] == [(0, 0.5), (0.5, 1)]


@pytest.mark.parametrize(
    ("avg", "xlab", "ylab"),
    [
        ("vertical", "False positive rate", "Average true positive rate"),
        ("horizontal", "Average false positive rate", "True positive rate"),
        ("threshold", "Average false positive rate", "Average true positive rate"),
    ],
)
def test_average_curves_are_rs(avg, xlab, ylab):
    answers = recorded(__file__, "averages")
    runs = roc(**answers.value("runs"))
    ax = plot(runs, avg=avg, spread_estimate="stderror")
    assert (ax.get_xlabel(), ax.get_ylabel()) == (xlab, ylab)
    expected = np.column_stack(list(answers.value(avg).values()))
    assert ax.lines[0].get_xydata() == pytest.approx(expected)


def test_a_measure_by_cutoff_leaves_out_the_infinite_one():
    ax = plot(performance(prediction(SCORES, TRUTH), "acc"))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Cutoff", "Accuracy")
    assert ax.get_xlim() == pytest.approx((0.072, 0.828))


def test_one_number_is_no_curve():
    with pytest.raises(ValueError, match="is one number, not a curve"):
        plot(performance(prediction(SCORES, TRUTH), "auc"))


def test_the_best_region_of_a_tuning_is_filled_whatever_the_rounding():
    errors = np.array([0.06999999999999998] * 8 + [0.27])
    ax = plot(replace(tuned(cost=[1, 2, 3], gamma=[1, 2, 3]), errors=errors))
    darkest = ax.collections[0].get_paths()[0]
    assert darkest.contains_point((1.5, 1.5))


def test_unnamed_arguments_take_the_places_that_named_ones_leave():
    iris = data("iris")
    ax = plot(svm("Species ~ .", iris), "Petal.Width ~ Petal.Length", data=iris, grid=5)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Petal.Length", "Petal.Width")
