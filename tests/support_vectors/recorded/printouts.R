library(e1071)
iris <- dataset("iris")
mtcars <- dataset("mtcars")
airquality <- dataset("airquality")
x <- iris[1:4]
y <- iris$Species

for (type in c("C-classification", "nu-classification", "one-classification", "eps-regression",
               "nu-regression")) {
  for (kernel in c("linear", "polynomial", "radial", "sigmoid")) {
    response <- if (grepl("regression", type)) iris$Petal.Width else y
    set.seed(1)
    extras <- kernel == "sigmoid"
    fit <- suppressWarnings(svm(x, response, type = type, kernel = kernel, degree = 2.5,
                                cost = 10 / 3, cross = 3 * extras,
                                probability = extras && type != "one-classification"))
    fit$call <- quote(call)
    printout(paste("summary", type, kernel), summary(fit))
  }
}

printout("formula", svm(Species ~ ., iris))
printout("named", svm(Species ~ ., data = iris, scale = FALSE, kernel = "poly", cost = 1e5))
printout("default", svm(x, y, cost = 2, scale = FALSE))
printout("unused level", summary(svm(Species ~ ., iris[51:150, ])))

set.seed(1)
fit <- svm(Species ~ ., iris, probability = TRUE)
rows <- iris[c(1, 51, 120), ]
printout("classes", predict(fit, rows))
printout("attributes", predict(fit, rows, decision.values = TRUE, probability = TRUE))
for (field in c("index", "rho", "nSV", "labels", "levels", "scaled", "probA", "tot.nSV", "type",
                "kernel", "gamma", "nclasses", "x.scale", "y.scale", "residuals")) {
  printout(field, fit[[field]])
}
for (field in c("SV", "coefs", "decision.values", "fitted")) printout(field, head(fit[[field]]))

line <- svm(mpg ~ wt + log(hp), mtcars, kernel = "linear")
printout("coef", coef(line))
printout("numbers", predict(line, mtcars[1:3, ], decision.values = TRUE))
printout("regression residuals", head(residuals(line)))
printout("regression y.scale", line$y.scale)
printout("weights", t(line$coefs) %*% line$SV)
printout("one class", predict(svm(x, nu = 0.3), x[1:6, ]))
printout("matrix", head(svm(unname(as.matrix(x)), y)$SV, 2))
printout("vector", predict(svm(mtcars$wt, mtcars$mpg), c(2, 3)))
printout("logical x", head(svm(data.frame(a = x[[1]], b = x[[2]] > 3), y)$SV, 2))
printout("scale by column", svm(Sepal.Length ~ ., iris, scale = c(TRUE, FALSE))$scaled)
printout("subset", head(svm(Species ~ ., iris, subset = -(1:20))$SV, 2))
printout("subset of x", svm(x, y, subset = -(1:20))$rho)
printout("integer classes", head(fitted(svm(am ~ wt, mtcars, type = "C")), 4))
excluding <- svm(Ozone ~ Wind + Temp, airquality, na.action = na.exclude)
printout("excluded fitted", head(fitted(excluding)))
printout("excluded residuals", head(residuals(excluding)))
printout("omitted fitted", head(fitted(svm(Ozone ~ Wind + Temp, airquality))))
set.seed(1)
printout("fold of one class", svm(Species ~ ., iris[1:51, ], cross = 3)$accuracies)
printout("ordered factors", summary(svm(Class ~ . - Id, dataset("BreastCancer", "mlbench")))$nSV)
