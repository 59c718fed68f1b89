library(caTools)
suppressMessages(library(caret))
responses <- list(
  iris = iris$Species, Glass = dataset("Glass", "mlbench")$Type, mtcars = mtcars$mpg,
  am = mtcars$am, cats = as.character(dataset("cats", "MASS")$Sex)
)
for (name in names(responses)) for (seed in c(1, 123)) {
  y <- responses[[name]]
  set.seed(seed)
  value(paste(name, seed), list(
    mask = which(sample.split(y, SplitRatio = 0.7)),
    counted = which(sample.split(y, 17)),
    partition = as.vector(createDataPartition(y, p = 0.8, list = FALSE)),
    folds = createFolds(y, k = 5, list = FALSE),
    after = runif(1)
  ))
}
y <- rep(c("a", "b"), 6)
set.seed(1)
printout("matrix", createDataPartition(y, times = 2, p = 0.3, list = FALSE))
printout("partitions", createDataPartition(y, times = 2))
printout("folds", createFolds(y, k = 3, returnTrain = TRUE))
printout("frame", sample.split(iris, 0.7))
