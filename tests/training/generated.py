"""Lessons written at random: each makes its own data, trains a model and prints all about it."""

import random

from rstyle.evaluation.training.methods import METHODS

SCHEMES = [
    '"boot", 3', '"boot", 6', '"cv", 3', '"cv", 5', '"repeatedcv", 3, 2', '"LGOCV", 3, p = 0.7',
    '"LOOCV"', '"none"',
]  # fmt: skip
STEPS = ["NULL", "NULL", 'c("center", "scale")', '"range"', 'c("scale", "nzv")', '"medianImpute"']
OPTIONS = {"rf": ", ntree = 15", "treebag": ", nbagg = 4"}
ONLY_TWO_CLASSES = {"glm"}


def random_lesson(seed, method):
    """The R code of one lesson. Its numbers are rounded where the last bits may differ."""
    choose = random.Random(seed).choice
    kinds = [0] * ("Regression" in METHODS[method].TYPES)
    if "Classification" in METHODS[method].TYPES:
        kinds += [2] if method in ONLY_TWO_CLASSES else [2, 3]
    classes, scheme = choose(kinds), choose(SCHEMES)
    rows = 45 if "LOOCV" in scheme else choose([70, 101, 160])
    is_resampled, wants_probabilities = "none" not in scheme, classes and choose([False, True])
    saved = choose(["FALSE", "TRUE", "'final'"])
    control = [scheme, f"savePredictions = {saved}"]
    control += ["classProbs = TRUE"] * wants_probabilities
    arguments = [choose(["y ~ ., d", "y ~ a + b * g + e + h, d", "d[, c(1, 2, 4)], d$y"])]
    columns = "" if "~" in arguments[0] else "c(1, 2, 4)"
    arguments.append(f"method = '{method}', preProcess = {choose(STEPS)}{OPTIONS.get(method, '')}")
    if classes == 2 and wants_probabilities and choose([False, True]):
        control.append("summaryFunction = twoClassSummary")
        arguments.append("metric = 'ROC'")
    if is_resampled:
        arguments.append(f"tuneLength = {choose([1, 2, 3, 4])}")
    has_spread = is_resampled and "LOOCV" not in scheme
    if has_spread:
        control.append(f"selectionFunction = '{choose(['best', 'best', 'oneSE', 'tolerance'])}'")
        control.append(f"returnResamp = '{choose(['final', 'all'])}'")
    response = f"cut(rank(z), {classes}, labels = letters[{classes}:1])" if classes else "z"
    lines = [
        f"set.seed({seed}); n <- {rows}",
        f"d <- data.frame(a = round(rnorm(n), {choose([1, 6])}), b = runif(n) * 10)",
        "d$g <- factor(sample(c('u', 'v', 'w'), n, TRUE)); d$e <- sample(7, n, TRUE)",
        "d$h <- factor(sample(c('no', 'yes'), n, TRUE))",
        f"z <- d$a + d$b / 4 + (d$g == 'v') + rnorm(n); d$y <- {response}",
        f"control <- trainControl({', '.join(control)})",
        f"fit <- train({', '.join(arguments)}, trControl = control)",
        "runif(1); fit; fit$finalModel; fit$results; fit$bestTune; fit$resample",
        f"predict(fit, d[5:9, {columns}]); runif(1); print(varImp(fit), digits = 5); runif(1)",
    ]
    if is_resampled and saved != "FALSE":
        # R lists svm's probabilities in the order in which the first resample meets the classes.
        order = "[sort(names(fit$pred))]" * (method == "svmLinear2")
        lines.append(f"x <- fit$pred{order}; rownames(x) <- NULL; print(head(x, 4), digits = 5)")
    if wants_probabilities:
        lines.append(f"round(predict(fit, d[5:7, {columns}], type = 'prob'), 5); runif(1)")
    if classes and has_spread:
        lines.append("confusionMatrix(fit)")
    return "\n".join(lines) + "\n"
