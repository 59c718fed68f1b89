"""A forest's pictures show its numbers."""

import numpy as np
import pytest

import rstyle as r
from rstyle.graphics.pages import collect_pictures

IRIS = r.data("iris")


@pytest.fixture(autouse=True)
def pages():
    with collect_pictures() as pictures:
        yield pictures


@pytest.fixture(scope="module")
def forest():
    r.set_seed(1)
    return r.randomForest("Species ~ .", IRIS, ntree=20, importance=True)


def test_plot_has_a_line_for_each_error_rate(forest):
    ax = r.plot(forest)
    np.testing.assert_array_equal([line.get_ydata() for line in ax.lines], forest.err_rate.T)
    assert (ax.get_title(), ax.get_xlabel(), ax.get_ylabel()) == ("forest", "trees", "Error")


def test_plot_compares_the_test_error_with_that_out_of_bag():
    forest = r.randomForest("Species ~ .", IRIS, xtest=IRIS, ytest=IRIS.Species, ntree=5)
    _, tested = r.plot(forest).lines
    np.testing.assert_array_equal(tested.get_ydata(), forest.test["err.rate"].values[:, 0])


def test_the_most_important_predictors_are_on_top(forest, pages):
    table = r.varImpPlot(forest, n_var=3)
    _, *panels = pages[0].axes
    assert [panel.get_xlabel() for panel in panels] == ["MeanDecreaseAccuracy", "MeanDecreaseGini"]
    for panel, values in zip(panels, table.values.T, strict=True):
        rising = values.argsort()[1:]
        assert [each.get_text() for each in panel.get_yticklabels()] == list(IRIS.columns[rising])
        np.testing.assert_array_equal(panel.collections[0].get_offsets()[:, 0], values[rising])


def test_partial_dependence_is_a_line_for_a_number_and_bars_for_a_factor(forest, pages):
    curve = r.partialPlot(forest, IRIS, "Petal.Width")
    added = r.partialPlot(forest, IRIS, "Petal.Width", "virginica", add=True)
    drawn = [line.get_ydata() for line in pages[0].axes[0].lines]
    np.testing.assert_array_equal(drawn, [curve["y"], added["y"]])
    bars = r.partialPlot(r.randomForest("Sepal.Width ~ .", IRIS, ntree=5), IRIS, "Species")
    assert bars["x"].tolist() == ["setosa", "versicolor", "virginica"]
    assert len(pages) == 2


def test_tune_rf_draws_the_errors_that_it_returns(pages):
    table = r.tuneRF(IRIS.iloc[:, :4], IRIS.Species, ntreeTry=10)
    np.testing.assert_array_equal(pages[0].axes[0].lines[0].get_xydata(), table)
