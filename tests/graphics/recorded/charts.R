# The numbers behind base R's charts.
set.seed(1)
samples <- c(
  as.list(iris[1:4]), as.list(mtcars[c("mpg", "disp", "am", "carb")]), as.list(airquality[1:3]),
  list(one = 5, tenths = (1:10) / 10, negative = -rexp(57) * 1e4, small = rnorm(300) / 1e5)
)
for (name in names(samples)) {
  x <- samples[[name]]
  bars <- function(...) hist(x, plot = FALSE, ...)[c("breaks", "counts", "density")]
  value(name, list(x = x, default = bars(), twenty = bars(breaks = 20), three = bars(breaks = 3),
                   left = bars(right = FALSE), box = boxplot.stats(x)[c("stats", "out")]))
}
