# Tuning, pictures and the apply family, in the styles of textbook labs.
library(e1071); library(rpart); library(caret); library(ROCR); library(MASS)
set.seed(1)
x=matrix(rnorm(40),20,2); y=rep(c(-1,1),c(10,10)); dat=data.frame(x,y=as.factor(y))
tune.out=tune(svm,y~.,data=dat,kernel="linear",ranges=list(cost=c(0.1,1,5)))
summary(tune.out)
bestmod=tune.out$best.model
summary(bestmod)
tune.out$best.parameters[[1]]; tune.out$best.parameters[1,1]; tune.out$best.parameters[1]
tune.out$best.model$index
obj <- tune(svm, Species~., data = iris, ranges = list(gamma = 2^(-1:1), cost = 2^(2:4)), tunecontrol = tune.control(sampling = "fix"))
obj
t2 <- tune(svm, mpg ~ wt, data = mtcars, ranges = list(epsilon = seq(0,.2,0.1)))
sqrt(t2$best.performance)
error <- mtcars$mpg - predict(t2$best.model, mtcars)
head(error)
tune(naiveBayes, Species ~ ., data = iris, ranges = list(laplace = 0:1))
tune(rpart, mpg ~ ., data = mtcars, ranges = list(cp = c(.01, .1)))$best.parameters
tune.svm(x = iris[, -5], y = iris[, 5], cost = c(1, 2), tunecontrol = tune.control(cross = 3, error.fun = function(true, pred) mean(true != pred)))$performances
X <- 1:20; Y <- sqrt(X) + rnorm(20)
m <- svm(Y ~ X); head(predict(m, data.frame(X = 1:3)))
data <- data.frame(X, Y); model <- svm(Y ~ X , data); predictedY <- predict(model, data)
w <- coef(svm(Sex ~ ., cats, kernel = "linear")); -w[1] / w[3]
fit <- rpart(Price ~ Mileage + Type + Country, cu.summary)
plot(fit, compress = TRUE); text(fit, use.n = TRUE)
par(mfrow = c(1,2), xpd = NA)
path.rpart(fit, nodes = c(2, 7))
labels(fit)
xmat <- xpred.rpart(fit); xerr <- (xmat - cu.summary$Price)^2
apply(xerr, 2, sum)/sum((cu.summary$Price-mean(cu.summary$Price))^2)
fit$frame[fit$frame$var == "<leaf>", c("n", "yval")]
nrow(fit$cptable); fit$cptable[nrow(fit$cptable), ]
as.data.frame(fit$cptable)$xerror
data.frame(imp = fit$variable.importance)
barplot(fit$variable.importance); hist(iris$Sepal.Length, breaks = 5); boxplot(Sepal.Length ~ Species, iris)
plot(Sepal.Length ~ Petal.Length, data = iris, col = Species)
plot(iris$Sepal.Length, iris$Sepal.Width, col = as.integer(iris$Species), pch = c("o","+")[1:150 %in% 1:5 + 1])
legend("topright", levels(iris$Species), fill = 1:3)
lossmatrix <- matrix(c(0,1,1,0), byrow=TRUE, nrow=2)
rpart(Kyphosis ~ ., kyphosis, parms=list(loss=lossmatrix), weights = ifelse(Kyphosis == "present", 2, 1), na.action = na.omit)
form <- Species ~ Petal.Length
rpart(form, iris, maxdepth = 1)
form
rpart(formula("mpg ~ hp"), mtcars)
folds <- createFolds(iris$Species, k = 3)
for (f in folds) print(length(f))
for (n in names(folds)) cat(n, head(folds[[n]], 2), "\n")
iris[-folds$Fold1, ][1, ]
idx <- createDataPartition(iris$Species, p = .5)[[1]]; head(idx)
idx <- createDataPartition(iris$Species, p = .5, list = FALSE); nrow(iris[idx, ]); head(iris$Species[-idx]); head(iris[idx[, 1], 1])
cm <- confusionMatrix(predict(naiveBayes(iris[, -5], iris$Species), iris), iris$Species)
cm$byClass[, "Sensitivity"]; cm$table[1, 1]
sapply(iris[1:4], function(x) c(mean = mean(x), sd = sd(x)))
lapply(iris[1:2], range)
tapply(iris$Sepal.Length, iris$Species, summary)
sapply(split(iris$Sepal.Length, iris$Species), mean)
mapply(function(a, b) a + b, 1:2, 3:4)
outer(1:2, 1:2, "+"); outer(1:2, 1:2, function(a, b) a^b); sweep(x[1:2, ], 2, colMeans(x), "-")
vapply(1:2, function(i) i * 2, numeric(1))
with(iris, plot(Sepal.Length, Sepal.Width, col = Species))
iris$big <- with(iris, ifelse(Sepal.Length > 5 & Species != "setosa", 1, 0)); table(iris$big)
colnames(iris)[colnames(iris) != "big"]
is.na(iris$big[1]); anyNA(iris); nrow(unique(iris))
cat(sep = "", "a", 1, "\n"); cat("x", format(1234.5678, nsmall = 2), toupper(letters[1:2]), "\n")
print(table(iris$Species)[1]); paste(round(100 * prop.table(table(iris$big)), 1), "%")
