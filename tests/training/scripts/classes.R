library(caret)
set.seed(1)
cv <- trainControl(method = "cv", number = 3)
fit <- train(Species ~ ., data = iris, method = "rpart", preProcess = c("center", "scale"),
             trControl = cv, tuneLength = 4)
fit; print(fit, digits = 3); class(fit); fit$call; fit$finalModel; fit$levels; fit$coefnames
fit$results; sprintf("%.17g", fit$results$Kappa); fit$bestTune; fit$resample; getTrainPerf(fit); head(fit$trainingData, 2)
head(fit$control$index$Fold1); names(fit$control$indexOut)
head(predict(fit)); predict(fit, iris[c(5, 60), ], type = "prob")
confusionMatrix(fit); confusionMatrix(fit, "none"); confusionMatrix(fit, norm = "average")
varImp(fit); varImp(fit$finalModel); varImp(fit, useModel = FALSE, scale = FALSE); runif(1)

two <- droplevels(iris[51:150, ])
roc <- trainControl("boot", 3, classProbs = TRUE, summaryFunction = twoClassSummary,
                    savePredictions = "final", verboseIter = TRUE)
fit <- train(Species ~ ., two, method = "svmRadial", metric = "ROC", trControl = roc,
             tuneGrid = expand.grid(.C = c(2, 1), .sigma = c(0.1, 0.0123456789)))
fit; fit$results; fit$bestTune; sprintf("%.17g", fit$resample$ROC); head(fit$pred, 3); varImp(fit)

train(Species ~ ., two, method = "qda", trControl = trainControl("repeatedcv", 2, 2))
train(Species ~ ., two[seq(1, 100, 7), ], method = "svmLinear", trControl = trainControl("LOOCV"))
fit <- train(Species ~ Sepal.Length, two, method = "glm", family = "binomial", trControl = cv)
fit; summary(fit); predict(fit, two[1:2, ], type = "prob")
fit <- train(Species ~ ., two, method = "treebag", nbagg = 3, trControl = cv)
fit; varImp(fit); runif(1)

wrong <- function(data, lev = NULL, model = NULL) c(Wrong = mean(data$pred != data$obs))
halves <- list(A = seq(1L, 150L, 2L), B = seq(2L, 150L, 2L))
own <- trainControl(index = halves, seeds = list(1:3, 4:6, 7), summaryFunction = wrong)
train(iris[1:4], iris$Species, method = "knn", metric = "Wrong", maximize = FALSE, trControl = own)
runif(1)

set.seed(7); forest <- train(Species ~ ., iris, ntree = 10, importance = TRUE, trControl = cv)
set.seed(7); linear <- train(Species ~ ., iris, method = "lda", trControl = cv)
forest$finalModel; varImp(forest)
both <- resamples(list(rf = forest, lda = linear))
both; summary(both); both$values; summary(both, metric = "Kappa")$statistics
bwplot(both); dotplot(both); print(plot(forest)); plot(varImp(linear), top = 3); runif(1)

# Some resamples lack the first class.
rare <- data.frame(x = c(3, 5, 2, 7, 1, 8, 4, 6), y = factor(c("a", rep("b", 7))))
set.seed(2); train(y ~ x, rare, method = "glm", trControl = trainControl(number = 8))$results
set.seed(2); train(y ~ x, rare, method = "glm", maxit = 30, trControl = trainControl("LOOCV"))$results
