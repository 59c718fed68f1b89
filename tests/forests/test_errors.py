"""A mistake gets an error that names it."""

import pickle

import numpy as np
import pytest

import rstyle as r
from rstyle.models.forests.model import RandomForest

IRIS, CARS, AIR = map(r.data, ("iris", "mtcars", "airquality"))
X = IRIS.iloc[:, :4]


def flowers(**options):
    return r.randomForest("Species ~ .", IRIS, **{"ntree": 2} | options)


def fuel(**options):
    return r.randomForest("mpg ~ .", CARS, ntree=2, **options)


MISTAKES = {
    "'Ozone' has missing values": lambda: r.randomForest("Temp ~ .", AIR),
    "use na_omit or na_roughfix": lambda: r.randomForest("Temp ~ .", AIR, na_action=r.na_pass),
    "'wt' is infinite": lambda: r.randomForest("mpg ~ .", CARS.assign(wt=np.inf)),
    "no row has the class .'virginica'.": lambda: r.randomForest("Species ~ .", IRIS[:100]),
    "a forest needs two": lambda: r.randomForest(X, ["a"] * 150),
    "every predictor is constant": lambda: r.randomForest(X * 0, IRIS.Species),
    "only one class: raise sampsize": lambda: flowers(sampsize=1),
    "without a response": lambda: r.randomForest(X),
    "subset goes with a formula": lambda: r.randomForest(X, IRIS.Species, subset=r.seq(1, 99)),
    "corr_bias": lambda: fuel(corr_bias=True),
    "ntree must be at least 1": lambda: flowers(ntree=0),
    "maxnodes must be at least 2": lambda: flowers(maxnodes=1),
    "rows, 150, and not 151": lambda: flowers(sampsize=151),
    "rows, 50, 50, 50, and not 0, 5, 5": lambda: flowers(sampsize=[0, 5, 5]),
    "sampsize must have one number for each class": lambda: flowers(sampsize=[5, 5]),
    "in regression sampsize must be one": lambda: fuel(sampsize=[5, 5]),
    "strata has 2 values": lambda: flowers(sampsize=[5, 5], strata=["a", "b"]),
    "weights must all be": lambda: fuel(weights=CARS.am),
    "classwt must be finite and above 0": lambda: flowers(classwt=[0, 1, 1]),
    "classwt must have one number": lambda: flowers(classwt={"a": 1, "b": 1, "c": 1}),
    "sum to at most 1": lambda: flowers(cutoff=[0.5, 0.4, 0.3]),
    "xtest must have rows": lambda: flowers(xtest=X * np.nan),
    "ytest must have a value": lambda: flowers(xtest=X, ytest=IRIS.Species[:3]),
    "keep_forest=True": lambda: r.predict(flowers(xtest=X), X),
    "this forest is a regression": lambda: r.predict(fuel(), CARS, type="prob"),
    "k must be at least 1 and at most 2": lambda: r.getTree(fuel(), 3),
    "needs a model from randomForest": lambda: r.importance(IRIS),
    "only with type=1": lambda: r.importance(flowers(), 2, "setosa"),
    "fitted with importance=True": lambda: r.varImpPlot(fuel(), type=1),
    "did you mean 'wt'": lambda: r.partialPlot(fuel(), CARS, "WT"),
    "which_class must be one of": lambda: r.partialPlot(flowers(), IRIS, "Sepal.Width", "rose"),
    "improve must be at least 0": lambda: r.tuneRF(X, IRIS.Species, improve=-1),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises((TypeError, ValueError), match=message):
        MISTAKES[message]()


@pytest.mark.parametrize(
    ("message", "call"),
    [
        ("invalid mtry", lambda: flowers(mtry=9)),
        ("maxnodes exceeds", lambda: flowers(maxnodes=999)),
        ("five or fewer unique values", lambda: r.randomForest("am ~ .", CARS, ntree=2)),
    ],
)
def test_rs_warnings_are_given(message, call):
    with pytest.warns(UserWarning, match=message):
        assert call().ntree == 2


@pytest.mark.parametrize(("field", "value"), [("left", 10**6), ("variable", 4)])
def test_a_damaged_forest_is_refused_before_a_kernel_reads_it(field, value):
    state = pickle.loads(pickle.dumps(flowers().to_state()))
    state["trees"]["nodes"][field][0] = value
    with pytest.raises(ValueError, match="damaged"):
        RandomForest.from_state(state)
