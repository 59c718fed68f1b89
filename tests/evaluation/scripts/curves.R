library(pROC)
is.manual <- mtcars$am
tryCatch(roc(is.manual, mtcars$mpg), message = conditionMessage)
tryCatch(roc(is.manual, mtcars$wt, levels = 0:1), message = conditionMessage)
tryCatch(roc(iris$Species, iris$Sepal.Width), warning = conditionMessage)
r <- roc(is.manual, mtcars$mpg)
r
r$auc
auc(r) * 2
round(auc(r), 2)
auc(r)[1]
as.numeric(auc(r))
c(auc(r), 1)
paste("AUC:", auc(r))
cat(auc(r), "\n")
sprintf("%.3f", r$auc)
class(auc(r))
data.frame(model = "a", area = auc(r))
list(a = auc(r))
max(auc(r))
mean(auc(r))
sapply(1:2, function(i) auc(r))
print(auc(r), digits = 2)
r$levels
roc(c(0, 1, 1, NA), c(a = 1, b = 2, c = 3, d = 4))$cases
r$thresholds[which.max(r$sensitivities + r$specificities)]
roc(am ~ wt, mtcars)
roc(mtcars$am ~ mtcars$wt, quiet = TRUE, percent = TRUE, ci = TRUE)
roc(controls = mtcars$mpg[is.manual == 0], cases = mtcars$mpg[is.manual == 1])
roc(predictor = mtcars$mpg, response = factor(is.manual, labels = c("n", "y")), levels = c("y", "n"), direction = "<", auc = FALSE)
roc(iris$Species, c(NA, iris$Sepal.Width[-1]))
roc(is.manual, ordered(mtcars$gear))$thresholds
roc(is.manual, ordered(letters[mtcars$gear]))$thresholds
auc(is.manual, mtcars$hp)
auc(am ~ hp, data = mtcars)
ends <- ci.auc(r)
ends
ends[1]
round(ends, 2)
ci(r, conf.level = 0.9)
ci.auc(is.manual, mtcars$qsec)
ci(auc(r))
coords(r, "best", ret = "all")
coords(r, "best", ret = "threshold")$threshold
coords(r, "best", transpose = TRUE)
coords(r, c(20, 21), ret = c("t", "acc", "npe"))
coords(r, 20, ret = c("acc", "ppv"))
coords(r, 0.9, "specificity", ret = c("se", "ppv"))
coords(r, "best", ret = c("sensitivity", "specificity"))
coords(r, "best", ret = c("accuracy"))
multiclass.roc(mtcars$cyl, mtcars$mpg)
chances <- cbind("4" = mtcars$mpg / 50, "6" = mtcars$wt / 10, "8" = mtcars$hp / 400)
multiclass.roc(mtcars$cyl, chances)
auc(multiclass.roc(iris$Species, iris$Sepal.Width))
roc(is.manual, mtcars$wt, plot = TRUE, legacy.axes = TRUE, percent = TRUE, print.auc = TRUE, partial.auc = c(100, 80), auc.polygon = TRUE, col = "red")
plot(r, print.thres = TRUE, main = "Gearboxes")
other <- plot.roc(is.manual, mtcars$drat, add = TRUE, col = "blue")
lines(roc(is.manual, mtcars$hp), col = "green")
roc.test(r, other)
roc.test(r, roc(mtcars$vs, mtcars$mpg))

d <- data.frame(y = c("a", "b", "a", "b", "a", "b", "b"), s.1 = c(1, 3, 2, NA, 5, 4, 6), u = c(2, 1, 3, 4, 2, 6, 7))
p <- setNames(d$s.1, letters[1:7])
fields <- function(r) print(r[c("cases", "response", "predictor", "original.response", "original.predictor")])
fields(roc(d$y ~ p))
fields(roc(y ~ p, d[7:1, ], subset = u > 1))
fields(roc(setNames(factor(d$y), LETTERS[1:7]) ~ d$s.1))
fields(roc(setNames(d$y, LETTERS[1:7]), p))
names(roc(y ~ u, d, ci = TRUE))
names(r)
roc(replace(d$y, 1, "c"), p, quiet = TRUE)$response
roc(d, y, s.1, percent = TRUE)
roc(d, "y", "u")
roc(d, predictor = u, response = y)
roc.test(roc(y ~ u, d), roc(y ~ s.1, d))
roc.test(roc(y ~ u, d), roc(d$y, p))$method
roc.test(roc(d$y, d$u), roc(factor(d$y), p))$method

cases <- 5
set.seed(1)
for (i in 1:cases) {
  n <- sample(c(16, 20, 36), 1)
  y <- c(0, 1, 0, 1, rbinom(n, 1, 0.5))
  s <- round(rnorm(n + 4, y), sample(0:2, 1)) * sample(c(-1, 1), 1)
  unit <- sample(c(1, 100), 1)
  r <- roc(y, s, percent = unit == 100)
  print(r)
  print(as.numeric(ci.auc(r)))
  print(coords(r, ret = "all"))
  print(coords(r, "best"))
  print(coords(r, "best", best.method = "closest.topleft", best.weights = c(2, 0.3), ret = c("t", "tp")))
  print(coords(r, "local maximas"))
  print(coords(r, c(-0.5, 0, 1)))
  print(coords(r, unit * c(0, 0.5, 0.83, 1), input = sample(c("sp", "se"), 1), ret = c("t", "sp", "se", "acc")))
  print(auc(r, partial.auc = unit * c(0.9, 0.55), partial.auc.focus = sample(c("sp", "se"), 1)))
  print(auc(roc(y, y + runif(n + 4, 0, 1.5)), partial.auc = c(1, 0.5), partial.auc.correct = TRUE))
  other <- roc(y, s + rnorm(n + 4), percent = unit == 100, direction = r$direction)
  print(roc.test(r, other, alternative = sample(c("two.sided", "less", "greater"), 1)))
  print(roc.test(r, other, paired = FALSE))
}

library(ROCR)
performance(prediction(c(3, 2, 2, 2, 2, 1, 1, 1), c(1, 1, 1, 1, 0, 1, 1, 0)), "aucpr")@y.values
for (scores in list(mtcars$mpg + 1:32 / 1000, mtcars$qsec + 1:32 / 1000)) {
  scored <- prediction(scores, mtcars$am)
  print(performance(scored, "aucpr")@y.values[[1]])
  for (measure in c("rch", "prbe", "ecost")) {
    curve <- performance(scored, measure)
    print(rbind(curve@x.values[[1]], curve@y.values[[1]]))
  }
}
for (i in 1:(4 * cases)) {
  y <- c(0, 1, rbinom(38, 1, 0.5))
  scored <- prediction(round(y * runif(1, -0.1, 0.7) + runif(40), sample(1:3, 1)), y)
  for (measure in c("rch", "ecost")) {
    curve <- performance(scored, measure)
    inside <- curve@x.values[[1]] < 0.99999
    cat(round(curve@x.values[[1]][inside], 5), "|", round(curve@y.values[[1]][inside], 5), "\n")
  }
}
