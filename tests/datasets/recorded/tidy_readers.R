# What readr makes of tidy.csv. Each printout is named by the same call in Python.
sink(file(nullfile(), "w"), type = "message")
library(readr)
path <- file.path(here, "tidy.csv")
shown <- function(d) { print(as.data.frame(d)); print(unname(sapply(d, class))) }
printout("read_csv(path)", shown(read_csv(path)))
printout("read_csv(path, col_types='i_dcccld')", shown(read_csv(path, col_types = "i_dcccld")))
printout("read_csv(path, False, skip=1, n_max=1)", shown(read_csv(path, FALSE, skip = 1, n_max = 1)))
printout("read_csv(path, col_types=cols(on=col_factor()))", shown(read_csv(path, col_types = cols(on = col_factor()))))
printout("read_csv(path, na=['x', '12', ''])", shown(read_csv(path, na = c("x", "12", ""))))
