# The corners of R's language in which a literal translation would silently differ.

## Precedence and arithmetic
-1:3
-2^2
2^-1
(-2)^2
2^3^2
1:3 * 2
1:3^2
-(1:3)
n <- 5
1:n - 1
1:(n - 1)
1:0
7 %/% 2; -7 %/% 2; -7 %% 3; 7.5 %% 2
5 / 2; 5L / 2L
100000; 1e-4; 0x1F; 100000L; 010; .5
2 ** 3
1 / 0; -1 / 0; 0 / 0
n / 0
2^31 * 4
10^20 + 1
round(2.5); round(0.15, 1); round(-1.005, 2)

## Logic
a <- 3; b <- 4
!a == b
!TRUE
!c(TRUE, FALSE)
!c(0, 2)
a > 1 & b < 2 | a == 3
(a > 1) + (b > 1)
x <- c(1, 5, 3)
(x > 2) + (x > 4)
-(x > 2)
!(x[x > 4] > 1)
(a < b) == TRUE
x > 2 & x < 5
isTRUE(a > 1); isFALSE(a > 1)
a && b
T; F
NA > 1
NA & FALSE
which(any(c(NA, FALSE)) & x > 2)
"10" == 10
"a" < "B"

## Missing values
z <- c(2, NA, 7)
z > 3
sum(z); sum(z, na.rm = TRUE); max(z); min(z, na.rm = TRUE); range(z, na.rm = TRUE)
sum(z > 3); any(z > 3); all(z > 3)
ifelse(z > 3, "high", "low")
sum(airquality$Ozone > 50)
sum(airquality$Ozone != 41, na.rm = TRUE)
table(ifelse(airquality$Ozone > 50, "high", "low"), useNA = "ifany")
nrow(subset(airquality, Ozone != 41))
nrow(subset(airquality, !(Solar.R > 100)))
table(airquality$Ozone / 2 > 20, useNA = "always")

## Values are never shared
d <- data.frame(u = 1:3, v = c("a", "b", "c"))
e <- d
e$u[2] <- 99
d$w <- d$u * 2
d
e
u <- d$u
u[1] <- 0
d$u
both <- list(first = d, second = x)
d$u <- NULL
x[2] <- -1
both
blank <- function(frame) {
  frame[1, 1] <- NA
  frame
}
blank(e)
e
same <- function(frame) frame
f <- same(e)
f$u <- 0
e
p <- q <- c(1, 2)
p[1] <- 5
q
local.change <- function() {
  q[2] <- 100
  q
}
local.change()
q
for (item in q) { q[2] <- 0; print(item) }
pair <- list(e, e)
pair[[1]]$u <- 7
for (frame in list(e)) frame$u <- 8
held <- list()
held[["e"]] <- e
held$e$u[1] <- 9
e$u; pair[[2]]$u
current <- function() q
before <- current(); flat <- drop(q)
q[1] <- -1
before; flat
count <- 0
bump <- function(by = 1) { count <<- count + by; invisible(count) }
bump(); bump(2)
count
counter <- function() { i <- 0; function() { i <<- i + 1; i } }
tick <- counter()
tick()
tick()

## Position, never label
head(iris$Sepal.Length[-1] - iris$Sepal.Length[-150])
top <- iris[1:3, ]; bottom <- iris[148:150, ]
top$Sepal.Length - bottom$Sepal.Length
top$Species == bottom$Species
top$other <- bottom$Petal.Width
top
top[, 1:2] - bottom[, 1:2]
top[, 1:2] / c(1, 2, 4)
top[, 1:2] / bottom$Petal.Width
gap <- function(a, b) a - b
gap(top$Sepal.Width, bottom$Sepal.Width)
gap(matrix(1:4, 2), 1)
gap(10, matrix(1:4, 2))

