# Choosing cost and gamma by grid search
library(e1071)
library(rpart)
data(cats, package = "MASS")
attach(cats)
tapply(Hwt, Sex, mean)
cor(Bwt, Hwt)
detach(cats)

set.seed(7)
index <- 1:nrow(cats)
testindex <- sample(index, trunc(length(index)/3))
testset <- cats[testindex,]
trainset <- cats[-testindex,]

tuned <- tune.svm(Sex~., data = trainset, gamma = 10^(-2:0), cost = 2^(0:2))
summary(tuned)
plot(tuned)
tuned$best.parameters
model <- svm(Sex~., data = trainset, gamma = tuned$best.parameters$gamma,
             cost = tuned$best.parameters$cost)
model$tot.nSV
tab <- table(pred = predict(model, testset[,-1]), true = testset[,1])
tab
1 - sum(diag(tab))/sum(tab)

x <- subset(iris, select = -Species)
y <- iris$Species
tune.out <- tune(svm, train.x = x, train.y = y,
                 ranges = list(cost = c(0.1, 1, 10),
                               kernel = c("linear", "radial")),
                 tunecontrol = tune.control(sampling = "cross", cross = 5))
print(tune.out)
tune.out$performances[order(tune.out$performances$error), ]
bestmod <- tune.out$best.model
table(predict(bestmod, x), y)

m <- svm(Species ~ ., data = iris, cross = 10)
m$accuracies
m$tot.accuracy
plot(m, iris, Petal.Width ~ Petal.Length, slice = list(Sepal.Width = 3, Sepal.Length = 4))

obj <- tune.rpart(mpg ~ ., data = mtcars, minsplit = c(5, 10, 20))
obj$best.performance
