# Homework 3: a straight line
data(mtcars)
line <- lsfit(mtcars$wt, mtcars$mpg)
cat("slope:", round(coef(line)[[2]], 3), "\n")
