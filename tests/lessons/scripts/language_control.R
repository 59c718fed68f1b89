# Functions, scopes and control, where R's rules and Python's part.

## Dots
k <- function(...) sum(...); k(1, 2)
both <- function(...) c(..., last = 9); both(a = 1, 2, b.c = 3)
first <- function(...) c(..., 0); first(a = 1)
items <- function(...) { given <- list(...); names(given) }
items(x.y = 1, z = 2)
second <- function(...) ..2; second("a", "b")
shout <- function(x, ..., sep = "-") paste(x, ..., sep = sep); shout("a", "b", "c"); shout("a", "b", sep = "")
centre <- function(x, ...) mean(x, ...); centre(c(1, NA, 3), na.rm = TRUE)
rounded <- function(...) round(...); rounded(2.5) / 0
outer.dots <- function(...) sapply(1:2, function(i) paste(i, ...)); outer.dots("x", sep = "_")

## Defaults and arguments are evaluated when they are first read
h <- function(x, n = length(x)) { x <- x[!is.na(x)]; sum(x) / n }; h(c(1, NA, 3))
g <- function(x, n = length(x)) { m <- n; x <- 0; m + n }; g(1:3); g(1:3, 10)
late <- function(a = b * 2, b = 3) a; late(); late(b = 1)
inside <- function(y = z + 1) { z <- 5; y }; inside()
need <- function(x, y = stop("y is needed")) if (x) 1 else y; need(TRUE)
null.given <- function(x = pi) is.null(x); null.given(NULL); null.given()
has <- function(a, b) if (missing(b)) "one" else "two"; has(1); has(1, 2)
has.one <- function(a = 1) { a; missing(a) }; has.one(); has.one(1)
unused <- function(a, b) a; unused(1); unused(1, stop("never"))
seeded <- function(x) { set.seed(1); x }; seeded(runif(1))
noisy <- function(x) { cat("before\n"); x; x; cat("after\n") }; noisy(cat("now\n"))
safely <- function(code) tryCatch(code, error = function(e) "failed"); safely(stop("no")); safely(1 + 1)
relayed <- function(x) seeded(x); set.seed(5); relayed(runif(1))
g <- c(1, 2); peek <- function(a) { a; g[1] <<- 0; a }; peek(g)
given.function <- function(f = function(v) { w <- v; w + 1 }) f(1); given.function()
adder <- function(n) function(x) x + n
adders <- list(); for (i in 1:2) adders[[i]] <- adder(i); adders[[1]](10)
firm <- function(n) { force(n); function(x) x + n }
adders <- list(); for (i in 1:2) adders[[i]] <- firm(i); adders[[1]](10)
set.seed(1); ifelse(FALSE, runif(1), rnorm(1))
kind <- function(type = c("linear", "radial")) { type <- match.arg(type); type }; kind(); kind("rad")

## Scopes
total <- 10
add <- function() { total <- total + 1; total }; add(); total
maybe <- function(flag) { if (flag) total <- 0; total }; maybe(TRUE); maybe(FALSE)
squares <- function() { total <- sapply(1:2, function(i) total * i); total }; squares()
both.ways <- function() { total <<- 1; total <- 2; total }; both.ways(); total
fresh <- function() made.inside <<- 3; fresh(); made.inside
account <- function() { n <- 0; list(add = function(by) n <<- n + by, get = function() n) }
a <- account(); a$add(2); a$add(3); a$get()
log.book <- c(); note <- function(text) log.book[length(log.book) + 1] <<- text
note("a"); note("b"); log.book
double <- function(x) x * 2
twice <- function(x) { double <- double(x); double(double) }; twice(1)
range <- range(c(3, 1)); range; range(5, range)
scaled <- function(x, scale = TRUE) if (scale) scale(x)[, 1] else x; scaled(1:3)
apply.it <- function(x, summary) summary(x); apply.it(1:4, max)
for (t in list(min, max)) print(t(1:3))
T <- 0; T; c(T, F)
y <- local({ hidden <- 2; hidden^2 }); y
dropped <- 1; rm(dropped)
mtcars$mpg <- 0; rm(mtcars); mtcars$mpg[1]

