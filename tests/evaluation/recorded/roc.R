library(ROCR)
kyphosis <- dataset("kyphosis", "rpart")
cats <- dataset("cats", "MASS")
preds <- list(
  kyphosis = prediction(kyphosis$Number, kyphosis$Kyphosis),
  cats = prediction(cats$Bwt, cats$Sex),
  mtcars = prediction(mtcars$gear, mtcars$am, label.ordering = c(1, 0)),
  runs = prediction(mtcars[, c("gear", "cyl")], mtcars[, c("am", "vs")])
)
for (name in names(preds)) {
  pred <- preds[[name]]
  printout(name, pred)
  for (measures in list("auc", "acc", c("tpr", "fpr"), c("prec", "rec"))) {
    perf <- do.call(performance, c(pred, as.list(measures)))
    printout(paste(name, measures[1]), perf)
    value(paste(name, measures[1], "values"), list(perf@x.values, perf@y.values, perf@alpha.values))
  }
}
pred <- prediction(c(a = 0.1, b = 0.4, c = 0.4, d = 0.8), c(0, 1, 0, 1))
printout("named", performance(pred, "acc")@x.values[[1]])
