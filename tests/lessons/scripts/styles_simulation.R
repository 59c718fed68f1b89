# Simulations, bagging and boosting, with functions that draw random numbers.
sim <- function(n = 30, noise = .3, seed = NULL, verbose = FALSE) {
  if (!is.null(seed)) set.seed(seed)
  x <- runif(n); y <- sin(2 * pi * x) + rnorm(n, sd = noise)
  if (verbose) print(head(x, 2))
  data.frame(x, y)
}
library(rpart)
fit.and.test <- function(train, test = sim(50), ...) {
  tree <- rpart(y ~ x, train, ...)
  mean((test$y - predict(tree, test))^2)
}
set.seed(9)
fit.and.test(sim(), minsplit = 5)
fit.and.test(sim(seed = 1, verb = TRUE), sim(10))
errs <- sapply(c(2, 10), function(m) replicate(3, fit.and.test(sim(), minsplit = m)))
colnames(errs) <- paste0("m", c(2, 10)); round(errs, 2)
make.counter <- function() { count <- 0; function() { count <<- count + 1; count } }
c1 <- make.counter(); c1(); c1()
compose <- function(...) { fs <- list(...); function(x) Reduce(function(v, f) f(v), fs, x) }
compose(sqrt, abs, function(v) v + 1)(4)
stats <- list(mean = mean, sd = sd)
sapply(stats, function(f) f(mtcars$mpg))
stats$mean(1:3)
(function(a, b = a * 2) a + b)(1)
a <- b <- d <- numeric(2); a[1] <- 1; b
x <- 1:3; x[[2]] <- 10L; x[5] <- 1L; x
i <- 0; while ((i <- i + 1) < 3) print(i)
outer(1:2, 1:3, FUN = function(i, j) i^j)
nchar(strrep("ab", 1:2)); abs(-3L); toString(1:3)
library(rpart); library(MASS)
set.seed(5)
B <- 5
n <- nrow(Boston)
oob <- matrix(NA, n, B)
trees <- vector("list", B)
for (b in seq_len(B)) {
  idx <- sample(n, replace = TRUE)
  trees[[b]] <- rpart(medv ~ ., data = Boston[idx, ], control = rpart.control(cp = 0.02, xval = 0))
  out <- setdiff(1:n, idx)
  oob[out, b] <- predict(trees[[b]], Boston[out, ])
}
pred <- rowMeans(oob, na.rm = TRUE)
sqrt(mean((pred - Boston$medv)^2, na.rm = TRUE))
imp <- Reduce(`+`, lapply(trees, function(t) t$variable.importance[c("rm", "lstat")])) / B
imp
r <- Boston$medv - mean(Boston$medv); f.hat <- rep(mean(Boston$medv), n)
for (m in 1:5) {
  stump <- rpart(r ~ lstat + rm, data = Boston, maxdepth = 1)
  f.hat <- f.hat + 0.5 * predict(stump)
  r <- Boston$medv - f.hat
  cat("iter", m, "mse", format(mean(r^2), nsmall = 2), "\n")
}
boot <- replicate(20, { i <- sample(n, replace = TRUE); median(Boston$medv[i]) })
quantile(boot, c(.025, .975))
attach(Boston)
High <- factor(ifelse(medv > 25, "Yes", "No"))
B2 <- data.frame(Boston, High)
rpart(High ~ . - medv, B2, maxdepth = 1)
cor(rm, medv); tapply(medv, chas, mean); table(High, chas)
detach(Boston)
