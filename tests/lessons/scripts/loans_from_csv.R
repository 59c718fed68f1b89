# From a spreadsheet to a decision: who repays a loan?
library(rpart)
library(e1071)

loans <- read.csv("loans.csv", stringsAsFactors = TRUE)
str(loans)
names(loans)[names(loans) == "Home.owner"] <- "owner"
loans <- loans[-1]
summary(loans)
table(loans$Purpose, useNA = "ifany")

# Prepare the columns
loans$Default = factor(loans$Default, levels = c(0, 1), labels = c("no", "yes"))
loans$Income = ifelse(is.na(loans$Income), mean(loans$Income, na.rm = TRUE), loans$Income)
loans$AgeGroup <- cut(loans$Age, breaks = c(0, 30, 50, Inf), labels = c("young", "middle", "senior"))
table(loans$AgeGroup, loans$Default)

normalize <- function(x) {
  return ((x - min(x)) / (max(x) - min(x)))
}
scaled <- as.data.frame(lapply(loans[c("Age", "Income", "Amount")], normalize))
summary(scaled$Amount)

set.seed(99)
ind <- sample(2, nrow(loans), replace = T, prob = c(0.7, 0.3))
train.data <- loans[ind == 1, ]
test.data <- loans[ind == 2, ]
train.data |> nrow()

fit <- rpart(Default ~ Age + Income + Amount + Purpose + owner, data = train.data,
             method = 'class', minsplit = 10)
fit

report <- function(actual, predicted, positive = "yes") {
  TP <- sum(predicted == positive & actual == positive)
  precision <- TP / sum(predicted == positive)
  recall <- TP / sum(actual == positive)
  f1 <- if (precision + recall == 0) 0 else 2 * precision * recall / (precision + recall)
  list(precision = precision, recall = recall, f1 = f1)
}
r <- report(test.data$Default, predict(fit, test.data, type = 'class'))
r$f1
r

# An SVM on standardised columns
training_set <- train.data[, c("Age", "Income", "Default")]
test_set <- test.data[, c("Age", "Income", "Default")]
training_set[-3] = scale(training_set[-3])
test_set[-3] = scale(test_set[-3])
classifier = svm(formula = Default ~ .,
                 data = training_set,
                 type = 'C-classification',
                 kernel = 'linear')
classifier
y_pred = predict(classifier, newdata = test_set[-3])
(cm = table(test_set[, 3], y_pred))
message("done")
