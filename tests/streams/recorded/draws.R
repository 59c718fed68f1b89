# Each case ends with one more uniform, which shows where it left the stream.
draws <- list(
  permutation = quote(sample(30)),
  part = quote(sample(150, 20)),
  fractions = quote(sample(10.9, 4.9)),
  replaced = quote(sample(6, 25, replace = TRUE)),
  two_pieces = quote(sample(70000, 10)),
  hashed = quote(sample(2e7, 10)),
  huge = quote(sample(1e15, 5)),
  values = quote(sample(c(0.5, 7, -2))),
  nothing = quote(sample(5, 0)),
  weighted = quote(sample(2, 25, replace = TRUE, prob = c(0.7, 0.3))),
  tied = quote(sample(12, 25, replace = TRUE, prob = rep(c(1, 2, 2), 4))),
  tied_without = quote(sample(12, prob = rep(c(1, 2, 2), 4))),
  alias = quote(sample(300, 25, replace = TRUE, prob = rep(c(1, 2, 5), 100))),
  runif = quote(runif(5, -1, 3)),
  runif_recycled = quote(runif(6, c(0, 2), 2)),
  rnorm = quote(rnorm(25)),
  rnorm_recycled = quote(rnorm(6, 1:3, c(0, 2))),
  rbinom = quote(rbinom(25, 10, 0.7)),
  rbinom_large = quote(rbinom(25, 500, 0.3)),
  rbinom_recycled = quote(rbinom(12, c(0, 5, 200), c(0.5, 1)))
)
for (kind in c("Rejection", "Rounding")) for (seed in c(1, -77)) for (name in names(draws)) {
  suppressWarnings(set.seed(seed, sample.kind = kind))
  value(paste(name, kind, seed), c(eval(draws[[name]]), runif(1)))
}

set.seed(3, sample.kind = "Rejection")
printout("text", sample(c("a", "b", "c")))
printout("named", sample(c(a = 1, b = 2, c = 3)))
printout("logical", sample(c(TRUE, FALSE), 5, replace = TRUE))
printout("factor", sample(iris$Species, 4))
printout("column", sample(iris$Sepal.Length, 4))
printout("frame", sample(head(iris, 2), 3))
printout("matrix", sample(matrix(1:6, 2)))
printout("below one", sample(0.5))
