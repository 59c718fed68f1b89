library(MASS)
set.seed(1)
train <- sample(150, 100)
fit <- lda(Species ~ ., data = iris, subset = train)
fit
print(fit, digits = 3)
names(fit)
summary(fit)
class(fit)
fit$call
fit$counts
fit$N
fit$lev
fit$svd^2 / sum(fit$svd^2)
coef(fit)
fit$scaling[, 1]
fit$xlevels
guess <- predict(fit, iris[-train, ])
names(guess)
table(Predicted = guess$class, Actual = iris$Species[-train])
mean(guess$class == iris$Species[-train])
sum(guess$posterior[, 2] >= 0.5)
head(round(guess$posterior, 3))
guess$x[1:3, ]
head(data.frame(guess), 3)
head(cbind(iris[-train, ], guess$x), 2)
lapply(predict(fit), head, 2)
predict(fit, newdata = iris[c(71, 134), ], dimen = 1, prior = c(0.1, 0.1, 0.8))
predict(fit, data.frame(Sepal.Length = 6, Sepal.Width = 3, Petal.Length = 5, Petal.Width = 1.6))
predict(fit, iris[71:75, ], type = "class")$class
plot(fit, col = as.integer(iris$Species[train]))
plot(fit, dimen = 1, type = "b")
ldahist(data = guess$x[, 1], g = iris$Species[-train])
plot(guess$x, col = guess$class)
left_out <- lda(Species ~ ., iris, CV = TRUE)
names(left_out)
table(iris$Species, left_out$class)
head(left_out$posterior, 2)

lda(iris[, 1:4], iris[, 5], prior = c(1, 1, 2) / 4)
plain <- lda(unname(as.matrix(iris[, 1:2])), iris$Species)
plain
summary(plain)
predict(plain, c(6, 3))
head(predict(plain)$posterior, 2)
lda(x = iris[, 1:2], grouping = iris$Species, method = "mle")$call
lda(formula = am ~ wt * hp + factor(cyl), data = mtcars, prior = c(0.5, 0.5), subset = qsec < 20)
lda(Sex ~ Bwt, cats)
suppressWarnings(two <- lda(Species ~ ., iris[51:150, ]))
predict(two, iris[c(1, 71), ])
suppressWarnings(lda(Species ~ . + I(2 * Sepal.Length), iris))
air <- lda(Month > 6 ~ Ozone + Wind, airquality)
summary(air)
suppressWarnings(predict(air, airquality[4:6, ]))
data(Glass, package = "mlbench")
lda(Type ~ ., Glass)
data(Sonar, package = "mlbench")
head(lda(Class ~ ., Sonar)$scaling)
lda(factor(gear) ~ mpg + poly(wt, 2), mtcars)
lda(rad ~ crim + nox + rm + age + dis + medv, Boston)

curved <- qda(Species ~ ., data = iris, subset = train)
curved
summary(curved)
curved$scaling
curved$ldet
predict(curved, iris[c(1, 71, 134), ])
table(predict(curved)$class, iris$Species[train])
table(qda(iris[, 1:4], iris$Species, CV = TRUE)$class, iris$Species)
qda(as.matrix(cats[, 2:3]), cats$Sex, prior = c(0.5, 0.5))
runif(1)
