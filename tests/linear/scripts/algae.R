# Predicting algae blooms, after the case study of Torgo's "Data Mining with R".
# It prints no row of the data, which may not be kept in this project.
library(DMwR); library(rpart); library(randomForest)
data(algae)
manyNAs(algae, 0.2)
algae <- algae[-manyNAs(algae), ]
sum(!complete.cases(algae))
cor(algae$PO4, algae$oPO4, use = "complete.obs")
lm(PO4 ~ oPO4, data = algae)
mean(centralImputation(algae)$Chla)
clean.algae <- knnImputation(algae, k = 10)
mean(clean.algae$Chla)

lm.a1 <- lm(a1 ~ ., data = clean.algae[, 1:12])
summary(lm.a1)
anova(lm.a1)
lm2.a1 <- update(lm.a1, . ~ . - season)
anova(lm.a1, lm2.a1)
final.lm <- step(lm.a1)
summary(final.lm)

set.seed(1234)
rt.a1 <- rpartXse(a1 ~ ., data = algae[, 1:12])
rt.a1
rf.a1 <- randomForest(a1 ~ ., data = clean.algae[, 1:12], ntree = 100)
rf.a1

nmse <- function(predicted, true) mean((predicted - true)^2) / mean((mean(true) - true)^2)
nmse(predict(final.lm, clean.algae), algae$a1)
nmse(predict(rt.a1, algae), algae$a1)

cv.lm <- function(form, train, test) {
  model <- step(lm(form, train), trace = 0)
  p <- predict(model, test)
  ifelse(p < 0, 0, p)
}
cv.rpart <- function(form, train, test) predict(rpartXse(form, train, se = 0.5), test)
cv.rf <- function(form, train, test) predict(randomForest(form, train, ntree = 50), test)
learners <- list(lm = cv.lm, tree = cv.rpart, forest = cv.rf)

d <- clean.algae[, 1:12]
folds <- sample(rep(1:10, length.out = nrow(d)))
scores <- matrix(NA, 10, 3, dimnames = list(NULL, names(learners)))
for (k in 1:10) {
  for (name in names(learners)) {
    predicted <- learners[[name]](a1 ~ ., d[folds != k, ], d[folds == k, ])
    scores[k, name] <- nmse(predicted, d$a1[folds == k])
  }
}
round(scores, 3)
summary(scores)
names(which.min(colMeans(scores)))
t.test(scores[, "forest"], scores[, "lm"], paired = TRUE)
wilcox.test(scores[, "forest"], scores[, "tree"], paired = TRUE)
