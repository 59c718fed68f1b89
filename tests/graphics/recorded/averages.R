# The average ROC curves that ROCR draws, read back from the device's display list.
library(ROCR)
pdf(NULL)
dev.control(displaylist = "enable")
set.seed(1)
truth <- replicate(3, rbinom(25, 1, 0.5), simplify = FALSE)
scores <- lapply(truth, function(y) round(y + rnorm(25), 2))
value("runs", list(scores = scores, truth = truth))
for (avg in c("vertical", "horizontal", "threshold")) {
  plot(performance(prediction(scores, truth), "tpr", "fpr"), avg = avg)
  drawn <- Filter(function(step) step[[2]][[1]]$name == "C_plotXY", recordPlot()[[1]])
  value(avg, drawn[[length(drawn)]][[2]][[2]][c("x", "y")])
}
