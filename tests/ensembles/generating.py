"""R programs that make a data set with ties, factors and gaps, and fit an ensemble to it."""

import numpy as np


def data_program(chance, classes, gaps):
    """Makes `d`, and the new rows `e`."""
    rows, digits = chance.integers(80, 330), chance.choice([0, 1, 9])
    steps = [
        f"n <- {rows}; d <- data.frame(a = round(rnorm(n), {digits}), B = sample(5, n, TRUE))",
        *(
            step
            for step in (
                "d$c <- round(d$a + rnorm(n), 1)",
                f"d$g <- factor(letters[sample({chance.integers(2, 8)}, n, TRUE)])",
                "d$o <- ordered(sample(4, n, TRUE))",
                "d$l <- runif(n) < 0.4",
            )
            if chance.random() < 0.5
        ),
        f"y <- d$a + as.numeric(d[, ncol(d)]) / 3 + rnorm(n, sd = {chance.random():.2f})",
    ]
    if gaps:
        steps.append("for (j in 2:ncol(d)) d[sample(n, n %/% 8), j] <- NA")
    if classes:
        steps.append(f"d$y <- factor(LETTERS[sample({classes})][cut(rank(y), {classes}, FALSE)])")
    else:
        steps.append("d$y <- round(10 * y, 1)")
    return "; ".join([*steps, "e <- d[1:12, ]; d <- d[-(1:12), ]"])


def control_of(chance):
    """An argument, with its comma, or none."""
    settings = ["cp = 0", "minsplit = 6", "maxdepth = 2", "xval = 0", "maxsurrogate = 1"]
    chosen = ", ".join(each for each in settings if chance.random() < 0.4)
    return f", control = rpart.control({chosen})" if chosen else ""


def ipred_program(seed):
    chance = np.random.default_rng(seed)
    classes, gaps = [0, 2, 3, 4][seed % 4], chance.random() < 0.4
    options = control_of(chance) + chance.choice(["", "", "", ", ns = 20", ", ns = 400"])
    if gaps and chance.random() < 0.5:
        options += ", na.action = na.rpart"
    way = chance.choice(["majority", "average", "weighted"][not classes :])
    shown = f'predict(f, e, aggregation = "{way}"' + ', type = "prob"' * bool(classes) + ")"
    return (
        f"library(ipred); library(rpart); set.seed({seed}); {data_program(chance, classes, gaps)}; "
        f"f <- bagging(y ~ ., d, nbagg = {chance.integers(20, 27)}, coob = TRUE{options}); f; "
        f"print(f$err, digits = 15); f$mtrees[[3]]; predict(f); predict(f, e); {shown}; runif(1)"
    )


def adabag_program(seed):
    chance = np.random.default_rng(seed)
    data = data_program(chance, chance.integers(2, 5), chance.random() < 0.4)
    options = f"mfinal = {chance.integers(2, 12)}{control_of(chance)}"
    function, shown = "bagging", "f$trees[[2]]; head(f$samples, 2)"
    if seed % 3:
        rule = chance.choice(["Breiman", "Freund", "Zhu"])
        options += f', coeflearn = "{rule}"' + ", boos = FALSE" * (seed % 3 == 2)
        function, shown = "boosting", "print(f$weights, digits = 15)"
    return (
        f"library(adabag); set.seed({seed}); {data}; f <- {function}(y ~ ., d, {options}); "
        f"{shown}; f$importance; table(f$class, d$y); p <- predict(f, e); head(p$prob, 3); p[4:6]; "
        f"errorevol(f, e)$error; {function}.cv(y ~ ., d, v = 2, {options})[-1]; runif(1)"
    )
