"""The demo: three classifiers on iris, written as a lesson would be."""

from pathlib import Path

from rstyle import (
    data,
    dev_off,
    diag,
    naiveBayes,
    nrow,
    png,
    predict,
    prp,
    rpartXse,
    rprint,
    sample,
    seq,
    set_seed,
    svm,
    table,
)


def run_demo(picture: Path) -> None:
    """Fit a tree, naive Bayes and an SVM, print how each does, and save the tree's picture."""
    set_seed(1024)
    iris = data("iris")
    samp = sample(seq(1, nrow(iris)), 120)
    train, test = iris.rloc[samp,], iris.rloc[-samp,]
    print(f"iris, seed 1024: {nrow(train)} rows to learn from, and {nrow(test)} to test on.\n")

    tree = rpartXse("Species ~ .", train, se=0.5)
    rprint(tree)
    models = {
        "Tree": tree,
        "Naive Bayes": naiveBayes("Species ~ .", train),
        "Support vector machine": svm("Species ~ .", train),
    }
    for name, model in models.items():
        confusion = table(true=test["Species"], predicted=predict(model, test, type="class"))
        print(f"\n{name}: the confusion matrix and the error rate")
        rprint(confusion)
        rprint(1 - sum(diag(confusion)) / sum(confusion))

    png(picture, width=1000, height=750, res=150)
    prp(tree, type=0, extra=101)
    dev_off()
    print(f"\nThe tree's picture is in {picture}.")
