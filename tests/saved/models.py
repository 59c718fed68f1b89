"""The models behind the saved fixtures, and all that a user can see of each.

``python -m tests.saved.models`` writes the fixtures of the current format. Those of a released
format are never written again: they stand for the files that users have.
"""

import pickle
from pathlib import Path

import pandas as pd

import rstyle as r
from rstyle.library import adabag, ipred, partykit
from rstyle.runtime.saving import FORMAT_VERSION
from tests.models.examples import plain_frame

FOLDER = Path(__file__).parent
DATA = plain_frame(60).assign(size=lambda d: pd.cut(d["count"], 3, labels=["S", "M", "L"]))
DATA.index = [f"r{row}" for row in range(len(DATA))]
COMPLETE = DATA.dropna()
X = COMPLETE[["number", "count"]]

FITS = {
    "class-tree": lambda: r.rpart("y ~ .", DATA, minsplit=8, model=True),
    "weighted-tree": lambda: r.rpart(
        "as.factor(flag) ~ . - y",
        DATA,
        weights=DATA["count"].abs() + 1,
        parms={"split": "information"},
    ),
    "pruned-regression-tree": lambda: r.rpartXse("number ~ I(count^2) + y + day", DATA, se=0),
    "party": lambda: r.ctree("y ~ .", DATA, minsplit=10, mincriterion=0.5),
    "partykit": lambda: partykit.ctree("count ~ . - size", DATA, minsplit=10, alpha=0.5),
    "party-of-rpart": lambda: r.as_party(fitted("class-tree")),
    "class-forest": lambda: r.randomForest(
        "y ~ .", DATA, ntree=3, importance=True, na_action="na.exclude"
    ),
    "regression-forest": lambda: r.randomForest(
        X, COMPLETE["count"] / 2, X[:3], ntree=3, keep_forest=True, keep_inbag=True
    ),
    "deviance-classes": lambda: r.tree("y ~ .", DATA, model=True),
    "deviance-regression": lambda: r.prune_tree(r.tree("count ~ . - size", DATA), best=3),
    "boosting": lambda: r.boosting("y ~ .", DATA, mfinal=3),
    "adabag-bagging": lambda: adabag.bagging("y ~ .", DATA, mfinal=2),
    "ipred-bagging": lambda: ipred.bagging("count ~ y + number", DATA, nbagg=10, coob=True),
    "bayes": lambda: r.naiveBayes("y ~ . - count + scale(count)", DATA, laplace=1),
    "bayes-of-arrays": lambda: r.naiveBayes(X, COMPLETE["flag"]),
    "svm": lambda: r.svm("y ~ . + count:word", DATA, probability=True, cross=3),
    "regression-svm": lambda: r.svm("count ~ .", DATA, kernel="linear", na_action="na.exclude"),
    "one-class-svm": lambda: r.svm(X, kernel="polynomial", degree=2, nu=0.2),
    "ksvm": lambda: r.ksvm("y ~ .", DATA, cross=3, prob_model=True),
    "regression-ksvm": lambda: r.ksvm(X, COMPLETE["count"] / 2, kernel=r.polydot(2)),
    "lm": lambda: r.step(
        r.lm("number ~ . + offset(count / 9)", DATA, weights=DATA["count"].abs()), trace=0
    ),
    "aov": lambda: r.aov("number ~ word * flag", DATA),
    "glm": lambda: r.glm(
        "flag ~ word + poly(count, 2)", r.binomial, DATA, contrasts={"word": r.contr_sum}
    ),
    "train": lambda: r.train(
        "y ~ .",
        COMPLETE,
        method="rpart",
        preProcess=r.c("center", "scale"),
        trControl=r.trainControl("cv", 3, classProbs=True, savePredictions="final"),
    ),
    "train-of-arrays": lambda: r.train(
        X, COMPLETE["number"] ** 2, method="knn", trControl=r.trainControl("boot", 2)
    ),
    "preprocessing": lambda: r.preProcess(DATA, r.c("medianImpute", "range")),
    "dummies": lambda: r.dummyVars("y ~ word * count + flag", DATA),
    "knn3": lambda: r.knn3("y ~ number + word", DATA, k=3),
    "knnreg": lambda: r.knnreg(X, COMPLETE["count"] / 2),
    "lda": lambda: r.lda("y ~ . - size", DATA),
    "qda": lambda: r.qda(X, COMPLETE["flag"], prior=r.c(0.3, 0.7)),
    "tuning": lambda: r.tune_svm("y ~ .", data=COMPLETE, cost=r.c(1, 10)),
    "tuning-summary": lambda: r.summary(fitted("tuning")),
}


def fitted(name):
    r.set_seed(1)
    return FITS[name]()


def described(name, model):
    """The model's printouts, fields and predictions, as R's text."""
    if name.startswith(("train", "preprocessing", "dummies")):
        r.set_seed(1)
        shown = [model, r.predict(model, COMPLETE)]
        if name.startswith("train"):
            shown += [model.results, model.resample, model.pred, model.finalModel, r.varImp(model)]
        return "\n".join(map(r.r_text, shown)) + "\n"
    shown = [model, r.summary(model)]
    if "tuning" in name:
        shown += [model.best_parameters, model.performances]
        name, model = "svm", model.best_model
    if "tree" in name:
        columns = pd.DataFrame(dict(model.frame))  # Each in a notation of its own.
        shown += [columns, model.cptable, model.splits, model.where, model.variable_importance]
        shown += [
            r.predict(model),
            r.residuals(model),
            r.prune(model, cp=0.1),
            r.rpart_rules(model),
        ]
    elif "party" in name:
        r.set_seed(1)  # partykit draws a side for a missing value.
        shown += [r.predict(model), r.predict(model, DATA, type="node")]
    elif "forest" in name:
        shown += [r.predict(model), r.importance(model), r.getTree(model), model.test, model.inbag]
        r.set_seed(1)  # Tied votes are broken at random.
    elif name in ("lm", "aov", "glm"):
        shown += [r.anova(model), r.residuals(model), r.hatvalues(model), model.anova]
    elif "deviance" in name:
        shown += [model.frame, r.predict(model), r.prune_tree(model)]
        shown += [r.cv_tree(model, rand=r.seq_along(model.y) % 3)] if "classes" in name else []
    elif name.endswith(("bagging", "boosting")):
        shown.append(r.predict(model) if "ipred" in name else model.votes)
    elif name in ("knn3", "knnreg", "lda", "qda"):
        shown.append(model.learn if "knn" in name else model.scaling)
    elif "ksvm" in name:
        shown += [model.coef, model.b, model.xmatrix, model.scaling, model.prob_model, model.fitted]
    elif "bayes" in name:
        shown += [model.apriori, model.tables, r.predict(model, DATA, type="raw")]
    else:
        shown += [
            model.SV,
            model.index,
            model.coefs,
            model.rho,
            model.decision_values,
            r.fitted(model),
        ]
        shown.append(r.predict(model, DATA, decision_values=True))
    shown.append(r.predict(model, DATA))
    return "\n".join(map(r.r_text, shown)) + "\n"


if __name__ == "__main__":
    folder = FOLDER / f"format-{FORMAT_VERSION}"
    folder.mkdir(exist_ok=True)
    for each in FITS:
        if (folder / f"{each}.pickle").exists():
            continue
        fit = fitted(each)
        (folder / f"{each}.pickle").write_bytes(pickle.dumps(fit, protocol=4))
        (folder / f"{each}.txt").write_text(described(each, fit), encoding="utf-8", newline="\n")
