# The code of the lecture "Predictive modelling", except its algae example. The seeds are added.
trueVals <- c("c1", "c1", "c2", "c1", "c3", "c1", "c2", "c3", "c2", "c3")
preds <- c("c1", "c2", "c1", "c3", "c3", "c1", "c1", "c3", "c1", "c2")
confMatrix <- table(trueVals, preds)
confMatrix
errorRate <- 1 - sum(diag(confMatrix)) / sum(confMatrix)
errorRate

trueVals <- c("c1", "c1", "c2", "c1", "c3", "c1", "c2", "c3", "c2", "c3")
preds <- c("c1","c2","c1","c3","c3","c1","c1","c3","c1","c2")
confMatrix <- table(trueVals, preds)
costMatrix <- matrix(c(10, -2, -4, -2, 30, -3, -5, -6, 12), ncol = 3)
colnames(costMatrix) <- c("predC1", "predC2", "predC3")
rownames(costMatrix) <- c("obsC1", "obsC2", "obsC3")
costMatrix
utilityPreds <- sum(confMatrix * costMatrix)
utilityPreds

trueVals <- c(10.2, -3, 5.4, 3, -43, 21,
               32.4, 10.4, -65, 23)
preds <- c(13.1, -6, 0.4, -1.3, -30, 1.6,
           3.9, 16.2, -6, 20.4)
mse <- mean((trueVals - preds)^2); mse
rmse <- sqrt(mse); rmse
mae <- mean(abs(trueVals - preds)); mae
nmse <- sum((trueVals - preds)^2) / sum((trueVals - mean(trueVals))^2); nmse
nmae <- sum(abs(trueVals - preds)) / sum(abs(trueVals - mean(trueVals))); nmae
mape <- mean(abs(trueVals - preds)/trueVals); mape
corr <- cor(trueVals, preds); corr

library(DMwR); data(Glass, package='mlbench')
set.seed(1)
tr <- Glass[1:200,]
ts <- Glass[201:214,]
ac <- rpartXse(Type ~ .,tr, model=TRUE)
predict(ac,ts)
predict(ac, ts, type='class')
ps <- predict(ac, ts, type='class'); table(ps, ts$Type)
mc <- table(ps, ts$Type); err <- 100 * (1-sum(diag(mc)) / sum(mc)); err

set.seed(1)
library(e1071); sp <- sample(1:150, 100)
tr <- iris[sp, ]; ts <- iris[-sp, ]
nb <- naiveBayes(Species ~ ., tr)
(mtrx <- table(predict(nb, ts), ts$Species))
(err <- 1 - sum(diag(mtrx)) / sum(mtrx))
head(predict(nb, ts, type='raw'), 2)

library(e1071); sp <- sample(1:150,100)
tr <- iris[sp,]; ts <- iris[-sp,]
nb <- naiveBayes(Species ~ ., tr,laplace=1)
(mtrx <- table(predict(nb,ts),ts$Species))
(err <- 1-sum(diag(mtrx))/sum(mtrx))
head(predict(nb,ts,type='raw'),2)
