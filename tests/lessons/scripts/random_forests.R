# Bagging and random forests, as a course's lab has them.
library(randomForest)
library(MASS)

set.seed(1)
train <- sample(1:nrow(Boston), nrow(Boston) / 2)
bag.boston <- randomForest(medv ~ ., data = Boston, subset = train, mtry = 13, ntree = 25)
bag.boston
yhat.bag <- predict(bag.boston, newdata = Boston[-train, ])
mean((yhat.bag - Boston[-train, "medv"])^2)
rf.boston <- randomForest(medv ~ ., data = Boston[train, ], ntree = 25, importance = TRUE)
importance(rf.boston)
importance(rf.boston, type = 1, scale = FALSE)
which.min(rf.boston$mse)
rf.boston$rsq[25]
head(getTree(rf.boston, 2))
partial <- partialPlot(rf.boston, Boston, lstat, n.pt = 4, plot = FALSE)
partial
tuneRF(Boston[, -14], Boston$medv, ntreeTry = 10, plot = FALSE)
tuneRF(mtcars[-1], mtcars$mpg, trace = FALSE, plot = FALSE, doBest = TRUE, importance = TRUE)

set.seed(71)
iris.rf <- randomForest(Species ~ ., data = iris, ntree = 50, importance = TRUE, proximity = TRUE)
print(iris.rf)
summary(iris.rf)
class(iris.rf)
iris.rf$classes
iris.rf$err.rate[50, ]
iris.rf$proximity[1:3, 1:3]
head(iris.rf$votes, 3)
round(importance(iris.rf), 2)
importance(iris.rf, type = 1, class = "setosa")
table(predict(iris.rf), iris$Species)
flowers <- iris[c(1, 71, 120), ]
predict(iris.rf, flowers)
predict(iris.rf, flowers, type = "prob")
predict(iris.rf, flowers, type = "vote", norm.votes = FALSE)[, 2]
predict(iris.rf, flowers, cutoff = c(0.1, 0.1, 0.8))
head(getTree(iris.rf, 1, labelVar = TRUE))
varUsed(iris.rf)
treesize(iris.rf)[1:5]
partialPlot(iris.rf, iris, "Petal.Width", "versicolor", plot = FALSE)$y[1:8]
tuneRF(iris[, -5], iris[, 5], stepFactor = 0.5, ntreeTry = 20, plot = FALSE)

# A test set that is predicted as the trees grow.
few <- randomForest(iris[-5], iris$Species, xtest = flowers[-5], ytest = flowers$Species,
                    ntree = 3, do.trace = 1, keep.forest = TRUE)
few
few$test
predict(few, flowers, predict.all = TRUE, nodes = TRUE)
predict(few, flowers, proximity = TRUE)
varUsed(few, by.tree = TRUE)
varUsed(few, by.tree = TRUE, count = FALSE)

# Missing values.
ozone.rf <- randomForest(Ozone ~ ., data = airquality, ntree = 20, na.action = na.omit, do.trace = 10)
summary(ozone.rf)
predict(ozone.rf, airquality[3:6, ])
head(predict(randomForest(Ozone ~ ., data = airquality, ntree = 20, na.action = na.exclude)))
randomForest(data = airquality, factor(Month) ~ ., ntree = 20, na.action = na.roughfix)
head(na.roughfix(airquality))

# Text, ordered classes, a matrix without names, and a response taken from the frame.
cars <- mtcars
cars$cyl <- factor(cars$cyl)
cars$gear <- factor(cars$gear, ordered = TRUE)
cars$am <- ifelse(cars$am == 1, "manual", "automatic")
gears <- randomForest(gear ~ ., cars, ntree = 15, sampsize = c(5, 5, 5), strata = cars$gear)
head(gears$predicted, 3)
head(predict(gears, cars), 3)
fuel <- randomForest(cars$mpg ~ . - wt + I(wt < 3), data = cars, ntree = 15)
importance(fuel)
partialPlot(fuel, cars, cyl, plot = FALSE)$y
x <- matrix(runif(200), 40)
plain <- randomForest(x, factor(x[, 1] > 0.5), ntree = 15)
importance(plain)
head(plain$predicted)
predict(plain, x[1:2, ])
predict(plain, x[3, ])

library(e1071)
tuned <- tune.randomForest(Species ~ ., data = iris, mtry = 1:2, ntree = 11)
tuned$best.model
runif(1)
