# Logistic and Poisson regression, with the family written in each of the usual ways.
library(rpart)
fit <- glm(Kyphosis ~ Age + Number + Start, data = kyphosis, family = binomial)
fit
summary(fit)
glm(Kyphosis ~ Start, kyphosis, family = "binomial")
glm(Kyphosis ~ Start, binomial, kyphosis)
glm(Kyphosis ~ Start, family = binomial(), data = kyphosis)
glm(Kyphosis == "present" ~ Start, family = binomial(link = "logit"), data = kyphosis)
logit <- glm(Kyphosis ~ Start, family = binomial(link = logit), data = kyphosis)
logit
glm(Kyphosis ~ Start, family = binomial(logit), data = kyphosis, maxit = 50)
glm(Kyphosis ~ Start, family = binomial(link = probit), data = kyphosis)
glm(Kyphosis ~ Start, family = binomial("cloglog"), data = kyphosis, control = list(maxit = 50))
glm(Kyphosis ~ Start, family = binomial, data = kyphosis, control = glm.control(1e-3))
summary(glm(Kyphosis ~ Start, family = quasibinomial, data = kyphosis))
glm(Species ~ Sepal.Length, binomial, iris, subset = Species != "setosa")
fit$family
fit$family$link
binomial()$linkinv(c(0, 1))
class(fit)
names(fit)
names(summary(fit))
summary(fit)$coef[, 4]
c(fit$deviance, fit$null.deviance, fit$aic, fit$df.null, fit$df.residual, fit$iter)
fit$converged
head(cbind(fit$y, fit$fitted.values, fit$linear.predictors, fit$weights, fit$residuals))
fit$R
head(fit$effects)
summary(fit)$dispersion
head(summary(fit)$deviance.resid)
for (type in c("deviance", "pearson", "working", "response")) print(head(residuals(fit, type), 3))
head(cbind(hatvalues(fit), rstandard(fit), rstudent(fit), cooks.distance(fit)), 3)

chances <- predict(fit, type = "response")
chances[1:5]
guess <- rep("absent", nrow(kyphosis))
guess[chances > 0.5] <- "present"
table(guess, kyphosis$Kyphosis)
mean(ifelse(predict(fit, kyphosis) > 0, "present", "absent") == kyphosis$Kyphosis)
predict(fit, newdata = kyphosis[1:2, ], type = "response", se.fit = TRUE)
predict(fit, kyphosis[1, ], se.fit = TRUE)
predict(fit, kyphosis[1, ], type = "response", se.fit = TRUE)
head(predict(fit, se.fit = TRUE)$se.fit, 2)
predict(fit, kyphosis[1:2, ], type = "terms")
exp(cbind(OR = coef(fit), confint(fit)))
confint(fit, "Age", level = 0.9)
confint.default(fit)
anova(fit)
anova(fit, test = "Chisq")
anova(logit, fit, test = "LRT")
anova(fit, logit, test = FALSE)
drop1(fit, test = "Chisq")
add1(logit, ~ . + Age + Number, test = "LRT")
1 - logLik(fit) / logLik(update(fit, . ~ 1))
c(AIC(fit), BIC(fit))

doses <- data.frame(dose = rep(0:5, 2), sex = rep(c("M", "F"), each = 6), n = 20,
                    dead = c(1, 4, 9, 13, 18, 20, 0, 2, 6, 10, 12, 16))
counts <- glm(cbind(dead, n - dead) ~ sex * dose, family = binomial, data = doses)
summary(counts)
anova(counts)
counts$prior.weights
glm(dead / n ~ sex + dose, binomial, doses, weights = n)
doses$outcome <- doses$dead / doses$n
glm(outcome ~ dose, binomial, doses)

claims <- glm(carb ~ wt + factor(am) + offset(log(hp)), family = poisson, data = mtcars)
summary(claims)
anova(claims, test = "Cp")
confint(claims)
predict(claims, mtcars[1:2, ], type = "response")
glm(carb ~ wt, poisson(link = log), mtcars, offset = log(hp))
glm(carb ~ wt - 1, poisson(link = "sqrt"), mtcars)
spread <- glm(carb ~ wt + hp, quasipoisson, mtcars)
summary(spread)
anova(spread)
drop1(spread, test = "F")
normal <- glm(Ozone ~ Wind + Temp, data = airquality)
summary(normal)
anova(normal)
drop1(normal, test = "Chisq")
add1(normal, ~ . + Month, test = "F")
logLik(normal)
head(rstudent(normal), 3)
summary(glm(mpg ~ wt, Gamma(link = "log"), mtcars), correlation = TRUE)
confint(glm(mpg ~ wt, Gamma, mtcars))
glm(mpg ~ wt, inverse.gaussian, mtcars)
glm(mpg ~ wt, gaussian(link = "log"), mtcars, start = c(3, 0))
summary(glm(am ~ wt + I(2 * wt), binomial, mtcars))
anova(glm(am ~ 1, binomial, mtcars))
glm(am ~ 0, binomial, mtcars)

# Separation.
tryCatch(glm(am ~ wt + qsec, binomial, mtcars), warning = function(w) conditionMessage(w))
tryCatch(glm(am ~ wt + qsec, binomial, mtcars, maxit = 99), warning = function(w) conditionMessage(w))
summary(glm(Species == "setosa" ~ Petal.Length, binomial, iris))
