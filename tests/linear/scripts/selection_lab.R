# Choosing terms: update, drop1, add1 and step.
library(MASS)
full <- lm(mpg ~ ., data = mtcars)
best <- step(full)
best
best$anova
formula(best)
empty <- lm(mpg ~ 1, data = mtcars)
step(empty, scope = formula(full), direction = "forward")
step(empty, scope = list(lower = empty, upper = full), direction = "both", trace = 0)$anova
step(full, k = log(nrow(mtcars)), trace = FALSE)
step(full, scope = list(lower = ~ hp), direction = "backward", trace = 0)
step(lm(mpg ~ wt + hp + am, mtcars), scope = ~ .^2, test = "F")
step(lm(mpg ~ wt + hp + drat, mtcars), direction = "both")
step(best, direction = "forward")
step(lm(mpg ~ wt + drat + gear, mtcars), scale = 6.5)$anova
step(full, steps = 1, trace = 0)
stepAIC(lm(mpg ~ wt + drat + gear + qsec, mtcars), direction = "both")$anova

d <- mtcars
d$g <- factor(d$cyl)
d$twice <- 2 * d$wt
step(lm(mpg ~ wt + twice + g * qsec + drat, d))$anova
chosen <- step(glm(am ~ mpg + hp + g, binomial, d), direction = "both")
summary(chosen)
chosen$anova
step(glm(carb ~ 1, poisson, d), ~ hp + g + qsec, test = "Chisq")

fit <- lm(mpg ~ wt + twice + g + hp, d)
drop1(fit)
drop1(fit, test = "F")
drop1(fit, ~ g + hp, test = "Chisq")
drop1(fit, "hp", scale = 6)
add1(fit, ~ . + qsec + g:hp, test = "F")
add1(fit, c("am", "drat"), test = "Chisq")
anova(empty, best, full)
anova(full, best, test = "Chisq")
add1(lm(Temp ~ Wind, airquality), ~ . + Ozone + Month, test = "F")

update(best, . ~ . + hp - am)
update(best, log(.) ~ .)
update(best, . ~ . - 1, subset = cyl > 4, weights = gear)
update(full, data = mtcars[1:20, 1:4])
update(chosen, family = binomial(link = "probit"))
update(y ~ a + b, . ~ . * c - a:c)
small <- lm(mpg ~ wt, data = d)
d$ratio <- d$hp / d$wt
d <- d[-(1:5), ]
update(small, formula. = . ~ . + ratio)
within_function <- function(rows) {
  power <- 2
  step(lm(mpg ~ I(wt^power) + drat + gear, data = rows), trace = 0)
}
within_function(d)

# update reads each argument again, whatever its variables are called and whatever it calls.
data <- mtcars
coef(update(lm(mpg ~ wt + hp, data = data), . ~ . - hp))
some.cars <- mtcars[1:12, ]
some_cars <- mtcars[13:32, ]
nobs(update(lm(mpg ~ wt + hp, some.cars), . ~ wt))
nobs(update(lm(mpg ~ wt + hp, some_cars), . ~ wt))
without_first <- function(rows) rows[-1, ]
by_condition <- lm(mpg ~ wt + hp, subset(d, cyl > 4))
by_function <- lm(mpg ~ wt + hp, without_first(d))
d$wt <- d$wt * 2
coef(update(by_condition, . ~ wt))
coef(update(by_function, . ~ wt))
set.seed(1)
drawn <- lm(mpg ~ wt, d[sample(20), ])
coef(update(drawn, data = mtcars))
runif(1)

# A perfect fit has an infinite AIC.
drop1(lm(y ~ x + z, data.frame(x = c(1, 2, 4), y = c(1, 3, 2), z = c(2, 1, 7))), test = "F")
