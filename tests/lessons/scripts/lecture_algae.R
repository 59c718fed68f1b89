# The algae example of the lecture "Predictive modelling". The seed is added.
library(DMwR); library(rpart.plot);
data(algae)
d <- algae[,1:12]
set.seed(1)
ar <- rpartXse(a1 ~ .,d, model=TRUE)
prp(ar,type=4,extra=101)

tr <- d[1:150,]
ts <- d[151:200,]
set.seed(1)
ar <- rpartXse(a1 ~ .,tr, model=TRUE)
preds <- predict(ar,ts)
mae <- mean(abs(preds-ts$a1)); mae
cr <- cor(preds,ts$a1); cr
