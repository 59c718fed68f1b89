# DMwR's functions, written here from their description: the package has no build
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

manyNAs <- function(data, nORp = 0.2) {
  most <- if (nORp < 1) trunc(nORp * ncol(data)) else round(nORp)
  rows <- which(rowSums(as.matrix(is.na(data))) > most)
  if (.row_names_info(data) < 0) rows <- unname(rows)
  if (!length(rows)) warning("no row has that many missing values")
  rows
}

# With weights, DMwR may name a wrong level. This names the heaviest.
centralValue <- function(x, ws = NULL) {
  if (is.numeric(x)) return(if (is.null(ws)) median(x, na.rm = TRUE) else sum(x * (ws / sum(ws))))
  weights <- if (is.null(ws)) table(x) else tapply(ws, x, sum)
  names(weights)[which.max(weights)]
}

centralImputation <- function(data) {
  for (name in names(data)[vapply(data, anyNA, NA)]) {
    data[[name]][is.na(data[[name]])] <- centralValue(data[[name]])
  }
  data
}

knnImputation <- function(data, k = 10, scale = TRUE, meth = "weighAvg", distData = NULL) {
  pooled <- rbind(data, distData)
  is_factor <- !vapply(pooled, is.numeric, NA)
  points <- data.matrix(pooled)
  if (scale) points[, !is_factor] <- base::scale(points[, !is_factor])
  complete <- which(complete.cases(pooled))
  if (!is.null(distData)) complete <- complete[complete > nrow(data)]
  if (length(complete) < k) stop("too few complete rows")
  for (row in which(!complete.cases(data))) {
    squares <- 0
    for (column in which(!is.na(points[row, ]))) {
      gaps <- points[complete, column] - points[row, column]
      squares <- squares + (if (is_factor[column]) pmin(1, gaps) else gaps)^2
    }
    distances <- sqrt(squares)
    nearest <- order(distances)[seq_len(k)]
    weights <- if (meth == "weighAvg") exp(-distances[nearest])
    for (column in which(is.na(points[row, ]))) {
      data[row, column] <- centralValue(pooled[complete[nearest], column], weights)
    }
  }
  data
}

kNN <- function(form, train, test, stand = norm, stand.stats = norm.stats, ..., norm = TRUE,
                norm.stats = NULL) {
  response <- all.vars(form)[1]
  tables <- lapply(list(train, test), function(rows) rows[setdiff(names(train), response)])
  if (stand) {
    by <- stand.stats
    if (is.null(by)) by <- attributes(scale(tables[[1]]))[c("scaled:center", "scaled:scale")]
    tables <- lapply(tables, scale, by[[1]], by[[2]])
  }
  class::knn(tables[[1]], tables[[2]], train[[response]], ...)
}
