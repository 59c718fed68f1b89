# Learners that students write from scratch.
euclid <- function(a, b) sqrt(sum((a - b)^2))
normalize <- function(x) {
  return ((x - min(x)) / (max(x) - min(x)))
}
iris.n <- as.data.frame(lapply(iris[1:4], normalize))
summary(iris.n)
knn1 <- function(train, test, cl, k = 3) {
  pred <- character(nrow(test))
  for (i in 1:nrow(test)) {
    d <- apply(train, 1, euclid, b = unlist(test[i, ]))
    nn <- order(d)[1:k]
    votes <- table(cl[nn])
    pred[i] <- names(votes)[which.max(votes)]
  }
  factor(pred, levels = levels(cl))
}
set.seed(3)
ind <- sample(2, nrow(iris), replace = TRUE, prob = c(0.85, 0.15))
for (k in c(1, 5)) {
  p <- knn1(iris.n[ind == 1, ], iris.n[ind == 2, ], iris$Species[ind == 1], k)
  cat("k =", k, "error", round(mean(p != iris$Species[ind == 2]), 3), "\n")
}
table(p, iris[ind == 2, 5], dnn = c("pred", "obs"))
entropy <- function(y) {
  if (length(y) == 0) return(0)
  p <- prop.table(table(y))
  p <- p[p > 0]
  -sum(p * log2(p))
}
info.gain <- function(d, feature, target = "play") {
  parts <- split(d[[target]], d[[feature]])
  w <- sapply(parts, length) / nrow(d)
  entropy(d[[target]]) - sum(w * sapply(parts, entropy))
}
weather <- data.frame(
  outlook = c("sunny", "sunny", "overcast", "rainy", "rainy", "rainy", "overcast", "sunny"),
  windy = c(F, T, F, F, F, T, T, F),
  play = c("no", "no", "yes", "yes", "yes", "no", "yes", "no"),
  stringsAsFactors = T
)
gains <- sapply(setdiff(names(weather), "play"), info.gain, d = weather)
sort(gains, decreasing = T)
id3 <- function(d, features, depth = 0) {
  indent <- paste(rep("  ", depth), collapse = "")
  if (length(unique(d$play)) == 1 || length(features) == 0) {
    cat(indent, "->", as.character(d$play[1]), "\n")
    return(invisible(NULL))
  }
  best <- features[which.max(sapply(features, function(f) info.gain(d, f)))]
  for (v in unique(d[[best]])) {
    cat(indent, best, "=", v, "\n")
    id3(d[d[[best]] == v, ], setdiff(features, best), depth + 1)
  }
}
id3(weather, c("outlook", "windy"))
grow <- function(d) { node <- list(n = nrow(d)); node$counts <- table(d$play); node$kids <- list(); node$kids[["a"]] <- 1; node }
grow(weather)
nb.train <- function(X, y, laplace = 0) {
  model <- list(prior = table(y) / length(y), cond = list())
  for (v in colnames(X)) {
    counts <- table(y, X[, v]) + laplace
    model$cond[[v]] <- counts / rowSums(counts)
  }
  model
}
nb.predict <- function(model, row) {
  p <- model$prior
  for (v in names(model$cond)) p <- p * model$cond[[v]][, as.character(row[[v]])]
  p / sum(p)
}
ti <- as.data.frame(Titanic)
ti <- ti[rep(1:nrow(ti), ti$Freq), -5]
m <- nb.train(ti[, 1:3], ti$Survived, laplace = 1)
m$cond$Sex
nb.predict(m, ti[1, ])
nb.predict(m, list(Class = "1st", Sex = "Female", Age = "Adult"))
docs <- c("Win money now", "Meeting at noon", "win a prize, win!")
words <- strsplit(tolower(gsub("[[:punct:]]", "", docs)), " ")
vocab <- sort(unique(unlist(words)))
dtm <- t(sapply(words, function(w) table(factor(w, levels = vocab))))
dtm
counts <- c()
for (w in unlist(words)) counts[w] <- if (w %in% names(counts)) counts[w] + 1 else 1
counts[order(-counts)][1:3]
thresholds <- seq(0, 1, by = 0.25)
score <- c(.9, .8, .7, .6, .55, .4, .3, .1); truth <- c(1, 1, 0, 1, 0, 1, 0, 0)
roc <- data.frame(t = thresholds, tpr = NA, fpr = NA)
for (i in seq_along(thresholds)) {
  t <- thresholds[i]
  pred <- as.integer(score >= t)
  roc$tpr[i] <- sum(pred == 1 & truth == 1) / sum(truth == 1)
  roc[i, "fpr"] <- sum(pred & !truth) / sum(!truth)
}
roc; t(roc)
auc <- function(x, y) { o <- order(x, y); x <- x[o]; y <- y[o]; sum(diff(x) * (head(y, -1) + tail(y, -1)) / 2) }
with(roc, auc(fpr, tpr))
loss <- function(y, p, type = "mse") {
  switch(type,
         mse = mean((y - p)^2),
         mae = mean(abs(y - p)),
         log = {
           p <- pmin(pmax(p, 1e-15), 1 - 1e-15)
           -mean(y * log(p) + (1 - y) * log(1 - p))
         },
         stop("Unknown loss: ", type))
}
for (type in c("mse", "mae", "log")) cat(type, loss(truth, score, type), "\n")
r <- try(loss(truth, score, "x"), silent = TRUE); class(r)
value <- switch("b", a = 1, b = { tmp <- 2; tmp * 2 }); value
cost <- matrix(c(0, 5, 1, 0), 2, dimnames = list(actual = 0:1, predicted = 0:1))
sum(table(truth, as.integer(score > .5)) * cost)
label <- if (auc(roc$fpr, roc$tpr) > .8) "good" else
  if (auc(roc$fpr, roc$tpr) > .6) "fair" else "poor"
label
TP <- 40; FP <- 10; FN <- 5; TN <- 45
(TP + TN) / (TP + TN + FP + FN); TP / (TP + FP)
(TP * TN - FP * FN) / sqrt((TP + FP) * (TP + FN) * (TN + FP) * (TN + FN))
