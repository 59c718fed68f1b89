suppressMessages(library(randomForest))
d <- data.frame(x = 1:30 %% 7, text = c("b", "d", "f"), y = rep(c(10, 20, 40), 10) + 1:30 / 10)
d$row <- 1:30
d$group <- factor(d$text)
d$rank <- ordered(d$text)
forest <- function(formula, ...) {
  set.seed(1)
  randomForest(formula, d, ntree = 5, ...)
}
relevelled <- function(...) transform(d, group = factor(group, c(...)))[1:3, ]

printout("all the texts", predict(forest(y ~ text), d[1:3, ]))
printout("the first texts", predict(forest(y ~ text), d[1:2, ]))
printout("the last texts", predict(forest(y ~ text), d[2:3, ]))
printout("fewer ordered levels", predict(forest(y ~ rank), droplevels(d[2:3, ])))
printout("two levels exchanged", predict(forest(y ~ group), relevelled("f", "d", "b")))
printout("levels rotated", predict(forest(y ~ group), relevelled("d", "f", "b")))
printout("as many test rows", forest(y ~ x, xtest = d["x"], ytest = d$y)$test$rsq)
printout("fewer test rows", forest(y ~ x, xtest = d[1:4, ]["x"], ytest = d$y[1:4])$test$rsq)
printout("test proximity", forest(y ~ x, xtest = d[1:2, ]["x"], proximity = TRUE)$test$proximity)
printout("every row drawn", importance(forest(y ~ x, replace = FALSE, sampsize = 30, importance = TRUE)))
printout("test columns exchanged", forest(y ~ x + row, xtest = d[21:23, c("row", "x")])$test[[1]])
