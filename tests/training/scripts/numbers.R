library(caret)
library(rpart)
set.seed(2)
cv <- trainControl(method = "cv", number = 3)
fit <- train(x = mtcars[, -1], y = mtcars$mpg, method = "svmLinear2", trControl = cv)
fit; fit$call; summary(fit); head(resid(fit), 2); head(predict(fit), 2)
varImp(fit, scale = FALSE)$importance; varImp(fit, nonpara = FALSE)

fit <- train(mpg ~ log(wt) + factor(cyl) + hp, mtcars, method = "rpart2", weights = hp,
             control = rpart.control(minsplit = 4), trControl = cv)
fit; fit$finalModel; varImp(fit)
train(mpg ~ ., mtcars, method = "rpart", weights = hp, trControl = trainControl("none")); runif(1)

train(Ozone ~ ., airquality, method = "ctree", na.action = na.omit, subset = Month > 5,
      trControl = trainControl("LGOCV", 2, p = 0.6, selectionFunction = "oneSE"))
known <- airquality[!is.na(airquality$Ozone), ]
fit <- train(Ozone ~ ., known, method = "knn", na.action = na.pass, trControl = cv,
             preProcess = c("pca", "medianImpute", "center"))
fit; head(predict(fit, known, na.action = na.pass)); runif(1)

fit <- train(mpg ~ wt + factor(cyl), mtcars, method = "lm", weights = hp, trControl = cv,
             tuneGrid = data.frame(intercept = c(TRUE, FALSE)))
fit; summary(fit); varImp(fit); head(resid(fit), 2); predict(fit, mtcars[1:2, ])
