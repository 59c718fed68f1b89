# Results that depend on x86's long double. The tests draw the same numbers from the same seed.
draws <- function(n) {
  set.seed(n)
  (runif(n) - 0.4) * 2^sample(0:30, n, TRUE) / 3
}
statistics <- function(x) {
  m <- matrix(x, ncol = 2)
  c(sum(x), mean(x), var(x), tail(cumsum(x), 5), prod(x), tail(cumprod(1 + x / 2^35), 5),
    colMeans(m), head(rowSums(m), 5), cov(m), cor(m), cor(m[, 1], m[, 2]),
    tapply(x, rep(1:2, length(x) / 2), mean))
}
for (n in c(6, 50, 400, 120000)) value(as.character(n), statistics(draws(n)))

edges <- list(c(1e308, 1e308, -1e308, 1, 2, 3), c(1e200, 1e200, 1e-300, 1e-300, 1e-300, 1e250),
              c(1, 2, 4, 3, 9, 5) / 1e160, c(1, 2, 4, 3, 9, 5) * 2^-1070, c(1, Inf, 2, 3, 4, 6),
              c(1, 2^-60, -1, 2^-64, 1, -1), c(rep(1e300, 17), 0), c(rep(1e300, 16), 0))
value("edges", edges)
value("at the edges", lapply(edges, function(x) c(sum(x), mean(x), var(x), prod(x), cumsum(x), cumprod(x))))

value("rho", e1071::svm(mpg ~ ., mtcars, cost = 10)$rho)

# A node of 16 rows, whose probabilities of 1/16 and 5/16 print by their last bit.
for (rare in c(1, 5)) for (n in 29:34) {
  y <- rep(c("a", "b", "c", "a", "c"), c(rare, 12 - rare, 4, n - 3, 3))
  fit <- rpart::rpart(y ~ x, data.frame(x = rep(0:1, c(16, n)), y = factor(y)), xval = 0)
  value(paste(rare, "in 16, beside", n), grep("probabilities", capture.output(summary(fit)), value = TRUE))
}