## Brackets
named <- c(a = 1, b = 2, c.d = 3)
named["b"]; named[["b"]]; named[-1]; named[named > 2]
which.max(named)
named[which.min(named)] * 2
iris$Species[1]
iris[51, 5]
iris[2, ]
iris[2, "Sepal.Width"]
head(iris[["Sepal.Width"]]); head(iris[[2]]); head(iris[2], 2)
head(iris[, 2, drop = FALSE], 2)
head(iris$Sp, 2)
head(iris$Sepal.Length, 3) * named
m <- cbind(p = 1:3, q = 4:6)
m[2, ]; m[, "q"]; m[2, 2]; m[5]; m[m > 2]
m[2, , drop = FALSE]
m %*% t(m)
off <- m; diag(off) <- 0; off; m
s <- 5
s[1]
s[3] <- 1
s
grown <- NULL
for (i in 1:3) grown[i] <- i^2
grown
grown <- NULL
is.null(grown)
grown <- c(grown, 4)
grown
names(named)[2] <- "z"
named
g <- factor(c(1, 2, 2, 10))
g == 2; g[g != 1]
levels(g)[1] <- "one"
g
k <- 10
g == k
top[top$Sepal.Length > 5, ]$other <- -1
top$other
flags <- c(TRUE, FALSE)
flags == "TRUE"

## Lists
l <- list(10, "b", c(1, 2))
l[[1]]; l[[3]][2]; length(l)
l[[length(l) + 1]] <- 4
l[[6]] <- 6
l
squares <- list()
for (i in 1:3) squares[[i]] <- i^2
unlist(squares)
by.name <- list()
for (word in c("x", "yy")) by.name[[word]] <- nchar(word)
by.name$zzz <- 3
by.name
by.name[[2]]
is.null(by.name$absent)
for (value in by.name) print(value)
for (column in top[1:2]) print(column)
slots <- vector("list", 2)
slots[[2]] <- "set"
slots
rows <- lapply(1:2, function(i) data.frame(i = i, half = i / 2))
do.call(rbind, rows)
nested <- list(inner = list(v = 1:3))
nested$inner$v[2] <- 0
nested$inner$v

## What prints
if (a > 1) "yes" else "no"
if (a > 5) "unseen"
if (a > 5) { 1 } else if (a > 2) { 2; 3 } else { 4 }
for (i in 1:2) i
{ 1; 2 }
(y <- 3)
invisible(4)
(invisible(5))
quiet <- function() { result <- 6 }
quiet()
print(quiet())
loud <- function(v) print(v)
kept <- loud(7)
kept
sign.of <- function(v) if (v > 0) "plus" else if (v < 0) "minus" else "zero"
sign.of(-2)
size <- if (a > 2) {
  cat("choosing\n")
  "big"
} else {
  "small"
}
size
NULL
8 -> right; right

## Control
i <- 0
repeat {
  i <- i + 1
  if (i == 2) next
  if (i > 3) break
  print(i)
}
while (TRUE) { i <- i - 1; if (i < 2) break }
i
centre <- function(v, how = "mean") switch(how, mean = , average = mean(v), median = median(v), stop("unknown"))
centre(c(1, 2, 9)); centre(c(1, 2, 9), "median"); centre(h = "average", c(1, 2))
fact <- function(n) if (n <= 1) 1 else n * fact(n - 1)
fact(10)
scaled <- function(v, by = max(v), ...) round(v / by, ...)
scaled(c(1, 3), digits = 2)
sapply(1:3, \(v) v * 2)
c(1, 4, 9) |> sqrt() |> sum()
for (i in 1:3) {
  if (i == 1) total <- i else total <- total + i
}
total
for (level in levels(iris$Species)) cat(level, mean(iris$Petal.Length[iris$Species == level]), "\n")
stopifnot(a > 1, x < 10)

## Names
table <- table(mtcars$cyl)
table
table(mtcars$am)
c <- c(1, 2); c(c, 3)
sum <- sum(c); sum(sum, 1)
class <- "first"; lambda <- 2; None <- 3; `odd name` <- 4; rprint <- 5
paste(class, lambda, None, `odd name`, rprint)
a.b <- 1; a_b <- 2; a.b; a_b
true.class <- c("u", "v"); pred.class <- c("u", "u")
table(true.class, pred.class)
table(truth = true.class, pred.class)
data.frame(true.class, n = 1:2, pred.class)
data.frame(top$other, top$Species)
cbind(one = 1, a.b)
c(first = 1, 2)
seq(from = 1, to = 10, len = 4); seq(2, b = 2, length.out = 3)
rev <- function(v) "mine"
rev(1:3); base::rev(1:3)
with(mtcars, cor(mpg, wt))
head(subset(mtcars, cyl == 4 & mpg > 30, select = c(mpg, hp:wt)))
cat("quotes: \" ' \\ \t \u00e9 {a} %s\n", r"(raw\n)", '\n')
