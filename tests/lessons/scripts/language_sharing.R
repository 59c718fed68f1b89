# Values that must not be shared, and names that mean two things.
library(rpart)
x <- 1:3; for (v in x) { x[3] <- 10L; print(v) }
l <- list(a = 1:3); u <- l$a; l$a[1] <- 9L; u
l <- list(m = matrix(0, 2, 2)); for (m in l) m[1] <- 5; l$m
set1 <- function(v) { v[1] <- 0; v }; z <- c(5, 6); sapply(list(z), set1); z
idf <- function(a) { b <- a; b }; p <- c(1, 2); q <- idf(p); p[1] <- 0; q
keep <- list(); v <- c(1, 1); for (i in 1:2) { v[i] <- 5; keep[[i]] <- v }; keep
r <- Reduce(function(a, b) a, 1:2, p); p[2] <- 7; r
t1 <- tryCatch(p, error = function(e) 0); p[1] <- 3; t1
s1 <- if (TRUE) p else 0; p[1] <- 4; s1
d <- data.frame(a = 1:2); col <- d$a; d[1, "a"] <- 7L; col; d2 <- d[, 1]; d$a[2] <- 0L; d2
mk <- function(val) function() val; gg <- mk(p); gg(); p[1] <- 99; gg()
n <- NULL; for (i in 1:2) n$k[i] <- i; n
xx <- c(); xx[["a"]] <- 1; xx
f2 <- function(x, y) { if (missing(y)) y <- x * 2; y }; f2(2); g2 <- function(x, y) f2(x, y); g2(1)
apply(matrix(1:4, 2), c(1, 2), function(v) v / 0)
sum <- 0; for (i in 1:3) sum <- sum + i; sum; sum(1:2)
list <- list(1); list(list)
lambda <- 2; f3 <- function(lambda, in.) lambda + in.; f3(in. = 1, lambda = lambda); do.call(f3, list(lambda = 1, in. = 2))
f4 <- function(c, table) c(c, length(table(table))); f4(table = 1:2, c = 1); sapply(1:2, f4, table = 1:3)
k <- 0; while (TRUE) { k <- k + 1; if (k > 2) break else next }; k
-2:2 %% 2; (-7) %/% 2; 5 %in% 1:3; !1:2 %in% 1
1:3 -> a; a[a > 1 & !is.na(a)]; a[-1][1]; rev(a)[[1]]
if (FALSE) 1 else if (FALSE) 2
zz <- for (i in 1:2) i; zz
1e3L; 0x10L; 1e-300 * 1e-300; 100000000000000000000; 0.1 + 0.2; 1/3
f5 <- function() { cat("a\n"); NULL }; f5(); f6 <- function() {}; f6(); f7 <- function() cat("x\n"); f7(); y <- f7(); y
isTRUE(all.equal(1, 1 + 1e-10)) && TRUE
outer1 <- function() { cnt <- 0; inner <- function() cnt <<- cnt + 1; for (i in 1:3) inner(); cnt }; outer1()
ff <- function(x) { x <- x + 1; gg <- function() x; x <- x * 2; gg() }; ff(1)
fib <- function(n) if (n < 2) n else fib(n - 1) + fib(n - 2); sapply(0:7, fib)
ys <- factor(c("a", "b")); for (lv in ys) print(lv); for (e in list(1, "a", NULL)) print(e); for (e in NULL) print(1)
for (e in c(a = 1)) print(e); for (e in matrix(1:2, 1)) print(e); for (e in table(c(1, 1))) print(e); for (e in predict(rpart(mpg ~ wt, mtcars), mtcars[1, ])) print(e)
mapply(function(a, b = 2) a + b, 1:2); Map(function(x, y) x, y = 1:2, 3:4)
