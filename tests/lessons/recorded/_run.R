# Runs lessons as Rscript would, each in an empty global environment.

# DMwR cannot be installed: the prelude has its functions, and RSTYLE_DATA its data.
library <- function(package) {
  name <- as.character(substitute(package))
  if (!startsWith(name, "DMwR")) suppressMessages(base::library(name, character.only = TRUE))
}

record_lessons <- function(paths) {
  force(paths)
  pdf(NULL)
  attach(as.list(globalenv(), all.names = TRUE), name = "prelude", warn.conflicts = FALSE)
  for (path in paths) {
    rm(list = ls(globalenv()), envir = globalenv())
    before <- options()
    RNGkind(sample.kind = "default")
    printout(sub("[.]R$", "", basename(path)), source(path, print.eval = TRUE, chdir = TRUE))
    options(before)
  }
}
