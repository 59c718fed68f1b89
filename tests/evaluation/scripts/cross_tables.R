library(gmodels)
test.labels <- mtcars$am
predicted <- factor(mtcars$vs, labels = c("a rather long label", "no"))
CrossTable(x = test.labels, y = predicted, prop.chisq = FALSE)
found <- CrossTable(mtcars$am, mtcars$vs, chisq = TRUE, mcnemar = TRUE, dnn = c("the actual gearbox", "engine"))
names(found)
found$t
found$prop.row
found$chisq
sum(diag(found$prop.tbl))
CrossTable(mtcars$carb)
CrossTable(c("a", "b", "b", NA), format = "SPSS", max.width = 1)
CrossTable(table(test.labels, factor(mtcars$vs, 0:2)), prop.t = FALSE)
CrossTable(matrix(c(1, 2, 3, 4), 2) * 1e5, digits = 8)
CrossTable(factor(c(1, 2, 1, NA), 1:3), rep(1, 4))
CrossTable(rep(1, 4), c(1, 2, 2, 2))

cases <- 6
set.seed(1)
for (i in 1:cases) {
  k <- sample(2:3, 1)
  a <- c(1:k, sample(k, 40, replace = TRUE))
  b <- letters[c(1:k, sample(k, 40, replace = TRUE))]
  on <- runif(10) < 0.5
  digits <- sample(1:4, 1)
  style <- sample(c("SAS", "SPSS"), 1)
  CrossTable(a, b, digits = digits, expected = on[1], prop.r = on[2], prop.c = on[3],
             prop.t = on[4], prop.chisq = on[5], chisq = on[6], mcnemar = on[7], resid = on[8],
             sresid = on[9], asresid = on[10], format = style)
}
found <- CrossTable(mtcars$vs, mtcars$am, fisher = TRUE, mcnemar = TRUE, prop.chisq = FALSE)
names(found)
found$fisher.tl
CrossTable(mtcars$cyl, mtcars$am, fisher = TRUE, format = "SPSS", prop.chisq = FALSE)
