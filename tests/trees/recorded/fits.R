# Whole trees on the data sets that rstyle ships. test_recorded.py fits the same ones.
source(file.path(here, "_report.R"))

fit <- function(name, formula, data, ...) {
  set.seed(1)
  report(name, do.call(rpart, list(formula, data, ...)), data[1:20, ])
}
fit("iris", Species ~ ., iris, cp = 0, minsplit = 6)
fit("information", Kyphosis ~ ., kyphosis, parms = list(split = "information", prior = c(0.65, 0.35)))
fit("loss", Kyphosis ~ ., kyphosis, parms = list(loss = matrix(c(0, 4, 1, 0), 2)), xval = 0)
fit("factors", Mileage ~ ., cu.summary, minsplit = 8)
fit("subsets of levels", Type ~ ., cu.summary, maxsurrogate = 2, maxcompete = 1)
fit("missing", Ozone ~ ., airquality, weights = 1 + airquality$Day / 7, cost = c(1, 2, 1, 0.5, 1))
fit("style", Reliability ~ ., car.test.frame, method = "class", surrogatestyle = 1, xval = rep(1:4, 15))
fit("votes", Class ~ ., dataset("HouseVotes84", "mlbench"), cp = 0.002)
fit("glass", Type ~ ., dataset("Glass", "mlbench"), maxdepth = 3)
fit("stump", mpg ~ wt + log(hp), mtcars, cp = 0.9)
fit("negative cp", mpg ~ ., mtcars, cp = -1, minsplit = 10)
