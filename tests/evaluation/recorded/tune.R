library(e1071)
library(rpart)
Glass <- dataset("Glass", "mlbench")
votes <- na.omit(dataset("HouseVotes84", "mlbench"))
Boston <- MASS::Boston
cars <- cu.summary[, c("Price", "Country", "Type")]
few <- tune.control(cross = 3)
jittered <- function(formula, data, subset, cost) {
  rows <- if (missing(subset)) data else data[subset, ]
  svm(formula, rows, cost = if (cost > 1) cost * runif(1) else cost)
}
classes <- function(model, newdata) predict(model, newdata, type = "class")

searches <- alist(
  svm = tune(svm, Species ~ ., data = iris, ranges = list(gamma = 2^(-1:1), cost = 2^(2:4))),
  kernels = tune(svm, Type ~ ., data = Glass, ranges = list(kernel = c("radial", "linear"), cost = c(0.1, 10))),
  factors = tune.svm(Class ~ ., data = votes, cost = c(0.001, 1e5), kernel = "linear"),
  regression = tune.svm(medv ~ ., data = Boston, epsilon = c(0.1, 0.5), cost = 4, tunecontrol = few),
  arrays = tune.svm(iris[, 1:4], iris[, 5], gamma = c(0.01, 1)),
  weights = tune.svm(Kyphosis ~ ., data = kyphosis, class.weights = list(c(absent = 1, present = 1), c(absent = 1, present = 4))),
  types = tune(svm, Species ~ ., data = iris, ranges = list(type = c("C-classification", "nu-classification"))),
  estimate = tune(svm, Ozone ~ ., data = airquality),
  drawing = tune.svm(Species ~ ., data = iris, cost = 1:2, probability = TRUE, cross = 2, tunecontrol = few),
  fix = tune.svm(Type ~ ., data = Glass, cost = 1:3, tunecontrol = tune.control(sampling = "fix")),
  bootstrap = tune.svm(mpg ~ ., data = mtcars, cost = 1:3, tunecontrol = tune.control(sampling = "boot", nboot = 4)),
  random = tune.svm(Species ~ ., data = iris, gamma = 1:3, cost = 1:3, tunecontrol = tune.control(random = 4, sampling = "boot")),
  validation = tune.svm(Species ~ ., data = iris[-(60:120), ], cost = c(0.1, 9), validation.x = iris[60:120, ], tunecontrol = tune.control(sampling = "fix")),
  leave_one_out = tune(svm, mpg ~ wt, data = mtcars, tunecontrol = tune.control(cross = 32)),
  own_error = tune.svm(mpg ~ ., data = mtcars, cost = 1:2, tunecontrol = tune.control(
    error.fun = function(y, p) mean(abs(y - p)), sampling.aggregate = median, sampling.dispersion = max)),
  tree = tune.rpart(Type ~ ., data = Glass, minsplit = c(5, 30), cp = c(0.002, 0.05)),
  bucket = tune.rpart(mpg ~ ., data = mtcars, minbucket = c(2, 9)),
  tree_factors = tune.rpart(Price ~ ., data = cars, maxdepth = 1:3, xval = 0),
  repeats = tune(rpart, medv ~ ., data = Boston, ranges = list(cp = c(0.1, 0.01)), tunecontrol = tune.control(nrepeat = 2, sampling = "boot", nboot = 3)),
  own_predict = tune(rpart, Kyphosis ~ ., data = kyphosis, ranges = list(minsplit = c(5, 20)), predict.func = classes),
  bayes = tune(naiveBayes, Class ~ ., data = votes, ranges = list(laplace = c(0, 50))),
  own_function = tune(jittered, Species ~ ., data = iris, ranges = list(cost = c(1, 5, 0.1)), tunecontrol = few)
)
for (name in names(searches)) for (seed in c(1, 42)) {
  set.seed(seed)
  tuned <- eval(searches[[name]])
  key <- paste(name, seed)
  value(key, list(error = tuned$performances$error, next_draw = runif(1),
                  first_split = tuned$train.ind[[1]]))
  printout(paste(key, "summary"), summary(tuned))
}

set.seed(1)
tuned <- tune(svm, Species ~ ., data = iris, ranges = list(cost = c(1, 10)), kernel = "linear")
printout("print", tuned)
printout("best.parameters", tuned$best.parameters)
printout("best.tune", tuned$best.model)
printout("best.svm", tune.svm(Species ~ ., data = iris, cost = c(1, 10))$best.model)
printout("best.rpart", printcp(tune.rpart(mpg ~ ., data = mtcars, minsplit = c(5, 10))$best.model))
