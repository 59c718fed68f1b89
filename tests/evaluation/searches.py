"""The searches of recorded/tune.R, in Python."""

from rstyle import (
    c,
    data,
    mae,
    median,
    na_omit,
    naiveBayes,
    predict,
    rpart,
    runif,
    seq,
    svm,
    tune,
    tune_control,
    tune_rpart,
    tune_svm,
)

iris, Glass, Boston, mtcars = map(data, ["iris", "Glass", "Boston", "mtcars"])
kyphosis, votes = data("kyphosis"), na_omit(data("HouseVotes84"))
cars = data("cu.summary")[["Price", "Country", "Type"]]
few, fix = tune_control(cross=3), tune_control(sampling="fix")


def jittered(formula, data, cost):
    """A function that draws for some candidates only, and not for the first."""
    return svm(formula, data, cost=cost * runif(1) if cost > 1 else cost)


def classes(model, newdata):
    return predict(model, newdata, type="class")


SEARCHES = {
    "svm": lambda: tune(
        svm, "Species ~ .", data=iris, ranges={"gamma": 2 ** seq(-1, 1), "cost": 2 ** seq(2, 4)}
    ),
    "kernels": lambda: tune(
        svm, "Type ~ .", data=Glass, ranges={"kernel": ["radial", "linear"], "cost": [0.1, 10]}
    ),
    "factors": lambda: tune_svm("Class ~ .", data=votes, cost=c(0.001, 1e5), kernel="linear"),
    "regression": lambda: tune_svm(
        "medv ~ .", data=Boston, epsilon=c(0.1, 0.5), cost=4, tunecontrol=few
    ),
    "arrays": lambda: tune_svm(iris.rloc[:, 1:4], iris.rloc[:, 5], gamma=c(0.01, 1)),
    "weights": lambda: tune_svm(
        "Kyphosis ~ .",
        data=kyphosis,
        class_weights=[{"absent": 1, "present": 1}, c(absent=1, present=4)],
    ),
    "types": lambda: tune(
        svm, "Species ~ .", data=iris, ranges={"type": c("C-classification", "nu-classification")}
    ),
    "estimate": lambda: tune("svm", "Ozone ~ .", data("airquality")),
    "drawing": lambda: tune_svm(
        "Species ~ .", data=iris, cost=seq(1, 2), probability=True, cross=2, tunecontrol=few
    ),
    "fix": lambda: tune_svm("Type ~ .", data=Glass, cost=range(1, 4), tunecontrol=fix),
    "bootstrap": lambda: tune_svm(
        "mpg ~ .", data=mtcars, cost=seq(1, 3), tunecontrol=tune_control(sampling="boot", nboot=4)
    ),
    "random": lambda: tune_svm(
        "Species ~ .",
        data=iris,
        gamma=seq(1, 3),
        cost=seq(1, 3),
        tunecontrol=tune_control(random=4, sampling="boot"),
    ),
    "validation": lambda: tune_svm(
        "Species ~ .",
        data=iris.rloc[-seq(60, 120),],
        cost=c(0.1, 9),
        validation_x=iris.rloc[60:120,],
        tunecontrol=fix,
    ),
    "leave_one_out": lambda: tune(svm, "mpg ~ wt", data=mtcars, tunecontrol=tune_control(cross=32)),
    "own_error": lambda: tune_svm(
        "mpg ~ .",
        data=mtcars,
        cost=seq(1, 2),
        tunecontrol=tune_control(error_fun=mae, sampling_aggregate=median, sampling_dispersion=max),
    ),
    "tree": lambda: tune_rpart("Type ~ .", data=Glass, minsplit=c(5, 30), cp=c(0.002, 0.05)),
    "bucket": lambda: tune_rpart("mpg ~ .", data=mtcars, minbucket=c(2, 9)),
    "tree_factors": lambda: tune_rpart("Price ~ .", data=cars, maxdepth=seq(1, 3), xval=0),
    "repeats": lambda: tune(
        rpart,
        "medv ~ .",
        data=Boston,
        ranges={"cp": c(0.1, 0.01)},
        tunecontrol=tune_control(nrepeat=2, sampling="boot", nboot=3),
    ),
    "own_predict": lambda: tune(
        rpart, "Kyphosis ~ .", data=kyphosis, ranges={"minsplit": c(5, 20)}, predict_func=classes
    ),
    "bayes": lambda: tune(naiveBayes, "Class ~ .", data=votes, ranges={"laplace": c(0, 50)}),
    "own_function": lambda: tune(
        jittered, "Species ~ .", data=iris, ranges={"cost": c(1, 5, 0.1)}, tunecontrol=few
    ),
}
