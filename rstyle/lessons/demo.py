"""The demo: the iris examples of a lecture on trees and SVMs, with its seed and so its figures."""

from pathlib import Path

import pandas as pd

from rstyle import (
    data,
    dev_off,
    head,
    naiveBayes,
    nrow,
    png,
    predict,
    prp,
    rpartXse,
    rprint,
    sample,
    set_seed,
    svm,
    table,
)


def run_demo(picture: Path) -> None:
    """Fit a tree, two SVMs and naive Bayes, print how each does, and save the tree's picture."""
    set_seed(1024)
    iris = data("iris")
    # The lecture grows these first, and their cross-validation takes random numbers.
    rpartXse("Class ~ .", data("BreastCancer").rloc[:, -1])
    rpartXse("Species ~ .", iris)
    rpartXse("Species ~ .", iris, se=0)

    train, test = _split(iris, 120)
    tree = rpartXse("Species ~ .", train, se=0.5)
    rprint(tree)
    print("\nIts first predictions, by row of iris:")
    rprint(head(predict(tree, test, type="class")))
    _judge("The tree", tree, test)

    print()
    train, test = _split(iris, 100)
    _judge("A radial SVM", svm("Species ~ .", train), test)
    cubic = svm("Species ~ .", train, cost=10, kernel="polynomial", degree=3)
    _judge("A polynomial SVM", cubic, test)
    _judge("Naive Bayes", naiveBayes("Species ~ .", train), test)

    png(picture, width=1000, height=750, res=150)
    prp(tree, type=0, extra=101)
    dev_off()
    print(f"\nThe tree's picture is in {picture}.")


def _split(iris: pd.DataFrame, size: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    rows = sample(nrow(iris), size)
    print(f"== iris: {size} rows to learn from, and {nrow(iris) - size} to test on ==")
    return iris.rloc[rows,], iris.rloc[-rows,]


def _judge(name: str, model: object, test: pd.DataFrame) -> None:
    predicted = predict(model, test, type="class")
    print(f"\n{name}: confusion matrix and error rate")
    rprint(table(true=test["Species"], predicted=predicted))
    rprint(sum(predicted != test["Species"]) / nrow(test))
