# Lab 3: which cars are thrifty?
library(rpart)
data(mtcars)
mtcars$thrifty <- factor(ifelse(mtcars$mpg > 20, "yes", "no"))

set.seed(42)
rows <- sample(1:nrow(mtcars), 22)
fit <- rpart(thrifty ~ wt + hp, mtcars[rows, ], minsplit = 5)
guess <- predict(fit, mtcars[-rows, ], type = "class")
truth <- mtcars$thrifty[-rows]
table(truth, guess)
round(fit$variable.importance, 2)
