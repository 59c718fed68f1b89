set.seed(1)
source("R/helpers.R")  # Its bare values do not print.
error.rate(c(1, 2, 2), c(1, 2, 3))
runif(1)

n <- 0; source("count.R"); source(file = "count.R"); n
if (n > 5) source("count.R") else cat("enough\n")
for (i in 1:2) suppressMessages(source(
  "count.R"
))
twice <- function(n) {
  source("count.R", local = TRUE)
  2 * n
}
c(twice(10), n)

folder <- "R"
source(file.path(folder, "nested.R"), chdir = TRUE)
file.exists("count.R")
setwd("R")
source("../count.R")
n