## Conditions
tryCatch(stop("broken"), error = function(e) conditionMessage(e))
tryCatch(as.numeric("x"), warning = function(w) cat("caught\n"))
tryCatch(1 + 1, warning = function(w) cat("caught\n"), finally = cat("done\n"))
result <- tryCatch({
  step <- "first"
  if (step == "first") stop("at ", step)
  step <- "second"
}, error = function(e) {
  cat("Error:", conditionMessage(e), "\n")
  NA
})
result; step
attempt <- function(x) {
  tryCatch({
    y <- sqrt(x)
    if (x > 10) return("big")
    y
  }, warning = function(w) -1)
}
attempt(4); attempt(100); attempt(-1)
kept <- function() { try(value <- 3, silent = TRUE); value }; kept()
failed <- try(stop("no"), silent = TRUE); inherits(failed, "try-error")
try(stop("no"), silent = TRUE)
try(5)
suppressWarnings(as.integer(c("1", "x")))

## Choices
switch("b", a = 1, b = , c = 2, 3); switch("z", a = 1, 3); switch(2, "x", "y"); switch("z", a = 1)
is.null(switch("z", a = 1))
for (how in c("skip", "set", "other", "stop", "unseen")) {
  switch(how,
    skip = next,
    set = { chosen <- 1; cat("set\n") },
    stop = break,
    cat("default\n"))
  print(how)
}
grade <- function(x) { switch(x, a = return("top"), b = mark <- "good"); mark }; grade("a"); grade("b")
paste0(1, " row", if (FALSE) "s")
unlist(lapply(1:4, function(i) if (i %% 2 == 0) i))
c({ u <- 2; u + 1 }, u)
if ((n <- length(1:3)) > 2) n
v <- NA
if (v > 1 || is.na(v)) "missing"
if (v > 1 && FALSE) "no" else "decided"
v > 1 && TRUE; v || TRUE; 2 && c(a = 1)
3 & 4; !0; TRUE + TRUE

## What prints
tools <- list(mean = mean, show = function(x) cat(x, "\n")); tools$show(1); tools$mean(1:2)
tryCatch(stop("a"), error = conditionMessage); tryCatch(3, error = message); switch(4, 1)
either <- function(x, y) if (x) y else 0; either(TRUE, print(1:2)); either(TRUE, 3); either(FALSE, print(1))
sometimes <- function(x) if (x > 0) "positive"
sometimes(1); sometimes(-1); print(sometimes(-1))
report <- function(x) { if (x) return(invisible(1)); 2 }; report(TRUE); report(FALSE); report(TRUE)
relay <- function(x) report(x); relay(TRUE); relay(FALSE)
stored <- function(x) { y <- report(x); y }; stored(TRUE)
looping <- function() for (i in 1:2) i; looping(); is.null(looping())
setter <- function(d) d$x <- 7; setter(list()); (setter(list()))
sapply(1:2, function(i) print(i * 10))
invisible(lapply(1:2, print))
do.call(report, list(TRUE)); do.call("report", list(FALSE))
with(iris, cat(mean(Sepal.Length), "\n"))

