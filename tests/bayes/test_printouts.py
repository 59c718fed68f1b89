"""Models and predictions print R's text."""

import pytest

from oracle import recorded
from rstyle import cbind, data, na_omit, naiveBayes, predict, seq, summary
from rstyle.display import r_text

R = recorded(__file__, "printouts")

iris, titanic, votes = data("iris"), data("Titanic"), data("HouseVotes84")
glass, zoo, air = data("Glass"), data("Zoo"), data("airquality")
d = R.value("d").astype({"l": "boolean"})


def flowers():
    return naiveBayes("Species ~ .", iris)


def survival():
    return naiveBayes("Survived ~ .", data=titanic)


CASES = {
    "iris": flowers,
    "iris classes": lambda: predict(flowers(), iris.loc[[1, 71, 78, 120]]),
    "iris raw": lambda: predict(flowers(), iris.loc[[1, 71, 78, 120]], type="raw"),
    "iris raw, one row": lambda: predict(flowers(), iris.loc[[53]], type="raw"),
    "threshold and eps": lambda: predict(
        flowers(), iris.loc[[1, 71]], "raw", threshold=0.01, eps=0.2
    ),
    "apriori": lambda: flowers().apriori,
    "tables": lambda: flowers().tables,
    "levels": lambda: flowers().levels,
    "isnumeric": lambda: flowers().isnumeric,
    "summary": lambda: summary(flowers()),
    "x and y": lambda: naiveBayes(iris.rloc[:, -5], iris.rloc[:, 5]),
    "x and y by name": lambda: naiveBayes(y=d["y"], x=d.rloc[:, 2:3], laplace=1),
    "one vector": lambda: naiveBayes(d["x"], d.y),
    "matrix": lambda: naiveBayes(cbind(seq(1, 8), seq(8, 1)), d["y"]),
    "every kind of column": lambda: naiveBayes("y ~ .", d, laplace=0.5),
    "every kind of column, raw": lambda: predict(naiveBayes("y ~ .", d), d, type="raw"),
    "subset and na.omit": lambda: naiveBayes("y ~ x + g", d, subset=seq(1, 7), na_action=na_omit),
    "unused class": lambda: naiveBayes("Species ~ Sepal.Length + I(Petal.Width > 1)", iris[:100]),
    "logical response": lambda: predict(naiveBayes("hair ~ milk + eggs", zoo), zoo[:4]),
    "logical response, all TRUE": lambda: naiveBayes("k ~ x", d),
    "integer response": lambda: naiveBayes(formula="Month ~ Ozone + Wind", data=air),
    "votes": lambda: predict(naiveBayes("Class ~ .", votes, laplace=3), votes[:10], type="raw"),
    "glass": lambda: predict(naiveBayes("Type ~ .", glass), glass),
    "table": survival,
    "table apriori": lambda: survival().apriori,
    "table as newdata": lambda: predict(survival(), titanic),
    "table, smoothed": lambda: naiveBayes("Survived ~ Sex + Class", data=titanic, laplace=2),
}


@pytest.mark.parametrize("name", [name for name in R.names if name != "d"])
def test_prints_as_in_r(name):
    assert r_text(CASES[name]()) + "\n" == R.text(name)


def test_without_source_only_the_call_and_the_heading_are_left_out():
    (model,) = map(naiveBayes, [iris.iloc[:, :4]], [iris.Species])
    with_source = R.text("x and y").replace("iris[, 5]", "")
    call = with_source[with_source.index("Call:") : with_source.index("A-priori")]
    assert str(model).split() == with_source.replace(call, "").split()
