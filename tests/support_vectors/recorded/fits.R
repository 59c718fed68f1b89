source(file.path(here, "_outcome.R"))

record <- function(name, package, formula, ...) {
  data <- dataset(name, package)
  rows <- head(which(complete.cases(data)), 8)
  case <- list(formula = formula, seed = 7, arguments = list(...))
  label <- paste(name, paste(names(case$arguments), case$arguments, sep = "=", collapse = " "))
  result <- outcome(c(case, list(data = data, newdata = data[rows, ])))
  value(trimws(label), c(case, list(name = name, rows = rows, outcome = result)))
}

for (kernel in c("linear", "polynomial", "radial", "sigmoid")) {
  record("iris", "datasets", "Species ~ .", kernel = kernel)
  record("kyphosis", "rpart", "Kyphosis ~ .", kernel = kernel, type = "nu-classification", nu = 0.3)
  record("mtcars", "datasets", "~ .", kernel = kernel, nu = 0.2)
  record("mtcars", "datasets", "mpg ~ .", kernel = kernel)
  record("mtcars", "datasets", "mpg ~ .", kernel = kernel, type = "nu-regression", cost = 3)
}
record("iris", "datasets", "Species ~ .", probability = TRUE, cross = 4)
record("iris", "datasets", "Species ~ .", type = "nu-c", probability = TRUE, cross = 3)
record("iris", "datasets", "Species ~ .", kernel = "poly", degree = 2.9, coef0 = 1, gamma = 0.5)
record("iris", "datasets", "Species ~ .", class_weights = list(virginica = 5), cross = 150)
record("iris", "datasets", "Sepal.Length ~ Species * Petal.Width", epsilon = 0.4)
record("iris", "datasets", "Species ~ .", scale = FALSE, tolerance = 0.1, shrinking = FALSE)
record("Glass", "mlbench", "Type ~ .", class_weights = "inverse", cost = 100, cross = 5)
record("Zoo", "mlbench", "type ~ .", probability = TRUE, kernel = "linear")
record("HouseVotes84", "mlbench", "Class ~ .", cost = 10)
record("airquality", "datasets", "Ozone ~ .", probability = TRUE, cross = 5)
record("mtcars", "datasets", "~ wt + hp", cross = 4)
# These take thousands of steps, so the solver shrinks, packs and rebuilds.
record("cats", "MASS", "Sex ~ .", kernel = "linear", cost = 1000)
record("cats", "MASS", "Hwt ~ .", cost = 500, cachesize = 0.01)
record("cats", "MASS", "Hwt ~ .", cost = 500, type = "nu-regression", cachesize = 0.01)
