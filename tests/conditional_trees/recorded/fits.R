# Whole trees on the data sets that rstyle ships. test_against_r.py fits the same ones.
source(file.path(here, "_report.R"))

fit <- function(name, formula, d, packages = c("party", "partykit", "rpart"), ...) {
  for (package in packages) report(paste(package, name), package, formula, d, d[1:20, ], ...)
}
fit("iris", Species ~ ., iris)
fit("airquality", Temp ~ ., airquality)
fit("HouseVotes84", Class ~ ., dataset("HouseVotes84", "mlbench"))
fit("Glass", Type ~ ., dataset("Glass", "mlbench"))
fit("cu.summary", Price ~ ., dataset("cu.summary", "rpart"))
fit("mtcars", mpg ~ ., mtcars, c("party", "partykit"),
    settings = list(mtry = 3, minsplit = 8, minbucket = 3, mincriterion = 0.5))
