library(e1071)

# All that a fit decides. `case` has the formula, data, newdata, seed and other arguments.
outcome <- function(case) {
  arguments <- case$arguments
  if (is.list(arguments$class_weights)) arguments$class_weights <- unlist(arguments$class_weights)
  names(arguments) <- sub("_", ".", names(arguments))
  set.seed(case$seed)
  fit <- try(silent = TRUE, suppressWarnings(
    do.call(svm, c(list(as.formula(case$formula), data = case$data), arguments))
  ))
  if (inherits(fit, "try-error")) return(list(error = as.character(fit)))
  next_draw <- runif(1)
  predicted <- predict(fit, case$newdata, decision.values = TRUE, probability = fit$compprob)
  fields <- c("index", "coefs", "rho", "nSV", "labels", "probA", "probB", "sigma", "accuracies",
              "tot.accuracy", "MSE", "tot.MSE", "scorrcoeff", "fitted")
  c(unclass(fit)[intersect(fields, names(fit))], list(
    next_draw = next_draw,
    predicted = predicted,
    decisions = attr(predicted, "decision.values"),
    probabilities = attr(predicted, "probabilities")
  ))
}
