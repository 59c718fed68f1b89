# aggregate with formulas.
cars <- dataset("mtcars")[, c(1, 2, 4, 9)]
air <- dataset("airquality")
least <- 100
formulas <- c(
  "log(mpg) ~ cyl * am", "cbind(log(mpg), hp, z = am) ~ I(hp > least)", "cars$mpg ~ cars$cyl",
  ". ~ cyl", ". ~ factor(cyl)", "mpg ~ . - hp", "mpg + hp ~ cut(hp, 2)", "mpg ~ 1"
)
for (text in formulas) printout(text, aggregate(as.formula(text), cars, mean))
printout("subset", aggregate(Ozone ~ Month, mean, data = air, subset = Temp > 80))
printout("na.pass", aggregate(Solar.R ~ Month, air, mean, na.action = na.pass))

spread <- function(f) aggregate(cbind(mpg, hp) ~ am, cars, f)
printout("range", spread(range))
printout("named", spread(function(x) c(m = mean(x), s = sd(x))))
printout("partly named", aggregate(cars$mpg, list(cars$am, b = cars$cyl), mean))

days <- data.frame(day = as.Date(rep(c("2020-01-02", "2020-01-01"), 2)), g = c(1, 1, 2, 2))
printout("of dates", aggregate(day ~ g, days, max))
printout("by dates", aggregate(g ~ day, days, max))
printout("dates in a list", aggregate(days, list(days$day), max))
printout("counts of dates", xtabs(~day, days))
