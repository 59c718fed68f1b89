"""What the pictures of a linear model show."""

import numpy as np
import pytest

import rstyle as r
from oracle import recorded
from rstyle.graphics.pages import collect_pictures

CARS = r.data("mtcars")
IN_R = recorded(__file__, "pictures")
FITS = {
    "lm": lambda: r.lm("mpg ~ wt + hp", CARS),
    "glm": lambda: r.glm("carb ~ wt", r.poisson, CARS),
}


@pytest.fixture(autouse=True)
def pages():
    with collect_pictures() as found:
        yield found


def test_four_pictures_fill_the_panels(pages):
    r.par(mfrow=r.c(2, 2))
    r.plot(FITS["lm"]())
    titles = ["Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Residuals vs Leverage"]
    assert [[ax.get_title() for ax in page.axes] for page in pages] == [titles]


@pytest.mark.parametrize("name", FITS)
@pytest.mark.parametrize("which", [1, 2, 3, 5])
def test_has_rs_points_and_labels(name, which):
    ax, expected = r.plot(FITS[name](), which=which), IN_R.value(f"{name} {which}")
    points = np.sort(np.asarray(ax.collections[0].get_offsets()), axis=0)
    np.testing.assert_allclose(points.T, [expected["x"], expected["y"]], rtol=1e-6)
    assert {text.get_text() for text in ax.texts} == set(expected["labels"])


def test_a_balanced_design_is_drawn_by_its_levels():
    ax = r.plot(r.lm("Sepal.Width ~ Species", r.data("iris")), 5)
    assert ax.get_xticklabels()[0].get_text() == "setosa"
    np.testing.assert_allclose(
        np.unique(ax.collections[0].get_offsets()[:, 0]), ax.get_xticks(), atol=1e-12
    )


@pytest.mark.parametrize("formula", ["mpg ~ wt", "mpg ~ wt - 1"])
def test_abline_draws_the_fitted_line(formula):
    model = r.lm(formula, CARS)
    r.plot("mpg ~ wt", CARS)
    x, y = r.abline(model).lines[-1].get_data()
    np.testing.assert_allclose(y, r.predict(model, r.data_frame(wt=x)))
