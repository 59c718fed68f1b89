# ROC curves and the area under them
library(rpart)
library(e1071)
library(caTools)
library(ROCR)
data(Sonar, package = "mlbench")

set.seed(3000)
spl = sample.split(Sonar$Class, SplitRatio = 0.7)
Train = subset(Sonar, spl == TRUE)
Test = subset(Sonar, spl == FALSE)

# Baseline: always predict the most frequent class
max(table(Test$Class)) / nrow(Test)

Tree = rpart(Class ~ ., data = Train, method = "class", minbucket = 8)
PredictROC = predict(Tree, newdata = Test)
PredictROC[1:5, ]
table(Test$Class, PredictROC[, 2] > 0.5)

pred = prediction(PredictROC[, 2], Test$Class)
perf = performance(pred, "tpr", "fpr")
plot(perf, colorize = TRUE)
abline(a = 0, b = 1, lty = 2)
as.numeric(performance(pred, "auc")@y.values)
cutoffs <- data.frame(cut = perf@alpha.values[[1]], fpr = perf@x.values[[1]], tpr = perf@y.values[[1]])
cutoffs <- cutoffs[order(cutoffs$tpr - cutoffs$fpr, decreasing = TRUE), ]
head(cutoffs, 3)

rocplot <- function(score, truth, ...) {
  predob <- prediction(score, truth)
  plot(performance(predob, "tpr", "fpr"), ...)
  performance(predob, measure = "auc")@y.values[[1]]
}

svm.fit <- svm(Class ~ ., data = Train, probability = TRUE)
svm.pred <- predict(svm.fit, Test, probability = TRUE)
svm.prob <- attr(svm.pred, "probabilities")[, "R"]
nb.prob <- predict(naiveBayes(Class ~ ., Train), Test, type = "raw")[, "R"]

auc.svm <- rocplot(svm.prob, Test$Class, col = "red", main = "Test data")
auc.nb <- rocplot(nb.prob, Test$Class, col = "blue", add = TRUE)
legend("bottomright", legend = c("SVM", "Naive Bayes"), col = c("red", "blue"), lty = 1)
print(paste0("AUC: SVM ", round(auc.svm, 3), ", naive Bayes ", format(auc.nb, digits = 3)))

for (t in seq(0.3, 0.7, by = 0.2)) {
  called <- svm.prob > t
  sens <- sum(called & Test$Class == "R") / sum(Test$Class == "R")
  spec <- sum(!called & Test$Class == "M") / sum(Test$Class == "M")
  cat("threshold", t, "sensitivity", sens, "specificity", spec, "\n")
}
