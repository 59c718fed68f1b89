# k-fold cross-validation by hand
library(rpart); library(e1071); library(mlbench)
data("Sonar")
dim(Sonar)

accuracy <- function(truth, predicted) {
  tab <- table(truth, predicted)
  return(sum(diag(tab)) / sum(tab))
}

set.seed(42)
k <- 5
shuffled <- Sonar[sample(nrow(Sonar)), ]
folds <- cut(seq(1, nrow(shuffled)), breaks = k, labels = FALSE)
table(folds)

acc.tree <- rep(NA, k)
acc.svm <- numeric(k)
acc.nb <- c()
for (i in 1:k) {
  test.idx <- which(folds == i)
  test <- shuffled[test.idx, ]
  train <- shuffled[-test.idx, ]

  tree <- rpart(Class ~ ., data = train, method = "class")
  acc.tree[i] <- accuracy(test$Class, predict(tree, test, type = "class"))
  acc.svm[i] <- accuracy(test$Class, predict(svm(Class ~ ., data = train), test))
  acc.nb <- c(acc.nb, accuracy(test$Class, predict(naiveBayes(Class ~ ., train), test)))
  print(paste("Fold", i, "done:", length(test.idx), "test rows"))
}

results <- cbind(tree = acc.tree, svm = acc.svm, nb = acc.nb)
rownames(results) <- paste0("fold", 1:k)
round(results, 3)
colMeans(results)
apply(results, 2, sd)
best <- names(which.max(colMeans(results)))
if (best == "svm") {
  cat("The SVM wins by", round(max(colMeans(results)) - mean(acc.tree), 3), "over the tree\n")
} else {
  cat("The winner is", best, "\n")
}

# How deep should the tree be?
depths <- 1:4
cv.error <- sapply(depths, function(d) {
  errs <- sapply(1:k, function(i) {
    fit <- rpart(Class ~ ., shuffled[folds != i, ], maxdepth = d, cp = 0, xval = 0)
    mean(predict(fit, shuffled[folds == i, ], type = "class") != shuffled$Class[folds == i])
  })
  mean(errs)
})
names(cv.error) <- depths
cv.error
plot(depths, cv.error, type = "b", xlab = "Depth", ylab = "CV error")

# Double the cost until the training data are separated
cost <- 0.25
errors <- Inf
while (errors > 0 && cost < 100) {
  cost <- cost * 2
  errors <- sum(fitted(svm(Class ~ ., Sonar, cost = cost)) != Sonar$Class)
}
c(cost = cost, errors = errors)
