# Generates data that rstyle has a type for, and objects that it has none for.
pick <- function(items) items[[sample.int(length(items), 1)]]
gaps <- function(x) { x[runif(length(x)) < 0.2 & seq_along(x) > 1] <- NA; x }
words <- function(n) {
  sample(c("a", "", "two words", "NA", "é", iconv("ü", "UTF-8", "latin1"), "語", "q\"?\\?\n"), n, TRUE)
}
labels <- function(n) paste0(sample(c("k", "ñ ", ""), n, TRUE), sample(n))

plain_vector <- function(n) {
  from <- sample(-9:9, 1)
  steps <- if (n) from:(from + pick(list(1L, -1L)) * (n - 1L)) else integer()
  switch(sample(10, 1),
    gaps(runif(n) < 0.5), gaps(sample(-99:99, n, TRUE)), gaps(words(n)), steps, as.numeric(steps),
    gaps(rnorm(n) * 10^sample(-20:20, n, TRUE)), sample(c(NaN, Inf, -Inf, NA, 0), n, TRUE),
    as.character(steps * 100000L), as.character(gaps(round(rnorm(n), 3) * 10^from)), sort(runif(n)))
}

column <- function(n) switch(sample(7, 1),
  factor(gaps(words(n)), ordered = runif(1) < 0.3), .Date(gaps(round(runif(n, -3e4, 6e4)))),
  .POSIXct(gaps(round(runif(n, -1e9, 2e9))), pick(list("UTC", "Europe/Lisbon", "Asia/Kolkata"))),
  plain_vector(n), plain_vector(n), plain_vector(n), plain_vector(n))

random_data <- function(depth = 2) {
  n <- pick(list(0, 1, 2, 3, 7))
  maybe_named <- function(x) if (length(x) && runif(1) < 0.5) setNames(x, labels(length(x))) else x
  switch(sample(5 + (depth > 0) * 2, 1),
    maybe_named(column(n)),
    {
      shape <- sample(3, sample(2:3, 1), TRUE)
      axes <- lapply(shape, function(size) if (runif(1) < 0.7) labels(size))
      array(plain_vector(prod(shape)), shape, if (length(unlist(axes))) maybe_named(axes))
    },
    do.call(table, maybe_named(replicate(sample(3, 1), sample(3, 9, TRUE), FALSE))),
    {
      frame <- list2DF(setNames(replicate(3, column(n), FALSE), sample(c("x", "y z", "é"), 3, TRUE)))
      if (n) row.names(frame) <- pick(list(NULL, paste("row", 1:n), sample(99L, n)))
      frame
    },
    NULL,
    maybe_named(replicate(n, random_data(depth - 1), FALSE)),
    maybe_named(replicate(2, random_data(depth - 1), FALSE)))
}

not_data <- function() list(
  glm = glm(am ~ wt, binomial, mtcars), tree = rpart::rpart(mpg ~ wt, mtcars), formula = y ~ x,
  long_formula = reformulate(paste0("x", 1:1500)), closure = stats::lm, builtin = sum, special = `if`,
  environment = list2env(list(a = 1, f = stats::sd)), namespace = asNamespace("stats"),
  package = as.environment("package:stats"), global = globalenv(), symbol = quote(a),
  expression = expression(a + 1), raw = as.raw(0:255), complex = c(1i, NA),
  pointer = methods::new("externalptr"), dots = (function(...) environment())(1 + 2, b = 3),
  s4 = methods::getClass("numeric"), reference = methods::setRefClass("Box", list(n = "numeric"))$new(n = 1))
