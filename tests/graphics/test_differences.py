"""Where R's pictures and rules are wrong or fail, ours give the evident meaning."""

import pandas as pd
import pytest

from rstyle import DiffersFromRWarning, data, plot, prp, rpart, rpart_plot, rpart_rules, svm, text
from tests.graphics.fits import fit_named
from tests.graphics.pictures import assert_clear, words


@pytest.mark.parametrize(
    ("extra", "setosa"), [(2, "100 / 100"), (3, "0 / 100"), (9, ".33  .00  .00")]
)
def test_weights_are_set_against_weights(extra, setosa):
    # R shows "100 / 50", "-50 / 50" and ".67  .00  .00".
    fit = rpart("Species ~ .", data("iris"), weights=[2] * 150)
    with pytest.warns(DiffersFromRWarning, match="against total weights"):
        assert f"setosa\n{setosa}" in words(prp(fit, extra=extra))


def test_a_rules_threshold_of_zero_is_zero():
    # R writes "x < 1e-10", which a row with x = 0 would satisfy.
    frame = pd.DataFrame({"x": [-1, 0] * 20, "y": [1.0, 2.0] * 20})
    assert (
        str(rpart_rules(rpart("y ~ x", frame, method="anova"))).splitlines()[1] == " 1 when x <  0"
    )


def test_a_lone_root_can_be_plotted():
    plot(fit_named("root"))
    assert words(text(fit_named("root"), use_n=True)) == ["setosa\n50/50/50"]


def test_many_classes_get_colours():
    assert_clear(rpart_plot(fit_named("glass")))


def test_only_true_support_vectors_are_marked():
    # R marks by row number, whatever the data.
    cats = data("cats")
    fit = svm("Sex ~ .", cats)
    others = cats.assign(Hwt=cats.Hwt + 0.01)
    assert [len(dots.get_offsets()) for dots in plot(fit, others, fill=False).collections] == [144]
