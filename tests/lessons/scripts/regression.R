# Regression trees and support vector regression
library(MASS)
library(rpart)
library(e1071)

rmse <- function(error) sqrt(mean(error^2))

set.seed(1)
train <- sample(1:nrow(Boston), nrow(Boston)/2)
boston.test <- Boston[-train, "medv"]
summary(Boston$medv)
quantile(Boston$lstat, probs = c(.1, .9))

tree.boston <- rpart(medv ~ ., Boston, subset = train)
printcp(tree.boston)
yhat <- predict(tree.boston, newdata = Boston[-train, ])
plot(yhat, boston.test)
abline(0, 1)
mean((yhat - boston.test)^2)
summary(residuals(tree.boston))

predictors <- setdiff(names(Boston), c("medv", "chas"))
f <- as.formula(paste("medv ~", paste(predictors, collapse = " + ")))
svr <- svm(f, data = Boston[train, ], epsilon = 0.2)
svr.pred <- predict(svr, Boston[-train, ])

scores <- data.frame(model = c("mean", "tree", "svr"),
                     RMSE = c(rmse(boston.test - mean(Boston$medv[train])),
                              rmse(boston.test - yhat),
                              rmse(boston.test - svr.pred)))
scores$R2 <- 1 - scores$RMSE^2 / scores$RMSE[1]^2
print(scores, digits = 3)

# Missing values: the tree uses surrogate splits
aq <- airquality
sapply(aq, function(x) sum(is.na(x)))
max(aq$Ozone)
max(aq$Ozone, na.rm = TRUE)
aq$Solar.R[is.na(aq$Solar.R)] <- median(aq$Solar.R, na.rm = TRUE)
aq$Month <- factor(aq$Month, labels = c("May", "Jun", "Jul", "Aug", "Sep"))
head(aq)
head(airquality$Solar.R)
ozone <- rpart(log(Ozone) ~ . - Day, data = aq, method = "anova")
ozone
exp(predict(ozone, aq[c(5, 10), ]))

# A curve with noise
x <- seq(0.1, 5, by = 0.05)
y <- log(x) + rnorm(length(x), sd = 0.2)
m <- svm(x, y)
new <- predict(m, x)
plot(x, y)
lines(x, new, col = 4)
signif(cor(y, new)^2, 4)
