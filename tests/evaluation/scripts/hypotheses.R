t.test(mpg ~ 1, mtcars, mu = 20, subset = am == 1)
wilcox.test(airquality$Ozone ~ 1, mu = 30, na.rm = TRUE)
cor.test(airquality$Ozone, airquality$Wind, use = "complete.obs")
old.way <- c(1.83, 0.5, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.3)
new.way <- c(0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.07, 3.14, NA)
result <- t.test(old.way, new.way, paired = TRUE)
result
names(result)
class(result)
result$statistic
result$p.value < 0.05
result$conf.int
result$conf.int[2]
result$estimate
result[["parameter"]]
cat("p =", round(result$p.value, 3), "\n")
print(t.test(1:100 * 1000), digits = 4)
t.test(c(0, 0, 0))
t.test(1, 1:3, var.equal = TRUE)
t.test(mpg ~ am, mtcars)
t.test(mpg ~ am, data = mtcars, subset = cyl > 4, var.equal = TRUE)
t.test(mtcars$mpg ~ mtcars$vs, alternative = "less")
t.test(formula = Sepal.Width ~ Species, data = iris[51:150, ], conf.level = 0.99)
with(mtcars, t.test(mpg[am == 0], mpg[am == 1]))
wilcox.test(Ozone ~ Month, data = airquality, subset = Month %in% c(5, 8))
tryCatch(wilcox.test(Ozone ~ Month, data = airquality, subset = Month %in% c(5, 8)), warning = conditionMessage)
wilcox.test(c(0, 0, 0))
tryCatch(wilcox.test(c(0, 0, 0)), warning = conditionMessage)
names(wilcox.test(old.way, new.way))
wilcox.test(old.way, new.way)$conf.int
cor.test(~ mpg + wt, data = mtcars)
cor.test(1:3, c(1, 3, 2))
cor.test(iris$Sepal.Length, iris$Petal.Length)$estimate
cor.test(1:4, rep(1, 4))
tryCatch(cor.test(1:4, rep(1, 4)), warning = conditionMessage)
fit <- chisq.test(mtcars$am, mtcars$vs)
fit
fit$observed
fit$expected
fit$residuals
round(fit$stdres, 2)
chisq.test(c(a = 10, b = 20, c = 13), p = c(1, 2, 2), rescale.p = TRUE)$expected
chisq.test(table(mtcars$cyl))
chisq.test(table(mtcars$cyl))$residuals
chisq.test(table(mtcars$cyl))$expected
chisq.test(matrix(c(1, 2, 0, 0), 2))
tryCatch(chisq.test(matrix(c(1, 2, 0, 0), 2)), warning = conditionMessage)
mcnemar.test(mtcars$am == 1, mtcars$vs == 1)
mcnemar.test(matrix(c(1, 2, 2, 4), 2))
mcnemar.test(matrix(c(1, 0, 0, 4), 2))
mcnemar.test(matrix(1:9, 3))
mcnemar.test((mtcars$mpg > 20) == (mtcars$am == 1), mtcars$vs == 1)$data.name
chisq.test(xtabs(~ am + vs, mtcars))$data.name
with(result, 2 * pt(-abs(statistic), parameter))

cases <- 12
set.seed(1)
for (i in 1:cases) {
  n <- sample(c(3:14, 30, 49, 50, 120), 1)
  x <- round(rnorm(n), sample(c(1, 8), 1))
  y <- round(x * runif(1, -1, 1) + rnorm(n, 0.5), sample(c(1, 8), 1))
  z <- round(rnorm(sample(2:55, 1), 1, 2), sample(c(0, 8), 1))
  side <- sample(c("two.sided", "less", "greater"), 1)
  flag <- runif(1) < 0.5
  level <- sample(c(0.8, 0.95, 0.99), 1)
  print(t.test(x, z, alternative = side, mu = 0.2, var.equal = flag, conf.level = level))
  print(t.test(x, y, side, paired = flag))
  print(t.test(z, mu = 1, alternative = side))
  print(wilcox.test(x, z, side, correct = flag, conf.int = TRUE, conf.level = level))
  print(wilcox.test(x, y, side, paired = TRUE, conf.int = TRUE, conf.level = level))
  print(wilcox.test(x, mu = 0.1, alternative = side, exact = flag))
  print(cor.test(x, y, side, conf.level = level))
  print(cor.test(x, y, side, method = "kendall", continuity = flag))
  print(cor.test(x, y, side, method = "spearman", continuity = flag))
  k <- sample(2:3, 1)
  counts <- matrix(sample(1:25, k * k, replace = TRUE), k)
  print(chisq.test(counts, correct = flag))
  print(chisq.test(counts)$stdres)
  print(chisq.test(counts[1, ]))
  print(mcnemar.test(counts, correct = flag))
  print(tryCatch(wilcox.test(x, y, paired = flag, conf.int = TRUE)$method, warning = conditionMessage))
  print(tryCatch(cor.test(x, y, method = "kendall")$method, warning = conditionMessage))
  print(tryCatch(chisq.test(counts)$method, warning = conditionMessage))
}
