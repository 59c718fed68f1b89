# What a fit and its summary hold, with weights, offsets, missing rows and aliased columns.
d <- mtcars
d$twice <- 2 * d$wt
d$g <- factor(d$cyl)
d$hp[3] <- NA
fit <- lm(mpg ~ wt + twice + g + hp, d, weights = gear)
fit
print(fit, digits = 6)
s <- summary(fit, correlation = TRUE)
s
print(summary(fit), digits = 3)
names(fit)
names(summary(fit))
names(s)
class(fit)
class(s)
fit$coef
fit$coefficients[2]
fit$call
head(fit$residuals, 3)
head(fit$fitted, 3)
head(fit$effects, 7)
head(fit$weights)
fit$rank
fit$df
fit$assign
fit$na.action
fit$xlevels
fit$contrasts
fit$qr$pivot
head(fit$model, 3)
attr(fit$terms, "term.labels")
attr(terms(fit), "intercept")
as.character(formula(fit))
s$coefficients
s$coefficients["wt", "Pr(>|t|)"]
s$coef[, 4]
s$aliased
s$df
s$fstatistic
s$adj.r.squared
s$cov.unscaled
head(s$residuals, 2)
head(resid(fit, type = "pearson"), 2)
vcov(fit)
confint(fit)
logLik(fit)
-2 * logLik(fit)
as.numeric(logLik(fit))
attr(logLik(fit), "df")
round(logLik(fit), 1)
logLik(fit) > 0

table <- anova(fit)
table
class(table)
table$"Pr(>F)"[1]
table["g", "Sum Sq"]
table[["F value"]]
table[1, ]
table[, 1:2]
rownames(table)
as.data.frame(table)
round(table, 2)
print(table, digits = 3)
options(width = 61)
table
options(width = 62)
table
options(width = 80)

predict(fit, d[1:4, ])
predict(fit, d[1:4, ], na.action = na.omit)
predict(fit, d[1:2, ], se.fit = TRUE, interval = "prediction")
predict(fit, d[1:2, ], interval = "prediction", weights = d$gear[1:2])
predict(fit, d[1:2, ], type = "terms", se.fit = TRUE)
head(predict(fit, interval = "prediction"), 2)
head(predict(fit, se.fit = TRUE)$se.fit, 2)
head(predict(lm(mpg ~ wt, d), se.fit = TRUE)$se.fit, 2)
head(predict(lm(mpg ~ wt + twice, d), se.fit = TRUE)$se.fit, 2)
odd <- d[4:6, ]
odd$twice[2] <- 0
predict(fit, odd)
predict(fit, odd, interval = "confidence")

padded <- lm(Ozone ~ Wind, airquality, na.action = na.exclude)
head(residuals(padded))
head(padded$residuals)
head(predict(padded, interval = "confidence"))
head(hatvalues(padded))
head(rstandard(padded))
summary(padded)

shifted <- lm(mpg ~ wt + offset(qsec / 2), mtcars)
summary(shifted)
names(shifted)
predict(shifted, mtcars[1:2, ])
head(shifted$model, 2)
given <- lm(mpg ~ wt, mtcars, offset = qsec / 2)
given
predict(given, mtcars[1:2, ])
some <- lm(mpg ~ wt, mtcars, weights = am)
summary(some)
head(hatvalues(some))
head(fitted(some))
c(AIC(some), BIC(some), extractAIC(some), nobs(some))
drop1(some, test = "F")

summary(lm(mpg ~ 1, d))
anova(lm(mpg ~ 1, d))
predict(lm(mpg ~ 1, d), d[1:2, ])
lm(mpg ~ 0, d)
summary(lm(mpg ~ 0, d))
summary(lm(mpg ~ wt + 0, d[1:5, ]))
summary(lm(mpg ~ wt, d[c(1, 3), ]))
anova(lm(mpg ~ wt, d[c(1, 3), ]))
summary(lm(mpg ~ ., mtcars[1:5, ]))
names(d)[1] <- "miles per gallon"
anova(lm(`miles per gallon` ~ wt, d))
summary(lm(wt ~ `miles per gallon`, d))$coefficients
