# Helper functions and loops, in the styles of students' solutions.
library(rpart); library(e1071); library(caret); library(mlbench)
data(Zoo); data(BostonHousing); data(HouseVotes84)
split_data <- function(df, frac = .7, seed = 1) {
  set.seed(seed)
  idx <- sample(seq_len(nrow(df)), size = floor(frac * nrow(df)))
  list(train = df[idx, ], test = df[-idx, ])
}
evaluate <- function(model, parts, target) {
  p <- predict(model, parts$test, type = "class")
  truth <- parts$test[[target]]
  cm <- table(Predicted = p, Actual = truth)
  print(cm)
  cat("Accuracy:", format(100 * mean(p == truth), nsmall = 2), "%\n")
  invisible(cm)
}
parts <- split_data(Zoo)
fit <- rpart(type ~ ., parts$train, minsplit = 2)
evaluate(fit, parts, "type")
cm <- evaluate(naiveBayes(type ~ ., parts$train, laplace = 1), parts, "type")
mean(Zoo$hair); sum(Zoo$hair & !Zoo$eggs); table(Zoo$hair + Zoo$eggs); table(Zoo$hair * Zoo$eggs)
table(Zoo$hair == 1); table(Zoo$hair - Zoo$eggs)
Zoo[Zoo$legs > 6, c("legs", "type")]
Zoo["bear", 1:3]
rownames(Zoo)[Zoo$venomous]
cv <- function(data, formula, k, fitter, ...) {
  fold <- sample(rep(1:k, length.out = nrow(data)))
  errors <- vector("numeric", k)
  for (j in seq(k)) {
    m <- fitter(formula, data = data[fold != j, ], ...)
    errors[j] <- sqrt(mean((predict(m, data[fold == j, ]) - data$medv[fold == j])^2))
  }
  c(mean = mean(errors), sd = sd(errors))
}
cv(BostonHousing, medv ~ ., 3, rpart, cp = 0.02)
cv(BostonHousing, medv ~ lstat + rm, k = 3, svm)
learners <- list(tree = function(d) rpart(medv ~ ., d), svm = function(d) svm(medv ~ ., d))
for (name in names(learners)) {
  m <- learners[[name]](BostonHousing)
  cat(name, cor(predict(m, BostonHousing), BostonHousing$medv), "\n")
}
HouseVotes84[, "train"] <- ifelse(runif(nrow(HouseVotes84)) < 0.80, 1, 0)
trainColNum <- grep("train", names(HouseVotes84))
tr <- HouseVotes84[HouseVotes84$train == 1, -trainColNum]
dim(tr)
na_by_col_class <- function (col,cls){return(sum(is.na(HouseVotes84[,col]) & HouseVotes84$Class==cls))}
p_y_col_class <- function(col,cls){
  sum_y<-sum(HouseVotes84[,col]=='y' & HouseVotes84$Class==cls,na.rm = TRUE)
  sum_n<-sum(HouseVotes84[,col]=='n' & HouseVotes84$Class==cls,na.rm = TRUE)
  return(sum_y/(sum_y+sum_n))}
