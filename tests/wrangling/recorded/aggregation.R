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
