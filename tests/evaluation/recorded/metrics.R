for (seed in 1:2) {
  set.seed(seed)
  for (y in list(list("mtcars", mtcars$mpg), list("Boston", MASS::Boston$medv))) {
    trues <- y[[2]]
    preds <- trues + rnorm(length(trues), sd = 3)
    miss <- abs(trues - preds)
    baseline <- abs(trues - mean(trues[1:20]))
    value(paste(y[[1]], seed), c(
      mean(miss), mean(miss^2), sqrt(mean(miss^2)), mean(miss / abs(trues)),
      sum(miss^2) / sum(baseline^2), sum(miss) / sum(baseline)))
  }
  trues <- dataset("Sonar", "mlbench")$Class
  cm <- table(preds = sample(trues), trues)
  value(paste("Sonar", seed), c(
    1 - sum(diag(cm)) / sum(cm), caret::precision(cm), caret::recall(cm, relevant = "R"),
    caret::F_meas(cm, relevant = "R", beta = 2)))
}
