# Formulas that use variables and functions from outside their data, and terms of several columns.
library(e1071)
library(rpart)
cars <- dataset("mtcars")
train <- cars[1:24, ]
test <- cars[25:32, ]
cut.off <- 3.1234567890123457
below <- -2
breaks <- c(0, 100, 200, Inf)
settings <- list(power = 2, rates = c(`4` = 0.1, `6` = 0.7, `8` = 0.2))
mixing <- matrix(c(1, 2, 3, -1), 2)
half <- function(x) x / 2
sign <- function(x) x - 100

predicting <- c(
  "rank(wt) + base::log(hp)", "I(wt > cut.off) + I(below^gear)", "cut(hp, breaks)",
  "I(wt^settings$power) + I(settings$rates[as.character(cyl)])", "I(wt - mean(train$wt))",
  "half(hp) + sapply(wt, half) + sign(disp)", "scale(wt, scale = FALSE) + hp", "poly(hp, 3)",
  "poly(hp, 2) * factor(cyl) + poly(wt, 1)", "factor(cyl):poly(wt, degree = 2, raw = TRUE)",
  "scale(cbind(hp, a = wt)) + I(cbind(disp, drat) %*% mixing)", "poly(hp, 2):poly(wt, 2)",
  "I(pi * sapply(wt, sqrt)) + I(cyl %in% c(a = 4, 6))"
)
for (text in predicting) {
  fit <- svm(as.formula(paste("mpg ~", text)), train)
  value(paste("svm", text), list(names = colnames(fit$SV), predicted = unname(predict(fit, test))))
}

y <- cars$mpg
x <- cars$wt
i <- 5:32
for (text in c("y ~ x", "cars$mpg ~ cars[, 4] + cars[['wt']]", "y[i] ~ log(x[i])")) {
  printout(paste("alone", text), rpart(as.formula(text), xval = 0))
}
for (text in c("cars$mpg ~ .", "y ~ hp + x", "mpg ~ poly(hp, 2)")) {
  printout(paste("beside", text), rpart(as.formula(text), cars, xval = 0))
}
value("newdata", unname(predict(rpart(y ~ I(x > cut.off)), data.frame(x = c(1, 5)))))
value("poly", unclass(poly(cars$disp, 6))[, ])
value("coefs", attr(poly(cars$disp, 6), "coefs"))
