# Filtering spam with naive Bayes ------------------------------------------
library(e1071)
set.seed(2024)

# Simulate how often six words occur in 400 messages
n <- 400
type <- factor(sample(c("ham", "spam"), n, replace = TRUE, prob = c(0.8, 0.2)))
words <- c("free", "win", "call", "meeting", "lunch", "urgent")
p.spam <- c(0.6, 0.4, 0.5, 0.02, 0, 0.3)
p.ham  <- c(0.05, 0.02, 0.2, 0.3, 0.25, 0.05)
dtm <- matrix(0, nrow = n, ncol = length(words), dimnames = list(NULL, words))
for (j in seq_along(words)) {
  p <- ifelse(type == "spam", p.spam[j], p.ham[j])
  dtm[, j] <- as.numeric(runif(n) < p)
}
colSums(dtm)
sort(colMeans(dtm[type == "spam", ]), decreasing = TRUE)

convert_counts <- function(x) {
  x <- ifelse(x > 0, "Yes", "No")
}
sms <- apply(dtm, MARGIN = 2, convert_counts)
sms <- as.data.frame(sms, stringsAsFactors = TRUE)
str(sms)

sms_train <- sms[1:300, ]
sms_test  <- sms[301:n, ]
train_labels <- type[1:300]
test_labels  <- type[301:n]
prop.table(table(train_labels))
prop.table(table(test_labels))

classifier <- naiveBayes(sms_train, train_labels)
classifier$apriori
classifier$tables$lunch
test_pred <- predict(classifier, sms_test)
addmargins(table(test_pred, test_labels, dnn = c("predicted", "actual")))

# "lunch" never occurs in spam, so smooth the counts
for (k in c(0, 1, 5)) {
  m <- naiveBayes(sms_train, train_labels, laplace = k)
  acc <- mean(predict(m, sms_test) == test_labels)
  cat(sprintf("laplace = %d: accuracy %.1f%%\n", k, 100 * acc))
}

probs <- predict(classifier, sms_test, type = "raw")
round(head(probs), 4)
results <- data.frame(actual = test_labels, predicted = test_pred, prob_spam = round(probs[, "spam"], 5))
head(subset(results, prob_spam > 0.3 & prob_spam < 0.7))
head(results[results$actual != results$predicted, ], 4)

# The same on real data, with missing votes
data(HouseVotes84, package = "mlbench")
sum(is.na(HouseVotes84))
model <- naiveBayes(Class ~ V1 + V2 + V3, data = HouseVotes84)
model
predict(model, HouseVotes84[1:10, ])
