# Homework 3: a straight line
data(mtcars)
line <- lm(mpg ~ wt, mtcars)
cat("slope:", round(coef(line)[[2]], 3), "\n")