## Functions by name, and operators
sapply(list(1:2, 3:4), "[", 1); sapply(list(1:2), "sum"); Reduce(`+`, 1:4, accumulate = TRUE)
lapply(list(matrix(1:4, 2)), "[", , 2); sapply(1:2, `^`, 2); `-`(5, 2); "["(c(7, 8), 2)
Map(`*`, 1:2, 3:4); do.call(paste, list("a", "b", sep = "-")); Filter(function(x) x > 1, 1:3)
Reduce(function(a, b) a * b, 1:20, 1)
`%+%` <- function(a, b) paste(a, b); "a" %+% "b"
`second<-` <- function(x, value) { x[2] <- value; x }
w <- c(1, 2, 3); second(w) <- 0; w
d <- data.frame(a = 1:3, f = factor(c("u", "v", "u")))
levels(d$f)[2] <- "w"; d[2, ]$a <- 9L; d[, "a"][3] <- 0L; names(d)[names(d) == "a"] <- "n"; d
l <- list(a = iris, b = iris); l$a$Sepal.Length <- 0; mean(l$b$Sepal.Length)
l <- list(a = 1, 2, a = 3); l[-1]; l[["a"]]
library(magrittr)
1:3 %>% { . * 2 }; iris %>% .$Species %>% nlevels; c(a = 1) %>% paste(names(.))
mtcars |> _$mpg |> head(2)

## Python's own numbers
seed <- 42; for (i in 1:5) seed <- (1103515245 * seed + 12345) %% 2^31; seed
product <- 1; for (i in 1:25) product <- product * i; product; product %% 1000
a <- 0; b <- 1; for (i in 1:100) { next.one <- a + b; a <- b; b <- next.one }; sprintf("%.0f", a)
zero <- 0; 1 / zero; 5 %% zero; 5 %/% zero; 0.5 / length(NULL); (-8)^(1 / 3); 10^400
big <- 1e200; big^2
0.5 * table(c("x", "x"))[1]
hits <- 0; for (i in 1:100000) if (i %% 3 == 0) hits <- hits + i / 2; hits
for (j in 99901:100000) if (j > 99999) cat(j, j * 1, "\n")
names(1:2) == "x"; 1 == "1"

## Formulas
library(rpart)
x <- 1:40; y.sq <- x^2
rpart(y.sq ~ x, maxdepth = 1)
rpart(mtcars$mpg ~ mtcars$wt, maxdepth = 1)
model <- mpg ~ wt; model; rpart(model, mtcars, maxdepth = 1, weights = cyl, subset = am == 0)
limit <- 7.6; subset(iris, Sepal.Length > limit, select = Sepal.Length:Petal.Length)
marks <- data.frame(rank = 1:3, type = c("a", "b", "a"), F = c(0, 5, 9))
subset(marks, type == "a" & rank > 1); with(marks, rank(-rank) + F)
with(marks, { rank <- rank * 2; sum(rank) })
attach(marks); F * 2; sapply(list(rank, F), max); detach(marks)
attach(airquality); mean(Ozone, na.rm = TRUE); Temp <- Temp - 32; max(Temp); detach(airquality)
rpart(mpg ~ rank(wt) + base::log(hp), mtcars, maxdepth = 1)

## Values whose rules only the data can settle
s <- sapply(split(mtcars$mpg, mtcars$carb), sd); sum(s > 3)
u <- (iris$Sepal.Length - 6)^0.5; mean(u > 0.5, na.rm = TRUE)
tryCatch(if (mean(airquality$Ozone) > 40) "high" else "low", error = function(e) "an error")
d <- read.csv(text = "v\n52000\n61000\n75000"); mean(d$v^4); d$v^-1
p <- c(); p <- c(p, iris$Species[51]); p
e <- cbind(iris[1:2, 1:2], iris[1:2, 1:2]); sum(e$Sepal.Length)
head(data.frame(mtcars[1:2], row.names = NULL), 2)
f <- factor(c(a = "x", b = "y")); g <- f; g[1] <- "y"; g; f
airquality[airquality$Ozone > 160, 1:2][1:2, ]
sum(NULL); class(1L); c(5, 6)[[TRUE]]; 5 * 20000; c(1, 2)[0]; c(1, 2)[3]; Inf - Inf
sapply(factor(c("u", "v")), is.factor)
0x1p3; base::"sum"(1); नाम <- 3; नाम
sapply(c("a-b", "c"), gsub, pattern = "-", replacement = "")
