# A stratified split and caret's confusion matrix
suppressPackageStartupMessages(library(caret))
library(rpart)
library(e1071)
library(mlbench)

data(BreastCancer)
bc <- BreastCancer
bc$Id <- NULL
colSums(is.na(bc))
bc <- bc[complete.cases(bc), ]
for (i in 1:9) {
  bc[, i] <- as.numeric(as.character(bc[, i]))
}
summary(bc[, c(1:3, 10)])
nrow(BreastCancer) - nrow(bc)

set.seed(3456)
inTrain <- createDataPartition(y = bc$Class, p = .7, list = FALSE)
head(inTrain)
training <- bc[ inTrain,]
testing  <- bc[-inTrain,]
dim(training); dim(testing)
rbind(train = table(training$Class), test = table(testing$Class))

treeFit <- rpart(Class ~ ., data = training, parms = list(split = "information"))
treePred <- predict(treeFit, newdata = testing, type = "class")
confusionMatrix(treePred, testing$Class, positive = "malignant")

svmFit <- svm(Class ~ ., data = training, kernel = "linear")
cm <- confusionMatrix(data = predict(svmFit, testing), reference = testing$Class, mode = "prec_recall")
cm$table
cm$overall["Accuracy"]
round(cm$byClass[c("Sensitivity", "Specificity", "F1")], 3)

folds <- createFolds(training$Class, k = 4)
sapply(folds, length)
cv <- lapply(folds, function(x) {
  classifier <- naiveBayes(Class ~ ., data = training[-x, ])
  y_pred <- predict(classifier, newdata = training[x, -10])
  cm <- table(training[x, 10], y_pred)
  accuracy <- (cm[1, 1] + cm[2, 2]) / (cm[1, 1] + cm[2, 2] + cm[1, 2] + cm[2, 1])
  return(accuracy)
})
unlist(cv)
mean(as.numeric(cv))
length(folds[[1]])
