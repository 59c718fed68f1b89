# DMwR's two tree functions, written here from their description: the package has no build
# that CI can install.

# The smallest tree whose cross-validated error is within `se` standard errors of the least.
rt.prune <- function(tree, se = 1, verbose = TRUE, ...) {
  costs <- tree$cptable
  if (!"xerror" %in% colnames(costs)) return(tree)
  best <- which.min(costs[, "xerror"])
  chosen <- which(costs[, "xerror"] <= costs[best, "xerror"] + se * costs[best, "xstd"])[1]
  rpart::prune.rpart(tree, cp = costs[chosen, "CP"] + 1e-9)
}

rpartXse <- function(form, data, se = 1, cp = 0, minsplit = 6, verbose = FALSE, ...) {
  rt.prune(rpart::rpart(form, data, cp = cp, minsplit = minsplit, ...), se)
}
