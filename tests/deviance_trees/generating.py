"""R programs that grow, prune and cross-validate a tree of generated data."""

import numpy as np

from tests.ensembles.generating import data_program


def tree_program(seed):
    chance = np.random.default_rng(seed)
    classes = [0, 2, 0, 3, 5][seed % 5]
    data = data_program(chance, classes, gaps=seed % 4 == 0)
    if not classes and chance.random() < 0.5:  # Few responses make many splits tie.
        data += "; d$y <- round(d$y / 10) / 10 + 1"
    if chance.random() < 0.3:
        data += "; d <- d[sample(ncol(d))]"
    options = chance.choice(["", "", ", mindev = 0", ", mindev = 0, minsize = 2", ", mincut = 3"])
    if classes and chance.random() < 0.2:
        options += ', split = "gini"'
    if chance.random() < 0.1:
        options += ", weights = rep(2, nrow(d))"
    # R's cv.tree looks for the data among the global variables, unless the model has it.
    pruner = "prune.misclass" if classes and chance.random() < 0.5 else "prune.tree"
    classify = 'predict(f, e, type = "class")' if classes else "head(predict(f))"
    return (
        f"library(tree); set.seed({seed}); {data}; "
        f"f <- tree(y ~ ., d, model = TRUE{options}); f; summary(f); "
        f"print(f$frame$dev, digits = 16); predict(f, e); {classify}; s <- {pruner}(f); s; "
        f"summary({pruner}(f, best = s$size[2])); {pruner}(f, newdata = e)$dev; "
        f"summary({pruner}(f, best = max(2, s$size[length(s$size) %/% 2])))$call; "
        f"{pruner}(f, k = mean(s$k[-1]))$call; "
        f"cv.tree(f, FUN = {pruner}, K = 4)$dev; runif(1)"
    )
