# Designs at the edge of double precision, where R prints its own rounding errors.
standard <- data.frame(scale(mtcars))
summary(lm(mpg ~ wt + hp, standard))
x <- 1:10
summary(lm(2 * x + 1 ~ x))
lm(y ~ a * b, data.frame(a = rep(c(-1, 1), 4), b = rep(c(-1, 1), each = 4), y = c(1:4, 4:1) / 10))

set.seed(1)
years <- data.frame(year = 1981:2020, y = round(rnorm(40), 2))
summary(lm(y ~ year + I(year^2) + I(year^3) + I(year^4), years))
summary(lm(y ~ poly(year - 1980, 9, raw = TRUE), years))
for (gap in c(1e-5, 1e-6, 2e-7, 5e-8)) {
  near <- data.frame(a = rnorm(30), y = rnorm(30))
  near$b <- near$a + gap * rnorm(30)
  print(coef(summary(lm(y ~ a + b, near))))
  print(coef(glm(y > 0 ~ a + b, binomial, near)))
}
summary(lm(I(mpg * 1e12) ~ I(wt / 1e9) + I(hp * 1e9), mtcars))
constant <- data.frame(y = rnorm(8), zero = 0, one = 1, x = 1:8)
summary(lm(y ~ ., constant))
anova(lm(y ~ ., constant))
empty_cell <- glm(am ~ factor(cyl) * factor(vs), binomial, mtcars)
empty_cell
predict(empty_cell, data.frame(cyl = c(4, 8), vs = 1))
predict(empty_cell, data.frame(cyl = c(4, 8), vs = 1), type = "response")


# Two columns that say the same tie, but for rounding errors.
for (round in 1:6) {
  twins <- data.frame(male = rbinom(40, 1, 0.5), x = rnorm(40))
  twins$female <- 1 - twins$male
  twins$y <- 2 * twins$male + twins$x + rnorm(40)
  print(formula(step(lm(y ~ 1, twins), ~ male + female + x, trace = 0)))
  print(formula(step(glm(y > 1 ~ x, binomial, twins), ~ . + male + female, trace = 0)))
}

# The last bits of poly settle the order of terms that tie in step.
print(head(poly(mtcars$wt, 4)), digits = 17)
print(contr.poly(7), digits = 17)
poly(1:5, 3)[, 1:3]
