# Models and their fields, in the styles of package vignettes and blogs.
library(e1071); library(rpart); library(MASS); library(caret); library(ROCR); library(magrittr)
data(Glass, package="mlbench")
index <- 1:nrow(Glass)
set.seed(1)
testindex <- sample(index, trunc(length(index)/3))
testset <- Glass[testindex,]
trainset <- Glass[-testindex,]
svm.model <- svm(Type ~ ., data = trainset, cost = 100, gamma = 1)
svm.pred <- predict(svm.model, testset[,-10])
rpart.model <- rpart(Type ~ ., data = trainset)
rpart.pred <- predict(rpart.model, testset[,-10], type = "class")
table(pred = svm.pred, true = testset[,10])
data(Ozone, package="mlbench")
trainset <- na.omit(Ozone[1:250,-3])
testset <- na.omit(Ozone[251:366,-3])
svm.model <- svm(V4 ~ ., data = trainset, cost = 1000, gamma = 0.0001)
svm.pred <- predict(svm.model, testset[,-3])
crossprod(svm.pred - testset[,3]) / length(testindex)
attach(iris)
model <- svm(Species ~ ., data = iris)
x <- subset(iris, select = -Species)
y <- Species
model <- svm(x, y)
print(model)
summary(model)
pred <- fitted(model)
table(pred, y)
pred <- predict(model, x, decision.values = TRUE)
attr(pred, "decision.values")[1:4,]
table(pred, Species)
m2 <- svm(Species ~ Petal.Length + Petal.Width, kernel = "lin")
m2$nSV
m3 <- svm(iris$Species ~ ., iris, prob = TRUE)
head(attr(predict(m3, iris, prob = TRUE), "probabilities"), 2)
head(model$SV, 2); model$rho; model$levels; model$gamma; model$cost
head(model$coefs, 2)
lin <- svm(Sex ~ ., cats, kernel = "linear")
w <- t(lin$coefs) %*% lin$SV
w
-w[1] / w[2]
w[1,1]
lin$rho / w[1,2]
wts <- 100 / table(iris$Species)
wts
svm(Species ~ ., data = iris, class.weights = wts)$tot.nSV
svm(Species ~ ., data = iris, class.weights = c(setosa = 1, versicolor = 5))$nSV
costs <- c(0.01, 0.1, 1, 10)
res <- data.frame()
for (C in costs) {
  m <- svm(Species ~ ., iris, cost = C)
  res <- rbind(res, data.frame(cost = C, sv = m$tot.nSV, err = mean(predict(m, iris) != iris$Species)))
}
res
res[which.min(res$err), ]
res$cost[which.min(res$err)]
grid <- expand.grid(minsplit = c(5, 20), maxdepth = c(1, 3))
models <- list()
for (i in 1:nrow(grid)) {
  minsplit <- grid$minsplit[i]
  models[[i]] <- rpart(mpg ~ ., data = mtcars, method = "anova", control = list(minsplit = minsplit, maxdepth = grid$maxdepth[i]))
}
get_cp <- function(x) {
  min <- which.min(x$cptable[, "xerror"])
  cp <- x$cptable[min, "CP"]
}
sapply(models, get_cp)
models[[3]]$frame[, 1:5]
models[[3]]$cptable
table(models[[3]]$where)
names(models[[3]]$variable.importance)[1:3]
models[[3]]$variable.importance[1]
models[[3]]$control$minsplit
cars <- cu.summary
fit <- rpart(Mileage ~ Price + Country + Reliability + Type, method="anova", data=cars)
print(summary(prune(fit, cp = 0.1)))
tmp <- printcp(fit)
rsq.val <- 1 - tmp[, c(3,4)]
rsq.val
for (k in 1) summary(rpart(mpg ~ wt, mtcars))
z <- rpart(Kyphosis ~ ., kyphosis, parms = list(prior = c(.65,.35), split = "information"), subset = Age > 10)
z
p <- predict(z, kyphosis)
head(p[, 2]); p[1, ]; p[1, 2]
head(apply(p, 1, which.max))
cls <- colnames(p)[apply(p, 1, which.max)]
table(cls)
head(cbind(kyphosis, p), 2)
head(data.frame(kyphosis$Kyphosis, p), 2)
head(cbind(kyphosis$Kyphosis, p[,1]), 2)
cl <- ifelse(p[, "present"] > .5, "present", "absent")
confusionMatrix(factor(cl), kyphosis$Kyphosis)$overall[1]
cm <- confusionMatrix(table(cl, kyphosis$Kyphosis))
cm$overall[["Kappa"]]
cat("Acc", cm$overall['Accuracy'], "\n")
pr <- prediction(p[,2], kyphosis$Kyphosis)
auc <- performance(pr, "auc")
unlist(slot(auc, "y.values"))
auc@y.values
acc <- performance(pr, "acc")
ind <- which.max(slot(acc, "y.values")[[1]])
c(accuracy = slot(acc, "y.values")[[1]][ind], cutoff = slot(acc, "x.values")[[1]][ind])
errs <- replicate(3, { i <- sample(150, 100); m <- naiveBayes(iris[i, -5], iris[i, 5]); mean(predict(m, iris[-i, ]) != iris$Species[-i]) })
errs
iris %>% head(2)
iris$Species %>% table %>% prop.table
iris %>% rpart(Species ~ ., data = .) %>% predict(type = "class") %>% table()
kernels <- c("linear", "radial")
acc <- matrix(NA, 2, 2, dimnames = list(kernels, c("a", "b")))
for (kk in kernels) for (j in 1:2) acc[kk, j] <- mean(fitted(svm(Species ~ ., iris, kernel = kk, cost = j)) == Species)
acc
which(acc == max(acc), arr.ind = TRUE)
gini <- function(y) { p <- table(y) / length(y); 1 - sum(p^2) }
gini(Species); gini(Species[Petal.Length > 2.45])
entropy <- function(p) -sum(ifelse(p == 0, 0, p * log2(p)))
entropy(c(.5, .5, 0))
nb <- naiveBayes(Species ~ ., iris)
nb$tables$Petal.Length
nb$tables[[1]][1, 1]
dnorm(5, nb$tables$Sepal.Length[, 1], nb$tables$Sepal.Length[, 2])
wrong <- which(predict(nb, iris) != Species)
iris[wrong, ]
tab <- table(predict(nb, iris), Species)
diag(tab) / rowSums(tab)
precision <- diag(tab) / colSums(tab); recall <- diag(tab) / rowSums(tab)
data.frame(precision, recall, f1 = 2 * precision * recall / (precision + recall))
tab[1, ]; tab[2, 3]; tab[-1, -1]; tab[5]
xtabs(~ cyl + am, mtcars)
options(digits = 3)
pi
sprintf("%.2f%%", 100 * errs)
mat <- as.matrix(iris[1:3, 1:4]); mat[mat > 3] <- 0; mat
stats <- NULL
for (s in levels(Species)) stats <- rbind(stats, colMeans(x[Species == s, ]))
stats
cat("Rows:", nrow(x), "\n", sep = " "); cat(paste0(1:3, collapse = "-"), fill = TRUE)
print(Species[1:3]); print("a", quote = FALSE)
if (!require(rpart)) install.packages("rpart")
if (!require("e1071")) { install.packages("e1071"); library(e1071) }
set.seed(1, sample.kind = "Rounding"); sample(5)
detach(iris)
