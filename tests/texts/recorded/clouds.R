# What a cloud draws: each text, with its size, colour and angle. Then the next draw.
library(wordcloud)
pdf(NULL)
spy <- quote(if (length(list(...)$srt)) cat(labels, format(cex, digits = 10), col, list(...)$srt, "\n"))
invisible(trace(graphics:::text.default, spy, print = FALSE, where = asNamespace("graphics")))
m <- cbind(A = c(9, 1, 3, 0, 5, 2), B = c(1, 8, 3, 4, 0, 2), C = c(0, 2, 9, 1, 1, 2))
rownames(m) <- letters[1:6]
for (random in c(FALSE, TRUE)) {
  printout(paste("comparison_cloud", random), {
    set.seed(1)
    comparison.cloud(m, max.words = 5, random.order = random, rot.per = 0.5)
    cat(sample(1000, 1))
  })
  printout(paste("wordcloud", random), {
    set.seed(1)
    wordcloud(letters[1:9], c(3, 5, 3, 9, 3, 5, 3, 1, 3), max.words = 6, random.order = random,
              rot.per = 0.5, colors = c("#FF0000", "#0000FF"))
    cat(sample(1000, 1))
  })
}
