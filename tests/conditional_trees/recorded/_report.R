# Fits a tree with `package`, or for "rpart" converts one, and reports all that the tests compare.
report <- function(name, package, formula, d, new, weights = NULL, settings = list()) {
  set.seed(1)
  environment(formula) <- environment()
  fit <- switch(package,
    party = party::ctree(formula, d, weights = weights,
                         controls = do.call(party::ctree_control, settings)),
    partykit = partykit::ctree(formula, d, weights = weights,
                               control = do.call(partykit::ctree_control, settings)),
    rpart = partykit::as.party(rpart::rpart(formula, d, weights = weights, xval = 0, model = TRUE)))
  printout(paste(name, "printout"), fit)
  leaves <- as.vector(predict(fit, type = "node"))
  numbers <- if (package == "party") do.call(rbind, party::treeresponse(fit, new))
    else if (is.factor(predict(fit))) predict(fit, new, type = "prob")
    else predict(fit, new)
  value(name, list(leaves = leaves, numbers = as.vector(t(numbers)),
                   predicted = as.numeric(predict(fit, new)), next_draw = runif(1)))
}
