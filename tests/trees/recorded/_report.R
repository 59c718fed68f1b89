# Reports all that the tests compare of one tree; comparing.py reads it.
library(rpart)

report <- function(name, fit, newdata) {
  fit$call <- NULL
  next_draw <- runif(1)
  frame <- fit$frame
  pruned <- prune(fit, cp = 0.03)
  text <- function(expr) paste(c(capture.output(expr), ""), collapse = "\n")
  numbers <- function(x) as.double(unlist(x, use.names = FALSE))
  value(name, list(
    numbers = as.integer(row.names(frame)),
    frame = numbers(frame[-1]),
    splits = numbers(fit$splits),
    csplit = numbers(fit$csplit),
    cptable = numbers(fit$cptable),
    where = numbers(fit$where),
    importance = numbers(fit$variable.importance),
    predictions = numbers(predict(fit, newdata, type = "matrix")),
    residuals = numbers(residuals(fit, "deviance")),
    pruned = numbers(list(pruned$cptable, pruned$splits, pruned$csplit, pruned$where,
                          pruned$variable.importance)),
    next_draw = next_draw,
    texts = c(text(print(fit)), text(invisible(summary(fit))), text(printcp(fit)),
              text(print(pruned)), text(print(labels(fit, minlength = 3))))
  ))
}

# `case` has a formula, its data, a seed, newdata, and the other arguments of rpart.
report_case <- function(name, case) {
  set.seed(case$seed)
  fit <- do.call(rpart, c(list(as.formula(case$formula), quote(case$data)), case$arguments))
  suppressWarnings(report(name, fit, case$newdata))
}
