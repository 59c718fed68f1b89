library(class)
library(caret)
library(DMwR2)
normalize <- function(x) (x - min(x)) / (max(x) - min(x))
flowers <- as.data.frame(lapply(iris[, 1:4], normalize))
set.seed(123)
i <- sample(150, 100)
guess <- knn(train = flowers[i, ], test = flowers[-i, ], cl = iris$Species[i], k = 4, prob = TRUE)
guess
table(guess, iris$Species[-i])
summary(guess)
head(attr(guess, "prob"), 20)
head(attributes(guess)$prob)
errors <- numeric(12)
for (k in 1:12) errors[k] <- mean(knn(flowers[i, ], flowers[-i, ], iris[i, 5], k = k) != iris[-i, 5])
errors
sapply(c(1, 2, 10), function(k) mean(knn.cv(iris[, 1:2], iris$Species, k) == iris$Species))
knn(iris[, 1:4], c(6, 3, 4.8, 1.7), iris$Species, k = round(sqrt(150)), prob = TRUE)
knn(iris[i, 1:2], iris[-i, 1:2], iris$Species[i], k = 5, l = 4, use.all = FALSE)
library(e1071)
tuned <- tune.knn(iris[, 1:2], iris$Species, k = 1:4, tunecontrol = tune.control(cross = 5))
summary(tuned)
tuned$best.model$k

X <- scale(cbind(mtcars$wt, mtcars$hp))
held <- mtcars$qsec > 18
manual <- knn(X[!held, ], X[held, ], mtcars$am[!held], k = 3)
manual
mean(manual == mtcars$am[held])
as.numeric(as.character(manual))
knn(as.matrix(mtcars$wt[!held]), as.matrix(mtcars$wt[held]), ifelse(mtcars$am[!held] == 1, "m", "a"))
coded <- data.frame(wt = X[, 1], cyl = factor(mtcars$cyl))
knn(coded[!held, ], coded[held, ], mtcars$gear[!held], k = 2, prob = TRUE)

fit <- knn3(Species ~ ., data = iris[i, ], k = 6)
fit
names(fit)
summary(fit)
fit$k
head(fit$learn$X, 3)
head(fit$learn$y, 3)
head(predict(fit, iris[-i, ]))
predict(fit, iris[-i, ], type = "prob")[20:25, 2]
confusionMatrix(predict(fit, iris[-i, ], type = "class"), iris$Species[-i])$table
plain <- knn3(iris[1:100, 1:2], iris$Species[1:100])
plain
summary(plain)
predict(plain, iris[c(1, 99), 1:2])
means <- knnreg(mpg ~ wt + factor(cyl), data = mtcars, k = 3)
means
means$xlevels
predict(means, mtcars)
predict(knnreg(Sepal.Length ~ . - 1, iris, subset = i), iris[1:8, ])
predict(knnreg(coded, mtcars$mpg), coded[1:5, ])
predict(knnreg(x = mtcars["wt"], y = mtcars$mpg, k = 4), data.frame(wt = c(2, 3.44)))

manyNAs(airquality)
manyNAs(airquality[-1, ], 1)
air <- airquality[-manyNAs(airquality, 0.2), ]
summary(centralImputation(air))
str(centralImputation(air))
head(knnImputation(air, k = 5), 10)
str(knnImputation(air, k = 5, meth = "median"))
knnImputation(air[1:10, ], distData = na.omit(air[-(1:10), ]), scale = FALSE)
centralValue(air$Ozone)
centralValue(iris$Species[-1])
centralValue(c(1, 2, 6), c(1, 1, 2))
table(kNN(Species ~ ., iris[i, ], iris[-i, ], norm = FALSE, k = 2), iris$Species[-i])
table(kNN(Species ~ ., iris[i, ], iris[-i, ], k = 2), iris$Species[-i])
kNN(Species ~ ., iris[i, ], iris[70:75, ], stand.stats = list(rep(0, 4), c(1, 1, 9, 9)), prob = TRUE)
runif(1)
