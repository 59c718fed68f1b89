# What a fitted model holds.
library(e1071)
library(rpart)

bayes <- naiveBayes(Species ~ ., data = iris)
str(bayes)
machine <- svm(Species ~ ., data = iris, kernel = "linear", cost = 0.5, tolerance = 0.001, shrinking = TRUE, cachesize = 40)
str(machine)

# A model's terms say what became of its formula.
data(Sonar, package = "mlbench")
fit <- rpart(Class ~ ., data = Sonar, xval = 0)
str(fit$terms)
line <- lm(mpg ~ wt * factor(am) + wt:hp + I(hp > 100), data = mtcars)
line$terms
attr(line$terms, "dataClasses")
terms(~ 1)
form <- y ~ a * b - c
class(form)
str(form)
str(terms(form))