p_y_col_class(2,'democrat')
na_by_col_class(2,'democrat')
for (i in 2:4) {
  if(sum(is.na(HouseVotes84[,i])>0)) {
    c1 <- which(is.na(HouseVotes84[,i])& HouseVotes84$Class=='democrat',arr.ind = TRUE)
    HouseVotes84[c1,i] <-
      ifelse(runif(na_by_col_class(i,'democrat'))<p_y_col_class(i,'democrat'),'y','n')
  }
}
summary(HouseVotes84[1:4])
nb_multiple_runs <- function(train_fraction,n){
  fraction_correct <- rep(NA,n)
  for (i in 1:n){
    HouseVotes84[,"train"] <- ifelse(runif(nrow(HouseVotes84))<train_fraction,1,0)
    trainColNum <- grep("train",names(HouseVotes84))
    trainH <- HouseVotes84[HouseVotes84$train==1,-trainColNum]
    testH <- HouseVotes84[HouseVotes84$train==0,-trainColNum]
    nb_model <- naiveBayes(Class~.,data = trainH)
    nb_test_predict <- predict(nb_model,testH[,-1])
    fraction_correct[i] <- mean(nb_test_predict==testH$Class)
  }
  return(fraction_correct)
}
summary(nb_multiple_runs(0.8,3))
sum(HouseVotes84$train)
# LOOCV
pred <- factor(rep(NA, 20), levels = levels(iris$Species))
rows <- sample(150, 20)
for (i in seq_along(rows)) pred[i] <- predict(naiveBayes(Species ~ ., iris[-rows[i], ]), iris[rows[i], ])
pred
preds <- c()
for (r in rows[1:5]) preds <- c(preds, as.character(predict(rpart(Species ~ ., iris[-r, ]), iris[r, ], type = "class")))
preds
num <- numeric(3)
for (i in 1:3) { p <- predict(rpart(mpg ~ ., mtcars[-i, ]), mtcars[i, ]); num[i] <- p; if (p > 20) cat("high\n"); print(p - mtcars$mpg[i]) }
num
lab <- iris$Species[rows[1]]
if (lab == "setosa") print("s") else print(as.integer(lab))
codes <- c()
for (i in 1:3) codes[i] <- iris$Species[i * 50]
codes
as.numeric(iris$Species[101]); as.integer(iris[51, 5])
c("r", "g", "b")[iris$Species[101]]
cat(iris$Species[51], "\n"); paste(iris$Species[51])
ifelse(TRUE, iris$Species[51], 0)
best <- list(err = Inf)
for (g in 2^(-2:0)) {
  e <- 100 - svm(Species ~ ., iris, gamma = g, cross = 3)$tot.accuracy
  if (e < best$err) best <- list(err = e, gamma = g)
}
str(best)
bag <- lapply(1:3, function(b) rpart(mpg ~ ., mtcars[sample(32, replace = TRUE), ]))
P <- sapply(bag, predict, newdata = mtcars)
head(rowMeans(P), 3)
P <- sapply(bag, function(t) predict(t, mtcars)); dim(P)
total <- 0
for (t in bag) total <- total + predict(t, mtcars)
head(total / length(bag), 2)
head(mtcars$mpg - predict(bag[[1]], mtcars), 2)
results <- data.frame(k = integer(), acc = numeric())
results[1, ] <- c(1, .5); results[nrow(results) + 1, ] <- list(2, .75)
results
results <- data.frame(k = 1:3, acc = NA)
for (i in 1:3) results$acc[i] <- i / 4
results[2, "acc"] <- 0; results$acc[3] * 2
results
x <- c(5, 3, 8); x[length(x)]; x[-length(x)]; x[2:length(x)]; rev(x)[1]; x[c(TRUE, FALSE, TRUE)]
n <- 7; x[n %/% 2]; (1:10)[n / 2]
l <- list(1, 2, 3); l[[n %/% 2]]; l[[6 / 2]]
seq(1, 10, 2.5); 1.5:4; rep(c("a", "b"), c(2, 1)); rep(1:2, each = 2, times = 2)
max(3, x); min(c()); nchar("abc"); max("a", "b"); any(x > 7); all(x > 7)
mtcars$am <- factor(mtcars$am, labels = c("auto", "manual"))
mtcars$heavy <- mtcars$wt > 3
mtcars$z <- scale(mtcars$mpg)[, 1]
mtcars$id <- 1:nrow(mtcars)
head(mtcars, 2)
by.am <- split(mtcars, mtcars$am); sapply(by.am, nrow); mean(by.am$auto$mpg)
xtabs(~ am + cyl, data = mtcars)
tab <- table(mtcars$am, mtcars$cyl); dimnames(tab) <- list(A = c("x", "y"), B = 1:3); tab
names(dimnames(tab)) <- c("P", "Q"); tab
tab["x", "1"] + tab[2, 2]; tab / rowSums(tab); t(tab); tab * 2; tab > 3
apply(tab, 1, function(r) r / sum(r))
apply(mtcars[1:2, 1:3], 1, max)
f <- function(n) if (n == 0) "done" else f(n - 1)
f(2)
print(c(a = 1)[1] > 0)
mean(c(TRUE, NA), na.rm = TRUE)
round(123.456, -1); round(mtcars$mpg[1:3] / 3, 1); round(head(mtcars[1:2], 2))
head(mtcars[-(1:3)], 1); head(mtcars[, -c(1, 3:11)], 1)
mtcars[mtcars$mpg == max(mtcars$mpg), "hp"]
mtcars[which.max(mtcars$mpg), c("hp", "wt")]
unlist(mtcars[1, 1:3]); as.numeric(mtcars[1, 1:3])
sum(mtcars[1, 1:3]); mtcars[1, 1:3] * 2; mtcars[1:2, 1:3] > 100
nrow(iris) * 0.7; nrow(iris) %/% 4; 1e5; 123456789; 1e15; 0.1 + 0.2 == 0.3
colnames(mtcars)[1:2] <- c("MPG", "CYL"); head(mtcars$MPG)
while (n > 0) n <- n - 3
n
