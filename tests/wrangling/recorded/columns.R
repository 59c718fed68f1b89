# Expressions among a frame's columns.
iris <- dataset("iris")
air <- head(dataset("airquality"), 8)
cars <- dataset("mtcars")
k <- 7.5
Wind <- 100
printout("a variable and columns", subset(iris, Sepal.Length > k & Species == "virginica"))
printout("NA is not TRUE", subset(air, Ozone > 20 & Wind < 14, select = c(Temp, Ozone)))
printout("a range of columns", subset(air, Day < 3, select = Solar.R:Temp))
printout("all but some columns", subset(air, Day < 3, select = -c(Ozone, Temp:Month)))
printout("a matrix's columns", subset(as.matrix(cars[1:2, ]), select = hp:wt))
printout("with", with(cars, tapply(mpg, cyl, mean)))
printout("a table's headings", with(cars, table(cyl, am)))
printout("R's names in headings", with(iris, head(cbind(Sepal.Width, Petal.Width), 1)))
library(rpart)
fit <- rpart(Species ~ ., iris, subset = Sepal.Width > 3, xval = 0)
printout("R's names in a call", fit$call)
printout("a function within", with(cars, sapply(c(4, 6), function(n) mean(mpg[cyl == n]))))
printout("one within another", with(cars, nrow(subset(iris, Sepal.Length > max(wt)))))
printout("a list", with(list(a.b = 1:3, k = 2), a.b * k))
printout("transform", transform(air, Solar.R = NULL, Temp = Temp - 32, hot = Temp > 70, one = 1))
printout("weights and subset",
         rpart(mpg ~ hp, cars, weights = wt, subset = gear < k - 3, xval = 0))
