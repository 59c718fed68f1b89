suppressMessages(library(caret))
tasks <- list(iris = iris$Species, Glass = dataset("Glass", "mlbench")$Type,
              Sonar = dataset("Sonar", "mlbench")$Class)
for (name in names(tasks)) for (seed in 1:2) {
  truth <- predicted <- tasks[[name]]
  set.seed(seed)
  predicted[sample(length(truth), 60)] <- sample(truth, 60)
  for (mode in c("sens_spec", "prec_recall", "everything"))
    printout(paste(name, seed, mode), confusionMatrix(predicted, truth, mode = mode))
  cm <- confusionMatrix(predicted, truth)
  printout(paste(name, seed, "overall"), cm$overall)
  printout(paste(name, seed, "byClass"), cm$byClass)
}
counts <- table(predicted, truth)
printout("table", confusionMatrix(counts, "R", prevalence = 0.25))
printout("digits", print(confusionMatrix(counts), digits = 2))
printout("degenerate", confusionMatrix(matrix(c(5, 0, 0, 0), 2), mode = "everything"))
printout("prevalences", confusionMatrix(
  matrix(c(5, 1, 0, 1, 3, 2, 0, 1, 4), 3), prevalence = c(C = 0.1, A = 0.2, B = 0.7)))
